//! What a Python file may import. It errs towards more: a name that is no module is passed over later.

/// Each as a dotted name. `package` is the one that the file is in.
pub fn imports(source: &[u8], package: &str) -> Vec<String> {
    let text = String::from_utf8_lossy(source).replace("\\\r\n", " ").replace("\\\n", " ");
    let mut lines =
        text.trim_start_matches('\u{feff}').lines().map(|line| line.split('#').next().unwrap_or(line));
    let mut found = Vec::new();
    while let Some(line) = lines.next() {
        for statement in line.split([';', ':']) {
            let mut statement = statement.trim().to_owned();
            if statement.starts_with("from") && statement.contains("import") && statement.contains('(') {
                while !statement.contains(')') {
                    statement += lines.next().unwrap_or(")");
                }
            }
            found.extend(of_statement(&statement, package));
        }
        found.extend(by_call(line));
    }
    found
}

fn of_statement(statement: &str, package: &str) -> Vec<String> {
    let spaced = statement.replace(['(', ')', '\t'], " ");
    let names = |list: &str| {
        Vec::from_iter(list.split(',').filter_map(|item| item.split_whitespace().next()).map(String::from))
    };
    if let Some(list) = spaced.strip_prefix("import ") {
        return names(list);
    }
    let Some((origin, list)) = spaced.strip_prefix("from ").and_then(|rest| rest.split_once(" import"))
    else {
        return Vec::new();
    };
    let origin = absolute(origin.trim(), package);
    names(list).iter().map(|name| format!("{origin}.{name}")).chain([origin.clone()]).collect()
}

/// `import_module("a.b")` and `__import__("a.b")`.
fn by_call(line: &str) -> Option<String> {
    let (_, rest) = line.split_once("import_module(").or_else(|| line.split_once("__import__("))?;
    Some(rest.strip_prefix(['"', '\''])?.split(['"', '\'']).next()?.to_owned())
}

fn absolute(name: &str, package: &str) -> String {
    let rest = name.trim_start_matches('.');
    let Some(upwards) = (name.len() - rest.len()).checked_sub(1) else { return name.to_owned() };
    let base = package.rsplitn(upwards + 1, '.').last().unwrap_or_default();
    format!("{base}.{rest}").trim_end_matches('.').to_owned()
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_form_is_read() {
        let cases: [(&str, &[&str]); 7] = [
            ("import a.b as c, d # e", &["a.b", "d"]),
            ("\u{feff}import\ta\r\n", &["a"]),
            ("try: import a; import b", &["a", "b"]),
            ("from a import (\n  b as x,  # c, (d)\n  e,\n)", &["a.b", "a.e", "a"]),
            ("from a \\\n  import b", &["a.b", "a"]),
            ("from . import a\nfrom ..b import *", &["p.q.a", "p.q", "p.b.*", "p.b"]),
            ("x = importlib.import_module('a.b')", &["a.b"]),
        ];
        for (source, expected) in cases {
            assert_eq!(super::imports(source.as_bytes(), "p.q"), expected, "{source}");
        }
    }
}
