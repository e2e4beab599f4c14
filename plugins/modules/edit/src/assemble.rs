//! `assemble`. The fragments are read twice, to compare and to write, and are never held in memory.

use drover_files::checksum::{self, Digest, Md5, Sha1};
use drover_files::diff::{self, Differences, Side};
use drover_files::source::{self, Contents};
use drover_files::{Replacement, Writing, describe, directory, path, program};
use drover_sdk::fs::{self, File, Links};
use drover_sdk::pytext::decode_os_text;
use drover_sdk::{Call, Map, ModuleResult, Result, attachments, bail, map, target};
use serde::{Deserialize, Serialize};

use crate::delimiter;

#[derive(Deserialize, Serialize)]
pub struct Assemble {
    src: String,
    dest: String,
    remote_src: bool,
    delimiter: Option<String>,
    regexp: Option<String>,
    ignore_hidden: bool,
    decrypt: bool,
    #[serde(flatten)]
    writing: Writing,
}

/// Each is opened when its turn comes.
type Fragments = Box<dyn Iterator<Item = Result<File>>>;

/// What the fragments come to.
struct Joined {
    sha1: String,
    md5: String,
    /// Enough to show in a diff, or to know that there is too much.
    start: Vec<u8>,
}

/// The controller half. It attaches the project's fragments under their numbers.
pub fn send(arguments: Assemble, _: &Call) -> Result<ModuleResult> {
    let mut attachments = Vec::new();
    if !arguments.remote_src {
        for (number, path) in arguments.list(&source::find("files", &arguments.src)?)?.iter().enumerate() {
            attachments
                .push(Contents::of_file(path, arguments.decrypt)?.into_attachment(&number.to_string()));
        }
    }
    target::run_module("ansible.builtin.assemble", &arguments, &attachments)
}

/// The target half.
pub fn install(arguments: Assemble, call: &Call) -> Result<ModuleResult> {
    let Assemble { src, dest, writing, .. } = &arguments;
    let paths = arguments.remote_src.then(|| arguments.list(src)).transpose()?;
    let joined = arguments.measure(open(paths.clone()))?;
    let mut result = ModuleResult::new().with("src", src).with("dest", dest);
    result = result.with("checksum", &joined.sha1).with("md5sum", joined.md5);
    let exists = fs::find(dest, Links::Follow)?.is_some();
    // Ansible hands the project's fragments to `copy`, so only they have a diff.
    if arguments.remote_src {
        result.insert("msg", "OK");
    } else if call.diff_mode {
        let before = if exists { Side::read(dest, &File::open(dest)?)? } else { Side::Absent };
        result.insert("diff", diff::of_contents(before, Side::of_bytes(dest, &joined.start)));
    }
    if exists && checksum::of_path::<Sha1>(dest)? == joined.sha1 {
        result =
            result.changed(writing.attributes.ensure(dest, call.check_mode, &mut Differences::at(dest))?);
    } else {
        result.extend(arguments.replace(paths, call)?.into_map());
    }
    result.extend(describe(dest));
    Ok(result)
}

/// The target's files, or else the attachments.
fn open(paths: Option<Vec<String>>) -> Fragments {
    match paths {
        Some(paths) => Box::new(paths.into_iter().map(|path| Ok(File::open(&path)?))),
        None => Box::new((0_usize..).map_while(|number| match attachments::open(&number.to_string()) {
            Err(error) if error.is_not_found() => None,
            opened => Some(opened.map_err(Into::into)),
        })),
    }
}

fn validate(command: &str, draft: &str) -> Result<Map> {
    let output = program::run_validation(command, draft)?;
    if !output.succeeded() {
        return Err(program::brief_validation_failure(&output));
    }
    let (stdout, stderr) = (decode_os_text(&output.stdout), decode_os_text(&output.stderr));
    Ok(map! { "rc" => output.status, "stdout" => stdout, "stderr" => stderr })
}

impl Assemble {
    fn list(&self, folder: &str) -> Result<Vec<String>> {
        if fs::find(folder, Links::Follow)?.is_none() {
            bail!("Source ({folder}) does not exist");
        } else if !directory::is_directory(folder) {
            bail!("Source ({folder}) is not a directory");
        }
        let regex = self.regexp.as_deref().map(|pattern| crate::compile("regexp", pattern)).transpose()?;
        let mut names = Vec::from_iter(fs::list_directory(folder)?.into_iter().map(|entry| entry.name));
        names.sort();
        let mut paths = Vec::new();
        for name in names.iter().filter(|name| !(self.ignore_hidden && name.starts_with('.'))) {
            let path = path::join(folder, name);
            let is_file = fs::stat(&path, Links::Follow).is_ok_and(|found| found.is_file());
            if is_file && regex.as_ref().map_or(Ok(true), |regex| regex.is_found(name))? {
                paths.push(path);
            }
        }
        Ok(paths)
    }

    fn replace(&self, mut paths: Option<Vec<String>>, call: &Call) -> Result<ModuleResult> {
        let (mut result, mut writing) = (ModuleResult::new().changed(true), self.writing.clone());
        if let Some(command) = writing.validate.take_if(|command| self.remote_src && !command.is_empty()) {
            let draft = path::join(&fs::scratch_directory()?, "assembled");
            let file = File::create_new(&draft, 0o600)?;
            self.join(open(paths), &mut |bytes| Ok(file.write_bytes(bytes)?))?;
            result.insert("validation", validate(&command, &draft)?);
            paths = Some(vec![draft]);
        }
        if !call.check_mode {
            let replacement = Replacement::begin(&self.dest, &writing)?;
            self.join(open(paths), &mut |bytes| replacement.write(bytes))?;
            result.extend(replacement.commit()?.backup.map(|backup| ("backup_file", backup)));
        }
        Ok(result)
    }

    fn measure(&self, fragments: Fragments) -> Result<Joined> {
        let (mut sha1, mut md5, mut start) = (Sha1::new(), Md5::new(), Vec::new());
        self.join(fragments, &mut |bytes| {
            sha1.update(bytes);
            md5.update(bytes);
            if start.len() as u64 <= diff::MAX_SIZE {
                start.extend(bytes);
            }
            Ok(())
        })?;
        Ok(Joined { sha1: checksum::finish(sha1), md5: checksum::finish(md5), start })
    }

    /// Each fragment but the last ends its line.
    fn join(&self, fragments: Fragments, write: &mut dyn FnMut(&[u8]) -> Result<()>) -> Result<()> {
        let delimiter = delimiter::line(self.delimiter.as_deref().unwrap_or_default());
        let mut ends_line = false;
        for (position, fragment) in fragments.enumerate() {
            if position > 0 {
                write(if ends_line { b"" } else { b"\n" })?;
                write(&delimiter)?;
            }
            let fragment = fragment?;
            ends_line = false;
            while let Some(chunk) = fragment.read_chunk()? {
                ends_line = chunk.ends_with(b"\n");
                write(&chunk)?;
            }
        }
        Ok(())
    }
}
