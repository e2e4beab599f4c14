//! What was built with a release, or stored by it, works in every later one. Nothing in `tests/releases` is ever changed.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use drover_tests::{Project, WebServer, compare, expect};
use flate2::read::GzDecoder;

fn releases() -> Vec<PathBuf> {
    let folders = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("releases")).unwrap();
    let releases = Vec::from_iter(folders.map(|folder| folder.unwrap().path()));
    assert!(!releases.is_empty());
    releases
}

/// Each language's build of that release's conformance suite passes that suite.
#[test]
fn built_plugins_still_conform() {
    for release in releases() {
        for built in fs::read_dir(release.join("built")).unwrap() {
            let (project, server) = (Project::new(), WebServer::plain());
            project.import(release.join("conformance").to_str().unwrap(), "conformance");
            let mut component = File::create(project.path().join("conformance/component.wasm")).unwrap();
            std::io::copy(&mut GzDecoder::new(File::open(built.unwrap().path()).unwrap()), &mut component)
                .unwrap();
            expect(
                &project.run(
                    project
                        .author_command()
                        .args(["test", "conformance"])
                        .env("CONFORMANCE_URL", server.url()),
                ),
                0,
                " passed",
            );
        }
    }
}

/// The project has grants, a vault, a fact cache, a lock file and settings.
#[test]
fn stored_files_still_open() {
    for release in releases() {
        let project = Project::copy_of(&release.join("project"));
        let run = project.run(project.with_shims("sh").args(["-e", "run.sh"]));
        compare(&project.read("expected.txt"), &run.to_string()).unwrap_or_else(|diff| panic!("{diff}"));
    }
}
