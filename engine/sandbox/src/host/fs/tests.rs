use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::symlink;
use std::path::Path;

use tempfile::tempdir;
use wasmtime::component::Resource;

use crate::bindings::wit::clock::Instant;
use crate::bindings::wit::fs::{Access, FileKind, Host as _, HostFile, Links, OpenFlags};
use crate::bindings::wit::types::ErrorKind;
use crate::host::testing::{fatal, host_in, reported};
use crate::world::World;

#[test]
fn a_file_is_written_and_read_in_the_calls_directory() {
    let folder = tempdir().unwrap();
    let mut host = host_in(World::Module, folder.path());
    let flags = OpenFlags::READ | OpenFlags::WRITE | OpenFlags::CREATE | OpenFlags::EXCLUSIVE;
    let file = host.open("a".into(), flags, 0o600).unwrap();
    let handle = || Resource::new_borrow(file.rep());
    host.write(handle(), b"hello".into()).unwrap();
    host.seek(handle(), 1).unwrap();
    assert_eq!(host.read(handle(), u32::MAX).unwrap(), b"ello");
    assert_eq!(host.metadata(handle()).unwrap().mode, 0o600);
    assert_eq!(std::fs::read(folder.path().join("a")).unwrap(), b"hello");
    assert_eq!(reported(host.open("a".into(), flags, 0o600)).kind, ErrorKind::AlreadyExists);
}

#[test]
fn errors_have_the_systems_number_and_text() {
    let folder = tempdir().unwrap();
    let mut host = host_in(World::Module, folder.path());
    for missing in ["missing", ""] {
        let error = reported(host.stat(missing.into(), Links::Follow));
        assert_eq!((error.kind, error.errno), (ErrorKind::NotFound, 2));
        assert_eq!(error.message, "No such file or directory");
    }
    host.create_symlink("loop".into(), "loop".into()).unwrap();
    assert_eq!(reported(host.stat("loop".into(), Links::Follow)).kind, ErrorKind::LinkLoop);
    assert_eq!(host.stat("loop".into(), Links::NoFollow).unwrap().kind, FileKind::Symlink);
    assert_eq!(reported(host.stat("a\0b".into(), Links::Follow)).kind, ErrorKind::InvalidInput);
    assert!(!host.can_access("a\0b".into(), Access::empty()).unwrap());
}

#[test]
fn a_name_that_is_not_utf8_can_be_listed_and_used() {
    let folder = tempdir().unwrap();
    let path = folder.path().join(OsStr::from_bytes(b"caf\xe9"));
    std::fs::write(&path, "").unwrap();
    let mut host = host_in(World::Module, folder.path());
    let entry = host.list_directory(".".into()).unwrap().remove(0);
    host.remove_file(entry.name).unwrap();
    assert!(!path.exists());
}

#[test]
fn one_time_is_set_and_the_other_left() {
    let folder = tempdir().unwrap();
    let mut host = host_in(World::Module, folder.path());
    let at = |seconds, nanoseconds| Some(Instant { seconds, nanoseconds });
    host.set_times(".".into(), at(100, 0), at(200, 0), Links::Follow).unwrap();
    host.set_times(".".into(), None, at(300, 0), Links::Follow).unwrap();
    let found = host.stat(".".into(), Links::Follow).unwrap();
    assert_eq!((found.accessed.seconds, found.modified.seconds), (100, 300));
    let error = reported(host.set_times(".".into(), at(0, (1 << 30) - 1), None, Links::Follow));
    assert_eq!(error.kind, ErrorKind::InvalidInput);
}

#[test]
fn real_path_resolves_links_and_keeps_what_is_missing() {
    let folder = tempdir().unwrap();
    let top = folder.path().canonicalize().unwrap();
    std::fs::create_dir_all(top.join("a/b")).unwrap();
    symlink("a/b", top.join("near")).unwrap();
    symlink(top.join("near"), top.join("far")).unwrap();
    symlink("gone/x", top.join("dangling")).unwrap();
    symlink("pong", top.join("ping")).unwrap();
    symlink("ping", top.join("pong")).unwrap();
    let mut host = host_in(World::Filter, &top);
    let cases = [
        ("", ""),
        ("far/./new", "a/b/new"),
        ("far/..", "a"),
        ("near/../../near", "a/b"),
        ("missing/../near", "a/b"),
        ("dangling", "gone/x"),
        ("ping/x", "ping/x"),
    ];
    for (path, expected) in cases {
        assert_eq!(Path::new(&host.real_path(path.into()).unwrap()), top.join(expected), "{path}");
    }
}

#[test]
fn a_filter_may_look_but_not_change() {
    let folder = tempdir().unwrap();
    std::fs::write(folder.path().join("a"), "kept").unwrap();
    let mut host = host_in(World::Filter, folder.path());
    let file = host.open("a".into(), OpenFlags::READ, 0).unwrap();
    let name = || "a".to_owned();
    let refusals = [
        fatal(host.open(name(), OpenFlags::READ | OpenFlags::TRUNCATE, 0)),
        fatal(host.open(name(), OpenFlags::APPEND, 0)),
        fatal(host.open("b".into(), OpenFlags::CREATE, 0)),
        fatal(HostFile::set_mode(&mut host, Resource::new_borrow(file.rep()), 0o777)),
        fatal(HostFile::set_owner(&mut host, Resource::new_borrow(file.rep()), None, None)),
        fatal(crate::bindings::wit::fs::Host::set_mode(&mut host, name(), 0o777)),
        fatal(crate::bindings::wit::fs::Host::set_owner(&mut host, name(), None, None, Links::Follow)),
        fatal(host.create_directory("b".into(), 0o700)),
        fatal(host.remove_directory(name())),
        fatal(host.remove_file(name())),
        fatal(host.rename(name(), "b".into())),
        fatal(host.create_symlink(name(), "b".into())),
        fatal(host.create_hard_link(name(), "b".into())),
        fatal(host.set_times(name(), None, None, Links::Follow)),
        fatal(host.set_inode_flags(name(), 0)),
        fatal(host.set_extended_attribute(name(), "user.a".into(), vec![], Links::Follow)),
        fatal(host.scratch_directory()),
    ];
    for refusal in refusals {
        assert!(refusal.starts_with("filters and tests may not change files"), "{refusal}");
    }
    assert_eq!(host.list_directory(".".into()).unwrap().len(), 1);
    assert_eq!(host.read(file, 9).unwrap(), b"kept");
}

#[test]
fn open_files_are_counted() {
    let folder = tempdir().unwrap();
    let mut host = host_in(World::Module, folder.path());
    let mut files: Vec<_> = (0..256).map(|_| host.open(".".into(), OpenFlags::READ, 0)).collect();
    assert_eq!(fatal(host.open(".".into(), OpenFlags::READ, 0)), "it has more than 256 files open");
    HostFile::drop(&mut host, files.pop().unwrap().unwrap()).unwrap();
    assert!(host.open(".".into(), OpenFlags::READ, 0).is_ok());
}

#[test]
fn the_scratch_directory_is_private_and_goes_with_the_call() {
    let folder = tempdir().unwrap();
    let mut host = host_in(World::Module, folder.path());
    let scratch = host.scratch_directory().unwrap();
    assert_eq!(host.scratch_directory().unwrap(), scratch);
    assert_eq!(host.stat(scratch.clone(), Links::Follow).unwrap().mode, 0o700);
    host.create_directory(format!("{scratch}/locked"), 0o700).unwrap();
    host.create_directory(format!("{scratch}/locked/inner"), 0o700).unwrap();
    crate::bindings::wit::fs::Host::set_mode(&mut host, format!("{scratch}/locked"), 0o500).unwrap();
    drop(host);
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}
