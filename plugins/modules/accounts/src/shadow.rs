//! A user's entry in the shadow database.

use drover_files::program;
use drover_sdk::pytext::decode_os_text;
use drover_sdk::{Result, fs};

/// Periods are in days, and -1 stands for none.
pub struct Shadow {
    pub password: String,
    pub least: i64,
    pub most: i64,
    pub warning: i64,
    pub inactive: i64,
    pub expiry: i64,
}

impl Shadow {
    /// One that can't be read is empty, so whatever is asked for differs from it.
    pub fn of(user: &str) -> Shadow {
        let text = fs::read("/etc/shadow").map(|bytes| decode_os_text(&bytes)).unwrap_or_default();
        let entry = text.lines().find(|line| line.split(':').next() == Some(user)).unwrap_or_default();
        let fields = Vec::from_iter(entry.split(':'));
        let days = |position: usize| fields.get(position).and_then(|field| field.parse().ok()).unwrap_or(-1);
        let password = fields.get(1).copied().unwrap_or_default().to_owned();
        Shadow {
            password,
            least: days(3),
            most: days(4),
            warning: days(5),
            inactive: days(6),
            expiry: days(7),
        }
    }
}

/// The groups that list the user as a member.
pub fn memberships(user: &str) -> Result<Vec<String>> {
    let database = match program::find("getent") {
        Some(getent) => program::run(&[getent, "group".into()], |command| command)?.stdout,
        None => fs::read("/etc/group")?,
    };
    let lists_user = |line: &&str| {
        line.rsplit(':').next().is_some_and(|members| members.split(',').any(|member| member == user))
    };
    Ok(decode_os_text(&database)
        .lines()
        .filter(lists_user)
        .filter_map(|line| Some(line.split_once(':')?.0.to_owned()))
        .collect())
}
