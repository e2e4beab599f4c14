use drover_output::{Diffs, Format};
use drover_sdk::display::Channel;
use serde::Deserialize;

/// `plugin.toml` describes each.
#[derive(Deserialize)]
pub struct Options {
    pub display_ok_hosts: bool,
    pub display_skipped_hosts: bool,
    pub display_included_hosts: bool,
    pub display_failed_stderr: bool,
    pub show_per_host_start: bool,
    pub show_task_path_on_failure: bool,
    pub show_custom_stats: bool,
    pub check_mode_markers: bool,
    pub display_args_to_stdout: bool,
    pub report_meta_tasks: bool,
    #[serde(flatten)]
    pub format: Format,
    #[serde(flatten)]
    pub diffs: Diffs,
}

impl Options {
    pub fn failure_channel(&self) -> Channel {
        if self.display_failed_stderr { Channel::Stderr } else { Channel::Stdout }
    }
}
