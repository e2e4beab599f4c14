//! Keeps a program, and all that it starts, within its plugin's rights.

use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use drover_grants::{ANY, Capability, Layer, Reach, Roots};
use drover_value::{Diagnostic, Result};
use landlock::{
    ABI, Access, AccessFs, AccessNet, BitFlags, NetPort, PathBeneath, Ruleset, RulesetAttr, RulesetCreated,
    RulesetCreatedAttr, RulesetError, Scope, make_bitflags,
};
use rustix::fs::{FileType, Mode, OFlags};
use rustix::thread::{CapabilitySet, capabilities, set_capabilities};
use seccompiler::BpfProgram;

use super::system_calls;
use crate::host::fs::Place;

/// The newest that this was written for. An older kernel enforces what it has.
const VERSION: ABI = ABI::V6;

const READ: BitFlags<AccessFs> = make_bitflags!(AccessFs::{ReadFile | ReadDir});
const RUN: BitFlags<AccessFs> = make_bitflags!(AccessFs::{ReadFile | ReadDir | Execute});
const WRITE: BitFlags<AccessFs> = make_bitflags!(AccessFs::{
    ReadFile | ReadDir | WriteFile | Truncate | Refer | RemoveDir | RemoveFile | MakeDir | MakeReg | MakeFifo | MakeSym
});

/// What programs need in order to start, and what says nothing about anyone.
const SYSTEM: [(BitFlags<AccessFs>, &str); 5] = [
    (
        RUN,
        "/bin /sbin /lib /lib32 /lib64 /usr/bin /usr/sbin /usr/lib /usr/lib32 /usr/lib64 /usr/libexec /usr/share",
    ),
    (RUN, "/usr/local/bin /usr/local/sbin /usr/local/lib /usr/local/libexec /usr/local/share /nix/store"),
    (READ, "/etc/ld.so.cache /etc/localtime /etc/magic /dev/zero /dev/random /dev/urandom"),
    (READ, "/proc/cpuinfo /proc/filesystems /proc/loadavg /proc/meminfo /proc/stat /proc/uptime"),
    (WRITE, "/dev/null"),
];

/// For a program that may connect somewhere.
const NETWORK: &str = "/etc/hosts /etc/resolv.conf /etc/nsswitch.conf /etc/ssl/certs /etc/pki/ca-trust";

/// Whether this machine's kernel has Landlock.
pub fn can_confine() -> bool {
    let ruleset = Ruleset::default().handle_access(READ).and_then(Ruleset::create);
    ruleset.is_ok_and(|ruleset| Option::<OwnedFd>::from(ruleset).is_some())
}

pub struct Confinement {
    /// The kernel stacks them, and so allows only what all do.
    rulesets: Vec<OwnedFd>,
    filter: BpfProgram,
}

impl Confinement {
    pub fn new(reach: &Reach, read_only: bool, program: &Path, scratch: &Path) -> Result<Self> {
        let bounds: Vec<_> =
            reach.layers().filter(|(layer, _)| !layer.lists.has_all(Capability::Exec)).collect();
        let connects = bounds.iter().all(|(layer, _)| !layer.lists.get(Capability::Net).is_empty());
        let mut common = vec![(WRITE, scratch.to_owned())];
        for (access, paths) in SYSTEM.into_iter().chain(connects.then_some((READ, NETWORK))) {
            common.extend(paths.split(' ').map(|path| (access, PathBuf::from(path))));
        }
        common.retain_mut(|(_, path)| path.canonicalize().map(|real| *path = real).is_ok());
        common.extend(reach.program_file(program).filter(|file| file.is_file()).map(|file| (RUN, file)));

        let mut rulesets = Vec::new();
        for (layer, roots) in bounds {
            let paths = [common.clone(), granted(layer, roots, reach.reserved())].concat();
            rulesets.push(ruleset(&paths, ports(layer)));
        }
        if read_only {
            rulesets.push(ruleset(&[common, vec![(RUN, "/".into())]].concat(), None));
        }
        let cannot = |error| Diagnostic::new(error).during("its program can't be confined");
        let rulesets: Vec<_> = rulesets.into_iter().collect::<Result<_, _>>().map_err(cannot)?;
        let rulesets: Vec<OwnedFd> = rulesets.into_iter().filter_map(Option::from).collect();
        if read_only && rulesets.is_empty() {
            let cause = "it may not run programs in check mode on a kernel that has no Landlock";
            return Err(Diagnostic::denied(cause).hint("`check_mode: false` on the task lets it"));
        }
        Ok(Self { rulesets, filter: system_calls::filter(connects, read_only)? })
    }

    pub fn impose_on(self, command: &mut Command) {
        // SAFETY: between fork and exec this only makes system calls, and allocates nothing.
        unsafe { command.pre_exec(move || self.enter()) };
    }

    fn enter(&self) -> io::Result<()> {
        // Root keeps only its power to open others' files, which Landlock bounds.
        let mut sets = capabilities(None)?;
        sets.permitted &= CapabilitySet::DAC_OVERRIDE;
        (sets.effective, sets.inheritable) = (sets.permitted, CapabilitySet::empty());
        set_capabilities(None, sets)?;
        // This also sets `no_new_privs`, which Landlock requires and which keeps exec from undoing the above.
        seccompiler::apply_filter(&self.filter).map_err(|_| io::Error::last_os_error())?;
        for ruleset in &self.rulesets {
            // SAFETY: it takes no pointer.
            if unsafe { libc::syscall(libc::SYS_landlock_restrict_self, ruleset.as_raw_fd(), 0) } != 0 {
                return Err(io::Error::last_os_error());
            }
        }
        Ok(())
    }
}

fn granted(layer: &Layer, roots: &Roots, reserved: &[PathBuf]) -> Vec<(BitFlags<AccessFs>, PathBuf)> {
    let mut paths = Vec::new();
    for (access, root) in
        roots.read.iter().map(|root| (READ, root)).chain(roots.write.iter().map(|root| (WRITE, root)))
    {
        let spared = if layer.wary && root.parent().is_some() { reserved } else { &[] };
        paths.push((AccessFs::ReadDir.into(), root.clone()));
        paths.extend(around(root, spared).into_iter().map(|path| (access, path)));
    }
    paths.extend(roots.programs.iter().map(|program| (RUN, program.clone())));
    paths
}

/// Landlock can't take a file out of a folder, so a folder that holds a reserved one is granted by its parts.
fn around(root: &Path, reserved: &[PathBuf]) -> Vec<PathBuf> {
    if reserved.iter().any(|path| root.starts_with(path)) {
        return Vec::new();
    }
    if !reserved.iter().any(|path| path.starts_with(root)) {
        return vec![root.to_owned()];
    }
    root.read_dir()
        .into_iter()
        .flatten()
        .flatten()
        .flat_map(|entry| around(&entry.path(), reserved))
        .collect()
}

/// None for all of them. Landlock knows nothing of hosts.
fn ports(layer: &Layer) -> Option<Vec<u16>> {
    let entries = layer.lists.get(Capability::Net).iter();
    entries.map(|entry| entry.rsplit(':').next().filter(|port| *port != ANY)?.parse().ok()).collect()
}

fn ruleset(
    paths: &[(BitFlags<AccessFs>, PathBuf)],
    ports: Option<Vec<u16>>,
) -> Result<RulesetCreated, RulesetError> {
    let mut ruleset = Ruleset::default().handle_access(AccessFs::from_all(VERSION))?;
    ruleset = ruleset.scope(Scope::from_all(VERSION))?.handle_access(AccessNet::BindTcp)?;
    if ports.is_some() {
        ruleset = ruleset.handle_access(AccessNet::ConnectTcp)?;
    }
    let mut ruleset = ruleset.create()?;
    for port in ports.into_iter().flatten() {
        ruleset = ruleset.add_rule(NetPort::new(port, AccessNet::ConnectTcp))?;
    }
    for rule in paths.iter().filter_map(|(access, path)| rule(*access, path)) {
        ruleset = ruleset.add_rule(rule)?;
    }
    Ok(ruleset)
}

/// None for what is missing, and for a link: where that may be followed, its destination is listed too.
fn rule(access: BitFlags<AccessFs>, path: &Path) -> Option<PathBeneath<OwnedFd>> {
    let handle = Place::exactly(path)?.open(OFlags::PATH, Mode::empty()).ok()?;
    let access = match FileType::from_raw_mode(rustix::fs::fstat(&handle).ok()?.st_mode) {
        FileType::Symlink => return None,
        FileType::Directory => access,
        _ => access & AccessFs::from_file(VERSION),
    };
    (!access.is_empty()).then(|| PathBeneath::new(handle, access))
}
