use serde_json::json;

use crate::{Case, INSTALL, archives};

#[test]
fn roles_come_from_everywhere_with_their_dependencies() {
    let case = Case::new();
    for version in ["v1.9.0", "v1.10.0", "v1.2.0"] {
        case.galaxy.add_role("acme.base", version, json!(["acme.web"]));
    }
    case.galaxy.add_role(
        "acme.web",
        "1.0.0",
        json!([{"role": "acme.base", "port": 80}, "own", "acme.tools.say", "../beside"]),
    );
    let url = case.galaxy.store("packed.tar.gz", archives::role(&json!([]), "packed"));
    case.project
        .write("repository/meta/main.yml", "")
        .write("folder/meta/main.yml", "")
        .write("file.tar.gz", archives::role(&json!([]), "file"));
    let repository = format!("file://{}/repository", case.project.path().display());
    case.project.write(
        "more.yml",
        json!([{"src": url}, {"src": "./folder", "name": "renamed"}, "file.tar.gz"]).to_string(),
    );
    case.project.write("requirements.yml", json!(["acme.web,1.0.0", {"src": repository, "scm": "git", "version": "v2"}, {"include": "more.yml"}]).to_string());
    case.succeed(&format!(
        "(cd repository && git init -q && git add . && git commit -qm First && git tag v2) && {INSTALL}"
    ));
    let expected = "# <case>/roles\n- acme.base, v1.10.0\n- acme.web, 1.0.0\n- file, (unknown version)\n\
        - packed, (unknown version)\n- renamed, (unknown version)\n- repository, v2\n";
    assert_eq!(case.succeed("ansible-galaxy role list"), expected);
    assert_eq!(
        case.succeed(
            "umask 022; cd roles; ls -A repository; stat -c %a file/files/run.sh file/meta/main.yml"
        ),
        "meta\n755\n644\n"
    );

    case.galaxy.add_role("acme.base", "v2.0.0", json!([]));
    case.succeed(&format!("(cd repository && touch new && git add . && git commit -qm Next && git tag -f v2) && rm -r roles && {INSTALL} --locked"));
    assert_eq!(
        case.succeed("ansible-galaxy list; ls repository/new roles/repository"),
        format!("{expected}repository/new\n\nroles/repository:\nmeta\n")
    );
    case.galaxy.store("packed.tar.gz", archives::role(&json!([]), "swapped"));
    case.refuse(&format!("{INSTALL} --force"), "packed is not what the lock file says");
}

#[test]
fn an_installed_role_is_replaced_only_by_force() {
    let case = Case::new();
    ["1.0.0", "2.0.0"].into_iter().for_each(|version| case.galaxy.add_role("acme.web", version, json!([])));
    case.succeed("ansible-galaxy install acme.web,1.0.0 && touch roles/acme.web/edited");
    let run = case.shell("ansible-galaxy role install acme.web,2.0.0 && ls roles/acme.web/edited");
    assert!(run.code == 0 && run.stderr.contains("--force would replace"), "{run}");
    case.refuse("ansible-galaxy install --force acme.web,3.0.0", "it has no version 3.0.0");
    case.succeed("ls roles/acme.web/edited && ansible-galaxy install --force acme.web && [ ! -e roles/acme.web/edited ]");
    assert_eq!(
        case.succeed("ansible-galaxy list acme.web; ls -A roles"),
        "# <case>/roles\n- acme.web, 2.0.0\nacme.web\n"
    );
}

#[test]
fn a_mistake_in_the_requirements_has_its_line() {
    let case = Case::new();
    for (text, cause) in [
        ("roles: []\ncolections: []", "requirements.yml:2:1"),
        ("roles:\n  - {src: a.b, verison: 1}", "did you mean 'version'"),
        ("roles:\n  - {src: 'https://a.test/b', scm: hg}", "doesn't install from 'hg'"),
        ("collections:\n  - {name: a.b, version: '~1'}", "requirements.yml:2:6"),
        ("collections:\n  - {name: a.b, signatures: [c]}", "doesn't verify signatures"),
        ("collections: acme.app", "must be a list"),
        ("", "It has no requirements"),
    ] {
        case.project.write("requirements.yml", text);
        case.refuse(INSTALL, cause);
    }
}
