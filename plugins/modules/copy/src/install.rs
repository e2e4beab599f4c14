//! The target half of `copy`.

use drover_files::checksum::{self, Digest, Sha1};
use drover_files::diff::{self, Differences, Side};
use drover_files::{Replacement, describe, directory, path};
use drover_sdk::fs::{self, File, Links, Metadata};
use drover_sdk::{Call, Context, Error, ModuleResult, Result, Value, attachments, bail, error};
use md5::Md5;

use crate::arguments::{ATTACHMENT, Copy, Placing, Sent, WANTED};
use crate::remote_source;

/// Where a file's contents go, and what is there now.
pub struct Destination {
    pub path: String,
    /// The path before a link there was followed.
    named: String,
    pub current: Option<Metadata>,
    /// `dest` named a directory, so missing ones are made.
    makes_directories: bool,
}

pub fn copy(arguments: Copy, call: &Call) -> Result<ModuleResult> {
    match (&arguments.sent, &arguments.src) {
        (Some(sent), _) => {
            receive(sent, &arguments.placing, call).map_err(|error| error.with("checksum", &sent.checksum))
        }
        (None, Some(src)) if arguments.remote_src => remote_source::copy(src, &arguments.placing, call),
        _ => bail!("the target half of copy takes only a src with remote_src"),
    }
}

fn receive(sent: &Sent, placing: &Placing, call: &Call) -> Result<ModuleResult> {
    let destination = Destination::find(sent.name.as_deref(), placing)?;
    let path = &destination.path;
    if destination.current.is_some() && !placing.force {
        return Ok(ModuleResult::new().with("dest", &placing.dest).with("src", &sent.label));
    }
    let mut result = ModuleResult::new().with("dest", path).with("checksum", &sent.checksum);
    if destination.holds(&sent.checksum, sent.size) {
        let mut differences = Differences::at(path);
        let changed = placing.writing.attributes.ensure(path, call.check_mode, &mut differences)?;
        result.insert(
            "diff",
            if call.diff_mode { differences.into_map().into() } else { Value::List(Vec::new()) },
        );
        result.extend(describe(path));
        return Ok(result.changed(changed).with("path", path));
    }
    if !sent.is_attached && !call.check_mode {
        return Ok(result.with(WANTED, true));
    }
    let diff = Vec::from_iter(call.diff_mode.then(|| destination.diff(sent)).transpose()?);
    if call.check_mode {
        return Ok(ModuleResult::new().changed(true).with("diff", diff));
    }
    result.extend(destination.write(&attachments::open(ATTACHMENT)?, &sent.checksum, placing)?.into_map());
    Ok(result.with("src", &sent.label).with("diff", diff))
}

impl Destination {
    /// `name` is the file's path below `dest`, if that is a directory.
    pub fn find(name: Option<&str>, placing: &Placing) -> Result<Self> {
        let dest = &placing.dest;
        let makes_directories = dest.ends_with('/') || directory::is_directory(dest);
        let mut path = match name {
            _ if !makes_directories => dest.clone(),
            Some(name) => path::join(dest, name),
            None => bail!("can not use content with a dir as dest"),
        };
        let named = path.clone();
        let mut current = fs::find(&path, Links::NoFollow)?;
        if placing.follow
            && current.is_some_and(|current| current.is_symlink())
            && let Some(target) = fs::find(&path, Links::Follow)?
        {
            (path, current) = (fs::real_path(&path)?, Some(target));
        }
        if current.is_some_and(|current| current.is_directory()) {
            bail!("Destination {path} is a directory, and can't be replaced by a file");
        }
        Ok(Self { path, named, current, makes_directories })
    }

    /// Whether it is a regular file with those contents.
    pub fn holds(&self, checksum: &str, size: u64) -> bool {
        // Files in /proc and /sys don't know their size, and have no blocks.
        let may_match =
            |current: Metadata| current.is_file() && (current.size == size || current.blocks == 0);
        self.current.is_some_and(may_match)
            && checksum::of_path::<Sha1>(&self.path).is_ok_and(|own| own == checksum)
    }

    fn diff(&self, sent: &Sent) -> Result<Value> {
        let before = match fs::find(&self.path, Links::Follow)? {
            Some(current) if current.is_file() => Side::read(&self.named, &File::open(&self.path)?)?,
            _ => Side::Absent,
        };
        let after = if sent.is_attached {
            Side::read(&sent.label, &attachments::open(ATTACHMENT)?)?
        } else {
            Side::TooLarge
        };
        Ok(diff::of_contents(before, after).into())
    }

    /// Replaces the file, if what is read has the checksum that the task or else the sender gave.
    pub fn write(&self, source: &File, checksum: &str, placing: &Placing) -> Result<ModuleResult> {
        self.prepare_directory(placing)?;
        let replacement = Replacement::begin(&self.path, &placing.writing)?;
        let (mut sha1, mut md5) = (Sha1::new(), Md5::new());
        source.seek(0)?;
        while let Some(chunk) = source.read_chunk().context("Could not read the source")? {
            sha1.update(&chunk);
            md5.update(&chunk);
            replacement.write(&chunk)?;
        }
        let expected = placing.checksum.as_deref().filter(|given| !given.is_empty()).unwrap_or(checksum);
        if !checksum::finish(sha1).eq_ignore_ascii_case(expected) {
            let error = Error::new("Copied file does not match the expected checksum. Transfer failed.");
            return Err(error.with("expected_checksum", expected));
        }
        let backup = replacement.commit()?.backup;
        let mut result = ModuleResult::new().changed(true).with("md5sum", checksum::finish(md5));
        result.extend(backup.map(|backup| ("backup_file", backup)));
        result.extend(describe(&self.path));
        Ok(result)
    }

    fn prepare_directory(&self, placing: &Placing) -> Result<()> {
        let parent = path::parent(&self.path);
        if self.current.is_some() || parent.is_empty() || directory::is_directory(parent) {
            return Ok(());
        }
        if !self.makes_directories {
            return Err(error!("Destination directory {parent} does not exist")
                .hint("make it first, with the file module"));
        }
        directory::create_all(parent, &placing.directory_attributes()).map(drop)
    }
}
