use drover_files::Tool;
use drover_sdk::{Call, Map, ModuleResult, Result, Value, bail, error, map};
use serde::Deserialize;

#[derive(Deserialize)]
pub struct Debconf {
    name: String,
    question: Option<String>,
    vtype: Option<String>,
    value: Option<Value>,
    unseen: bool,
}

struct Answer<'a> {
    package: &'a str,
    question: &'a str,
    kind: &'a str,
    text: String,
    is_list: bool,
}

pub fn debconf(wanted: Debconf, call: &Call) -> Result<ModuleResult> {
    let answers = read(&wanted.name)?;
    let unchanged = ModuleResult::new().message("").with("current", answers.clone());
    let Some(question) = wanted.question.as_deref() else { return Ok(unchanged) };
    let (Some(kind), Some(value)) = (&wanted.vtype, &wanted.value) else {
        bail!("when supplying a question you must supply a valid vtype and value");
    };
    let answer = Answer::new(&wanted.name, question, kind, value)?;
    let old = answers.get(question).and_then(Value::as_str);
    if old.map_or(Ok(false), |old| answer.equals(old))? {
        return Ok(unchanged);
    }
    let mut message = String::new();
    if !call.check_mode {
        message = answer.store(wanted.unseen)?;
    }
    let shown = if answer.is_list && call.check_mode { value.clone() } else { answer.text.into() };
    let before = match old {
        Some(old) => map! { question => old },
        None => answers.clone().with(question, ""),
    };
    let diff = match call.diff_mode {
        true => map! { "before" => before.clone(), "after" => before.clone().with(question, shown.clone()) },
        false => Map::new(),
    };
    let result = ModuleResult::new().changed(true).message(message).with("diff", diff);
    Ok(result.with("current", map! { question => shown }).with("previous", before))
}

/// A package's questions and their answers, but for passwords.
fn read(package: &str) -> Result<Map> {
    let text = Tool::require("debconf-show")?.with(["--", package]).read()?;
    let rows = text.lines().filter_map(|line| line.split_once(':'));
    Ok(rows.map(|(question, answer)| (question.trim_matches(['*', ' ']), answer.trim())).collect())
}

impl<'a> Answer<'a> {
    fn new(package: &'a str, question: &'a str, kind: &'a str, value: &Value) -> Result<Self> {
        let list = value.as_list().filter(|_| kind == "multiselect");
        let text = match list {
            Some(items) => match items.iter().map(Value::as_str).collect::<Option<Vec<_>>>() {
                Some(items) => items.join(", "),
                None => bail!("Invalid value provided for 'multiselect': every item must be a string"),
            },
            None if matches!(kind, "boolean" | "seen") => value.to_string().to_lowercase(),
            None => value.to_string(),
        };
        // Each line is a selection of its own, and its first words say which.
        let is_word = |name: &str| !name.is_empty() && !name.contains(char::is_whitespace);
        if !is_word(package) || !is_word(question) || text.trim_end().contains('\n') {
            return Err(error!("debconf can't store this answer to '{question}'")
                .hint("give a name and a question without spaces, and a value of one line"));
        }
        Ok(Self { package, question, kind, text, is_list: list.is_some() })
    }

    fn equals(&self, old: &str) -> Result<bool> {
        fn sorted(list: &str) -> Vec<&str> {
            let mut items = Vec::from_iter(list.split(',').map(str::trim));
            items.sort_unstable();
            items
        }
        Ok(match self.kind {
            "boolean" => old.to_lowercase() == self.text,
            "password" => self.stored_password()?.as_deref() == Some(self.text.trim()),
            _ if self.is_list => sorted(old) == sorted(&self.text),
            _ => old == self.text,
        })
    }

    /// `debconf-get-selections` would tell too, but it is no part of a base system.
    fn stored_password(&self) -> Result<Option<String>> {
        let request = format!("GET {}\n", self.question);
        let tool =
            Tool::require("debconf-communicate")?.with(["--frontend=noninteractive", "--", self.package]);
        let reply = tool.configure(|command| command.stdin(request)).run()?.stdout;
        Ok(reply.strip_prefix('0').map(|password| password.trim().to_owned()))
    }

    /// Gives what the tool prints.
    fn store(&self, unseen: bool) -> Result<String> {
        let line = format!("{} {} {} {}\n", self.package, self.question, self.kind, self.text);
        let tool = Tool::require("debconf-set-selections")?.with(unseen.then_some("--unseen"));
        Ok(tool.configure(|command| command.stdin(line)).check()?.stdout)
    }
}
