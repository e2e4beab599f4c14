//! The contract, the SDKs and the templates that this drover carries.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::Path;

use drover_value::{Diagnostic, Result};

use crate::Language;

static FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/files.rs"));

pub const DIGEST: &str = env!("DROVER_SDK_DIGEST");

/// The files below a folder of the checkout, with their paths from there.
pub fn below(folder: &str) -> impl Iterator<Item = (&'static str, &'static [u8])> {
    FILES
        .iter()
        .filter_map(move |(name, contents)| Some((name.strip_prefix(folder)?.strip_prefix('/')?, *contents)))
}

/// Fills a folder with the contract and one language's SDK, laid out as in the checkout. One that has
/// them already is left alone, so that compilers keep their work.
pub fn unpack(folder: &Path, language: Option<Language>) -> Result<()> {
    let library = language.map(|language| format!("sdk/{language}/"));
    let (stamp, version) =
        (folder.join("version"), format!("{DIGEST} {}\n", library.as_deref().unwrap_or("")));
    if fs::read_to_string(&stamp).is_ok_and(|found| found == version) {
        return Ok(());
    }
    let is_wanted = |name: &str| {
        name.starts_with("wit/")
            || name == "LICENSE"
            || name.starts_with("Cargo.") && language == Some(Language::Rust)
            || library.as_ref().is_some_and(|library| name.starts_with(library))
    };
    let unpacked = || -> io::Result<()> {
        match fs::remove_dir_all(folder) {
            Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
            _ => {}
        }
        let mut wanted = FILES.iter().filter(|(name, _)| is_wanted(name));
        wanted.try_for_each(|(name, contents)| write(&folder.join(name), contents))?;
        fs::write(folder.join(".gitignore"), "*\n")?;
        fs::write(&stamp, &version)
    };
    unpacked().map_err(|error| Diagnostic::new(format!("can't put the SDK in {}: {error}", folder.display())))
}

pub fn write(path: &Path, contents: &[u8]) -> io::Result<()> {
    fs::create_dir_all(path.with_file_name(""))?;
    fs::write(path, contents)
}
