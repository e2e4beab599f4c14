use drover_value::{Diagnostic, Result};

use super::Call;
use crate::pipeline::Report;

pub(super) fn run(_call: &Call) -> Result<Report> {
    Err(Diagnostic::new("drover doesn't support 'raw'."))
}
