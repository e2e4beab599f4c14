//! `pam_limits`: a line of the file that limits.conf(5) describes.

use drover_files::{TextFile, Writing, directory, path};
use drover_sdk::{Call, ModuleResult, Result, bail, error};
use serde::Deserialize;

const NO_LIMIT: [&str; 3] = ["unlimited", "infinity", "-1"];

#[derive(Deserialize)]
pub struct Limit {
    domain: String,
    limit_type: String,
    limit_item: String,
    value: String,
    use_max: bool,
    use_min: bool,
    comment: String,
    dest: String,
    backup: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Amount {
    Number(i128),
    Unlimited,
}

pub fn pam_limits(limit: Limit, call: &Call) -> Result<ModuleResult> {
    let file = TextFile::read(&limit.dest, "utf-8")?;
    let folder = path::parent(&limit.dest);
    if !directory::missing(folder)?.is_empty() {
        bail!("directory {folder} is not writable (check presence, access rights, use sudo)");
    }
    limit.check()?;
    let (text, line) = limit.applied_to(file.text())?;
    let changed = text != file.text();
    let writing = Writing { backup: limit.backup, ..Writing::default() };
    let saved = file.save(changed.then_some(text.as_str()), &writing, call)?;
    let mut result = ModuleResult::new().changed(changed).message(line).diff(file.text(), text);
    result.extend(saved.backup.map(|backup| ("backup_file", backup)));
    Ok(result)
}

impl Limit {
    fn check(&self) -> Result<()> {
        if self.use_max && self.use_min {
            bail!("Cannot use use_min and use_max at the same time.");
        }
        if self.domain.is_empty() || self.domain.contains(|next: char| next.is_whitespace() || next == '#') {
            return Err(
                error!("The domain can't be '{}'", self.domain).hint("it must be one word, with no #")
            );
        }
        if self.comment.trim_end().contains('\n') {
            return Err(error!("comment must be one line").hint("remove the line break"));
        }
        self.amount(&self.value, "").map(drop)
    }

    /// The new text, and the limit's line in it.
    fn applied_to(&self, old: &str) -> Result<(String, String)> {
        let (mut text, mut own_line) = (String::new(), None);
        let mut comment = self.comment.as_str();
        for line in old.split_inclusive('\n') {
            let (entry, old_comment) = line.split_once('#').unwrap_or((line, ""));
            // Given no comment, Ansible takes the first that follows an entry, with its line break.
            if comment.is_empty() && !entry.is_empty() {
                comment = old_comment;
            }
            match Vec::from_iter(entry.split_whitespace())[..] {
                [domain, kind, item, value] if [domain, kind, item] == self.key() => {
                    let line = if self.replaces(value)? { self.line(comment) } else { line.to_owned() };
                    text += &line;
                    own_line = Some(line);
                }
                _ => text += line,
            }
        }
        let line = own_line.unwrap_or_else(|| {
            if !text.is_empty() && !text.ends_with('\n') {
                text.push('\n');
            }
            text += &self.line(comment);
            self.line(comment)
        });
        Ok((text, line))
    }

    fn key(&self) -> [&str; 3] {
        [&self.domain, &self.limit_type, &self.limit_item]
    }

    fn line(&self, comment: &str) -> String {
        let marker = if comment.is_empty() { "" } else { "\t#" };
        format!("{}\t{}{marker}{comment}\n", self.key().join("\t"), self.value)
    }

    fn replaces(&self, current: &str) -> Result<bool> {
        let found = self.amount(current, &format!("Invalid configuration found in '{}'.", self.dest))?;
        let wanted = self.amount(&self.value, "")?;
        Ok(match (self.use_max, self.use_min) {
            (true, _) => wanted > found,
            (_, true) => wanted < found,
            _ => self.value != current,
        })
    }

    fn amount(&self, text: &str, preface: &str) -> Result<Amount> {
        let item = &self.limit_item;
        let number = text.parse::<i128>().ok();
        let (amount, rule) = if matches!(item.as_str(), "nice" | "priority") {
            let amount = number.filter(|number| (-20..=19).contains(number)).map(Amount::Number);
            (amount, "be a number in the range -20 to 19 inclusive")
        } else {
            let limited = number.filter(|number| *number >= 0).map(Amount::Number);
            let rule = "either be 'unlimited', 'infinity' or -1, all of which indicate no limit, or a limit of 0 or larger";
            (limited.or(NO_LIMIT.contains(&text).then_some(Amount::Unlimited)), rule)
        };
        amount.ok_or_else(|| {
            error!(
                "{preface} Value of '{text}' for item '{item}' is invalid. Value must {rule}. \
                 Refer to the limits.conf(5) manual pages for more details."
            )
        })
    }
}
