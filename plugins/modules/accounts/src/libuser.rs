//! The steps for libuser's programs, which leave groups and expiry to one another.

use drover_files::directory;
use drover_sdk::system::User as Account;
use drover_sdk::{Result, warn};

use crate::amendments::Amendments;
use crate::step::Step;
use crate::user::User;

pub fn add(user: &User) -> Result<Vec<Step>> {
    let mut steps =
        vec![user.describe_to(Step::new("luseradd", &user.name))?.flag("-n", user.has_namesake()?)];
    steps.extend(aging(user, user.expiry(), user.password_expire_account_disable));
    steps.extend(user.other_groups()?.iter().flatten().map(|group| membership(user, "-M", group)));
    Ok(steps)
}

pub fn amend(user: &User, current: &Account, amendments: &Amendments) -> Vec<Step> {
    let mut moves_home = user.move_home && amendments.home.is_some();
    if moves_home && !directory::is_directory(&current.home) {
        warn(format!("Ignoring move_home since {} does not exist.", current.home));
        moves_home = false;
    }
    let details = amendments.add_to(Step::new("lusermod", &user.name)).flag("-m", moves_home);
    let mut steps = Vec::from_iter(details.if_needed());
    steps.extend(aging(user, amendments.expiry, amendments.inactive));
    steps.extend(amendments.groups_to_join.iter().map(|group| membership(user, "-M", group)));
    steps.extend(amendments.groups_to_leave.iter().map(|group| membership(user, "-m", group)));
    steps
}

fn aging(user: &User, expiry: Option<i64>, inactive: Option<i64>) -> Option<Step> {
    Step::new("lchage", &user.name).option("-E", expiry).option("-I", inactive).if_needed()
}

fn membership(user: &User, flag: &str, group: &str) -> Step {
    Step::new("lgroupmod", group).option(flag, Some(&user.name))
}
