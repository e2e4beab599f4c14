//! Filters and tests for text, numbers, URLs and versions.

mod comment;
mod encoding;
mod mathematics;
mod sizes;
mod urls;
mod version;
mod words;

drover_sdk::export! {
    manifest: "plugin.toml",
    filters: {
        "b64decode" => encoding::decode(string, encoding = "utf-8", urlsafe = false),
        "b64encode" => encoding::encode(string, encoding = "utf-8", urlsafe = false),
        "comment" => comment::comment(text, style = "plain", **options),
        "human_readable" => sizes::human_readable(size, isbits = false, unit = None),
        "human_to_bytes" => sizes::human_to_bytes(size, default_unit = None, isbits = false),
        "log" => mathematics::logarithm(x, base = None),
        "pow" => mathematics::power(x, y),
        "quote" => words::quote(a),
        "root" => mathematics::root(x, base = 2),
        "split" => words::split(string, sep = None, maxsplit = None),
        "urldecode" => urls::decode(string),
        "urlsplit" => urls::split(value, query = ""),
    },
    tests: {
        "uri" => urls::is_uri(value, schemes = None),
        "url" => urls::is_url(value, schemes = None),
        "urn" => urls::is_urn(value),
        "version" => version::compare(value, version, operator = "eq", strict = None, version_type = None),
    },
}
