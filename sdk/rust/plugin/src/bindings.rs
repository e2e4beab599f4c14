//! The generated side of `wit/`.
//!
//! A component must export all that its world names, so each kind has a world of its own, which
//! reaches a component only when `export!` is asked for that kind.

mod imports {
    wit_bindgen::generate!({
        path: "../../../wit",
        inline: "
            package drover:sdk;
            world imports {
                import drover:plugin/attachments@0.1.0;
                import drover:plugin/clock@0.1.0;
                import drover:plugin/display@0.1.0;
                import drover:plugin/env@0.1.0;
                import drover:plugin/events@0.1.0;
                import drover:plugin/fs@0.1.0;
                import drover:plugin/http@0.1.0;
                import drover:plugin/log@0.1.0;
                import drover:plugin/mappings@0.1.0;
                import drover:plugin/net@0.1.0;
                import drover:plugin/process@0.1.0;
                import drover:plugin/project@0.1.0;
                import drover:plugin/random@0.1.0;
                import drover:plugin/source@0.1.0;
                import drover:plugin/system@0.1.0;
                import drover:plugin/target@0.1.0;
                import drover:plugin/vars@0.1.0;
            }",
        world: "drover:sdk/imports",
        generate_all,
        generate_unused_types: true,
        additional_derives: [PartialEq, Eq, Clone],
    });
}

pub use imports::drover::plugin as wit;

pub mod filter_world {
    wit_bindgen::generate!({
        path: "../../../wit",
        inline: "package drover:sdk; world filters { export drover:plugin/filter@0.1.0; }",
        world: "drover:sdk/filters",
        with: { "drover:plugin/types@0.1.0": crate::bindings::wit::types },
        generate_all,
        pub_export_macro: true,
        export_macro_name: "export_filter",
    });
}

pub mod lookup_world {
    wit_bindgen::generate!({
        path: "../../../wit",
        inline: "package drover:sdk; world lookups { export drover:plugin/lookup@0.1.0; }",
        world: "drover:sdk/lookups",
        with: { "drover:plugin/types@0.1.0": crate::bindings::wit::types },
        generate_all,
        pub_export_macro: true,
        export_macro_name: "export_lookup",
    });
}

pub mod module_world {
    wit_bindgen::generate!({
        path: "../../../wit",
        inline: "package drover:sdk; world modules { export drover:plugin/module@0.1.0; }",
        world: "drover:sdk/modules",
        with: { "drover:plugin/types@0.1.0": crate::bindings::wit::types },
        generate_all,
        pub_export_macro: true,
        export_macro_name: "export_module",
    });
}

pub mod controller_world {
    wit_bindgen::generate!({
        path: "../../../wit",
        inline: "package drover:sdk; world controllers { export drover:plugin/controller@0.1.0; }",
        world: "drover:sdk/controllers",
        with: { "drover:plugin/types@0.1.0": crate::bindings::wit::types },
        generate_all,
        pub_export_macro: true,
        export_macro_name: "export_controller",
    });
}

pub mod callback_world {
    wit_bindgen::generate!({
        path: "../../../wit",
        inline: "package drover:sdk; world callbacks { export drover:plugin/callback@0.1.0; }",
        world: "drover:sdk/callbacks",
        with: {
            "drover:plugin/types@0.1.0": crate::bindings::wit::types,
            "drover:plugin/clock@0.1.0": crate::bindings::wit::clock,
            "drover:plugin/events@0.1.0": crate::bindings::wit::events,
        },
        generate_all,
        pub_export_macro: true,
        export_macro_name: "export_callback",
    });
}
