//! What looks at the controller. A relative path starts from the playbook's folder.

use drover_files::{path, wildcard};
use drover_sdk::fs::{self, File, Links, Metadata};
use drover_sdk::pytext::decode_os_text;
use drover_sdk::{Result, bail, env};

use crate::names::{parts, shared_length};

pub fn expand_user(text: String) -> Result<String> {
    Ok(path::expand_home(&text, |user| if user.is_empty() { env::get("HOME") } else { listed_home(user) }))
}

fn listed_home(user: &str) -> Option<String> {
    let accounts = decode_os_text(&fs::read("/etc/passwd").ok()?);
    let account = accounts.lines().find(|line| line.split(':').next() == Some(user))?;
    account.split(':').nth(5).map(String::from)
}

pub fn expand_variables(text: String) -> Result<String> {
    Ok(path::expand_variables(&text, env::get))
}

pub fn matching(pattern: String) -> Result<Vec<String>> {
    let mut paths = wildcard::find("", &pattern);
    paths.retain(|path| fs::stat(path, Links::Follow).is_ok_and(|found| found.is_file()));
    Ok(paths)
}

pub fn real_path(path: String) -> Result<String> {
    Ok(fs::real_path(&path)?)
}

pub fn relative(path: String, start: Option<String>) -> Result<String> {
    if path.is_empty() {
        bail!("no path specified");
    }
    let (path, start) = (absolute(&path)?, absolute(&start.unwrap_or_default())?);
    let (path, start) = (parts(&path), parts(&start));
    let shared = shared_length(&path, &start);
    Ok(path::normalise(&[&vec![".."; start.len() - shared], &path[shared..]].concat().join("/")))
}

fn absolute(name: &str) -> Result<String> {
    let directory = if name.starts_with('/') { String::new() } else { fs::real_path(".")? };
    Ok(path::normalise(&path::join(&directory, name)))
}

pub fn is_mount(path: String) -> Result<bool> {
    let look = |path: &str| fs::stat(path, Links::NoFollow).ok().filter(|found| !found.is_symlink());
    let both = look(&path).and_then(|own| Some((own, look(&fs::real_path(&path::join(&path, "..")).ok()?)?)));
    Ok(both.is_some_and(|(own, parent)| own.device != parent.device || own.inode == parent.inode))
}

pub fn is_same(first: String, second: String) -> Result<bool> {
    let (first, second) = (fs::stat(&first, Links::Follow)?, fs::stat(&second, Links::Follow)?);
    Ok((first.device, first.inode) == (second.device, second.inode))
}

pub fn is_vault(path: String) -> Result<bool> {
    Ok(drover_vault::is_encrypted(&File::open(&path)?.read_chunk()?.unwrap_or_default()))
}

pub fn is_directory(path: String) -> Result<bool> {
    holds(&path, Links::Follow, Metadata::is_directory)
}

pub fn exists(path: String) -> Result<bool> {
    holds(&path, Links::Follow, |_| true)
}

pub fn is_file(path: String) -> Result<bool> {
    holds(&path, Links::Follow, Metadata::is_file)
}

pub fn is_link(path: String) -> Result<bool> {
    holds(&path, Links::NoFollow, Metadata::is_symlink)
}

pub fn link_exists(path: String) -> Result<bool> {
    holds(&path, Links::NoFollow, |_| true)
}

/// As in Python, a path that can't be looked at names nothing.
fn holds(path: &str, links: Links, test: fn(&Metadata) -> bool) -> Result<bool> {
    Ok(fs::stat(path, links).is_ok_and(|metadata| test(&metadata)))
}
