//! `become`: the command lines of sudo, su and doas, and what their failures mean.

use drover_protocol::{Dialogue, Escalate, Prompt, Refusal};
use drover_value::Diagnostic;

use crate::error::{Result, TransportError, failed, with_stderr};
use crate::{Escalation, Method};

const SUDO_FLAGS: [&str; 3] = ["-H", "-S", "-n"];

impl Escalation {
    /// Refuses what can't work, before anything connects.
    pub(crate) fn check(&self) -> Result<()> {
        if self.password.as_ref().is_some_and(|password| password.expose().contains(['\n', '\r', '\0'])) {
            let method = self.method.name();
            return Err(failed(format!(
                "the become password contains a line break or a null, which {method} can't take"
            )));
        }
        if self.user.starts_with('-') {
            return Err(failed(format!("{:?} is not a valid become_user", self.user)));
        }
        Ok(())
    }

    /// Runs shell code as the user. If that `reads` stdin, the text that comes back must be sent first:
    /// it lets the shell pass over a password that answered something other than a prompt.
    pub(crate) fn command(&self, code: &str, reads: bool) -> Result<(Escalate, String)> {
        let nonce = format!("drover-{:x}", fastrand::u64(..));
        // sudo's prompt can't be mistaken, and `sudo -i` would expand the variable.
        let is_guarded = reads && self.method != Method::Sudo;
        let (guard, opening) = match is_guarded {
            true => (
                format!("until [ \"${{drover_line-}}\" = {nonce} ]; do read -r drover_line || exit; done; "),
                format!("{nonce}\n"),
            ),
            false => Default::default(),
        };
        // The quotes keep the word from appearing whole where sudo repeats a command that it refuses.
        let shell = ["/bin/sh".into(), "-c".into(), format!("echo {nonce}-\"ready\"; {guard}{code}")];
        let asked = format!("[{nonce}-password]");
        let (options, prompt) = match self.method {
            Method::Sudo => (vec!["-S", "-p", &asked, "-u", &self.user], Prompt::Exactly(asked.clone())),
            Method::Su => (vec![&self.user, "-c"], Prompt::Question { words: self.prompt_words.clone() }),
            Method::Doas => (vec!["-u", &self.user], Prompt::Question { words: self.prompt_words.clone() }),
        };
        let shell = if self.method == Method::Su { vec![join(&shell)?] } else { shell.into() };
        let mut words = self
            .launcher()?
            .into_iter()
            .chain(self.own_flags())
            .chain(options.into_iter().map(str::to_owned))
            .chain(shell);
        let dialogue = Dialogue {
            prompt,
            success: format!("{nonce}-ready"),
            password: self.password.clone(),
            timeout_seconds: self.timeout_seconds,
        };
        let terminal = self.method == Method::Doas && self.password.is_some();
        let program = words.next().unwrap_or_default();
        Ok((Escalate { program, arguments: words.collect(), terminal, dialogue }, opening))
    }

    fn launcher(&self) -> Result<Vec<String>> {
        let executable = self.executable.as_deref().unwrap_or(self.method.name());
        let words = shlex::split(executable).filter(|words| !words.is_empty());
        let words = words.ok_or_else(|| failed(format!("become_exe {executable:?} is not a command")))?;
        let enter = self
            .directory
            .iter()
            .flat_map(|folder| ["/bin/sh", "-c", r#"cd "$1" && shift && exec "$@""#, "sh", folder]);
        Ok(enter.map(str::to_owned).chain(words).collect())
    }

    pub(crate) fn own_flags(&self) -> Vec<String> {
        let flags = self.flags.clone();
        match (self.method, &self.password) {
            (Method::Sudo, None) => flags.unwrap_or(SUDO_FLAGS.map(str::to_owned).into()),
            (Method::Sudo, Some(_)) => flags
                .unwrap_or(SUDO_FLAGS.map(str::to_owned).into())
                .into_iter()
                .filter_map(allow_prompt)
                .collect(),
            (Method::Doas, None) => flags.into_iter().flatten().chain(["-n".into()]).collect(),
            _ => flags.unwrap_or_default(),
        }
    }
}

pub(crate) fn join(words: &[String]) -> Result<String> {
    shlex::try_join(words.iter().map(String::as_str))
        .map_err(|_| failed("a command can't hold a null character"))
}

/// Takes out `-n`, which forbids sudo to ask for a password.
fn allow_prompt(flag: String) -> Option<String> {
    let is_cluster = |letters: &str| letters.chars().all(|letter| "ABEHPSbikns".contains(letter));
    match flag.as_str() {
        "-n" | "--non-interactive" => None,
        _ if flag.strip_prefix('-').is_some_and(is_cluster) => Some(flag.replace('n', "")),
        _ => Some(flag),
    }
}

impl Method {
    pub(crate) fn explain_refusal(self, refusal: Refusal) -> TransportError {
        match refusal {
            Refusal::MissingPassword => Diagnostic::new(format!("Missing {} password", self.name()))
                .hint("set ansible_become_password, or pass --ask-become-pass")
                .into(),
            Refusal::IncorrectPassword => failed(format!("Incorrect {} password", self.name())),
            Refusal::Timeout { stderr } => {
                let summary = "Timed out waiting for become success or become password prompt";
                TransportError::Unreachable(with_stderr(summary, &stderr))
            }
        }
    }

    /// It ended before the shell ran.
    pub(crate) fn explain_exit(self, stderr: &str) -> TransportError {
        let says = |phrases: &[&str]| phrases.iter().any(|phrase| stderr.contains(phrase));
        let failure = with_stderr(format_args!("{} failed", self.name()), stderr);
        if says(&[
            "a password is required",
            "uthentication is required",
            "Authentication required",
            "Authorization required",
        ]) {
            self.explain_refusal(Refusal::MissingPassword)
        // su, doas and sudo with `passwd_tries=1` give no second prompt.
        } else if says(&["incorrect password", "Authentication fail"]) {
            self.explain_refusal(Refusal::IncorrectPassword)
        } else if says(&["must have a tty"]) {
            failure.hint("add 'Defaults !requiretty' to the target's sudoers").into()
        } else {
            failure.into()
        }
    }
}
