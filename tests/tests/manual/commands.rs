//! Follows each page from top to bottom, as a reader would, in a copy of `tests/manual`.
//!
//! An `sh` block must succeed. Each command of a `console` block must print what is shown, where `…` is any text. Any
//! other block is saved if the line before it says where.

use std::fs;
use std::path::Path;
use std::process::Command;

use drover_tests::{Project, Run};

use crate::{checkout, pages};

/// A block that starts so needs the network or a build. Where drover has a part in it, another test runs that.
const NOT_RUN: [&str; 8] = [
    "scripts/",
    "tools/",
    "cargo ",
    "sudo apt-get ",
    "pip install ",
    "drover plugin publish ",
    "PATH=~/drover-shims:$PATH molecule ",
    "PATH=~/drover-shims:$PATH ansible-runner ",
];
/// These build plugins, so they need the toolchains in the real home folder.
const AUTHORING: [&str; 2] = ["README.md", "writing-plugins.md"];

struct Reader {
    project: Project,
    is_author: bool,
}

impl Reader {
    fn follow(page: &Path) {
        let project = Project::new();
        if !page.ends_with("writing-plugins.md") {
            project.import("tests/manual", ".");
            project.write("../.vault-pass", "usual").write("../.prod-pass", "other");
        }
        project.write("../folder", project.path().as_os_str().as_encoded_bytes());
        let reader = Self { project, is_author: AUTHORING.iter().any(|name| page.ends_with(name)) };
        let text = fs::read_to_string(page).unwrap();
        for pair in Vec::from_iter(text.split("\n```")).chunks_exact(2) {
            let (language, block) = pair[1].split_once('\n').unwrap();
            match language {
                "sh" if NOT_RUN.iter().any(|start| block.starts_with(start)) => {}
                "sh" => reader.succeed(block),
                "console" => {
                    format!("\n{block}").split("\n$ ").skip(1).for_each(|step| reader.converse(step))
                }
                _ => reader.save(pair[0].trim_end().lines().last().unwrap_or_default(), block),
            }
        }
    }

    fn save(&self, introduction: &str, contents: &str) {
        let name = introduction
            .strip_suffix("` with this:")
            .or_else(|| introduction.strip_suffix("`:").filter(|_| introduction.contains("Save this as `")));
        if let Some(name) = name.and_then(|text| text.rsplit('`').next()) {
            self.project
                .write(Path::new(self.project.read("../folder").trim()).join(name), format!("{contents}\n"));
        }
    }

    fn succeed(&self, code: &str) {
        let run = self.shell(code);
        assert_eq!(run.code, 0, "{code}\n{run}");
    }

    fn converse(&self, step: &str) {
        let (code, shown) = step.split_once('\n').unwrap_or((step, ""));
        if let Some(example) = code.strip_prefix("cd ").filter(|folder| folder.starts_with("examples/")) {
            self.project.import(example, example);
        }
        let (run, shown) = (self.shell(code), shown.replace("/srv/", "<case>/"));
        let mut pieces = shown.split(['\n', '…']);
        let rest = pieces.try_fold(&*run.stdout, |rest, piece| Some(rest.split_once(piece)?.1));
        let is_failure = shown.contains("[ERROR]") || shown.contains("Won't run");
        assert!(rest.is_some() && (run.code != 0) == is_failure, "{step}\n{run}");
    }

    /// A `cd` lasts.
    fn shell(&self, code: &str) -> Run {
        let mut command: Command = self.project.with_shims("sh");
        if self.is_author {
            let own = self.project.author_command();
            command.envs(
                own.get_envs()
                    .filter(|(name, _)| *name != "PATH")
                    .filter_map(|(name, value)| Some((name, value?))),
            );
        }
        let code = code.replace(" ~/", &format!(" {}/", self.project.home().display()));
        let script = format!("exec 2>&1; cd \"$(cat \"$0\")\"\n{code}\npwd >\"$0\"");
        self.project.run(
            command
                .env_remove("ANSIBLE_CONFIG")
                .args(["-ec", &script])
                .arg(self.project.home().join("folder")),
        )
    }
}

#[test]
fn the_tutorial_works() {
    Reader::follow(&checkout().join("docs/writing-plugins.md"));
}

#[test]
fn the_other_pages_commands_work() {
    pages().iter().filter(|page| !page.ends_with("writing-plugins.md")).for_each(|page| Reader::follow(page));
}
