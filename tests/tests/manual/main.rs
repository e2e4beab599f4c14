//! The manual is true: its commands run, its links lead somewhere, and its reference is today's.

mod commands;
mod links;
mod reference;

use std::path::{Path, PathBuf};

fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

fn pages() -> Vec<PathBuf> {
    let files =
        [".", "docs", "docs/sdk"].iter().flat_map(|folder| checkout().join(folder).read_dir().unwrap());
    files.map(|file| file.unwrap().path()).filter(|path| path.extension() == Some("md".as_ref())).collect()
}
