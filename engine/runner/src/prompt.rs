//! Questions for the operator.

use std::fs::File;
use std::io::{self, Write};

use drover_value::{Diagnostic, Result};

/// Asks on the terminal without echo. With no terminal it asks on stderr and reads stdin, as Ansible does.
pub fn ask_in_secret(question: &str) -> Result<String> {
    match File::open("/dev/tty") {
        Ok(_) => rpassword::prompt_password(question).map_err(|error| unanswered(question, error)),
        Err(_) => ask(question),
    }
}

/// Asks on stderr, and reads a line of stdin.
pub fn ask(question: &str) -> Result<String> {
    let line =
        io::stderr().write_all(question.as_bytes()).and_then(|()| io::stdin().lines().next().transpose());
    let line = line.map_err(|error| unanswered(question, error))?;
    line.ok_or_else(|| unanswered(question, "the input has ended"))
}

fn unanswered(question: &str, cause: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::new(format!("{:?} got no answer: {cause}", question.trim_end_matches([':', ' '])))
}
