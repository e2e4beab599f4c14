//! Users, groups and hosts' addresses. Static glibc crashes in its name service, so `getent` is asked in its place.

use std::collections::HashMap;
use std::io;
use std::net::IpAddr;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::bindings::wit::system::{Account, Group, User};
use crate::host::process::{communicate, search};
use crate::os_error::OsResult;
use crate::{limits, os_string};

/// Not the task's `PATH`, which a playbook may narrow to anything. The last is NixOS's.
const GETENT_PATH: &str = "/usr/bin:/bin:/usr/local/bin:/run/current-system/sw/bin";
/// `getent`'s exit code for a key that it didn't find.
const NO_SUCH_KEY: i32 = 2;
/// Linux's `LOGIN_NAME_MAX`.
const LONGEST_NAME: usize = 256;
const LONGEST_ANSWER: usize = 16 << 20;
const MOST_REMEMBERED: usize = 4096;

type Fields = Vec<String>;

/// Answers one call's questions.
pub struct Accounts {
    etc: &'static Path,
    getent_path: &'static str,
    remembered: HashMap<(&'static str, String), Option<Fields>>,
}

impl Default for Accounts {
    fn default() -> Self {
        Self { etc: Path::new("/etc"), getent_path: GETENT_PATH, remembered: HashMap::new() }
    }
}

impl Accounts {
    pub fn user(&mut self, account: &Account) -> OsResult<Option<User>> {
        Ok(self.find("passwd", account)?.and_then(|fields| {
            let [name, _, uid, gid, gecos, home, shell] = fields.try_into().ok()?;
            Some(User { name, uid: uid.parse().ok()?, gid: gid.parse().ok()?, gecos, home, shell })
        }))
    }

    pub fn group(&mut self, account: &Account) -> OsResult<Option<Group>> {
        Ok(self.find("group", account)?.and_then(|fields| {
            let [name, _, gid, members] = fields.try_into().ok()?;
            let members = members.split(',').filter(|member| !member.is_empty()).map(str::to_owned);
            Some(Group { name, gid: gid.parse().ok()?, members: members.collect() })
        }))
    }

    pub fn addresses(&self, host: &str) -> OsResult<Vec<IpAddr>> {
        let missing =
            || io::Error::new(io::ErrorKind::Unsupported, "there is no getent to look a name up with");
        let answer = ask(&self.getent().ok_or_else(missing)?, "ahosts", host)?;
        let mut addresses: Vec<_> =
            answer.lines().filter_map(|line| line.split_whitespace().next()?.parse().ok()).collect();
        addresses.dedup();
        Ok(addresses)
    }

    pub fn forget(&mut self) {
        self.remembered.clear();
    }

    fn find(&mut self, database: &'static str, account: &Account) -> OsResult<Option<Fields>> {
        // Most questions are about local accounts, and starting a program costs a millisecond.
        if self.file_comes_first(database)
            && let Some(fields) = self.read(database, account)?
        {
            return Ok(Some(fields));
        }
        let Some((key, getent)) = getent_key(account).zip(self.getent()) else {
            return self.read(database, account);
        };
        let question = (database, key);
        if let Some(answer) = self.remembered.get(&question) {
            return Ok(answer.clone());
        }
        let answer = ask(&getent, database, &question.1)?.lines().next().map(split);
        if self.remembered.len() < MOST_REMEMBERED {
            self.remembered.insert(question, answer.clone());
        }
        Ok(answer)
    }

    fn getent(&self) -> Option<PathBuf> {
        search("getent".as_ref(), self.getent_path.as_ref(), Path::new("/")).ok()
    }

    /// Whether the name service would answer from the file, if the account is in it. An action after
    /// the source, such as `[SUCCESS=merge]`, means that it might not.
    fn file_comes_first(&self, database: &str) -> bool {
        let switch = std::fs::read_to_string(self.etc.join("nsswitch.conf")).unwrap_or_default();
        let line =
            switch.lines().rev().find_map(|line| line.trim_start().strip_prefix(database)?.strip_prefix(':'));
        let mut sources = line.unwrap_or_default().split_whitespace();
        sources.next() == Some("files") && !sources.next().is_some_and(|next| next.starts_with('['))
    }

    fn read(&self, database: &str, account: &Account) -> OsResult<Option<Fields>> {
        let text = match std::fs::read(self.etc.join(database)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            contents => os_string::from_bytes(&contents?),
        };
        let mut lines = text.lines().map(str::trim_start).filter(|line| !line.starts_with(['#', '+', '-']));
        let found = lines.find(|line| match account {
            Account::Name(name) => line.split_once(':').is_some_and(|(first, _)| first == name),
            Account::Id(id) => line.split(':').nth(2).and_then(|third| third.parse().ok()) == Some(*id),
        });
        Ok(found.map(split))
    }
}

/// None for a name that `getent` would take for a number or an option, or can't be given.
fn getent_key(account: &Account) -> Option<String> {
    match account {
        Account::Id(id) => Some(id.to_string()),
        Account::Name(name) => {
            let bare = name.trim_start().trim_start_matches(['+', '-']);
            let misread = name.starts_with('-') || bare.bytes().all(|byte| byte.is_ascii_digit());
            (!misread && !name.contains('\0') && name.len() <= LONGEST_NAME).then(|| name.clone())
        }
    }
}

/// The answer is empty for a key that isn't there.
fn ask(getent: &Path, database: &str, key: &str) -> OsResult<String> {
    let mut command = Command::new(getent);
    command.arg(database).arg(os_string::decode(key));
    let output = communicate(command, &[], LONGEST_ANSWER)?;
    let output = output.ok_or_else(|| limits::too_large("getent's answer", LONGEST_ANSWER))?;
    match output.status {
        0 => Ok(os_string::from_bytes(&output.stdout)),
        NO_SUCH_KEY => Ok(String::new()),
        status => {
            let complaint = String::from_utf8_lossy(&output.stderr);
            Err(io::Error::other(format!("getent failed with status {status}: {}", complaint.trim())).into())
        }
    }
}

fn split(line: &str) -> Fields {
    line.split(':').map(str::to_owned).collect()
}

#[cfg(test)]
mod tests;
