//! Filters for encodings, digests, paths and shell words.

mod digest;
mod encoding;
mod shell;

use drover_files::path;
use drover_sdk::Result;

fn basename(text: String) -> Result<String> {
    Ok(path::file_name(&text).to_owned())
}

fn dirname(text: String) -> Result<String> {
    Ok(path::parent(&text).to_owned())
}

drover_sdk::export! {
    manifest: "plugin.toml",
    filters: {
        "b64decode" => encoding::decode(string, encoding = "utf-8", urlsafe = false),
        "b64encode" => encoding::encode(string, encoding = "utf-8", urlsafe = false),
        "basename" => basename(p),
        "dirname" => dirname(p),
        "hash" => digest::hash(data, hashtype = "sha1"),
        "md5" => digest::md5(data),
        "quote" => shell::quote(a),
        "sha1" => digest::sha1(data),
    },
}
