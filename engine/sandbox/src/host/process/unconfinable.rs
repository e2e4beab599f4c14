//! Where nothing can keep a program within its plugin's rights, none is run.

use std::path::Path;
use std::process::Command;

use drover_grants::Reach;
use drover_value::{Diagnostic, Result};

pub fn can_confine() -> bool {
    false
}

pub enum Confinement {}

impl Confinement {
    pub fn new(_: &Reach, _: bool, program: &Path, _: &Path) -> Result<Self> {
        let cause = format!("it may not run {program:?}, since only Linux can confine a program");
        Err(Diagnostic::denied(cause).hint(r#"outside check mode, exec = ["*"] runs any program unconfined"#))
    }

    pub fn impose_on(self, _: &mut Command) {
        match self {}
    }
}
