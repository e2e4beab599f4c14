//! `authorized_key`: the keys that may log in as a user.

mod key;
mod key_list;
mod location;

use drover_files::{TextFile, describe};
use drover_sdk::fs::{self, Links};
use drover_sdk::pytext::decode_os_text;
use drover_sdk::{Call, ModuleResult, Result, bail, error, map, to_value};
use drover_web::Client;
use serde::{Deserialize, Serialize};

use self::key::Key;
use self::key_list::KeyList;
use self::location::Location;
use crate::{State, require_one_line};

/// Ansible's result repeats all of these.
#[derive(Deserialize, Serialize)]
pub struct AuthorizedKey {
    user: String,
    key: String,
    path: Option<String>,
    manage_dir: bool,
    state: State,
    key_options: Option<String>,
    exclusive: bool,
    comment: Option<String>,
    validate_certs: bool,
    follow: bool,
}

pub fn authorized_key(arguments: AuthorizedKey, call: &Call) -> Result<ModuleResult> {
    let keys = arguments.keys()?;
    let location = Location::find(&arguments, call.check_mode)?;
    let file = TextFile::read(&location.file, "utf-8")?.with_universal_newlines();
    let mut list = KeyList::parse(file.text());
    match arguments.state {
        State::Absent => keys.iter().for_each(|key| list.remove(key)),
        State::Present => list.add(&keys, arguments.exclusive),
    }

    let mut result = ModuleResult::new().changed(list.is_changed()).with("keyfile", &location.file);
    if list.is_changed() {
        let (text, header) = (list.text(), &location.file);
        if !call.check_mode {
            location.write(&text, arguments.manage_dir)?;
        }
        if call.diff_mode {
            let texts = map! { "before" => file.text(), "after" => text };
            result.insert("diff", texts.with("before_header", header).with("after_header", header));
        }
    }
    result.extend(to_value(&arguments)?.into_map()?);
    result.extend(arguments.path.as_deref().map(describe).unwrap_or_default());
    Ok(result)
}

impl AuthorizedKey {
    fn keys(&self) -> Result<Vec<Key>> {
        let text = self.key_text()?;
        let lines = text.split(['\n', '\r']).filter(|line| !line.trim().is_empty() && !line.starts_with('#'));
        lines.map(|line| self.key_from(line)).collect()
    }

    fn key_from(&self, line: &str) -> Result<Key> {
        let Some(mut key) = Key::parse(line) else {
            return Err(error!("invalid key specified: {line}")
                .hint("give a public key as its .pub file has it, such as `ssh-ed25519 AAAA… comment`"));
        };
        if let Some(options) = &self.key_options {
            require_one_line("key_options", options.trim())?;
            key.set_options(options.trim());
        }
        if let Some(comment) = &self.comment {
            require_one_line("comment", comment.trim())?;
            key.set_comment(comment);
        }
        Ok(key)
    }

    fn key_text(&self) -> Result<String> {
        let source = &self.key;
        if source.starts_with("http://") || source.starts_with("https://") {
            let client = Client { validate_certs: self.validate_certs, ..Client::default() };
            let body = client
                .get(source.trim_end())
                .map_err(|cause| error!("Error getting key from: {source}").hint(cause.message()))?;
            return Ok(decode_os_text(&body));
        }
        let Some(path) = source.strip_prefix("file://") else { return Ok(source.clone()) };
        match fs::find(path, Links::Follow)? {
            None => bail!("Path to a key file not found: {path}"),
            Some(found) if found.is_directory() => {
                bail!("Path to a key is a directory and must be a file: {path}")
            }
            Some(_) => Ok(decode_os_text(&fs::read(path)?)),
        }
    }
}
