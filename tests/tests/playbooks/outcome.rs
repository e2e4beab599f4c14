//! Reduces a run to what must be as in Ansible: the exit code, each host's results in order, the recap,
//! the tasks that printed a banner alone, and whether a secret was printed. The wording of errors and
//! warnings, and the order between hosts, are left out.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use drover_tests::Run;
use fancy_regex::Regex;
use serde_json::{Value, json};

const SECRET: &str = "NEVER-PRINTED";
const HOST: &str = r"\[(?<host>[^ ]+?)(?: -> (?<delegate>.*?))?\]";

#[derive(Clone, Copy)]
enum Line {
    Banner,
    Result,
    Included,
    Retry,
    Started,
    Recap,
}

static LINES: LazyLock<[(Line, Regex); 6]> = LazyLock::new(|| {
    let status = "(?<status>ok|changed|skipping|failed|fatal)";
    let details =
        r"(?:: (?<fatal>FAILED|UNREACHABLE)!)?(?:(?: =>)? \(item=(?<item>.*?)\))?(?: => (?<payload>\{.*))? ?";
    let patterns = [
        (Line::Banner, r"(?<kind>TASK|RUNNING HANDLER) \[(?<task>.*)\] \*+"),
        (Line::Result, &format!("{status}: {HOST}{details}")),
        (Line::Included, r"included: (?<file>[^ ]+) for (?<hosts>.+?)(?: => \(item=(?<item>.*)\))?"),
        (
            Line::Retry,
            &format!(r"FAILED - RETRYING: {HOST}: (?<task>.*) \((?<left>[0-9]+) retries left\)\..*"),
        ),
        (Line::Started, r" \[started (?:TASK|HANDLER): (?<task>.*) on (?<host>[^ ]+)\]"),
        (Line::Recap, r"(?<host>[^ ]+) +: (?<counts>(?:[a-z]+=[0-9]+ *){7})"),
    ];
    patterns.map(|(line, pattern)| (line, Regex::new(&format!("^{pattern}$")).expect("a valid pattern")))
});

static INLINE_ERROR: LazyLock<Regex> =
    LazyLock::new(|| Regex::new("<< error [0-9]+ - .*? >>").expect("a valid pattern"));

#[derive(Default)]
struct Outcome {
    hosts: BTreeMap<String, Vec<Value>>,
    recap: BTreeMap<String, String>,
    banners: BTreeSet<String>,
    task: Option<String>,
    handler: Option<String>,
}

pub fn reduce(run: &Run) -> Value {
    let text = INLINE_ERROR.replace_all(&run.stdout, "<< error >>");
    let mut outcome = Outcome::default();
    let mut start = 0;
    for line in text.split('\n') {
        outcome.read(line, &text[start.min(text.len())..]);
        start += line.len() + 1;
    }
    let Outcome { hosts, recap, mut banners, .. } = outcome;
    for event in hosts.values().flatten() {
        banners.remove(event["task"].as_str().or(event["handler"].as_str()).unwrap_or("\n"));
    }
    let secret_printed = run.stdout.contains(SECRET) || run.stderr.contains(SECRET);
    json!({"exit": run.code, "secret_printed": secret_printed, "hosts": hosts, "banner_only": banners, "recap": recap})
}

/// Equal text means equal outcomes.
pub fn render(mut outcome: Value) -> String {
    outcome.sort_all_objects();
    format!("{outcome:#}\n")
}

impl Outcome {
    /// `rest` is the output from this line on, since a payload may take many lines.
    fn read(&mut self, line: &str, rest: &str) {
        let mut matches =
            LINES.iter().filter_map(|(kind, pattern)| Some((*kind, pattern.captures(line).ok()??)));
        let Some((kind, found)) = matches.next() else { return };
        let part = |name| found.name(name).map(|part| part.as_str());
        let (host, task) = (part("host").unwrap_or_default(), part("task").map(String::from));
        match kind {
            Line::Banner => {
                self.banners.extend(task.clone());
                (self.task, self.handler) =
                    if part("kind") == Some("TASK") { (task, None) } else { (None, task) };
            }
            Line::Result => {
                let status = part("fatal").or(part("status")).unwrap_or_default().to_lowercase();
                let shown = found.name("payload").filter(|_| status == "ok" || status == "changed");
                let event = json!({
                    "task": self.task, "handler": self.handler, "status": status, "delegate": part("delegate"),
                    "item": part("item"), "payload": shown.map(|payload| leading_json(&rest[payload.start()..])),
                });
                self.add(host, event);
            }
            // No task: under the free strategy the last banner can be another host's.
            Line::Included => {
                for host in part("hosts").unwrap_or_default().split(", ") {
                    self.add(host, json!({"status": "included", "file": part("file"), "item": part("item")}));
                }
            }
            Line::Retry => {
                let left = part("left").map(leading_json);
                self.add(
                    host,
                    json!({"task": task, "status": "retrying", "delegate": part("delegate"), "left": left}),
                );
            }
            Line::Started => self.add(host, json!({"task": task, "status": "started"})),
            Line::Recap => {
                let counts: Vec<_> = part("counts").unwrap_or_default().split_whitespace().collect();
                self.recap.insert(host.into(), counts.join(" "));
            }
        }
    }

    fn add(&mut self, host: &str, mut event: Value) {
        if let Some(fields) = event.as_object_mut() {
            fields.retain(|_, value| !value.is_null());
        }
        self.hosts.entry(host.into()).or_default().push(event);
    }
}

fn leading_json(text: &str) -> Value {
    let first = serde_json::Deserializer::from_str(text).into_iter().next();
    first.and_then(Result::ok).unwrap_or("<not JSON>".into())
}
