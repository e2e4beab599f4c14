//! The system calls that a confined program is refused: those with effects that Landlock doesn't bound.

use std::collections::BTreeMap;

use drover_value::{Diagnostic, Result};
use libc::c_long;
use seccompiler::SeccompCmpArgLen::{Dword, Qword};
use seccompiler::SeccompCmpOp::{Eq, MaskedEq, Ne};
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCondition, SeccompFilter, SeccompRule, sock_filter,
};

/// `fchmodat2`, `setxattrat`, `removexattrat` and `file_setattr`, whose numbers are the same everywhere.
const NEWER_ATTRIBUTES: [c_long; 4] = [452, 463, 466, 469];

const ATTRIBUTES: &[c_long] = &[
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
    libc::SYS_truncate,
];

#[cfg(target_arch = "x86_64")]
const OLDER_ATTRIBUTES: &[c_long] = &[
    libc::SYS_chmod,
    libc::SYS_chown,
    libc::SYS_lchown,
    libc::SYS_utime,
    libc::SYS_utimes,
    libc::SYS_futimesat,
];
#[cfg(not(target_arch = "x86_64"))]
const OLDER_ATTRIBUTES: &[c_long] = &[];

/// Ways to other processes and the kernel's own stores, and `io_uring`, which would bypass this filter.
const OTHERS: &[c_long] = &[
    libc::SYS_ptrace,
    libc::SYS_process_vm_readv,
    libc::SYS_process_vm_writev,
    libc::SYS_pidfd_getfd,
    libc::SYS_io_uring_setup,
    libc::SYS_bpf,
    libc::SYS_perf_event_open,
    libc::SYS_unshare,
    libc::SYS_setns,
    libc::SYS_keyctl,
    libc::SYS_add_key,
    libc::SYS_request_key,
    libc::SYS_shmget,
    libc::SYS_shmat,
    libc::SYS_shmctl,
    libc::SYS_msgget,
    libc::SYS_msgsnd,
    libc::SYS_msgrcv,
    libc::SYS_msgctl,
    libc::SYS_semget,
    libc::SYS_semctl,
    libc::SYS_semtimedop,
];

const SOCKET_TYPE_BITS: u64 = 0xf;
const REFUSAL: u32 = libc::SECCOMP_RET_ERRNO | libc::EPERM as u32;

/// x86-64 has a second number for each call, with this bit set.
const X32_BIT: u32 = 0x4000_0000;
const REFUSE_X32: [sock_filter; 3] = [
    sock_filter { code: (libc::BPF_LD | libc::BPF_W | libc::BPF_ABS) as u16, jt: 0, jf: 0, k: 0 },
    sock_filter { code: (libc::BPF_JMP | libc::BPF_JGE | libc::BPF_K) as u16, jt: 0, jf: 1, k: X32_BIT },
    sock_filter { code: (libc::BPF_RET | libc::BPF_K) as u16, jt: 0, jf: 0, k: REFUSAL },
];

pub fn filter(connects: bool, read_only: bool) -> Result<BpfProgram> {
    let program = compile(connects, read_only);
    let program = program.map_err(|error| Diagnostic::new(error).during("its program can't be confined"))?;
    Ok(REFUSE_X32.into_iter().chain(program).collect())
}

fn compile(connects: bool, read_only: bool) -> Result<BpfProgram, BackendError> {
    let when = |conditions: &[(u8, _, _, u64)]| {
        let conditions = conditions.iter().cloned();
        let conditions =
            conditions.map(|(index, width, test, value)| SeccompCondition::new(index, width, test, value));
        SeccompRule::new(conditions.collect::<Result<_, _>>()?).map(|rule| vec![rule])
    };
    let always = [&NEWER_ATTRIBUTES, ATTRIBUTES, OLDER_ATTRIBUTES, OTHERS].concat();
    let mut refused: BTreeMap<_, _> = always.into_iter().map(|call| (call, Vec::new())).collect();
    // A local socket may lead to a daemon that does anything it is asked.
    let not_internet = [libc::AF_INET, libc::AF_INET6].map(|family| (0, Dword, Ne, family as u64));
    refused.extend([
        (libc::SYS_socket, if connects { when(&not_internet)? } else { Vec::new() }),
        (libc::SYS_socketpair, when(&[(1, Dword, MaskedEq(SOCKET_TYPE_BITS), libc::SOCK_DGRAM as u64)])?),
        // With no path it acts on an open file, as `touch` does.
        (libc::SYS_utimensat, if read_only { Vec::new() } else { when(&[(1, Qword, Ne, 0)])? }),
        (libc::SYS_ioctl, when(&[(1, Dword, Eq, libc::FS_IOC_SETFLAGS)])?),
        (libc::SYS_prlimit64, when(&[(0, Dword, Ne, 0)])?),
    ]);
    let refusal = SeccompAction::Errno(libc::EPERM as u32);
    SeccompFilter::new(refused, SeccompAction::Allow, refusal, std::env::consts::ARCH.try_into()?)?.try_into()
}
