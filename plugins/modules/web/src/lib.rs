//! The `uri` and `get_url` modules.

mod body;
mod checksum;
mod destination;
mod get_url;
mod upload;
mod uri;

drover_sdk::export! {
    manifest: "plugin.toml",
    modules: { "get_url" => get_url::get_url, "uri" => uri::uri },
    controllers: { "uri" => upload::send },
}
