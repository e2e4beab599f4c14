//! Compiles a third party's package in a process of its own, where its time and memory can be bounded.

use std::io::{Read, Write};
use std::path::PathBuf;
use std::process::Command;

use drover_grants::{Limit, Rights};
use drover_plugin::Platform;
use drover_value::{Diagnostic, Result};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use crate::host::communicate;
use crate::limits;

const MEMORY_BYTES: u64 = 4 << 30;
const LARGEST_ARTIFACT: usize = 1 << 30;

/// A command that calls [`compile_stdin`] with what is added to its arguments: the seconds, the
/// target, and whether that is cramped.
pub struct Compiler {
    pub program: PathBuf,
    pub arguments: &'static [&'static str],
}

impl Compiler {
    pub(super) fn compile(&self, package: &[u8], rights: &Rights, platform: &Platform) -> Result<Vec<u8>> {
        let seconds = rights.limits.get(Limit::CompileSeconds);
        let mut command = Command::new(&self.program);
        command.args(self.arguments).args([
            &seconds.to_string(),
            &platform.target,
            &platform.is_cramped.to_string(),
        ]);
        let output = communicate(command, package, LARGEST_ARTIFACT);
        let output = output.map_err(|failure| failure.explain(|| "can't start the compiler".into()))?;
        let output = output.ok_or_else(|| limits::too_large("its compiled code", LARGEST_ARTIFACT))?;
        let complaint = String::from_utf8_lossy(&output.stderr);
        match -output.status {
            0 => Ok(output.stdout),
            libc::SIGXCPU => {
                let cause = format!("compiling it is over the limit of {seconds} second(s)");
                Err(rights.passed(Limit::CompileSeconds, cause))
            }
            _ if complaint.contains("memory allocation of") => {
                Err(limits::too_large("the memory to compile it", MEMORY_BYTES as usize))
            }
            _ => Err(Diagnostic::new(format!("it doesn't compile: {}", complaint.trim()))),
        }
    }
}

/// Reads a package from stdin and writes its code to stdout, within `seconds` of processor time.
pub fn compile_stdin(seconds: u64, platform: &Platform) -> Result<()> {
    // macOS refuses a limit below the address space that every process starts with.
    let memory = cfg!(target_os = "linux").then_some((Resource::Data, MEMORY_BYTES));
    for (resource, wanted) in [(Resource::Cpu, seconds), (Resource::Core, 0)].into_iter().chain(memory) {
        let maximum = getrlimit(resource).maximum;
        let current = Some(wanted.min(maximum.unwrap_or(u64::MAX)));
        setrlimit(resource, Rlimit { current, maximum }).map_err(Diagnostic::new)?;
    }
    let mut package = Vec::new();
    std::io::stdin().read_to_end(&mut package).map_err(Diagnostic::new)?;
    let code = crate::engine::for_platform(platform)?.precompile_component(&package);
    let code = code.map_err(|error| Diagnostic::new(format!("{error:#}")))?;
    let mut stdout = std::io::stdout();
    stdout.write_all(&code).and_then(|()| stdout.flush()).map_err(Diagnostic::new)
}
