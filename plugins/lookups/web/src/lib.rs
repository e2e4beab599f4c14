//! The lookup that reads URLs.

use drover_sdk::pytext::decode_os_text;
use drover_sdk::{Context, Map, Result, Text, Value, from_value, vars};
use drover_web::{Client, without_login};

drover_sdk::export! {
    manifest: "plugin.toml",
    lookups: { "url" => url },
}

/// Each parameter that a variable can set, with the end of that variable's name.
const VARIABLES: [(&str, &str); 8] = [
    ("force_basic_auth", "force_basic_auth"),
    ("use_netrc", "use_netrc"),
    ("ca_path", "ca_path"),
    ("force", "force"),
    ("timeout", "timeout"),
    ("http_agent", "agent"),
    ("follow_redirects", "follow_redirects"),
    ("unredirected_headers", "unredir_headers"),
];

fn url(terms: Vec<Text>, mut given: Map) -> Result<Vec<String>> {
    for (parameter, ending) in VARIABLES {
        if let Some(value) =
            vars::get(&format!("ansible_lookup_url_{ending}")).filter(|_| !given.contains(parameter))
        {
            given.insert(parameter, value);
        }
    }
    let split_lines = given.is_set("split_lines");
    let client: Client = from_value(Value::Map(given))?;
    let mut texts = Vec::new();
    for Text(term) in terms {
        let body =
            client.get(&term).with_context(|| format!("Failed lookup url for {}", without_login(&term)))?;
        let text = decode_os_text(&body);
        match split_lines {
            true => texts.extend(text.replace("\r\n", "\n").split_terminator(['\n', '\r']).map(String::from)),
            false => texts.push(text),
        }
    }
    Ok(texts)
}
