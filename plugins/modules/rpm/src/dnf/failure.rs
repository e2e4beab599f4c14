//! dnf's complaints, in the words that playbooks look for.

use drover_files::Ran;
use drover_sdk::Error;

use super::refusal;

const SOME_FAILED: &str = "Failed to install some of the specified packages";

/// A name for which dnf found no package.
pub struct Unmatched {
    name: String,
    pub complaint: String,
}

impl Unmatched {
    fn parse(line: &str) -> Option<Self> {
        let name = match line.split_once(" for argument: ") {
            Some((reason, name)) if reason == "No match" || reason.starts_with("All matches were") => name,
            _ => line.strip_prefix("Argument '")?.strip_suffix("' matches only excluded packages.")?,
        };
        Some(Self { name: name.to_owned(), complaint: line.to_owned() })
    }

    pub fn as_failure(&self) -> String {
        if self.complaint.starts_with("No match") {
            format!("No package {} available.", self.name)
        } else {
            format!("{} {}", self.name, self.complaint)
        }
    }
}

pub fn unmatched(ran: &Ran) -> Vec<Unmatched> {
    lines(ran).filter_map(Unmatched::parse).collect()
}

pub fn explain(ran: &Ran) -> Error {
    if let Some(problems) = problems(&ran.stderr) {
        return refusal(format!("Depsolve Error occurred: \n{problems}"));
    }
    if ran.stderr.contains("GPG check FAILED") || ran.stderr.contains("Signature verification failed") {
        return signature_failure(ran);
    }
    let failures = if ran.stderr.contains("Transaction failed") || ran.stderr.contains("transaction failed") {
        lines(ran).filter(|line| line.starts_with("error: ")).map(String::from).collect()
    } else {
        Vec::from_iter(unmatched(ran).iter().map(Unmatched::as_failure))
    };
    if !failures.is_empty() {
        return refusal(SOME_FAILED).with("failures", failures);
    }
    let reason = ran.stderr.rsplit_once("Error: ").map_or(ran.stderr.as_str(), |(_, reason)| reason).trim();
    refusal(if reason.is_empty() {
        format!("dnf ended with status {}", ran.status)
    } else {
        reason.to_owned()
    })
    .with("stdout", &ran.stdout)
    .with("stderr", &ran.stderr)
}

/// The solver's account of why it gave up, without its advice on options.
fn problems(stderr: &str) -> Option<String> {
    let headings = ["Error: \n", "Failed to resolve the transaction:\n"];
    let (_, rest) = headings.iter().find_map(|heading| stderr.split_once(heading))?;
    let is_advice = |line: &str| line.starts_with("(try to add") || line.starts_with("You can try");
    let account = Vec::from_iter(rest.lines().take_while(|line| !is_advice(line))).join("\n");
    account.trim_start().starts_with("Problem").then_some(account)
}

fn signature_failure(ran: &Ran) -> Error {
    let is_reason = |line: &&str| {
        ["not signed", "Public key", "GPG key", "OpenPGP"].iter().any(|part| line.contains(part))
    };
    let reason = lines(ran).rfind(is_reason).unwrap_or(ran.stderr.trim());
    let file = reason.split(' ').find_map(|word| word.strip_suffix(".rpm"));
    refusal(format!("Failed to validate GPG signature for {}: {reason}", file.unwrap_or("a package")))
        .hint("import the signer's key with `rpm_key`")
}

fn lines(ran: &Ran) -> impl DoubleEndedIterator<Item = &str> {
    ran.stdout.lines().chain(ran.stderr.lines())
}
