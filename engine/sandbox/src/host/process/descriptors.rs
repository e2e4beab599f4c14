//! Keeps this process's descriptors from its children.

use std::ffi::c_int;

const FIRST_AFTER_STDERR: c_int = 3;

/// Marks every descriptor but the standard three as close-on-exec.
///
/// Those that we open already are, but not those that we inherited, and a daemon that kept one of
/// sshd's or sudo's would hold the connection open. Doing this in the child would need a real `fork`,
/// which is slow in a large process.
pub fn seal() {
    #[cfg(target_os = "linux")]
    // SAFETY: this only sets a flag, and takes no pointer.
    if unsafe {
        libc::syscall(libc::SYS_close_range, FIRST_AFTER_STDERR, u32::MAX, libc::CLOSE_RANGE_CLOEXEC)
    } == 0
    {
        return;
    }
    seal_one_by_one();
}

/// For Linux before 5.11, and macOS.
fn seal_one_by_one() {
    let entries = std::fs::read_dir(crate::DESCRIPTORS).into_iter().flatten().flatten();
    let descriptors = entries.filter_map(|entry| entry.file_name().to_str()?.parse::<c_int>().ok());
    for descriptor in descriptors.filter(|descriptor| *descriptor >= FIRST_AFTER_STDERR) {
        // SAFETY: this only sets a flag, and fails harmlessly if the descriptor has closed.
        unsafe { libc::fcntl(descriptor, libc::F_SETFD, libc::FD_CLOEXEC) };
    }
}
