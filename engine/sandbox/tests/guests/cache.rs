use std::fs::{self, File, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use drover_grants::Rights;
use drover_plugin::{Instances, Kind, Package, Platform, Sandbox};
use drover_sandbox::{Modules, Runtime};
use drover_value::Map;
use tempfile::tempdir;

use crate::engine::{Transcript, catalog, hollow_package};

fn package(folder: &Path) -> Arc<Package> {
    Arc::new(Package::read(&hollow_package(folder, None)).unwrap())
}

/// The entry, after one run of drover.
fn run(folder: &Path) -> PathBuf {
    Runtime::new(folder.into(), None)
        .artifact(&package(folder), &Rights::unbounded(), &Platform::own())
        .unwrap()
        .path
        .clone()
}

#[test]
fn a_package_is_compiled_once_for_all_threads_and_runs() {
    let folder = tempdir().unwrap();
    let package = package(folder.path());
    let runtimes = [(); 2].map(|()| Runtime::new(folder.path().into(), None));
    assert!(!folder.path().join("compiled").exists());
    let inode = |runtime: &Runtime| {
        runtime
            .artifact(&package, &Rights::unbounded(), &Platform::own())
            .unwrap()
            .path
            .metadata()
            .unwrap()
            .ino()
    };
    let inodes = std::thread::scope(|scope| {
        [0, 1, 0, 1, 0, 1]
            .map(|index| &runtimes[index])
            .map(|runtime| scope.spawn(move || inode(runtime)))
            .map(|thread| thread.join().unwrap())
    });
    assert_eq!(inodes, [run(folder.path()).metadata().unwrap().ino(); 6]);
    assert_eq!(folder.path().join("compiled").read_dir().unwrap().count(), 1);
}

#[test]
fn a_damaged_entry_is_compiled_again() {
    let folder = tempdir().unwrap();
    let entry = run(folder.path());
    let (good, written) = (fs::read(&entry).unwrap(), entry.metadata().unwrap().modified().unwrap());
    let mut flipped = good.clone();
    flipped[good.len() / 2] ^= 1;
    for (damaged, keeps_time) in [(&flipped[..], false), (&good[..good.len() / 2], true), (&[], true)] {
        fs::write(&entry, damaged).unwrap();
        if keeps_time {
            File::open(&entry).unwrap().set_modified(written).unwrap();
        }
        assert!(fs::read(run(folder.path())).unwrap() == good);
    }
}

#[test]
fn a_folder_that_others_can_write_is_not_used() {
    let folder = tempdir().unwrap();
    let entry = run(folder.path());
    fs::set_permissions(entry.parent().unwrap(), Permissions::from_mode(0o777)).unwrap();
    let runtime = Runtime::new(folder.path().into(), None);
    let filter = catalog(Package::read(&hollow_package(folder.path(), None)).unwrap())
        .find(Kind::Filter, "f")
        .unwrap();
    assert_ne!(
        runtime.artifact(&filter.package, &Rights::unbounded(), &Platform::own()).unwrap().path,
        entry
    );

    let log = Transcript::new();
    for _ in 0..2 {
        runtime.filter(&filter, vec![], Map::new(), &Instances::default(), log.permit()).unwrap_err();
    }
    assert_eq!(log.text().lines().count(), 1);
    assert!(log.text().starts_with("Warning: ") && log.text().contains("other users can write to"));
}

#[test]
fn without_a_cache_the_run_goes_on_and_leaves_nothing() {
    let folder = tempdir().unwrap();
    let package = package(folder.path());
    let runtime = Runtime::new(folder.path().join("hollow.wasm/cache"), None);
    let artifact = runtime.artifact(&package, &Rights::unbounded(), &Platform::own()).unwrap();
    // SAFETY: the runtime has just compiled it.
    assert!(unsafe { Modules::default().load(&artifact.path, &Rights::unbounded().limits) }.is_ok());
    drop(runtime);
    assert!(!artifact.path.exists());
}
