/// Exports a package's plugins and embeds its manifest, whose path starts at the crate's root.
///
/// Any section may be left out, but they come in this order:
///
/// ```
/// # use drover_sdk::{Call, Callback, Map, ModuleResult, Result, Value, clock::Instant, events::*};
/// # #[derive(serde::Deserialize)] struct Motd {}
/// fn wrap(text: String, width: usize, prefix: Option<String>) -> Result<String>
/// # { Ok(text) }
/// fn merge(maps: Vec<Map>, options: Map) -> Result<Map>
/// # { Ok(options) }
/// fn is_even(number: i64) -> Result<bool>
/// # { Ok(number % 2 == 0) }
/// fn secret(terms: Vec<String>, options: Map) -> Result<Vec<String>>
/// # { Ok(terms) }
/// fn motd(arguments: Motd, call: &Call) -> Result<ModuleResult>
/// # { Ok(ModuleResult::new()) }
/// # use motd as send_motd;
/// # struct Dots;
/// # impl Callback for Dots {
/// #     type Options = ();
/// #     fn start((): (), _: RunModes) -> Result<Self> { Ok(Self) }
/// #     fn topics(&self) -> Vec<Topic> { Vec::new() }
/// #     fn handle(&mut self, _: Event, _: Instant) -> Result<()> { Ok(()) }
/// # }
///
/// drover_sdk::export! {
///     manifest: "plugin.toml",
///     filters: {
///         "wrap" => wrap(text, width = 79, prefix = None),
///         "merge" => merge(*maps, **options),
///     },
///     tests: { "even" | "is_even" => is_even(number) },
///     lookups: { "secret" => secret },
///     modules: { "motd" => motd },
///     controllers: { "motd" => send_motd },
///     callbacks: { "dots" => Dots },
/// }
/// ```
///
/// A filter or test states its signature as Python would, with the input first, and templates pass
/// each argument by position or by that name. A default is `None`, a boolean, a number or a string.
///
/// Every parameter may be of any type that implements `Deserialize`, with `()` for a plugin that has
/// no options, and every result of any that implements `Serialize`. A callback is a type that
/// implements [`Callback`](crate::Callback).
#[macro_export]
macro_rules! export {
    (
        manifest: $manifest:literal
        $(, filters: { $($filters:tt)* })?
        $(, tests: { $($tests:tt)* })?
        $(, lookups: { $($lookups:tt)* })?
        $(, modules: { $($modules:tt)* })?
        $(, controllers: { $($controllers:tt)* })?
        $(, callbacks: { $($callbacks:tt)* })?
        $(,)?
    ) => {
        const _: () = {
            use $crate::__private as __sdk;
            use __sdk::wit::types::{Failure as __Failure, Invocation as __Invocation};
            type __Reply<T> = ::std::result::Result<T, __Failure>;
            type __Bytes = ::std::vec::Vec<u8>;
            type __Name = ::std::string::String;

            $crate::embed_manifest!($manifest);

            #[allow(dead_code)]
            struct __Plugin;

            $crate::__export!(@filter [$($($filters)*)?] [$($($tests)*)?]);
            $($crate::__export!(@lookup $($lookups)*);)?
            $($crate::__export!(@module module_world module export_module $($modules)*);)?
            $($crate::__export!(@module controller_world controller export_controller $($controllers)*);)?
            $($crate::__export!(@callback $($callbacks)*);)?
        };
    };
}

/// Embeds one part of a manifest, whose path starts at the crate's root. [`export!`] does this for
/// a package; a library does it to bring a parameter group to each package that links it.
#[macro_export]
macro_rules! embed_manifest {
    ($path:literal) => {
        #[cfg(target_arch = "wasm32")]
        const _: () = {
            // The linker joins the parts, and a NUL keeps them apart.
            const TEXT: &str = concat!(include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", $path)), "\0");

            #[unsafe(link_section = "drover-manifest")]
            static MANIFEST: [u8; TEXT.len()] = *TEXT.as_bytes().first_chunk().unwrap();
        };
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __export {
    (@filter [] []) => {};
    (@filter
        [$($($filter:literal)|+ => $($apply:ident)::+ ($($apply_signature:tt)*)),* $(,)?]
        [$($($test:literal)|+ => $($check:ident)::+ ($($check_signature:tt)*)),* $(,)?]
    ) => {
        #[allow(dead_code, reason = "a native build exports nothing")]
        impl __sdk::filter_world::exports::drover::plugin::filter::Guest for __Plugin {
            fn apply(name: __Name, positional: __Bytes, keywords: __Bytes) -> __Reply<__Bytes> {
                __sdk::filter::apply(&positional, &keywords, |_arguments| match name.as_str() {
                    $($($filter)|+ => __sdk::into_value(
                        $crate::__export!(@bind _arguments [$($apply)::+] [] $($apply_signature)*)?
                    ),)*
                    _ => Err(__sdk::unknown_name(&name)),
                })
            }

            fn test(name: __Name, positional: __Bytes, keywords: __Bytes) -> __Reply<bool> {
                __sdk::filter::test(&positional, &keywords, |_arguments| match name.as_str() {
                    $($($test)|+ => $crate::__export!(@bind _arguments [$($check)::+] [] $($check_signature)*),)*
                    _ => Err(__sdk::unknown_name(&name)),
                })
            }
        }
        #[cfg(target_arch = "wasm32")]
        __sdk::filter_world::export_filter!(__Plugin with_types_in __sdk::filter_world);
    };

    (@bind $arguments:ident [$function:path] [$($bound:ident)*]) => {{
        $arguments.finish()?;
        $function($($bound),*)
    }};
    (@bind $arguments:ident $function:tt [$($bound:ident)*] * * $name:ident $(,)?) => {{
        let value = $arguments.other_keywords()?;
        $crate::__export!(@bind $arguments $function [$($bound)* value])
    }};
    (@bind $arguments:ident $function:tt [$($bound:ident)*] * $name:ident $(, $($rest:tt)*)?) => {{
        let value = $arguments.other_positional()?;
        $crate::__export!(@bind $arguments $function [$($bound)* value] $($($rest)*)?)
    }};
    (@bind $arguments:ident $function:tt [$($bound:ident)*] $name:ident = $default:expr $(, $($rest:tt)*)?) => {{
        let value = $arguments.optional(stringify!($name), $default)?;
        $crate::__export!(@bind $arguments $function [$($bound)* value] $($($rest)*)?)
    }};
    (@bind $arguments:ident $function:tt [$($bound:ident)*] $name:ident $(, $($rest:tt)*)?) => {{
        let value = $arguments.required(stringify!($name))?;
        $crate::__export!(@bind $arguments $function [$($bound)* value] $($($rest)*)?)
    }};

    (@lookup $($($name:literal)|+ => $function:expr),* $(,)?) => {
        #[allow(dead_code, reason = "a native build exports nothing")]
        impl __sdk::lookup_world::exports::drover::plugin::lookup::Guest for __Plugin {
            fn run(name: __Name, terms: __Bytes, options: __Bytes) -> __Reply<__Bytes> {
                __sdk::lookup::run(&terms, &options, |terms, options| match name.as_str() {
                    $($($name)|+ => __sdk::lookup::call($function, terms, options),)*
                    _ => Err(__sdk::unknown_name(&name)),
                })
            }
        }
        #[cfg(target_arch = "wasm32")]
        __sdk::lookup_world::export_lookup!(__Plugin with_types_in __sdk::lookup_world);
    };

    (@module $world:ident $interface:ident $export:ident $($($name:literal)|+ => $function:expr),* $(,)?) => {
        #[allow(dead_code, reason = "a native build exports nothing")]
        impl __sdk::$world::exports::drover::plugin::$interface::Guest for __Plugin {
            fn run(invocation: __Invocation) -> __Reply<__Bytes> {
                __sdk::module::run(invocation, |arguments, call| match call.name.as_str() {
                    $($($name)|+ => __sdk::module::call($function, arguments, call),)*
                    name => Err(__sdk::unknown_name(name)),
                })
            }
        }
        #[cfg(target_arch = "wasm32")]
        __sdk::$world::$export!(__Plugin with_types_in __sdk::$world);
    };

    (@callback $($($name:literal)|+ => $callback:ty),* $(,)?) => {
        #[allow(dead_code, reason = "a native build exports nothing")]
        impl __sdk::callback_world::exports::drover::plugin::callback::Guest for __Plugin {
            fn start(name: __Name, options: __Bytes, modes: $crate::events::RunModes) -> __Reply<::std::vec::Vec<$crate::events::Topic>> {
                __sdk::callback::start(&options, |options| match name.as_str() {
                    $($($name)|+ => __sdk::callback::install::<$callback>(options, modes),)*
                    _ => Err(__sdk::unknown_name(&name)),
                })
            }

            fn handle(events: ::std::vec::Vec<__sdk::wit::events::TimedEvent>) -> __Reply<()> {
                __sdk::callback::handle(events)
            }
        }
        #[cfg(target_arch = "wasm32")]
        __sdk::callback_world::export_callback!(__Plugin with_types_in __sdk::callback_world);
    };
}
