#[cfg_attr(not(target_os = "linux"), path = "system/name_service.rs")]
mod accounts;

use std::ffi::CStr;
use std::sync::LazyLock;

use rustix::fs::Mode;
use rustix::process::{getegid, geteuid, getgid, getgroups, getuid};

pub use self::accounts::Accounts;
use super::Host;
use crate::bindings::wit::system::{self, Account};
use crate::os_error::OsResult;
use crate::world::Interface;

impl system::Host for Host {
    fn get_kernel(&mut self) -> wasmtime::Result<system::Kernel> {
        self.permit(Interface::System)?;
        let kernel = rustix::system::uname();
        let text = |field: &CStr| field.to_string_lossy().into_owned();
        Ok(system::Kernel {
            system: text(kernel.sysname()),
            node_name: text(kernel.nodename()),
            release: text(kernel.release()),
            version: text(kernel.version()),
            machine: text(kernel.machine()),
        })
    }

    fn get_process_id(&mut self) -> wasmtime::Result<u32> {
        self.permit(Interface::System)?;
        Ok(std::process::id())
    }

    fn get_identity(&mut self) -> wasmtime::Result<system::Identity> {
        self.permit(Interface::System)?;
        Ok(system::Identity {
            uid: getuid().as_raw(),
            effective_uid: geteuid().as_raw(),
            gid: getgid().as_raw(),
            effective_gid: getegid().as_raw(),
            groups: getgroups()?.into_iter().map(|group| group.as_raw()).collect(),
            umask: reported_umask().unwrap_or_else(|| *PROBED_UMASK),
        })
    }

    fn find_user(&mut self, account: Account) -> OsResult<Option<system::User>> {
        self.permit(Interface::System)?;
        self.accounts.user(&account)
    }

    fn find_group(&mut self, account: Account) -> OsResult<Option<system::Group>> {
        self.permit(Interface::System)?;
        self.accounts.group(&account)
    }
}

/// The system call reads the umask only by setting it, which other threads' files would feel.
fn reported_umask() -> Option<u32> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let digits = status.lines().find_map(|line| line.strip_prefix("Umask:"))?;
    u32::from_str_radix(digits.trim(), 8).ok()
}

/// For where `/proc` doesn't tell. It is set once, and to the strict side.
static PROBED_UMASK: LazyLock<u32> = LazyLock::new(|| {
    let umask = rustix::process::umask(Mode::RWXG | Mode::RWXO);
    rustix::process::umask(umask);
    umask.bits() as _
});

#[cfg(test)]
mod tests {
    use std::process::Command;

    use super::system::Host as _;
    use crate::host::testing::host;
    use crate::world::World;

    #[test]
    fn the_answers_agree_with_the_systems_own_tools() {
        let mut host = host(World::Module);
        let (kernel, identity) = (host.get_kernel().unwrap(), host.get_identity().unwrap());
        let ours =
            format!("{} {}\n{}\n{:04o}\n", kernel.release, kernel.machine, identity.uid, identity.umask);
        let theirs = Command::new("sh").args(["-c", "uname -rm; id -ru; umask"]).output().unwrap();
        assert_eq!(ours.as_bytes(), theirs.stdout);
    }
}
