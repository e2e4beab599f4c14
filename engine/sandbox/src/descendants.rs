//! The tree of processes, as far as the system shows it.

use std::collections::HashMap;

use rustix::process::Pid;

/// Those of the processes that still run, and all below them. Parents come before their children.
pub fn with_descendants(roots: &[Pid]) -> Vec<Pid> {
    let all = ids_and_parents();
    let mut children = HashMap::<Pid, Vec<Pid>>::new();
    all.iter().for_each(|(id, parent)| children.entry(*parent).or_default().push(*id));
    let mut found = Vec::from_iter(all.iter().map(|(id, _)| *id).filter(|id| roots.contains(id)));
    let mut next = 0;
    while let Some(parent) = found.get(next).copied() {
        found.extend(children.remove(&parent).into_iter().flatten().filter(|id| !roots.contains(id)));
        next += 1;
    }
    found
}

#[cfg(target_os = "linux")]
fn ids_and_parents() -> Vec<(Pid, Pid)> {
    std::fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(|entry| lineage(&entry)).collect()
}

#[cfg(not(target_os = "linux"))]
fn ids_and_parents() -> Vec<(Pid, Pid)> {
    let listing = std::process::Command::new("/bin/ps").args(["-A", "-o", "pid=", "-o", "ppid="]).output();
    let listing = listing.map(|listing| listing.stdout).unwrap_or_default();
    let pair = |line: &str| {
        let mut ids = line.split_whitespace().map(|id| Pid::from_raw(id.parse().ok()?));
        ids.next()?.zip(ids.next()?)
    };
    String::from_utf8_lossy(&listing).lines().filter_map(pair).collect()
}

/// A process's id and its parent's, unless it has ended. One whose parent is out of sight is its own.
#[cfg(target_os = "linux")]
fn lineage(entry: &std::fs::DirEntry) -> Option<(Pid, Pid)> {
    let id = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
    let status = std::fs::read(entry.path().join("stat")).ok()?;
    // The name, in brackets, may hold anything. The state and the parent follow it.
    let mut fields = str::from_utf8(status.rsplit(|byte| *byte == b')').next()?).ok()?.split_whitespace();
    fields.next().filter(|state| *state != "Z")?;
    Some((id, Pid::from_raw(fields.next()?.parse().ok()?).unwrap_or(id)))
}
