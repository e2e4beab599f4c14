//! `drover galaxy`, against a stand-in for Galaxy's API, and real git.

mod archives;
mod collections;
mod hostile;
mod roles;
mod stand_in;

use drover_tests::{Project, Run};
use stand_in::Galaxy;

struct Case {
    project: Project,
    galaxy: Galaxy,
}

impl Case {
    fn new() -> Self {
        let (project, galaxy) = (Project::new(), Galaxy::start());
        let url = galaxy.server.url();
        project.write(
            "ansible.cfg",
            format!(
                "[defaults]\nroles_path = roles\ncollections_path = collections\n\
                 [galaxy]\nserver_list = own\n[galaxy_server.own]\nurl = {url}\ntoken = sesame\n"
            ),
        );
        Self { project, galaxy }
    }

    /// Shell code, in which `ansible-galaxy` is drover.
    fn shell(&self, code: &str) -> Run {
        let git = r#"git() { command git -c user.name=Tests -c user.email=tests@example.test -c init.defaultBranch=main "$@"; }"#;
        self.project.run(self.project.with_shims("sh").args(["-ec", &format!("{git}\n{code}")]))
    }

    /// Gives what it prints.
    #[track_caller]
    fn succeed(&self, code: &str) -> String {
        let run = self.shell(code);
        assert_eq!(run.code, 0, "{run}");
        run.stdout
    }

    #[track_caller]
    fn refuse(&self, code: &str, cause: &str) {
        let run = self.shell(code);
        assert!(run.code == 1 && run.stderr.contains(cause), "expected {cause:?}:\n{run}");
    }

    /// The collections that are installed, as `NAME:VERSION`.
    fn collections(&self) -> String {
        let listed: serde_json::Value =
            serde_json::from_str(&self.succeed("ansible-galaxy collection list --format json")).unwrap();
        let all = listed.as_object().unwrap().values().flat_map(|found| found.as_object().unwrap());
        Vec::from_iter(all.map(|(name, details)| format!("{name}:{}", details["version"].as_str().unwrap())))
            .join(" ")
    }
}

const INSTALL: &str = "ansible-galaxy install -r requirements.yml";
