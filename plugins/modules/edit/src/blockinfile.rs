use drover_files::TextFile;
use drover_sdk::{Call, ModuleResult, Result, error};
use serde::Deserialize;

use crate::{Arguments, State, compile, insert, lines};

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct BlockEdit {
    state: State,
    block: String,
    marker: String,
    marker_begin: String,
    marker_end: String,
    insertafter: Option<String>,
    insertbefore: Option<String>,
    prepend_newline: bool,
    append_newline: bool,
}

pub fn blockinfile(arguments: Arguments<BlockEdit>, call: &Call) -> Result<ModuleResult> {
    let Arguments { path, edit, writing, .. } = &arguments;
    let file = TextFile::read(path, &arguments.encoding)?.with_mark_set_aside();
    let message = match edit.state {
        _ if !file.exists() && !arguments.create => {
            return Err(error!("Path {path} does not exist !")
                .with("rc", 257)
                .hint("`create: true` makes the file"));
        }
        State::Absent if !file.exists() => {
            return Ok(ModuleResult::new().message(format!("File {path} not present")));
        }
        _ if !file.exists() => "File created",
        State::Present if !edit.block.is_empty() => "Block inserted",
        _ => "Block removed",
    };
    let new_text = edit.apply(file.text())?;
    let is_change = !file.exists() || new_text != file.text();
    let mut saved = file.save(is_change.then_some(&new_text), writing, call)?;
    let backup = saved.backup.take();
    let mut result = saved.report(message);
    result.extend(backup.map(|backup| ("backup_file", backup)));
    Ok(result)
}

impl BlockEdit {
    fn apply(&self, text: &str) -> Result<String> {
        let [begin, end] =
            [&self.marker_begin, &self.marker_end].map(|mark| self.marker.replace("{mark}", mark) + "\n");
        let last = |marker: &str| lines(text).filter(|(_, line)| *line == marker).last();
        let (start, stop) = match (last(&begin), last(&end)) {
            (Some(one), Some(other)) => (one.min(other).0, one.max(other).0 + one.max(other).1.len()),
            _ => self.find_place(text).map(|offset| (offset, offset))?,
        };
        let (before, after) = (&text[..start], &text[stop..]);
        let mut new = String::new();
        if self.state == State::Present {
            if self.prepend_newline && !(before.is_empty() || before == "\n" || before.ends_with("\n\n")) {
                new += "\n";
            }
            if !self.block.is_empty() {
                new.extend([
                    begin.as_str(),
                    &self.block,
                    if self.block.ends_with('\n') { "" } else { "\n" },
                    &end,
                ]);
            }
            if self.append_newline && !(after.is_empty() || after.starts_with('\n')) {
                new += "\n";
            }
        }
        Ok(insert(before, start, &new) + after)
    }

    /// The offset of the line that a new block goes before.
    fn find_place(&self, text: &str) -> Result<usize> {
        let (parameter, pattern) = match (self.insertafter.as_deref(), self.insertbefore.as_deref()) {
            (Some("EOF"), _) | (None, None) => return Ok(text.len()),
            (_, Some("BOF")) => return Ok(0),
            (Some(pattern), _) => ("insertafter", pattern),
            (_, Some(pattern)) => ("insertbefore", pattern),
        };
        let regex = compile(parameter, pattern)?;
        let is_after = self.insertafter.is_some();
        let mut anchor = None;
        if is_multiline(pattern) {
            if let Some(found) = regex.search(text)? {
                let position = if is_after { found.range().end } else { found.range().start };
                anchor = lines(text).find(|(start, line)| position < start + line.len());
            }
        } else {
            for (start, line) in lines(text) {
                anchor = regex.is_found(line)?.then_some((start, line)).or(anchor);
            }
        }
        Ok(anchor.map_or(text.len(), |(start, line)| if is_after { start + line.len() } else { start }))
    }
}

/// With `(?m)` a pattern is matched against the whole file, and its first match counts.
fn is_multiline(mut pattern: &str) -> bool {
    while let Some((flags, rest)) = pattern.strip_prefix("(?").and_then(|inner| inner.split_once(')'))
        && flags.chars().all(|flag| flag.is_ascii_lowercase())
    {
        if flags.contains('m') {
            return true;
        }
        pattern = rest;
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn edits_give_the_listed_text() {
        crate::tests::check(include_str!("../tests/blocks.toml"), |edit: &BlockEdit, text| {
            let (marker, marker_begin, marker_end) = ("#{mark}".into(), "<".into(), ">".into());
            BlockEdit { marker, marker_begin, marker_end, ..edit.clone() }.apply(text)
        });
    }
}
