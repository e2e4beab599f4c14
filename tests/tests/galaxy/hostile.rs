//! What a server, an archive or a dependency may try. Nothing of it is installed.

use serde_json::json;
use tar::EntryType::{Char, Fifo, Link, Symlink};

use crate::Case;
use crate::archives::{self, archive, file};

fn expect_nothing(case: &Case) {
    assert_eq!(
        case.succeed("mkdir -p roles collections; find roles collections -mindepth 1; find .. -name escaped"),
        ""
    );
}

#[test]
fn archives_that_reach_outside_are_refused() {
    let case = Case::new();
    let outside = case.project.home().join("escaped").display().to_string();
    for (entries, cause) in [
        (vec![file("../../../escaped", "")], "it leads out of the archive"),
        (vec![file("a/../../../../escaped", "")], "it leads out of the archive"),
        (vec![file(&outside, "")], "it leads out of the archive"),
        (vec![("a", Symlink, "/etc/passwd")], "leads out of it"),
        (vec![("a", Symlink, "../0/meta")], "leads out of it"),
        (vec![("a", Symlink, "."), ("b", Symlink, "a/..")], "leads out of it"),
        (vec![("a", Symlink, "../../.."), file("a/escaped", "")], "the link \"a\""),
        (vec![("a", Link, "../../../ansible.cfg")], "it leads out of the archive"),
        (vec![("a", Char, "")], "not a file, a folder or a link"),
        (vec![("a", Fifo, "")], "not a file, a folder or a link"),
        (vec![file("meta/main.yml", "again")], "exists"),
    ] {
        case.project.write("role.tar.gz", archive(&[&[file("meta/main.yml", "")], &entries[..]].concat()));
        case.refuse("ansible-galaxy install role.tar.gz", cause);
    }
    case.project.write("role.tar.gz", "<html>Sign in</html>".repeat(100));
    case.refuse("ansible-galaxy install role.tar.gz", "it is not a whole tar file");
    expect_nothing(&case);
}

#[test]
fn an_archive_that_claims_too_much_is_refused_at_once() {
    let (case, mut header) = (Case::new(), tar::Header::new_gnu());
    header.set_path("large").unwrap();
    header.set_size(1 << 40);
    header.set_cksum();
    case.project.write("role.tar", header.as_bytes());
    case.refuse("ansible-galaxy install role.tar", "it has over 200000 entries or 2048 MiB");
}

#[test]
fn a_dependency_cannot_name_this_machine_or_another_folder() {
    let case = Case::new();
    case.project
        .write("private/meta/main.yml", "")
        .write("private/galaxy.yml", "{namespace: own, name: private}");
    let private = case.project.path().join("private").display().to_string();
    for (number, (dependency, cause)) in [
        (json!({"src": format!("file://{private}")}), "can't be on this machine"),
        (json!({"src": format!("git+file://{private}")}), "can't be on this machine"),
        (json!({"src": "git+ext::touch escaped", "name": "a"}), "transport 'ext' not allowed"),
        (json!({"src": "git+--upload-pack=touch escaped:", "name": "a"}), "git would take it for an option"),
        (json!({"src": "acme.web", "name": "../escaped"}), "can't be the name of a role's folder"),
        (json!({"src": "gopher://127.0.0.1/a.tar.gz"}), "it is not an http or https URL"),
    ]
    .into_iter()
    .enumerate()
    {
        case.galaxy.add_role(&format!("acme.role{number}"), "1.0.0", json!([dependency]));
        case.refuse(&format!("ansible-galaxy install acme.role{number}"), cause);
    }
    case.galaxy.add_collection("acme.app", "1.0.0", json!({private: "*"}));
    case.refuse("ansible-galaxy collection install acme.app", "can't be on this machine");
    expect_nothing(&case);
}

#[test]
fn a_collection_must_be_the_one_that_the_server_described() {
    let case = Case::new();
    case.galaxy.add_archive(
        "acme.other",
        "1.0.0",
        json!({}),
        archives::collection("acme.trusted", "1.0.0", &json!({}), "a"),
    );
    case.refuse("ansible-galaxy collection install acme.other", "holds acme.trusted:1.0.0");
    case.galaxy.add_collection("acme.app", "1.0.0", json!({}));
    case.galaxy
        .store("acme.app-1.0.0.tar.gz", archives::collection("acme.app", "1.0.0", &json!({}), "swapped"));
    case.refuse("ansible-galaxy collection install acme.app", "it was changed or damaged");
    case.project.write("named.tar.gz", archives::collection("a./../../../escaped", "1.0.0", &json!({}), "a"));
    case.refuse("ansible-galaxy collection install named.tar.gz", "is not a collection's name");
    expect_nothing(&case);
}

#[test]
fn a_repository_cannot_link_to_the_operators_files() {
    let case = Case::new();
    case.project.write("repository/meta/main.yml", "");
    case.succeed("cd repository && ln -s ../../../ansible.cfg secret && git init -q && git add . && git commit -qm First");
    case.refuse("ansible-galaxy install git+file://$PWD/repository", "leads out of it");
    expect_nothing(&case);
}
