use std::sync::Arc;

use drover_value::Value;

/// A `tags` keyword: a list, or a string with commas.
pub(crate) fn read(value: &Value) -> Vec<Arc<str>> {
    match value {
        Value::Str(text) => text.split(',').map(|tag| tag.trim().into()).collect(),
        other => other.one_or_many().iter().flat_map(read_item).collect(),
    }
}

fn read_item(item: &Value) -> Vec<Arc<str>> {
    match item {
        Value::List(items) => items.iter().flat_map(read_item).collect(),
        single => vec![single.to_string().into()],
    }
}

/// `--tags` and `--skip-tags`.
#[derive(Clone, Debug)]
pub struct TagSelection {
    pub run: Vec<String>,
    pub skip: Vec<String>,
}

impl TagSelection {
    pub fn new(run: Vec<String>, skip: Vec<String>) -> Self {
        Self { run: if run.is_empty() { vec!["all".to_owned()] } else { run }, skip }
    }

    pub fn selects(&self, tags: &[Arc<str>]) -> bool {
        let has = |name: &str| tags.iter().any(|tag| &**tag == name) || name == "untagged" && tags.is_empty();
        let asked = |name: &String| match name.as_str() {
            "all" => !has("never"),
            "tagged" => !has("untagged") && !has("never"),
            name => has(name),
        };
        let refused = |name: &String| match name.as_str() {
            "all" => !has("always"),
            "tagged" => !has("untagged"),
            name => has(name),
        };
        (has("always") || self.run.iter().any(asked)) && !self.skip.iter().any(refused)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn special_tags() {
        let list = |text: &str| text.split_whitespace().map(str::to_owned).collect::<Vec<_>>();
        for (run, skip, tags, selected) in [
            ("", "", "", true),
            ("", "", "never a", false),
            ("a", "", "never a", true),
            ("a", "", "", false),
            ("a", "", "always", true),
            ("a", "always", "always a", false),
            ("tagged", "", "", false),
            ("tagged", "", "a", true),
            ("untagged", "", "", true),
            ("", "all", "always", true),
            ("", "all", "a", false),
            ("", "tagged", "", true),
            ("a", "b", "a b", false),
        ] {
            let tags: Vec<Arc<str>> = list(tags).into_iter().map(Arc::from).collect();
            let selection = TagSelection::new(list(run), list(skip));
            assert_eq!(selection.selects(&tags), selected, "{selection:?} {tags:?}");
        }
    }
}
