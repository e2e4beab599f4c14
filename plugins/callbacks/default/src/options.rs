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
    pub result_format: String,
    pub pretty_results: Option<bool>,
    pub result_indentation: u8,
    pub result_yaml_line_width: String,
    pub diff_context: u32,
    pub report_meta_tasks: bool,
}

impl Options {
    pub fn is_yaml(&self) -> bool {
        self.result_format == "yaml"
    }

    pub fn failure_channel(&self) -> Channel {
        if self.display_failed_stderr { Channel::Stderr } else { Channel::Stdout }
    }
}
