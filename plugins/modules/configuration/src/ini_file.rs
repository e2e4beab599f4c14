//! `ini_file`: an option or a section of an INI file. Other lines stay as they are.

mod edit;
mod option_line;
mod section;

use drover_files::diff::Differences;
use drover_files::{
    Attributes, Replacement, State, TextFile, Writing, describe, directory, format_mode, path,
};
use drover_sdk::fs::{self, Links};
use drover_sdk::pytext::encode_os_text;
use drover_sdk::{Call, ModuleResult, Result, error, map, system};
use serde::Deserialize;

use self::edit::{Edit, Request};

#[derive(Deserialize)]
pub struct IniFile {
    path: String,
    create: bool,
    follow: bool,
    backup: bool,
    #[serde(flatten)]
    request: Request,
    #[serde(flatten)]
    attributes: Attributes,
}

pub fn ini_file(arguments: IniFile, call: &Call) -> Result<ModuleResult> {
    let path = &arguments.path;
    let edit = Edit::try_from(arguments.request)?;
    let file = TextFile::read(path, "utf-8")?.with_mark_set_aside().with_universal_newlines();
    if !file.exists() && !arguments.create {
        return Err(error!("Destination {path} does not exist!").with("rc", 257));
    }
    let mut lines = Vec::from_iter(file.text().lines().map(str::to_owned));
    // Ansible takes an empty file for one blank line, so a new file starts with one.
    if lines.is_empty() {
        lines.push(String::new());
    }
    let change = edit.apply(&mut lines);
    let text = lines.join("\n") + if lines.is_empty() { "" } else { "\n" };
    let lacks_line_break = !file.text().is_empty() && !file.text().ends_with('\n');
    let mut changed = change.is_some() || lacks_line_break;

    let mut result = ModuleResult::new().message(change.unwrap_or("OK")).with("path", path);
    if !call.check_mode {
        let destination = if arguments.follow { fs::real_path(path)? } else { path.clone() };
        let writing = Writing { backup: arguments.backup, validate: None, attributes: arguments.attributes };
        if changed {
            let backup = write(&destination, &text, &writing)?;
            result.extend(writing.backup.then(|| ("backup_file", backup.unwrap_or_default())));
        } else if file.exists() {
            changed = writing.attributes.ensure(&destination, false, &mut Differences::default())?;
        }
    }
    let (before, after) = if call.diff_mode { (file.text(), text.as_str()) } else { ("", "") };
    let header = format!("{path} (content)");
    let diff =
        map! { "before" => before, "after" => after, "before_header" => &header, "after_header" => &header };
    result.extend(describe(path));
    Ok(result.changed(changed).with("diff", diff))
}

/// Returns the backup's path.
fn write(destination: &str, text: &str, writing: &Writing) -> Result<Option<String>> {
    writing.attributes.check()?;
    directory::create_all(path::parent(destination), &Attributes::default())?;
    let mut writing = writing.clone();
    // A file that takes a link's place is as private as the one that its contents came from.
    if State::at(destination)? == State::Link
        && let Some(model) = fs::find(destination, Links::Follow)?
    {
        let Attributes { mode, owner, group, .. } = &mut writing.attributes;
        mode.get_or_insert_with(|| format_mode(model.mode).into());
        if system::identity().effective_uid == 0 {
            owner.get_or_insert_with(|| model.uid.to_string());
            group.get_or_insert_with(|| model.gid.to_string());
        }
    }
    let replacement = Replacement::begin(destination, &writing)?;
    replacement.write(&encode_os_text(text))?;
    Ok(replacement.commit()?.backup)
}
