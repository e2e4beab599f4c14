use std::collections::BTreeSet;

use drover_files::selinux;
use drover_sdk::fs::{self, Links};
use drover_sdk::system::{self, Group, User as Account};
use drover_sdk::{Call, ModuleResult, Result, error, log};
use serde::Deserialize;

use crate::shadow::{Shadow, memberships};
use crate::ssh_key::SshKey;
use crate::tool::Tool;
use crate::{State, home};

const SECONDS_IN_A_DAY: f64 = 86_400.0;

#[derive(Deserialize)]
pub struct User {
    name: String,
    state: State,
    uid: Option<u32>,
    uid_min: Option<u32>,
    uid_max: Option<u32>,
    non_unique: bool,
    system: bool,
    group: Option<String>,
    groups: Option<Vec<String>>,
    append: bool,
    comment: Option<String>,
    shell: Option<String>,
    home: Option<String>,
    create_home: bool,
    move_home: bool,
    skeleton: Option<String>,
    umask: Option<String>,
    password: Option<String>,
    update_password: String,
    password_lock: Option<bool>,
    password_expire_max: Option<i64>,
    password_expire_min: Option<i64>,
    password_expire_warn: Option<i64>,
    password_expire_account_disable: Option<i64>,
    expires: Option<f64>,
    seuser: Option<String>,
    remove: bool,
    force: bool,
    #[serde(flatten)]
    key: SshKey,
}

pub fn user(wanted: User, call: &Call) -> Result<ModuleResult> {
    let name = &wanted.name;
    let mut result = ModuleResult::new().with("name", name).with("state", wanted.state.name());
    if wanted.password.as_deref().is_some_and(|password| !is_hash(password)) {
        log::warning(
            "The input password appears not to have been hashed. It must be, for anyone to log in with it.",
        );
    }
    match (wanted.state, system::user_by_name(name)?) {
        (State::Absent, None) => return Ok(result),
        (State::Absent, Some(_)) => {
            Tool::new("userdel").flag("-f", wanted.force).flag("-r", wanted.remove).run(
                name,
                call,
                &mut result,
            )?;
            return Ok(result.with("force", wanted.force).with("remove", wanted.remove));
        }
        // Its groups may be ones that an earlier task would have made.
        (State::Present, None) if call.check_mode => return Ok(ModuleResult::new().changed(true)),
        (State::Present, None) => {
            wanted.add(call, &mut result)?;
            result = result.with("system", wanted.system).with("create_home", wanted.create_home);
        }
        (State::Present, Some(current)) => {
            wanted.change(&current, call, &mut result)?;
            result = result.with("append", wanted.append).with("move_home", wanted.move_home);
        }
    }
    wanted.finish(call, result)
}

impl User {
    fn add(&self, call: &Call, result: &mut ModuleResult) -> Result<()> {
        let (group, groups) = (self.primary_group()?, self.other_groups()?);
        if let Some(home) = self.home.as_deref().filter(|_| self.create_home) {
            home::create_parents(home)?;
        }
        let lock = if self.password_lock == Some(true) { "!" } else { "" };
        let has_namesake = group.is_none() && system::group_by_name(&self.name)?.is_some();
        let for_home = |value: &Option<String>| value.clone().filter(|_| self.create_home);
        Tool::new("useradd")
            .option("-u", self.uid)
            .flag("-o", self.non_unique && self.uid.is_some())
            .option("-Z", self.seuser.as_ref().filter(|_| selinux::is_enabled()))
            .option("-g", group.map(|group| group.gid))
            .flag("-N", has_namesake)
            .option("-G", groups.filter(|groups| !groups.is_empty()).map(joined))
            .option("-c", self.comment.as_ref())
            .option("-d", self.home.as_ref())
            .option("-s", self.shell.as_ref())
            .option("-e", self.expiry().map(date))
            .option("-f", self.password_expire_account_disable)
            .option("-p", self.password.as_ref().map(|password| format!("{lock}{password}")))
            .flag(if self.create_home { "-m" } else { "-M" }, true)
            .option("-k", for_home(&self.skeleton))
            .default("UMASK", for_home(&self.umask))
            .default("UID_MIN", self.uid_min)
            .default("UID_MAX", self.uid_max)
            .flag("-r", self.system)
            .run(&self.name, call, result)
    }

    fn change(&self, current: &Account, call: &Call, result: &mut ModuleResult) -> Result<()> {
        let shadow = Shadow::of(&self.name);
        let (uid, home) = (differing(&self.uid, &current.uid), differing(&self.home, &current.home));
        let mut tool = Tool::new("usermod");
        tool.option("-u", uid)
            .flag("-o", self.non_unique && uid.is_some())
            .option("-g", differing(&self.primary_group()?.map(|group| group.gid), &current.gid))
            .option("-c", differing(&self.comment, &current.gecos))
            .option("-d", home)
            .flag("-m", self.move_home && home.is_some())
            .option("-s", differing(&self.shell, &current.shell))
            .option("-e", differing(&self.expiry(), &shadow.expiry).copied().map(date))
            .option("-f", differing(&self.password_expire_account_disable, &shadow.inactive));
        if let Some(groups) = self.other_groups()? {
            let held = BTreeSet::from_iter(memberships(&self.name)?);
            let differs = if self.append { !groups.is_subset(&held) } else { groups != held };
            tool.flag("-a", differs && self.append).option("-G", differs.then(|| joined(groups)));
        }
        let is_new = |password: &&String| {
            self.update_password == "always"
                && password.trim_start_matches('!') != shadow.password.trim_start_matches('!')
        };
        match (self.password.as_ref().filter(is_new), self.password_lock, shadow.password.starts_with('!')) {
            (Some(password), Some(true), _) => tool.option("-p", Some(format!("!{password}"))),
            (None, lock, is_locked) => {
                tool.flag("-L", lock == Some(true) && !is_locked).flag("-U", lock == Some(false) && is_locked)
            }
            (password, ..) => tool.option("-p", password),
        };
        tool.amend(&self.name, call, result)
    }

    /// What is the same for a new user and an old one.
    fn finish(&self, call: &Call, mut result: ModuleResult) -> Result<ModuleResult> {
        let account = system::user_by_name(&self.name)?
            .ok_or_else(|| error!("failed to look up user name: {}", self.name))?;
        if self.create_home && fs::find(&account.home, Links::NoFollow)?.is_none() && !account.home.is_empty()
        {
            result.insert("changed", true);
            if !call.check_mode {
                home::create(&account, self.skeleton.as_deref(), self.umask.as_deref())?;
            }
        }
        self.key.ensure(&account, self.force, call, &mut result)?;
        let shadow = Shadow::of(&self.name);
        Tool::new("chage")
            .option("-m", differing(&self.password_expire_min, &shadow.least))
            .option("-M", differing(&self.password_expire_max, &shadow.most))
            .option("-W", differing(&self.password_expire_warn, &shadow.warning))
            .amend(&self.name, call, &mut result)?;
        result.extend(self.password.as_ref().map(|_| ("password", "NOT_LOGGING_PASSWORD")));
        let result = result
            .with("uid", account.uid)
            .with("group", account.gid)
            .with("groups", memberships(&self.name)?.join(","));
        Ok(result.with("comment", account.gecos).with("home", account.home).with("shell", account.shell))
    }

    fn primary_group(&self) -> Result<Option<Group>> {
        self.group.as_deref().map(find_group).transpose()
    }

    fn other_groups(&self) -> Result<Option<BTreeSet<String>>> {
        let Some(groups) = &self.groups else { return Ok(None) };
        let names =
            groups.iter().flat_map(|names| names.split(',')).map(str::trim).filter(|name| !name.is_empty());
        names.map(|name| Ok(find_group(name)?.name)).collect::<Result<_>>().map(Some)
    }

    /// In days since 1970, or -1 for never.
    fn expiry(&self) -> Option<i64> {
        self.expires.map(|seconds| if seconds < 0.0 { -1 } else { (seconds / SECONDS_IN_A_DAY) as i64 })
    }
}

fn differing<'a, T: PartialEq>(wanted: &'a Option<T>, current: &T) -> Option<&'a T> {
    wanted.as_ref().filter(|wanted| *wanted != current)
}

fn find_group(name: &str) -> Result<Group> {
    let by_id = name.parse().ok().map(system::group_by_id).transpose()?.flatten();
    by_id
        .map_or_else(|| system::group_by_name(name), |group| Ok(Some(group)))?
        .ok_or_else(|| error!("Group {name} does not exist"))
}

fn joined(groups: BTreeSet<String>) -> String {
    Vec::from_iter(groups).join(",")
}

/// The shadow utilities take a number of days for a date.
fn date(days: i64) -> String {
    if days < 0 { String::new() } else { days.to_string() }
}

fn is_hash(password: &str) -> bool {
    password.trim_start_matches(['!', '*']).is_empty()
        || password.matches('$').count() >= 3
        || password.len() == 13
}
