//! Shell completions and man pages, made from the flags' own declarations.

use std::path::Path;

use clap::CommandFactory;
use clap_complete::Shell;
use drover_value::{Diagnostic, Result};

use crate::CommandLine;

pub fn completions(shell: Shell) -> Result<Vec<String>> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut CommandLine::command(), "drover", &mut script);
    crate::terminal::print(&script).map(|()| Vec::new())
}

pub fn man_pages(folder: &Path) -> Result<Vec<String>> {
    let written = std::fs::create_dir_all(folder)
        .and_then(|()| clap_mangen::generate_to(CommandLine::command(), folder));
    written.map_err(|error| Diagnostic::new(format!("can't write to {}: {error}", folder.display())))?;
    Ok(vec![format!("wrote the man pages to {}", folder.display())])
}
