use std::fs;
use std::path::Path;

use crate::pages;

fn has_heading(page: &Path, anchor: &str) -> bool {
    let is_kept = |letter: &char| letter.is_alphanumeric() || "-_ ".contains(*letter);
    let name = |heading: &str| {
        String::from_iter(heading.chars().filter(is_kept)).trim().to_lowercase().replace(' ', "-")
    };
    fs::read_to_string(page).unwrap().lines().any(|line| line.starts_with('#') && name(line) == anchor)
}

#[test]
fn every_link_leads_somewhere() {
    let mut broken = Vec::new();
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let prose =
            String::from_iter(text.split("\n```").step_by(2).flat_map(|part| part.split('`').step_by(2)));
        let links = prose.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.starts_with("https://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            if !target.exists() || !anchor.is_empty() && !has_heading(&target, anchor) {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert_eq!(broken, [""; 0]);
}
