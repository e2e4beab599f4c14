use drover_files::checksum::{self, Md5, Sha1};
use drover_files::diff::{self, Differences, Side};
use drover_files::{Replacement, Writing, describe, directory, path};
use drover_sdk::fs::{self, File, Links};
use drover_sdk::pytext::encode_os_text;
use drover_sdk::target::{self, Attachment};
use drover_sdk::{Call, ModuleResult, Result, attachments, bail, error, project};
use serde::{Deserialize, Serialize};

const ATTACHMENT: &str = "contents";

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

/// The controller half.
pub fn send(arguments: Assemble, _: &Call) -> Result<ModuleResult> {
    let mut attachments = Vec::new();
    if !arguments.remote_src {
        let missing = |_| error!("Could not find or access '{}' on the Ansible Controller.", arguments.src);
        let folder = project::find_file("files", &arguments.src).map_err(missing)?;
        let read =
            |path: &str| if arguments.decrypt { project::read_file(path) } else { Ok(fs::read(path)?) };
        attachments.push(Attachment::bytes(ATTACHMENT, arguments.join(&folder, read)?));
    }
    target::run_module("ansible.builtin.assemble", &arguments, &attachments)
}

/// The target half.
pub fn install(arguments: Assemble, call: &Call) -> Result<ModuleResult> {
    let Assemble { src, dest, writing, .. } = &arguments;
    let contents = match arguments.remote_src {
        true => arguments.join(src, |path| Ok(fs::read(path)?))?,
        false => attachments::open(ATTACHMENT)?.read_all()?,
    };
    let sum = checksum::of_bytes::<Sha1>(&contents);
    let mut result = ModuleResult::new().message("OK").with("src", src).with("dest", dest);
    result = result.with("checksum", &sum).with("md5sum", checksum::of_bytes::<Md5>(&contents));
    let exists = fs::find(dest, Links::Follow)?.is_some();
    if exists && checksum::of_path::<Sha1>(dest)? == sum {
        result =
            result.changed(writing.attributes.ensure(dest, call.check_mode, &mut Differences::at(dest))?);
    } else {
        result = result.changed(true);
        if call.diff_mode {
            result.insert("diff", difference(dest, exists, &contents)?);
        }
        if !call.check_mode {
            let replacement = Replacement::begin(dest, writing)?;
            replacement.write(&contents)?;
            result.extend(replacement.commit()?.backup.map(|backup| ("backup_file", backup)));
        }
    }
    result.extend(describe(dest));
    Ok(result)
}

fn difference(dest: &str, exists: bool, contents: &[u8]) -> Result<drover_sdk::Map> {
    let draft = path::join(&fs::scratch_directory()?, "assembled");
    fs::write(&draft, contents, 0o600)?;
    let before = if exists { Side::read(dest, &File::open(dest)?)? } else { Side::Absent };
    Ok(diff::of_contents(before, Side::read(dest, &File::open(&draft)?)?))
}

impl Assemble {
    fn join(&self, folder: &str, read: impl Fn(&str) -> Result<Vec<u8>>) -> Result<Vec<u8>> {
        if fs::find(folder, Links::Follow)?.is_none() {
            bail!("Source ({folder}) does not exist");
        } else if !directory::is_directory(folder) {
            bail!("Source ({folder}) is not a directory");
        }
        let regex = self.regexp.as_deref().map(|pattern| crate::compile("regexp", pattern)).transpose()?;
        let mut names = Vec::from_iter(fs::list_directory(folder)?.into_iter().map(|entry| entry.name));
        names.sort();
        let mut fragments = Vec::new();
        for name in names.iter().filter(|name| !(self.ignore_hidden && name.starts_with('.'))) {
            let path = path::join(folder, name);
            let is_file = fs::stat(&path, Links::Follow).is_ok_and(|found| found.is_file());
            if is_file && regex.as_ref().map_or(Ok(true), |regex| regex.is_found(name))? {
                fragments.push(read(&path)?);
            }
        }
        Ok(concatenate(&fragments, self.delimiter.as_deref().unwrap_or_default()))
    }
}

/// Each fragment but the last, and each delimiter, ends its line.
fn concatenate(fragments: &[Vec<u8>], delimiter: &str) -> Vec<u8> {
    let delimiter = encode_os_text(&delimiter.split(r"\\").map(unescape).collect::<Vec<_>>().join(r"\"));
    let mut all = Vec::new();
    for (position, fragment) in fragments.iter().enumerate() {
        let is_last = position + 1 == fragments.len();
        for part in [fragment]
            .into_iter()
            .chain(Some(&delimiter).filter(|delimiter| !is_last && !delimiter.is_empty()))
        {
            all.extend(part);
            all.extend((!is_last && !part.ends_with(b"\n")).then_some(b'\n'));
        }
    }
    all
}

fn unescape(text: &str) -> String {
    text.replace(r"\n", "\n").replace(r"\t", "\t").replace(r"\r", "\r")
}
