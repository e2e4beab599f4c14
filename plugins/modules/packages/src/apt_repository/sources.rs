//! apt's `.list` files.

use std::collections::BTreeMap;

use drover_files::{Attributes, Replacement, Writing, directory, path, program, wildcard};
use drover_sdk::fs::{self, Links};
use drover_sdk::pytext::{decode_os_text, encode_os_text};
use drover_sdk::{Context, Result, Value};

use super::line::Line;
use crate::dpkg;

#[derive(Clone, Default)]
struct File {
    /// What was read, and its mode, if it exists.
    original: Option<(Vec<u8>, u32)>,
    lines: Vec<Line>,
    has_new_source: bool,
}

#[derive(Clone)]
pub struct Sources {
    folder: String,
    files: BTreeMap<String, File>,
}

impl Sources {
    pub fn read() -> Result<Self> {
        let folder = setting("Dir::Etc::sourceparts/d")?;
        let mut files = BTreeMap::new();
        for path in wildcard::find(&folder, "*.list").into_iter().chain([setting("Dir::Etc::sourcelist/f")?])
        {
            let Some(found) = fs::find(&path, Links::Follow)?.filter(|found| found.is_file()) else {
                continue;
            };
            let bytes = fs::read(&path)?;
            let lines = decode_os_text(&bytes).lines().map(Line::parse).collect();
            files.insert(path, File { original: Some((bytes, found.mode)), lines, has_new_source: false });
        }
        Ok(Self { folder, files })
    }

    /// Enables the source wherever it is, or else adds it to that file.
    pub fn add(&mut self, source: &str, stem: &str) {
        let lines = self.files.values_mut().flat_map(|file| &mut file.lines);
        let mut found = lines.filter(|line| line.source == source).peekable();
        if found.peek().is_some() {
            found.for_each(|line| line.is_enabled = true);
            return;
        }
        let file = self.files.entry(path::join(&self.folder, &format!("{stem}.list"))).or_default();
        file.lines.push(Line::parse(source));
        file.has_new_source = true;
    }

    pub fn remove(&mut self, source: &str) {
        for file in self.files.values_mut() {
            file.lines.retain(|line| !line.is_enabled || line.source != source);
        }
    }

    /// Of the files that have any lines.
    pub fn texts(&self) -> BTreeMap<String, String> {
        let files = self.files.iter().filter(|(_, file)| !file.lines.is_empty());
        files.map(|(path, file)| (path.clone(), file.text())).collect()
    }

    /// As in Ansible, every file's comments are respaced, and a file without lines is removed.
    pub fn save(&self, mode: Option<&Value>) -> Result<()> {
        for (path, file) in &self.files {
            let bytes = encode_os_text(&file.text());
            if file.lines.is_empty() {
                fs::remove_file(path)?;
            } else if file.original.as_ref().is_none_or(|(original, _)| *original != bytes) {
                write(path, &bytes, mode.filter(|_| file.has_new_source).cloned())?;
            }
        }
        Ok(())
    }

    /// Undoes `save`.
    pub fn restore(&self) -> Result<()> {
        for (path, file) in &self.files {
            let current = fs::read(path).ok();
            match &file.original {
                Some((bytes, mode)) if current.as_ref() != Some(bytes) => {
                    write(path, bytes, Some((*mode).into()))?
                }
                None if current.is_some() => fs::remove_file(path)?,
                _ => {}
            }
        }
        Ok(())
    }
}

impl File {
    fn text(&self) -> String {
        self.lines.iter().map(Line::to_string).collect()
    }
}

/// A link stays one.
fn write(path: &str, bytes: &[u8], mode: Option<Value>) -> Result<()> {
    let destination = fs::real_path(path).unwrap_or_else(|_| path.to_owned());
    directory::create_all(path::parent(&destination), &Attributes::default())?;
    let writing = Writing { attributes: Attributes::default().with_mode(mode), ..Writing::default() };
    let replacement = Replacement::begin(&destination, &writing)?;
    replacement.write(bytes)?;
    replacement.commit().map(drop)
}

/// A path in apt's configuration.
fn setting(name: &str) -> Result<String> {
    let assignment = dpkg::tool("apt-config")?.with(["shell", "VALUE", name]).read()?;
    let words = program::split(&assignment)?;
    let value = words.first().and_then(|word| word.strip_prefix("VALUE="));
    value.map(String::from).with_context(|| format!("apt's configuration has no {name}"))
}
