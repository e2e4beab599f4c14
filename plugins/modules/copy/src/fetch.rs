//! `fetch`, which has only a controller half.

use drover_files::checksum::{self, Sha1};
use drover_files::{Attributes, directory, path};
use drover_sdk::{
    Call, Context, ModuleResult, Result, Value, bail, env, error, from_value, map, target, vars,
};
use md5::Md5;
use serde::Deserialize;

/// Ansible has words of its own for a `src` or `dest` that is missing or no text.
#[derive(Deserialize)]
pub struct Given {
    src: Option<Value>,
    dest: Option<Value>,
    flat: bool,
    fail_on_missing: bool,
    validate_checksum: bool,
}

struct Fetch {
    src: String,
    dest: String,
    flat: bool,
    fail_on_missing: bool,
    validate_checksum: bool,
}

/// What `stat` says of the file. The target is not trusted, so none of it decides where the copy goes,
/// except within the host's own directory.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Remote {
    exists: bool,
    isdir: bool,
    path: String,
    checksum: Option<String>,
}

impl Given {
    fn check(self) -> Result<Fetch> {
        let Self { src: Some(src), dest: Some(dest), flat, fail_on_missing, validate_checksum } = self else {
            bail!("src and dest are required");
        };
        let text = |value: Value, name: &str| match value.as_str() {
            Some(text) => Ok(text.to_owned()),
            None => Err(error!("Invalid type supplied for {name} option, it must be a string")),
        };
        Ok(Fetch {
            src: text(src, "source")?,
            dest: text(dest, "dest")?,
            flat,
            fail_on_missing,
            validate_checksum,
        })
    }
}

pub fn fetch(given: Given, call: &Call) -> Result<ModuleResult> {
    if call.check_mode {
        return Ok(ModuleResult::new().skipped("check mode not (yet) supported for this module"));
    }
    let arguments = given.check()?;
    let src = &arguments.src;
    let (source, remote_checksum) = match look_at(src)? {
        Ok(found) => found,
        Err(problem) if arguments.fail_on_missing => bail!("{problem}"),
        Err(problem) => {
            let message = problem.trim_end_matches(IGNORED).to_owned() + IGNORED;
            let result = ModuleResult::new().message(message);
            return Ok(if problem == IS_DIRECTORY { result } else { result.with("file", src) });
        }
    };
    let file = if src.starts_with('~') { &source } else { src };
    let dest = arguments.destination(file)?;
    if directory::is_directory(&dest) {
        bail!(
            "calculated dest '{dest}' is an existing directory, use another path that does not point to an existing directory"
        );
    }
    let mut result = ModuleResult::new().with("file", file).with("dest", &dest);
    let mut local_checksum = checksum::of_path::<Sha1>(&dest).unwrap_or_default();
    if local_checksum != remote_checksum {
        directory::create_all(path::parent(&dest), &Attributes::default())?;
        target::receive(&source, &dest)?;
        local_checksum = checksum::of_path::<Sha1>(&dest)?;
        result =
            result.changed(true).with("remote_checksum", &remote_checksum).with("remote_md5sum", Value::Null);
    }
    result = result.with("checksum", &local_checksum).with("md5sum", checksum::of_path::<Md5>(&dest)?);
    let is_damaged = arguments.validate_checksum && local_checksum != remote_checksum;
    Ok(if is_damaged { result.failed("checksum mismatch") } else { result })
}

const IS_DIRECTORY: &str = "remote file is a directory, fetch cannot work on directories";
const IGNORED: &str = ", not transferring, ignored";

/// The file's path on the target and its checksum, or why it can't be fetched.
fn look_at(src: &str) -> Result<Result<(String, String), String>> {
    let arguments = map! { "path" => src, "follow" => true, "get_mime" => false, "get_attributes" => false };
    let mut result = target::run_module("ansible.builtin.stat", &arguments, &[])?;
    let Some(stat) = result.remove("stat") else {
        let cause = result.remove("msg").unwrap_or_default();
        return Ok(Err(format!("Failed to get information on remote file ({src}): {cause}")));
    };
    Ok(match from_value(stat)? {
        Remote { exists: false, .. } => Err(format!("the remote file does not exist{IGNORED}")),
        Remote { isdir: true, .. } => Err(IS_DIRECTORY.to_owned()),
        Remote { checksum: None, .. } => Err(format!("File is not readable: {src}")),
        Remote { checksum: Some(checksum), path, .. } => Ok((path, checksum)),
    })
}

impl Fetch {
    fn destination(&self, file: &str) -> Result<String> {
        let dest = match (self.dest.strip_prefix('~'), env::get("HOME")) {
            (Some(rest), Some(home)) if rest.is_empty() || rest.starts_with('/') => home + rest,
            _ => path::join(&variable("playbook_dir")?, &self.dest),
        };
        if !self.flat {
            return below(&below(&dest, &variable("inventory_hostname")?)?, file);
        }
        if self.dest.ends_with('/') {
            return below(&dest, path::file_name(&self.src));
        }
        if directory::is_directory(&dest) {
            bail!(
                "dest is an existing directory, use a trailing slash if you want to fetch src into that directory"
            );
        }
        Ok(path::normalise(&dest))
    }
}

/// The path of `name` in a directory, which `..` may not lead out of.
fn below(directory: &str, name: &str) -> Result<String> {
    let relative = path::normalise(name.trim_start_matches('/'));
    if matches!(relative.split('/').next(), Some("." | "..")) {
        return Err(error!(
            "Detected directory traversal: '{name}' would not be stored inside '{directory}'"
        )
        .hint("give src without `..`, or set `flat: true`"));
    }
    Ok(path::normalise(&path::join(directory, &relative)))
}

fn variable(name: &str) -> Result<String> {
    vars::get(name).with_context(|| format!("{name} is not set"))?.into_text()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_stays_inside_its_directory() {
        assert_eq!(below("/out/h", "/etc/../srv//a").unwrap(), "/out/h/srv/a");
        assert_eq!(below("/out/h/", "..a").unwrap(), "/out/h/..a");
        for name in ["../a", "/../a", "a/../../b", "..", "/", ""] {
            assert!(below("/out/h", name).is_err(), "{name}");
        }
    }
}
