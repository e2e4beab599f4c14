//! `drover plugin new`.

use std::path::PathBuf;

use clap::Args;
use drover_authoring::Language;
use drover_plugin::Kind;
use drover_value::Result;

use crate::flags::one_of;

#[derive(Args)]
pub struct Flags {
    /// A new or empty folder. The plugin gets its name, with '_' for '-'
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// What it is for
    #[arg(long, value_parser = one_of(&[Kind::Filter, Kind::Lookup, Kind::Callback, Kind::Module]))]
    kind: Kind,
    /// What it is written in
    #[arg(long, value_parser = one_of(&Language::ALL))]
    lang: Language,
}

pub fn run(Flags { folder, kind, lang }: &Flags) -> Result<Vec<String>> {
    let name = drover_authoring::create(folder, *kind, *lang)?;
    let quoted = folder.to_string_lossy();
    Ok(vec![
        format!("made the {kind} '{name}', whose code is in {}", folder.join(lang.source()).display()),
        format!("next: drover plugin test {}", shlex::try_quote(&quoted).unwrap_or_default()),
    ])
}
