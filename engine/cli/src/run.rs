//! `drover run`: one task, with no playbook.

use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;
use drover_document::Loader;
use drover_playbook::Playbook;
use drover_plugin::{Channel, Console};
use drover_runner::{Abort, Events, Exit, Options, Run};
use drover_settings::Settings;
use drover_value::{Author, Diagnostic, Map, Origin, Result, Text, Value};

use crate::engine;
use crate::flags::{Engine, Tasks};
use crate::progress::Progress;
use crate::terminal::Terminal;

const MINIMAL: &str = "ansible.builtin.minimal";
const TREE: &str = "ansible.builtin.tree";

#[derive(Args)]
#[command(args_override_self = true, infer_long_args = true)]
pub struct Flags {
    /// The hosts to run it on
    pattern: String,
    /// The module or action [default: command]
    #[arg(short, long, value_name = "NAME")]
    module_name: Option<String>,
    /// Its arguments, as key=value or JSON
    #[arg(short, long, allow_hyphen_values = true, value_name = "ARGUMENTS")]
    args: Option<String>,
    /// Show each host's result on one line
    #[arg(short, long)]
    one_line: bool,
    /// Save each host's result in this folder
    #[arg(short, long, value_name = "DIR")]
    tree: Option<String>,
    /// Where roles, group_vars and the like are found [default: here]
    #[arg(long, value_name = "DIR")]
    playbook_dir: Option<PathBuf>,
    /// Fail the task if it takes longer
    #[arg(long, value_name = "SECONDS")]
    task_timeout: Option<u32>,
    /// Run it as a job, for this long at most
    #[arg(short = 'B', long, value_name = "SECONDS")]
    background: Option<u32>,
    /// How often to look at that job
    #[arg(short = 'P', long, value_name = "SECONDS")]
    poll: Option<u32>,

    #[command(flatten)]
    engine: Engine,
    #[command(flatten)]
    tasks: Tasks,
}

pub fn run(flags: &Flags) -> Exit {
    engine::reporting(&Terminal::new(None), |events| run_task(flags, events))
}

fn run_task(flags: &Flags, events: &Events) -> Result<Exit, Abort> {
    let mut settings = engine::settings(&flags.engine, events)?;
    flags.override_settings(&mut settings);
    let terminal = Arc::new(Terminal::new(Some(&settings)));
    let (progress, console) = (Progress::show_on(&terminal, &settings), terminal as Arc<dyn Console>);
    let folder = flags.playbook_dir.clone().or(settings.playbook_dir.clone()).unwrap_or(".".into());
    let options = flags.options(&settings, events)?;
    let run = engine::assemble(&flags.engine, std::slice::from_ref(&folder), settings, options, events)?;
    run.check_limit()?;
    let playbook =
        |tasks| Playbook::ad_hoc(&run.reader, &folder, flags.play(tasks)).map_err(Abort::unreadable);
    let (_, _, hosts) = run.preview(&playbook(Vec::new())?.plays[0])?;
    if hosts.is_empty() {
        events.warn(Diagnostic::new("No hosts matched, nothing to do"));
    }
    if flags.tasks.list_hosts {
        let names = String::from_iter(hosts.iter().map(|host| format!("    {}\n", host.name)));
        console.write(Channel::Stdout, &format!("  hosts ({}):\n{names}", hosts.len()), None);
        console.flush();
        return Ok(Exit::Success);
    }
    let task = flags.task(&run).map_err(|cause| Abort { cause, exit: Exit::Usage })?;
    let (playbook, mut audience) = (playbook(vec![task.into()])?, run.start_callbacks(&console, MINIMAL)?);
    audience.background.extend(progress);
    Ok(engine::execute(run, vec![playbook], audience)?)
}

impl Flags {
    fn override_settings(&self, settings: &mut Settings) {
        self.tasks.override_settings(settings);
        if !settings.bin_ansible_callbacks {
            settings.stdout_callback = MINIMAL.into();
            settings.callbacks_enabled.clear();
        }
        if self.one_line {
            settings.stdout_callback = "ansible.builtin.oneline".into();
        }
        settings.callbacks_enabled.extend(self.tree.as_ref().map(|_| TREE.to_owned()));
    }

    fn options(&self, settings: &Settings, events: &Events) -> Result<Options> {
        let mut options = Options { check: self.tasks.check, live: self.tasks.live, ..Options::default() };
        if let Some(folder) = &self.tree {
            options.callback_options.insert(TREE, Map::new().with("directory", folder.as_str()));
        }
        if !self.tasks.list_hosts {
            options.passwords = self.tasks.connection.passwords(&settings.connection, events)?;
        }
        Ok(options)
    }

    fn play(&self, tasks: Vec<Value>) -> Map {
        let play = Map::new().with("name", "Ansible Ad-Hoc").with("hosts", written(&self.pattern, "pattern"));
        play.with("gather_facts", false).with("tasks", tasks)
    }

    fn task(&self, run: &Run) -> Result<Map> {
        let module = self.module_name.as_ref().unwrap_or(&run.settings().module_name);
        let arguments = self.args.as_ref().unwrap_or(&run.settings().module_args);
        match drover_template::short_name(module) {
            "import_playbook" => {
                Err(Diagnostic::new(format!("'{module}' is not a valid action for ad-hoc commands")))
            }
            "command" | "raw" | "script" | "shell" if arguments.is_empty() => {
                let is_playbook = self.pattern.ends_with(".yml") || self.pattern.ends_with(".yaml");
                let hint =
                    if is_playbook { "to run a playbook, use `drover playbook`" } else { "give it with -a" };
                Err(Diagnostic::new(format!("No argument passed to {module} module")).hint(hint))
            }
            _ => {
                let task =
                    Map::new().with(written(module, "-m"), read_arguments(arguments, &run.reader.loader));
                let task = task.with("timeout", self.task_timeout).with("async", self.background);
                Ok(task.with("poll", self.background.and(self.poll)))
            }
        }
    }
}

fn written(text: &str, flag: &str) -> Text {
    Text::trusted(text, Origin::labelled(flag))
}

/// A command may start with a brace too, and so may a template.
fn read_arguments(text: &str, loader: &Loader) -> Value {
    let is_json = serde_json::from_str::<serde_json::Map<_, _>>(text).is_ok();
    let parsed = is_json.then(|| loader.parse(&Origin::new("<-a>", text.to_owned(), Author::Operator)).ok());
    parsed.flatten().unwrap_or_else(|| written(text, "-a").into())
}
