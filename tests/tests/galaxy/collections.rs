use serde_json::json;

use crate::{Case, INSTALL, archives};

/// The latest `acme.app` can't be had together with `acme.old`.
fn stocked() -> Case {
    let case = Case::new();
    for version in ["1.2.0", "1.10.0", "2.0.0", "3.0.0-rc.1"] {
        case.galaxy.add_collection("acme.base", version, json!({}));
    }
    case.galaxy.add_collection("acme.app", "1.0.0", json!({"acme.base": ">=1.0.0"}));
    case.galaxy.add_collection("acme.app", "2.0.0", json!({"acme.base": ">=2.0.0"}));
    case.galaxy.add_collection("acme.old", "1.0.0", json!({"acme.base": "<2.0.0"}));
    case
}

#[test]
fn versions_that_fit_are_installed_as_by_ansible_galaxy_and_run() {
    let case = stocked();
    case.galaxy.add_role("acme.web", "1.0.0", json!([]));
    case.project.write(
        "requirements.yml",
        "collections: [acme.app, {name: acme.old, version: '1.0.0'}]\nroles: [acme.web]",
    );
    case.succeed(INSTALL);
    assert_eq!(case.collections(), "acme.app:1.0.0 acme.base:1.10.0 acme.old:1.0.0");
    assert!(case.galaxy.storage.requests().iter().all(|request| request.header("authorization").is_none()));
    case.project
        .write("site.yml", "- {hosts: localhost, gather_facts: false, roles: [acme.base.say, acme.web]}");
    assert!(
        ["acme.base 1.10.0", "acme.web 1.0.0"]
            .iter()
            .all(|said| case.succeed("ansible-playbook site.yml").contains(said))
    );

    // That shows too that the stand-in is like the real server.
    let real = drover_bundle::toolchains().join("tools/bin/ansible-galaxy");
    // With this proxy it can reach no other server, should it fall back on GitHub.
    let real = format!("https_proxy={} {}", case.galaxy.storage.url(), real.display());
    case.succeed(&format!("mkdir ours && mv collections roles ours && {real} install -r requirements.yml"));
    case.succeed(
        "for own in collections roles; do diff -r -x '*.info' -x .galaxy_install_info ours/$own $own; done",
    );
}

#[test]
fn names_on_the_command_line_take_ranges_and_flags() {
    let case = stocked();
    for (arguments, expected) in [
        ("acme.base:'<1.10'", "acme.base:1.2.0"),
        ("acme.base", "acme.base:1.2.0"),
        ("acme.base --upgrade", "acme.base:2.0.0"),
        ("acme.base --force --pre", "acme.base:3.0.0-rc.1"),
        ("acme.old --no-deps", "acme.base:3.0.0-rc.1 acme.old:1.0.0"),
        ("acme.old", "acme.base:1.10.0 acme.old:1.0.0"),
    ] {
        case.succeed(&format!("ansible-galaxy collection install {arguments}"));
        assert_eq!(case.collections(), expected, "{arguments}");
    }
    case.refuse(
        "ansible-galaxy collection install acme.old acme.app:2.0.0",
        "no version of acme.base is <2.0.0 (asked by acme.old:1.0.0) and >=2.0.0",
    );
    case.refuse("ansible-galaxy collection install acme.none", "no server has the collection acme.none");
    case.refuse("ANSIBLE_GALAXY_SERVER_OWN_TOKEN=wrong ansible-galaxy collection install acme.app", "401");
    case.refuse(
        "ANSIBLE_GALAXY_GPG_KEYRING=keys ansible-galaxy collection install acme.app",
        "doesn't verify signatures",
    );
}

#[test]
fn the_lock_file_pins_versions_and_contents() {
    let case = stocked();
    case.project.write("requirements.yml", "collections: [acme.app]");
    case.refuse(&format!("{INSTALL} --locked"), "the lock file doesn't pin acme.app");
    case.succeed(INSTALL);
    let lock = case.project.read("requirements.lock");
    case.galaxy.add_collection("acme.base", "2.1.0", json!({}));
    case.succeed(&format!("{INSTALL} && rm -r collections && {INSTALL} --locked"));
    assert_eq!(
        (case.collections(), case.project.read("requirements.lock")),
        ("acme.app:2.0.0 acme.base:2.0.0".into(), lock)
    );

    case.refuse(
        &format!("touch collections/ansible_collections/acme/app/extra; {INSTALL} --locked"),
        "differs from what the lock file pins",
    );
    case.galaxy.add_archive(
        "acme.base",
        "2.0.0",
        json!({}),
        archives::collection("acme.base", "2.0.0", &json!({}), "swapped"),
    );
    case.refuse(&format!("rm -r collections && {INSTALL}"), "acme.base is not what the lock file says");
    assert_eq!(case.collections(), "");
    case.succeed(&format!("{INSTALL} --upgrade"));
    assert_eq!(case.collections(), "acme.app:2.0.0 acme.base:2.1.0");
}

#[test]
fn collections_come_from_git_archives_and_folders() {
    let case = stocked();
    let source = |name: &str| {
        format!(
            "{{namespace: own, name: {name}, version: 1.0.0, build_ignore: ['*.log'], dependencies: {{acme.base: 1.2.0}}}}"
        )
    };
    case.project
        .write("repository/below/first/galaxy.yml", source("first"))
        .write("repository/below/second/galaxy.yml", source("second"));
    case.project
        .write("folder/galaxy.yml", source("folder"))
        .write("folder/docs/a.log", "")
        .write("folder/docs/a.md", "");
    case.project.write("file.tar.gz", archives::collection("own.file", "2.0.0", &json!({}), "file"));
    let url = case.galaxy.store("web.tar.gz", archives::collection("own.web", "3.0.0", &json!({}), "web"));
    let repository = format!("git+file://{}/repository#/below", case.project.path().display());
    case.project.write("requirements.yml", json!({"collections": [{"name": repository, "version": "main"}, "./folder", {"name": "file.tar.gz", "type": "file"}, url]}).to_string());
    case.succeed(&format!(
        "(cd repository && git init -q && git add . && git commit -qm First) && {INSTALL}"
    ));
    let all =
        "acme.base:1.2.0 own.file:2.0.0 own.first:1.0.0 own.folder:1.0.0 own.second:1.0.0 own.web:3.0.0";
    assert_eq!(case.collections(), all);
    assert_eq!(
        case.succeed("cd collections/*/own/folder && find * -type f"),
        "FILES.json\nMANIFEST.json\ndocs/a.md\n"
    );

    case.succeed(&format!("(cd repository && sed -i s/1.0.0/1.1.0/ below/*/galaxy.yml && git commit -qam Next) && rm -r collections && {INSTALL}"));
    assert_eq!(case.collections(), all, "the commit is pinned");
}
