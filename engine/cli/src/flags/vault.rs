//! The passwords of vaults.

use std::path::Path;

use clap::Args;
use drover_document::{Key, Keyring};
use drover_runner::{Events, ask_in_secret};
use drover_settings::{Environment, Vault};
use drover_value::{Diagnostic, Result};

use crate::password;

const VAULT: &str = "Vault";
const PROMPT: &str = "prompt";

#[derive(Args)]
#[group(skip)]
pub struct Flags {
    /// A vault password, as [ID@]SOURCE: a file, a program or 'prompt'
    #[arg(long, value_name = "ID@SOURCE", help_heading = VAULT)]
    vault_id: Vec<String>,
    /// Ask for a vault password
    #[arg(short = 'J', long, alias = "ask-vault-password", conflicts_with = "vault_password_file", help_heading = VAULT)]
    ask_vault_pass: bool,
    /// Read a vault password from this file or program
    #[arg(long, alias = "vault-pass-file", value_name = "FILE", help_heading = VAULT)]
    vault_password_file: Vec<String>,
}

/// What the passwords are wanted for.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// There may be no vault at all.
    Running,
    Opening,
    /// A password that is typed is asked for twice.
    Sealing,
}

/// A password's id, and where to get it.
pub struct Source {
    id: String,
    place: String,
}

impl Source {
    /// What `--vault-id` takes.
    pub fn parse(text: &str, settings: &Vault) -> Self {
        match text.split_once('@') {
            Some((id, place)) if !id.is_empty() => Self { id: id.into(), place: place.into() },
            other => Self::unnamed(other.map_or(text, |(_, place)| place), settings),
        }
    }

    pub fn unnamed(place: &str, settings: &Vault) -> Self {
        Self { id: settings.identity.clone(), place: place.into() }
    }

    fn ask(&self, purpose: Purpose, settings: &Vault) -> Result<Vec<u8>> {
        let suffix = if self.id == settings.identity { String::new() } else { format!(" ({})", self.id) };
        let prefix = if purpose == Purpose::Sealing { "New " } else { "" };
        let question = format!("{prefix}Vault password{suffix}: ");
        let answer = ask_in_secret(&question)?;
        if purpose == Purpose::Sealing
            && answer.trim() != ask_in_secret(&format!("Confirm {question}"))?.trim()
        {
            return Err(Diagnostic::new("Passwords do not match"));
        }
        Ok(answer.as_bytes().trim_ascii().into())
    }

    /// A file may be a vault itself, which an earlier key opens.
    fn read(&self, path: &Path, earlier: &Keyring) -> Result<Vec<u8>> {
        let is_client = path.file_stem().is_some_and(|stem| stem.as_encoded_bytes().ends_with(b"-client"));
        let bytes = password::read(path, &["--vault-id", &self.id][..if is_client { 2 } else { 0 }])?;
        Ok(match password::is_program(path) {
            true => password::without_line_ends(&bytes).into(),
            false if drover_vault::is_encrypted(&bytes) => {
                password::without_line_ends(&earlier.open(&bytes)?.0).into()
            }
            false => bytes.trim_ascii().into(),
        })
    }

    fn load(&self, purpose: Purpose, settings: &Vault, earlier: &Keyring) -> Result<Key> {
        let id = &self.id;
        let password = if matches!(&*self.place, PROMPT | "prompt_ask_vault_pass") {
            self.ask(purpose, settings)
        } else {
            let path = Environment::of_process()?.resolve(&self.place, Path::new("."))?;
            if !path.exists() {
                let cause =
                    Diagnostic::new(format!("The vault password file {} was not found", path.display()));
                return Err(cause.during(format_args!("Error getting vault password file ({id})")));
            }
            self.read(&path, earlier)
        };
        let empty = || {
            Diagnostic::new(format!("Invalid vault password was provided from {}: it is empty", self.place))
        };
        let password =
            password.and_then(|password| if password.is_empty() { Err(empty()) } else { Ok(password) });
        let during =
            |cause: Diagnostic| cause.during(format_args!("Error in vault password file loading ({id})"));
        Ok(Key { id: id.clone(), password: password.map_err(during)? })
    }
}

impl Flags {
    pub fn keyring(&self, purpose: Purpose, settings: &Vault, events: &Events) -> Result<Keyring> {
        let named =
            settings.identities.iter().chain(&self.vault_id).map(|text| Source::parse(text, settings));
        let configured = settings.password_file.iter().map(|path| path.display().to_string());
        let files = self.vault_password_file.iter().cloned().chain(configured);
        let prompt = (self.ask_vault_pass || settings.ask).then(|| PROMPT.to_owned());
        let unnamed = files.chain(prompt).map(|place| Source::unnamed(&place, settings));
        keyring(named.chain(unnamed).collect(), purpose, settings, events)
    }
}

/// A source that can't be read is a warning, as long as another can.
pub fn keyring(
    mut sources: Vec<Source>,
    purpose: Purpose,
    settings: &Vault,
    events: &Events,
) -> Result<Keyring> {
    if sources.is_empty() && purpose != Purpose::Running {
        sources.push(Source::unnamed(PROMPT, settings));
    }
    let hiding = events.clone();
    let mut keyring = Keyring {
        keys: Vec::new(),
        usual_id: settings.identity.clone(),
        ids_must_match: settings.id_match.is_some(),
        hide: std::sync::Arc::new(move |value| hiding.hide(value)),
    };
    let mut failures = Vec::new();
    for source in sources {
        match source.load(purpose, settings, &keyring) {
            Ok(key) => keyring.keys.push(key),
            Err(cause) => failures.push(cause),
        }
    }
    keyring.keys.iter().for_each(|key| password::hide(&key.password, events));
    let fatal = failures.pop_if(|_| keyring.keys.is_empty());
    failures.into_iter().for_each(|cause| events.warn(cause));
    fatal.map_or(Ok(keyring), Err)
}
