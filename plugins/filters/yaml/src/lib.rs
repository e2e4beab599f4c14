//! YAML as PyYAML reads and writes it.

mod anchors;
mod emoji;
mod read;
mod write;

drover_sdk::export! {
    manifest: "plugin.toml",
    filters: {
        "from_yaml" => read::from_yaml(data),
        "from_yaml_all" => read::from_yaml_all(data),
        "to_nice_yaml" => write::to_nice_yaml(a, indent = 4, default_flow_style = false, **options),
        "to_yaml" => write::to_yaml(a, **options),
    },
}
