//! Puts the page together. A run's text enters it only as JSON, in a block that is never executed.

use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use drover_sdk::{Context, Result};
use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};
use sha2::{Digest, Sha256};

const TEMPLATE: &str = include_str!("../page/page.html");
const STYLE: &str = include_str!("../page/page.css");

/// Each comes after those that it imports.
const MODULES: [&str; 11] = [
    include_str!("../page/run.js"),
    include_str!("../page/format.js"),
    include_str!("../page/elements.js"),
    include_str!("../page/view.js"),
    include_str!("../page/search.js"),
    include_str!("../page/result.js"),
    include_str!("../page/summary.js"),
    include_str!("../page/axis.js"),
    include_str!("../page/timeline.js"),
    include_str!("../page/sections.js"),
    include_str!("../page/main.js"),
];

pub fn render(run: &impl Serialize) -> Result<Vec<u8>> {
    let (top, rest) = TEMPLATE.split_once("<!-- policy and style -->").context("the page has no head")?;
    let (middle, bottom) = rest.split_once("<!-- data and script -->").context("the page has no body")?;
    let (style, script) = (join(&[STYLE]), join(&MODULES));
    let mut page = Vec::from(top);
    write!(page, r#"<meta http-equiv="Content-Security-Policy" content="{}">"#, policy(&style, &script))?;
    write!(page, r#"<style>{style}</style>{middle}<script id="run" type="application/json">"#)?;
    run.serialize(&mut Serializer::with_formatter(&mut page, Embedded))?;
    write!(page, r#"</script><script type="module">{script}</script>{bottom}"#)?;
    Ok(page)
}

/// Modules that are joined share one scope, and need no imports. Lines end as a browser would hash them.
fn join(files: &[&str]) -> String {
    let lines = files.iter().flat_map(|file| file.lines());
    lines.filter(|line| !line.starts_with("import ")).flat_map(|line| [line, "\n"]).collect()
}

fn policy(style: &str, script: &str) -> String {
    let [style, script] = [style, script].map(|text| BASE64_STANDARD.encode(Sha256::digest(text)));
    format!(
        "default-src 'none'; style-src 'sha256-{style}'; script-src 'sha256-{script}'; base-uri 'none'; \
         form-action 'none'; require-trusted-types-for 'script'; trusted-types 'none'"
    )
}

/// Without `<`, nothing can end a script element or open a comment in it.
pub fn needs_escape(c: char) -> bool {
    matches!(c, '<' | '>' | '&' | '\u{2028}' | '\u{2029}')
}

/// JSON that is safe inside HTML.
struct Embedded;

impl Formatter for Embedded {
    fn write_string_fragment<W: ?Sized + Write>(&mut self, out: &mut W, fragment: &str) -> io::Result<()> {
        let mut written = 0;
        for (index, c) in fragment.char_indices().filter(|&(_, c)| needs_escape(c)) {
            write!(out, "{}\\u{:04x}", &fragment[written..index], u32::from(c))?;
            written = index + c.len_utf8();
        }
        out.write_all(&fragment.as_bytes()[written..])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn data_stays_inside_its_element() {
        let page = String::from_utf8(render(&"</script><!--\u{2028}é\0").unwrap()).unwrap();
        assert!(page.contains(r#"json">"\u003c/script\u003e\u003c!--\u2028é\u0000"</script>"#));
    }

    #[test]
    fn every_import_fits_on_the_line_that_is_dropped() {
        assert!(!join(&MODULES).lines().any(|line| line.ends_with(".js\";")));
    }
}
