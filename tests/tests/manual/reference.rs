//! `docs/reference.md` is each command's `--help`.

use drover_tests::{Project, compare_with_file};

use crate::checkout;

const HEADING: &str = "# Command reference

Each command's `--help`. [Commands](commands.md) says what they are for.
";

fn describe(project: &Project, words: &[&str], page: &mut String) {
    let help = project.run(project.command().args(&words[1..]).arg("--help")).stdout;
    let lines = Vec::from_iter(help.lines().map(str::trim_end));
    let level = "#".repeat(words.len().clamp(2, 3));
    *page += &format!("\n{level} {}\n\n```text\n{}\n```\n", words.join(" "), lines.join("\n"));
    let listed =
        lines.iter().skip_while(|line| **line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    for name in listed.filter_map(|line| line.split_whitespace().next()).filter(|name| *name != "help") {
        describe(project, &[words, &[name]].concat(), page);
    }
}

#[test]
fn the_reference_is_todays() {
    let mut page = HEADING.to_owned();
    describe(&Project::new(), &["drover"], &mut page);
    compare_with_file(&checkout().join("docs/reference.md"), &page).unwrap_or_else(|diff| panic!("{diff}"));
}
