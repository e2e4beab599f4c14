//! `drover vault encrypt_string`.

use std::path::Path;

use drover_runner::{Abort, ask, ask_in_secret};

use super::flags::Strings;
use super::{PRIVATE, STANDARD, Session, read, tell, write};

const INDENT: &str = "          ";

pub(super) fn run(session: &Session, flags: &Strings) -> Result<(), Abort> {
    let key = session.sealing(&flags.keys)?;
    let mut yaml = String::new();
    for (name, text) in gather(flags)? {
        if text.is_empty() {
            return Err(Abort::usage("The plaintext provided was empty, not encrypting"));
        }
        yaml.extend(name.map(|name| format!("{name}: ")));
        yaml += "!vault |\n";
        yaml.extend(session.seal(&text, &key)?.lines().map(|line| format!("{INDENT}{line}\n")));
    }
    write(flags.output.as_deref().unwrap_or(Path::new(STANDARD)), yaml.as_bytes(), PRIVATE)?;
    tell("Encryption successful");
    Ok(())
}

/// A text, after its variable's name.
type Named = (Option<String>, Vec<u8>);

fn gather(flags: &Strings) -> Result<Vec<Named>, Abort> {
    let (mut texts, mut names) = (Vec::new(), flags.name.iter().cloned());
    let is_stdin = |text: &&String| *text == STANDARD;
    if flags.prompt {
        let name = names.next().map_or_else(|| ask("Variable name (enter for no name): "), Ok)?;
        let text = match flags.show_input {
            true => ask("String to encrypt: ")?,
            false => ask_in_secret("String to encrypt (hidden): ")?,
        };
        texts.push((Some(name).filter(|name| !name.is_empty()), text.into()));
    } else if flags.texts.is_empty() || flags.texts.iter().any(|text| is_stdin(&text)) {
        let name =
            flags.stdin_name.clone().or_else(|| flags.texts.is_empty().then(|| names.next()).flatten());
        texts.push((name, read(Path::new(STANDARD))?));
    }
    texts.extend(
        flags.texts.iter().filter(|text| !is_stdin(text)).map(|text| (names.next(), text.clone().into())),
    );
    match names.next() {
        Some(name) => Err(Abort::usage(format!("There is no text for the name '{name}'."))),
        None => Ok(texts),
    }
}
