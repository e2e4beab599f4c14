use drover_files::path;
use drover_sdk::fs::{self, Links};
use drover_sdk::{Result, Value, bail, from_value, project};
use drover_yaml::{Data, Node};
use serde::Deserialize;

#[derive(Deserialize)]
pub struct Options {
    result_not_found: Option<String>,
    result_no_version: String,
}

pub fn versions(names: Vec<String>, options: Options) -> Result<Vec<Option<String>>> {
    let configured =
        project::setting("COLLECTIONS_PATHS")?.into_map()?.remove("value").unwrap_or(Value::List(Vec::new()));
    let roots =
        [vec![path::join(&project::base_directory(), "collections")], from_value(configured)?].concat();
    let version = |name: &String| {
        let is_word = |word: &str| {
            !word.is_empty() && word.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
        };
        if !name.split_once('.').is_some_and(|(space, own)| is_word(space) && is_word(own)) {
            bail!("\"{name}\" is not a FQCN");
        }
        let below = |root: &String| {
            format!(
                "{}/ansible_collections/{}",
                root.trim_end_matches("/ansible_collections"),
                name.replace('.', "/")
            )
        };
        Ok(match roots.iter().map(below).find(|folder| fs::stat(folder, Links::Follow).is_ok()) {
            Some(folder) => Some(stated(&folder)?.unwrap_or(options.result_no_version.clone())),
            None if name == "ansible.builtin" => Some(options.result_no_version.clone()),
            None => options.result_not_found.clone(),
        })
    };
    names.iter().map(version).collect()
}

/// A built collection has the first file, and a checkout the second.
fn stated(folder: &str) -> Result<Option<String>> {
    for (file, keys) in [("MANIFEST.json", &["collection_info", "version"][..]), ("galaxy.yml", &["version"])]
    {
        let file = path::join(folder, file);
        if fs::find(&file, Links::Follow)?.is_some() {
            let document = drover_yaml::parse(&String::from_utf8(fs::read(&file)?)?)?;
            return Ok(keys
                .iter()
                .try_fold(&document.root, |node, key| entry(node, key))
                .and_then(text)
                .map(String::from));
        }
    }
    Ok(None)
}

fn entry<'a>(node: &'a Node, name: &str) -> Option<&'a Node> {
    let Data::Map(entries) = &node.data else { return None };
    entries.iter().find(|(key, _)| text(key) == Some(name)).map(|(_, value)| value)
}

fn text(node: &Node) -> Option<&str> {
    if let Data::Str(text) = &node.data { Some(text) } else { None }
}
