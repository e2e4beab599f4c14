//! What the running kernel says of itself.

use drover_sdk::fs::{self, Links};
use drover_sdk::{Map, Result, Value, env, map};

use crate::{Gathering, machine};

/// In `cmdline` the last of a repeated key wins; `proc_cmdline` lists them all.
pub fn command_line(_: &Gathering) -> Result<Map> {
    let Some(line) = machine::read("/proc/cmdline") else { return Ok(Map::new()) };
    let (mut last, mut all) = (Map::new(), Map::new());
    for word in words(&line) {
        let (key, value) =
            word.split_once('=').map_or((word, true.into()), |(key, value)| (key, Value::from(value)));
        match all.get_mut(key) {
            Some(Value::List(values)) => values.push(value.clone()),
            Some(first) if value.as_str().is_some() => *first = [first.clone(), value.clone()].into(),
            _ => drop(all.insert(key, &value)),
        }
        last.insert(key, value);
    }
    Ok(map! { "cmdline" => last, "proc_cmdline" => all })
}

/// As in Ansible, quotes are kept, and hold a word together only if it starts with one.
fn words(line: &str) -> Vec<&str> {
    let mut words = Vec::new();
    let mut rest = line.trim_start();
    while let Some(first) = rest.chars().next() {
        let closing = rest.strip_prefix(['"', '\'']).and_then(|inside| inside.find(first));
        let end = closing.map(|index| index + 2).or_else(|| rest.find(char::is_whitespace));
        let (word, after) = rest.split_at(end.unwrap_or(rest.len()));
        words.push(word);
        rest = after.trim_start();
    }
    words
}

pub fn load_average(_: &Gathering) -> Result<Map> {
    let text = machine::read("/proc/loadavg").unwrap_or_default();
    let loads = text.split_whitespace().map(|load| load.parse::<f64>().ok());
    Ok(map! { "loadavg" => Map::from_iter(["1m", "5m", "15m"].into_iter().zip(loads)) })
}

pub fn chroot(_: &Gathering) -> Result<Map> {
    let root = fs::stat("/", Links::Follow)?;
    let differs = match fs::stat("/proc/1/root/.", Links::Follow) {
        Ok(first) => (first.device, first.inode) != (root.device, root.inode),
        // Only root may look there. But a chroot's directory is seldom a mount point.
        Err(_) => machine::read("/proc/self/mounts")
            .is_none_or(|mounts| !mounts.lines().any(|line| line.split(' ').nth(1) == Some("/"))),
    };
    Ok(map! { "is_chroot" => differs || env::get("debian_chroot").is_some_and(|name| !name.is_empty()) })
}
