//! How a user that exists differs from what a task asks for.

use std::collections::BTreeSet;

use drover_sdk::Result;
use drover_sdk::system::User as Account;

use crate::database::{self, Shadow};
use crate::password::PasswordChange;
use crate::step::Step;
use crate::user::User;

/// What is `None` or empty stays as it is.
pub struct Amendments {
    pub uid: Option<u32>,
    pub gid: Option<u32>,
    pub comment: Option<String>,
    pub home: Option<String>,
    pub shell: Option<String>,
    pub password: Option<PasswordChange>,
    pub expiry: Option<i64>,
    pub inactive: Option<i64>,
    pub groups_to_join: BTreeSet<String>,
    pub groups_to_leave: BTreeSet<String>,
}

impl Amendments {
    pub fn between(current: &Account, wanted: &User) -> Result<Self> {
        let shadow = Shadow::of(&wanted.name);
        let (mut groups_to_join, mut groups_to_leave) = Default::default();
        let gid = differing(&wanted.primary_gid()?, &current.gid);
        if let Some(groups) = wanted.other_groups()? {
            let held = BTreeSet::from_iter(database::memberships(&wanted.name)?);
            groups_to_join = &groups - &held;
            if !wanted.append {
                groups_to_leave = &held - &groups;
            }
        }
        Ok(Self {
            uid: differing(&wanted.uid, &current.uid),
            gid,
            comment: differing(&wanted.comment, &current.gecos),
            home: differing(&wanted.home, &current.home),
            shell: differing(&wanted.shell, &current.shell),
            password: wanted.password.change_from(&shadow.password),
            expiry: wanted.expiry().filter(|expiry| Some(*expiry) != shadow.expiry),
            inactive: differing(&wanted.password_expire_account_disable, &shadow.inactive),
            groups_to_join,
            groups_to_leave,
        })
    }

    /// The options that `usermod` and `lusermod` share.
    pub fn add_to(&self, step: Step) -> Step {
        let step = step
            .option("-u", self.uid)
            .option("-g", self.gid)
            .option("-c", self.comment.as_ref())
            .option("-d", self.home.as_ref())
            .option("-s", self.shell.as_ref());
        match &self.password {
            Some(PasswordChange::Set(field)) => step.option("-p", Some(field)),
            Some(PasswordChange::Lock) => step.flag("-L", true),
            Some(PasswordChange::Unlock) => step.flag("-U", true),
            None => step,
        }
    }
}

pub fn differing<T: Clone + PartialEq>(wanted: &Option<T>, current: &T) -> Option<T> {
    wanted.clone().filter(|wanted| wanted != current)
}
