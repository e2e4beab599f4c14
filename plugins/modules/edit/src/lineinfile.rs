use std::borrow::Cow;

use drover_files::TextFile;
use drover_regex::{Regex, Replacement};
use drover_sdk::{Call, Context, ModuleResult, Result, bail, error, warn};
use serde::Deserialize;

use crate::{Arguments, State, compile, insert, lines};

const MATCHES_ALL: &str = "is an empty string, which will match every line in the file. This may have \
    unintended consequences, such as replacing the last line in the file rather than appending.";

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct LineEdit {
    state: State,
    line: Option<String>,
    regexp: Option<String>,
    search_string: Option<String>,
    insertafter: Option<String>,
    insertbefore: Option<String>,
    backrefs: bool,
    firstmatch: bool,
}

/// What `regexp` or `search_string` looks for.
enum Search<'a> {
    Pattern(Regex),
    Text(&'a str),
}

/// A line of the file, with its offset.
type Found<'t> = (usize, &'t str);

pub fn lineinfile(arguments: Arguments<LineEdit>, call: &Call) -> Result<ModuleResult> {
    let Arguments { path, edit, writing, .. } = &arguments;
    let file = TextFile::read(path, &arguments.encoding)?.with_mark_set_aside().with_universal_newlines();
    edit.check()?;
    let (new_text, message, found) = match edit.state {
        State::Absent if !file.exists() => return Ok(ModuleResult::new().message("file not present")),
        State::Present if !file.exists() && !arguments.create => {
            let error = error!("Destination {path} does not exist !").with("rc", 257);
            return Err(error.hint("`create: true` makes the file"));
        }
        State::Absent => {
            let (text, found) = edit.remove(file.text())?;
            (text, format!("{found} line(s) removed"), Some(found))
        }
        State::Present => edit.add(file.text()).map(|(text, message)| (text, message.to_owned(), None))?,
    };
    let mut saved = file.save(Some(new_text.as_str()).filter(|text| *text != file.text()), writing, call)?;
    let backup = saved.backup.take().unwrap_or_default();
    let mut result = saved.report(&message).with("backup", backup);
    result.extend(found.map(|found| ("found", found)));
    Ok(result)
}

impl LineEdit {
    fn check(&self) -> Result<()> {
        if self.regexp.as_deref() == Some("") {
            let remedy =
                "If this is desired, use '^' to match every line in the file and avoid this warning.";
            warn(format!("The regular expression {MATCHES_ALL} {remedy}"));
        } else if self.search_string.as_deref() == Some("") {
            warn(format!("The search string {MATCHES_ALL}"));
        }
        match self.state {
            State::Present if self.backrefs && self.regexp.is_none() => {
                bail!("regexp is required with backrefs=true")
            }
            State::Present if self.line.is_none() => bail!("line is required with state=present"),
            State::Absent if self.line.is_none() && self.regexp.is_none() && self.search_string.is_none() => {
                bail!("one of line, search_string, or regexp is required with state=absent")
            }
            _ => Ok(()),
        }
    }

    fn line(&self) -> &str {
        self.line.as_deref().unwrap_or_default()
    }

    fn is_the_line(&self, line: &str) -> bool {
        line.trim_end_matches(['\r', '\n']) == self.line()
    }

    fn search(&self) -> Result<Option<Search<'_>>> {
        Ok(match &self.regexp {
            Some(pattern) => Some(Search::Pattern(compile("regexp", pattern)?)),
            None => self.search_string.as_deref().map(Search::Text),
        })
    }

    /// The text without the lines that match, and how many there were.
    fn remove(&self, text: &str) -> Result<(String, usize)> {
        let search = self.search()?;
        let (mut kept, mut found) = (String::with_capacity(text.len()), 0);
        for (_, line) in lines(text) {
            if search.as_ref().map_or_else(|| Ok(self.is_the_line(line)), |search| search.is_in(line))? {
                found += 1;
            } else {
                kept += line;
            }
        }
        Ok((kept, found))
    }

    /// The text with the line in it, and the message for if that is a change.
    fn add(&self, text: &str) -> Result<(String, &'static str)> {
        if let Some(search) = self.search()?
            && let Some(found) = self.find(text, &search)?
        {
            return Ok((replace(text, found, &self.replacement(&search, found.1)?), "line replaced"));
        }
        let (same, offset) = self.find_place(text)?;
        Ok(match same {
            Some(found) => (replace(text, found, self.line()), "line replaced"),
            None if self.backrefs => (text.to_owned(), ""),
            None => (insert(text, offset, &format!("{}\n", self.line())), "line added"),
        })
    }

    fn find<'t>(&self, text: &'t str, search: &Search) -> Result<Option<Found<'t>>> {
        let mut found = None;
        for (offset, line) in lines(text) {
            if search.is_in(line)? {
                found = Some((offset, line));
                if self.firstmatch {
                    break;
                }
            }
        }
        Ok(found)
    }

    fn replacement(&self, search: &Search, line: &str) -> Result<String> {
        if self.backrefs
            && let Search::Pattern(regex) = search
            && let Some(found) = regex.search(&with_plain_ending(line))?
        {
            return Ok(Replacement::new(self.line(), regex)
                .context("line is not a valid replacement")?
                .expand(&found));
        }
        Ok(self.line().to_owned())
    }

    /// The line itself if it is there already, and the offset where it would go.
    fn find_place<'t>(&self, text: &'t str) -> Result<(Option<Found<'t>>, usize)> {
        let (mut offset, anchor) = match (self.insertafter.as_deref(), self.insertbefore.as_deref()) {
            (Some("BOF"), _) | (_, Some("BOF")) => (0, None),
            (Some("EOF"), _) | (None, None) => (text.len(), None),
            (Some(pattern), _) => (text.len(), Some(Search::Pattern(compile("insertafter", pattern)?))),
            (_, Some(pattern)) => (text.len(), Some(Search::Pattern(compile("insertbefore", pattern)?))),
        };
        let mut same = None;
        for (start, line) in lines(text) {
            if self.is_the_line(line) {
                same = Some((start, line));
            } else if let Some(anchor) = &anchor
                && anchor.is_in(line)?
            {
                offset = if self.insertafter.is_some() { start + line.len() } else { start };
                if self.firstmatch {
                    // As in Ansible, nothing is looked at beyond the line that would come next.
                    let next = lines(&text[offset..]).next().filter(|(_, next)| self.is_the_line(next));
                    return Ok((same.or(next.map(|(_, next)| (offset, next))), offset));
                }
            }
        }
        Ok((same, offset))
    }
}

impl Search<'_> {
    fn is_in(&self, line: &str) -> Result<bool> {
        Ok(match self {
            Self::Pattern(regex) => regex.is_found(&with_plain_ending(line))?,
            Self::Text(text) => with_plain_ending(line).contains(text),
        })
    }
}

/// CRLF is left only in files that aren't plain text. Their lines match as any others do.
fn with_plain_ending(line: &str) -> Cow<'_, str> {
    line.strip_suffix("\r\n").map_or(line.into(), |content| format!("{content}\n").into())
}

fn replace(text: &str, (offset, old): Found, new: &str) -> String {
    let ending = match old {
        _ if new.ends_with('\n') => "",
        _ if old.ends_with("\r\n") => "\r\n",
        _ => "\n",
    };
    [&text[..offset], new, ending, &text[offset + old.len()..]].concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn edits_give_the_listed_text() {
        crate::tests::check(include_str!("../tests/lines.toml"), |edit: &LineEdit, text| match edit.state {
            State::Absent => Ok(edit.remove(text)?.0),
            State::Present => Ok(edit.add(text)?.0),
        });
    }
}
