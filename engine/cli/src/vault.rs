//! `drover vault`.

mod editor;
mod flags;
mod strings;

use std::io::{IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use drover_document::{Key, Keyring};
use drover_runner::{Abort, Events, Exit};
use drover_settings::{Settings, Vault};
use drover_value::{Diagnostic, Result};

pub use self::flags::Flags;
use self::flags::{Command, Files, Rekey, Sealing};
use crate::flags::vault::{self as passwords, Purpose, Source};
use crate::save::{Mode, save};
use crate::terminal::{Terminal, page};

const PRIVATE: Mode = Mode::New(0o600);
const STANDARD: &str = "-";

struct Session<'a> {
    settings: Vault,
    events: &'a Events,
}

pub fn run(flags: &Flags) -> Exit {
    crate::engine::reporting(&Terminal::new(None), |events| {
        let session = Session { settings: Settings::load(&events.warner())?.vault, events };
        session.run(&flags.command).map(|()| Exit::Success)
    })
}

impl Session<'_> {
    fn run(&self, command: &Command) -> Result<(), Abort> {
        match command {
            Command::Create { file, skip_tty_check, keys } => self.create(file, *skip_tty_check, keys),
            Command::Edit { files, keys } => self.edit(files, keys),
            Command::EncryptString(flags) => strings::run(self, flags),
            Command::Rekey(flags) => self.rekey(flags),
            Command::View { files, keys } => {
                let keyring = self.opening(keys)?;
                Ok(files.iter().try_for_each(|path| page(&open(&keyring, path)?.0, &self.settings.pager))?)
            }
            Command::Decrypt { files, keys } => {
                let (pairs, keyring) = (files.pairs()?, self.opening(keys)?);
                convert(&pairs, PRIVATE, "Decryption", |path| Ok(open(&keyring, path)?.0))
            }
            Command::Encrypt { files, keys } => {
                let (pairs, key) = (files.pairs()?, self.sealing(keys)?);
                convert(&pairs, PRIVATE, "Encryption", |path| match read(path)? {
                    text if drover_vault::is_encrypted(&text) => {
                        Err(Diagnostic::new("input is already encrypted").during(path.display()))
                    }
                    text => Ok(self.seal(&text, &key)?.into()),
                })
            }
        }
    }

    fn create(&self, path: &Path, needs_no_terminal: bool, keys: &Sealing) -> Result<(), Abort> {
        if !needs_no_terminal && !std::io::stdout().is_terminal() {
            return Err(Abort::usage("not a tty, editor cannot be opened"));
        }
        if path.symlink_metadata().is_ok() {
            return Err(
                Diagnostic::new(format!("{} exists, please use 'edit' instead", path.display())).into()
            );
        }
        let key = self.sealing(keys)?;
        let store = |text: &[u8]| save(path, self.seal(text, &key)?.as_bytes(), PRIVATE);
        Ok(editor::edit(&self.settings.editor, path, b"", store)?)
    }

    fn edit(&self, paths: &[PathBuf], keys: &Sealing) -> Result<(), Abort> {
        let keyring = self.opening(&keys.passwords)?;
        let chosen = keys.encrypt_vault_id.as_ref().map(|id| choose(&keyring, Some(id))).transpose()?;
        for path in paths {
            let (old, key) = open(&keyring, path)?;
            editor::edit(&self.settings.editor, path, &old, |new| match &chosen {
                None if new == old => Ok(()),
                _ => save(path, self.seal(new, chosen.as_ref().unwrap_or(&key))?.as_bytes(), Mode::Kept),
            })?;
        }
        Ok(())
    }

    fn rekey(&self, flags: &Rekey) -> Result<(), Abort> {
        let (settings, keyring) = (&self.settings, self.opening(&flags.keys.passwords)?);
        let wanted = flags.keys.encrypt_vault_id.as_ref();
        let listed = settings.identities.iter().filter(|_| wanted.is_some());
        let named = flags.new_vault_id.iter().chain(listed).map(|text| Source::parse(text, settings));
        let files = flags.new_vault_password_file.iter().map(|path| Source::unnamed(path, settings));
        let new = passwords::keyring(files.chain(named).collect(), Purpose::Sealing, settings, self.events)?;
        let key = choose(&new, wanted)?;
        let pairs = Vec::from_iter(flags.files.iter().map(|path| (&**path, &**path)));
        convert(&pairs, Mode::Kept, "Rekey", |path| Ok(self.seal(&open(&keyring, path)?.0, &key)?.into()))
    }

    fn opening(&self, flags: &passwords::Flags) -> Result<Keyring> {
        flags.keyring(Purpose::Opening, &self.settings, self.events)
    }

    fn sealing(&self, flags: &Sealing) -> Result<Key, Abort> {
        let keyring = flags.passwords.keyring(Purpose::Sealing, &self.settings, self.events)?;
        choose(&keyring, flags.encrypt_vault_id.as_ref().or(self.settings.encrypt_identity.as_ref()))
    }

    fn seal(&self, text: &[u8], key: &Key) -> Result<String> {
        if key.id.contains([';', '\r', '\n']) {
            return Err(Diagnostic::new(format!(
                "the vault id {:?} can't stand in a vault's header",
                key.id
            )));
        }
        if key.password.starts_with("\u{feff}".as_bytes()) {
            let warning = Diagnostic::new(
                "The password's file starts with a byte order mark, which is part of the password.",
            );
            self.events.warn(warning.hint("to type the password, save the file without it and rekey"));
        }
        let mut random = [0; 32];
        getrandom::fill(&mut random).map_err(Diagnostic::new)?;
        let salt = self.settings.encrypt_salt.as_ref().map_or(&random[..], String::as_bytes);
        Ok(drover_vault::Vault::seal(text, &key.password, salt, &key.id).to_string())
    }
}

fn choose(keyring: &Keyring, wanted: Option<&String>) -> Result<Key, Abort> {
    let ids = || keyring.keys.iter().map(|key| key.id.as_str());
    match (wanted, &keyring.keys[..]) {
        (None, [only]) => Ok(only.clone()),
        (None, _) => Err(Abort::usage(format!(
            "The vault-ids {} are available to encrypt. Specify the vault-id to encrypt with --encrypt-vault-id",
            Vec::from_iter(ids()).join(",")
        ))),
        (Some(id), keys) => keys.iter().find(|key| key.id == *id).cloned().ok_or_else(|| {
            let known = drover_value::Value::from_iter(ids());
            Diagnostic::new(format!(
                "Did not find a match for --encrypt-vault-id={id} in the known vault-ids {known}"
            ))
            .into()
        }),
    }
}

impl Files {
    /// Each source with its destination.
    fn pairs(&self) -> Result<Vec<(&Path, &Path)>, Abort> {
        let standard = Path::new(STANDARD);
        match (&self.files[..], self.output.as_deref()) {
            ([], output) => Ok(vec![(standard, output.unwrap_or(standard))]),
            ([file], Some(output)) => Ok(vec![(file, output)]),
            (_, Some(_)) => Err(Abort::usage("At most one input file may be used with the --output option")),
            (files, None) => Ok(files.iter().map(|file| (&**file, &**file)).collect()),
        }
    }
}

/// Nothing is written until all have been converted, so that one bad file leaves no mix of old and new.
fn convert(
    pairs: &[(&Path, &Path)],
    mode: Mode,
    deed: &str,
    each: impl Fn(&Path) -> Result<Vec<u8>>,
) -> Result<(), Abort> {
    let results = pairs.iter().map(|(source, _)| each(source)).collect::<Result<Vec<_>>>()?;
    pairs.iter().zip(results).try_for_each(|((_, destination), result)| write(destination, &result, mode))?;
    tell(&format!("{deed} successful"));
    Ok(())
}

fn open(keyring: &Keyring, path: &Path) -> Result<(Vec<u8>, Key)> {
    keyring.open(&read(path)?).map_err(|cause| cause.during(path.display()))
}

fn read(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = if path == STANDARD {
        if std::io::stdin().is_terminal() {
            tell("Reading from stdin. End it with Ctrl+D, twice if the last line is not ended.");
        }
        std::io::stdin().read_to_end(&mut bytes).map(|_| bytes)
    } else {
        std::fs::read(path)
    };
    read.map_err(|error| Diagnostic::new(format!("can't read {}: {error}", path.display())))
}

fn write(path: &Path, bytes: &[u8], mode: Mode) -> Result<()> {
    if path == STANDARD { crate::terminal::print(bytes) } else { save(path, bytes, mode) }
}

/// Only for a person, as with ansible-vault.
fn tell(line: &str) {
    if std::io::stderr().is_terminal() {
        writeln!(std::io::stderr(), "{line}").unwrap_or_default();
    }
}
