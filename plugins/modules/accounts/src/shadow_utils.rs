//! The steps for `useradd` and `usermod`.

use std::collections::BTreeSet;

use drover_files::selinux;
use drover_sdk::Result;

use crate::amendments::Amendments;
use crate::step::Step;
use crate::user::User;

pub fn add(user: &User) -> Result<Vec<Step>> {
    let step = user
        .describe_to(Step::new("useradd", &user.name))?
        .flag("-o", user.non_unique && user.uid.is_some())
        .flag("-N", user.has_namesake()?)
        .flag("-m", user.create_home)
        .option("-Z", user.seuser.as_ref().filter(|_| selinux::is_enabled()))
        .option("-G", user.other_groups()?.filter(|groups| !groups.is_empty()).map(joined))
        .option("-e", user.expiry().map(date))
        .option("-f", user.password_expire_account_disable)
        .setting("UMASK", user.umask.as_ref().filter(|_| user.create_home))
        .setting("UID_MIN", user.uid_min)
        .setting("UID_MAX", user.uid_max);
    Ok(vec![step])
}

pub fn amend(user: &User, amendments: &Amendments) -> Result<Vec<Step>> {
    let groups_differ = !amendments.groups_to_join.is_empty() || !amendments.groups_to_leave.is_empty();
    let step = amendments
        .add_to(Step::new("usermod", &user.name))
        .flag("-o", user.non_unique && amendments.uid.is_some())
        .flag("-m", user.move_home && amendments.home.is_some())
        .option("-e", amendments.expiry.map(date))
        .option("-f", amendments.inactive)
        .flag("-a", groups_differ && user.append)
        .option("-G", user.other_groups()?.filter(|_| groups_differ).map(joined));
    Ok(Vec::from_iter(step.if_needed()))
}

fn joined(groups: BTreeSet<String>) -> String {
    Vec::from_iter(groups).join(",")
}

/// They take a number of days for a date.
fn date(days: i64) -> String {
    if days < 0 { String::new() } else { days.to_string() }
}
