use std::time::Duration;

use drover_files::{Attributes, directory, path, program};
use drover_sdk::fs::{self, File, Links};
use drover_sdk::pytext::{decode_os_text, encode_os_text};
use drover_sdk::{Context, Result, bail, clock, error, project};
use serde::Deserialize;

use crate::generator::Generator;
use crate::hashing::Scheme;

const LOWER: &str = "abcdefghijklmnopqrstuvwxyz";
const MOST_CHARACTERS: usize = 1 << 20;

#[derive(Clone, Deserialize)]
pub struct Options {
    length: usize,
    chars: Vec<String>,
    encrypt: Option<String>,
    seed: Option<String>,
    ident: Option<String>,
}

/// What the file holds: `PASSWORD[ salt=SALT[ ident=IDENT]]`.
#[derive(Clone, PartialEq)]
struct Record {
    password: String,
    salt: Option<String>,
    ident: Option<String>,
}

pub fn password(terms: Vec<String>, options: Options) -> Result<Vec<String>> {
    terms.iter().map(|term| one(term, options.clone())).collect()
}

fn one(term: &str, mut options: Options) -> Result<String> {
    let name = options.take_from(term)?;
    let scheme = options.encrypt.as_deref().filter(|name| !name.is_empty()).map(Scheme::named).transpose()?;
    let record = match name.as_str() {
        "/dev/null" => options.complete(None, scheme)?,
        name => keep(&path::join(&project::base_directory(), &path::expand(name)), &options, scheme)?,
    };
    match (scheme, &record.salt) {
        (Some(scheme), Some(salt)) => scheme.hash(&record.password, salt, None, record.ident.as_deref()),
        _ => Ok(record.password),
    }
}

/// Hosts ask at the same time, and must all get the one that is stored.
fn keep(file: &str, options: &Options, scheme: Option<Scheme>) -> Result<Record> {
    let read = || -> Result<Option<Record>> {
        let contents = fs::find(file, Links::Follow)?.map(|_| fs::read(file)).transpose()?;
        Ok(contents.map(|bytes| Record::parse(decode_os_text(&bytes).trim_end())))
    };
    if let Some(stored) =
        read()?.filter(|stored| options.complete(Some(stored), scheme).is_ok_and(|record| record == *stored))
    {
        return Ok(stored);
    }
    directory::create_all(path::parent(file), &Attributes::default().with_mode(Some("0700".into())))?;
    let lock = format!("{file}.lock");
    acquire(&lock)?;
    let stored = read().and_then(|stored| {
        let record = options.complete(stored.as_ref(), scheme)?;
        if stored.as_ref() != Some(&record) {
            fs::replace(file, &encode_os_text(&record.line()), 0o600)?;
        }
        Ok(record)
    });
    fs::remove_file(&lock)?;
    stored
}

fn acquire(lock: &str) -> Result<()> {
    for _ in 0..500 {
        match File::create_new(lock, 0o600) {
            Err(error) if error.errno == EXISTS => clock::sleep(Duration::from_millis(10)),
            outcome => return Ok(outcome.map(drop)?),
        }
    }
    Err(error!("Password lookup cannot get the lock")
        .hint(format!("if no other run holds it, remove {lock}")))
}

/// `EEXIST`.
const EXISTS: u32 = 17;

impl Options {
    /// Reads `NAME key=value …`, and gives the name.
    fn take_from(&mut self, term: &str) -> Result<String> {
        let (name, rest) = term.split_once(' ').unwrap_or((term, ""));
        for word in program::split(rest)? {
            match word.split_once('=') {
                Some(("length", value)) => self.length = value.parse().context("length must be a number")?,
                Some(("chars", value)) => {
                    // Two commas stand for one.
                    let comma = value.contains(",,").then_some(",");
                    self.chars = value.split(',').chain(comma).map(str::to_owned).collect();
                }
                Some(("encrypt", value)) => self.encrypt = Some(value.to_owned()),
                Some(("seed", value)) => self.seed = Some(value.to_owned()),
                Some(("ident", value)) => self.ident = Some(value.to_owned()),
                _ => bail!("Unrecognized parameter(s) given to password lookup: {word}"),
            }
        }
        Ok(name.to_owned())
    }

    fn complete(&self, stored: Option<&Record>, scheme: Option<Scheme>) -> Result<Record> {
        let mut record = match stored {
            Some(stored) => stored.clone(),
            None => Record { password: self.new_password()?, salt: None, ident: None },
        };
        if record.ident.is_some() && self.ident.is_some() && record.ident != self.ident {
            bail!("The ident parameter provided does not match the stored one.");
        }
        record.salt = record.salt.or(scheme.map(|scheme| scheme.new_salt(None)));
        if scheme == Some(Scheme::Bcrypt) {
            record.ident = record.ident.or(self.ident.clone()).or(Some("2b".into()));
        }
        Ok(record)
    }

    fn new_password(&self) -> Result<String> {
        let mut alphabet =
            Vec::from_iter(self.chars.iter().flat_map(|name| Vec::from_iter(characters(name).chars())));
        alphabet.retain(|letter| !"\"'".contains(*letter));
        if alphabet.is_empty() || self.length > MOST_CHARACTERS {
            bail!("a password needs characters to draw from, and a length of up to {MOST_CHARACTERS}");
        }
        Ok(Generator::new(&self.seed.clone().into())?.text(&alphabet, self.length))
    }
}

fn characters(name: &str) -> String {
    let ascii = |test: fn(&char) -> bool| ('\0'..='~').filter(test).collect();
    match name {
        "ascii_letters" => LOWER.to_owned() + &LOWER.to_uppercase(),
        "ascii_lowercase" => LOWER.to_owned(),
        "ascii_uppercase" => LOWER.to_uppercase(),
        "digits" => ascii(char::is_ascii_digit),
        "hexdigits" => ascii(char::is_ascii_hexdigit),
        "octdigits" => "01234567".to_owned(),
        "punctuation" => ascii(char::is_ascii_punctuation),
        "printable" => ascii(|letter| letter.is_ascii_graphic() || letter.is_whitespace()),
        "whitespace" => ascii(|letter| letter.is_whitespace()),
        literal => literal.to_owned(),
    }
}

impl Record {
    fn parse(line: &str) -> Self {
        let Some((password, rest)) = line.rsplit_once(" salt=") else {
            return Self { password: line.to_owned(), salt: None, ident: None };
        };
        let (salt, ident) =
            rest.split_once(" ident=").map_or((rest, None), |(salt, ident)| (salt, Some(ident.to_owned())));
        Self { password: password.to_owned(), salt: Some(salt.to_owned()), ident }
    }

    fn line(&self) -> String {
        let part = |key: &str, value: &Option<String>| {
            value.as_ref().map(|value| format!(" {key}={value}")).unwrap_or_default()
        };
        format!("{}{}{}\n", self.password, part("salt", &self.salt), part("ident", &self.ident))
    }
}
