//! Filters for encodings, digests and shell words.

mod digest;
mod encoding;
mod shell;

drover_sdk::export! {
    manifest: "plugin.toml",
    filters: {
        "b64decode" => encoding::decode(string, encoding = "utf-8", urlsafe = false),
        "b64encode" => encoding::encode(string, encoding = "utf-8", urlsafe = false),
        "hash" => digest::hash(data, hashtype = "sha1"),
        "md5" => digest::md5(data),
        "quote" => shell::quote(a),
        "sha1" => digest::sha1(data),
    },
}
