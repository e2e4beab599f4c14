//! The command line of `drover playbook`.

use std::path::PathBuf;

use clap::Args;
use drover_settings::Settings;

use crate::flags::{Engine, Tasks};

#[derive(Args)]
#[command(args_override_self = true, infer_long_args = true)]
pub struct Flags {
    #[arg(required = true, value_name = "PLAYBOOK")]
    pub playbooks: Vec<PathBuf>,

    /// Run only the tasks with these tags
    #[arg(short, long, value_delimiter = ',')]
    tags: Vec<String>,
    /// Skip the tasks with these tags
    #[arg(long, value_delimiter = ',', value_name = "TAGS")]
    skip_tags: Vec<String>,
    /// Run notified handlers even on hosts that have failed
    #[arg(long)]
    force_handlers: bool,
    /// Begin at the first task of this name
    #[arg(long, value_name = "NAME")]
    pub start_at_task: Option<String>,
    /// Ask before each task
    #[arg(long)]
    pub step: bool,
    /// Read the playbooks, and run nothing
    #[arg(long)]
    pub syntax_check: bool,
    /// List each play's tasks, and run nothing
    #[arg(long)]
    pub list_tasks: bool,
    /// List each play's tags, and run nothing
    #[arg(long)]
    pub list_tags: bool,

    #[command(flatten)]
    pub engine: Engine,
    #[command(flatten)]
    pub tasks: Tasks,
}

impl Flags {
    pub fn only_lists(&self) -> bool {
        self.syntax_check || self.tasks.list_hosts || self.list_tasks || self.list_tags
    }

    pub fn override_settings(&self, settings: &mut Settings) {
        settings.tags_run.extend(self.tags.iter().map(|tag| tag.trim().to_owned()));
        settings.tags_skip.extend(self.skip_tags.iter().map(|tag| tag.trim().to_owned()));
        settings.force_handlers |= self.force_handlers;
        self.tasks.override_settings(settings);
    }
}
