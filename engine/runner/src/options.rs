use drover_transport::Secret;
use drover_value::Map;

/// What the command line says, apart from what it overrides in the settings.
#[derive(Default)]
pub struct Options {
    pub check: bool,
    /// Show programs' output while they run.
    pub live: bool,
    pub extra_variables: Map,
    pub limit: Option<String>,
    pub start_at_task: Option<String>,
    /// Ask before each task.
    pub step: bool,
    pub connection_password: Option<Secret>,
    pub become_password: Option<Secret>,
}
