//! Everything that needs regular expressions, which are too large to link twice.

mod filters;
mod matching;

use drover_regex::{Flags, Regex};
use drover_sdk::{Result, Truthy};

drover_sdk::export! {
    manifest: "plugin.toml",
    filters: {
        "regex_escape" => filters::escape(string, re_type = "python"),
        "regex_findall" => filters::find_all(value, regex, multiline = false, ignorecase = false),
        "regex_replace" => filters::replace(
            value, pattern = "", replacement = "", ignorecase = false, multiline = false, count = 0,
            mandatory_count = 0
        ),
        "regex_search" => filters::search(value, regex, *groups, ignorecase = false, multiline = false),
    },
    tests: {
        "match" => matching::at_start(value, pattern = "", ignorecase = false, multiline = false),
        "regex" => matching::regex(value, pattern = "", ignorecase = false, multiline = false, match_type = "search"),
        "search" => matching::anywhere(value, pattern = "", ignorecase = false, multiline = false),
    },
    lookups: { "varnames" => matching::variable_names },
}

fn compile(pattern: &str, Truthy(ignore_case): Truthy, Truthy(multiline): Truthy) -> Result<Regex> {
    Ok(Regex::new(pattern, Flags::IGNORE_CASE.when(ignore_case) | Flags::MULTILINE.when(multiline))?)
}
