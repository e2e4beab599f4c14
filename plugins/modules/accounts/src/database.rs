//! What the system's databases say of a user or a group.

use std::collections::BTreeSet;

use drover_files::Tool;
use drover_sdk::pytext::decode_os_text;
use drover_sdk::system::{self, Group};
use drover_sdk::{Context, Result, fs};

/// A user's entry in the shadow database. Periods are in days, and -1 stands for none.
pub struct Shadow {
    pub password: String,
    pub least: i64,
    pub most: i64,
    pub warning: i64,
    pub inactive: i64,
    /// `None` if there is no entry, so that even "never" makes one.
    pub expiry: Option<i64>,
}

impl Shadow {
    /// One that can't be read is empty, so whatever is asked for differs from it.
    pub fn of(user: &str) -> Self {
        let fields = entry("/etc/shadow", user).ok().flatten().unwrap_or_default();
        let days = |position: usize| fields.get(position).and_then(|field| field.parse().ok()).unwrap_or(-1);
        Self {
            password: fields.get(1).cloned().unwrap_or_default(),
            least: days(3),
            most: days(4),
            warning: days(5),
            inactive: days(6),
            expiry: (!fields.is_empty()).then(|| days(7)),
        }
    }
}

/// The fields of a name's line in a file such as `/etc/passwd`.
pub fn entry(file: &str, name: &str) -> Result<Option<Vec<String>>> {
    let text = decode_os_text(&fs::read(file)?);
    let line = text.lines().find(|line| line.split(':').next() == Some(name));
    Ok(line.map(|line| line.split(':').map(str::to_owned).collect()))
}

/// By id or by name.
pub fn group(name: &str) -> Result<Group> {
    let by_id = name.parse().ok().map(system::group_by_id).transpose()?.flatten();
    let found = by_id.map_or_else(|| system::group_by_name(name), |group| Ok(Some(group)))?;
    found.with_context(|| format!("Group {name} does not exist"))
}

/// The groups that list the user as a member, in the database's order.
pub fn memberships(user: &str) -> Result<Vec<String>> {
    let database = match Tool::find("getent") {
        Some(getent) => getent.with(["group"]).read()?,
        None => decode_os_text(&fs::read("/etc/group")?),
    };
    let lists_user = |line: &&str| {
        line.rsplit(':').next().is_some_and(|members| members.split(',').any(|member| member == user))
    };
    let names = database.lines().filter(lists_user).filter_map(|line| Some(line.split_once(':')?.0));
    let mut seen = BTreeSet::new();
    Ok(names.filter(|name| seen.insert(*name)).map(str::to_owned).collect())
}
