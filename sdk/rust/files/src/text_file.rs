use drover_sdk::fs::{self, File, FileKind, Links};
use drover_sdk::pytext::encode_os_text;
use drover_sdk::{Call, Context, Error, Map, ModuleResult, Result, Value, error, map, warn};

use crate::diff::Differences;
use crate::{Attributes, Encoding, Replacement, Writing, directory, path, program};

/// A file that a module reads whole, edits and writes back. A link to it is followed.
#[derive(Clone, Debug)]
pub struct TextFile {
    path: String,
    encoding: Encoding,
    text: Option<String>,
}

/// What [`TextFile::save`] did, or would do in check mode.
#[derive(Clone, Debug)]
pub struct Saved {
    pub contents_changed: bool,
    pub attributes_changed: bool,
    pub backup: Option<String>,
    pub diff: Value,
}

impl TextFile {
    /// It is no error if the file isn't there.
    pub fn read(path: &str, encoding: &str) -> Result<Self> {
        let encoding = Encoding::named(encoding)?;
        let text = match fs::find(path, Links::Follow)? {
            None => None,
            Some(found) if found.is_directory() => {
                return Err(error!("Path {path} is a directory !").with("rc", 256));
            }
            // A file is often turned off by a link to /dev/null.
            Some(found)
                if found.kind == FileKind::CharacterDevice && File::open(path)?.read_chunk()?.is_none() =>
            {
                Some(String::new())
            }
            Some(found) if !found.is_file() => return Err(not_regular(path)),
            Some(_) => Some(encoding.decode(&fs::read(path)?).map_err(|error| error.context(path))?),
        };
        Ok(Self { path: path.to_owned(), encoding, text })
    }

    pub fn exists(&self) -> bool {
        self.text.is_some()
    }

    /// Empty if the file isn't there.
    pub fn text(&self) -> &str {
        self.text.as_deref().unwrap_or_default()
    }

    /// Takes a UTF-8 byte order mark out of the text, so that it is no part of the first line.
    /// Saving puts it back.
    #[must_use]
    pub fn with_mark_set_aside(mut self) -> Self {
        if let Some(text) = &mut self.text
            && self.encoding == (Encoding::Utf8 { has_mark: false })
            && text.starts_with('\u{feff}')
        {
            text.remove(0);
            self.encoding = Encoding::Utf8 { has_mark: true };
        }
        self
    }

    /// Reads CRLF and CR as LF, as Python's text mode does, so that saving converts them too. A file
    /// that is binary, or not in its encoding, is left as it is: there those bytes may be data.
    #[must_use]
    pub fn with_universal_newlines(mut self) -> Self {
        if let Some(text) = &mut self.text
            && text.contains('\r')
            && !text.contains('\0')
            && str::from_utf8(&encode_os_text(text)).is_ok()
        {
            *text = text.replace("\r\n", "\n").replace('\r', "\n");
        }
        self
    }

    /// Writes the new text if there is one, with any missing directories, and sets the attributes.
    pub fn save(&self, new_text: Option<&str>, writing: &Writing, call: &Call) -> Result<Saved> {
        let bytes = new_text.map(|text| self.encoding.encode(text)).transpose()?;
        let is_link = fs::find(&self.path, Links::NoFollow)?.is_some_and(|found| found.is_symlink());
        let mut differences = Differences::default();
        let (mut backup, mut attributes_changed) = (None, false);
        let mut is_settled = !self.exists();
        if let Some(bytes) = bytes.filter(|_| !call.check_mode) {
            let replaced = self.write(&bytes, is_link, writing)?;
            (backup, attributes_changed) = (replaced.backup, !replaced.attributes.is_empty());
            differences = replaced.attributes.differences;
            is_settled = !is_link;
        }
        if !is_settled {
            attributes_changed = writing.attributes.ensure(&self.path, call.check_mode, &mut differences)?;
        }
        if is_link && writing.attributes.mode.is_some() {
            warn(format!("{} is a link, so the mode of the file behind it is not set.", self.path));
        }
        let diff = self.diff(new_text, differences, call);
        Ok(Saved { contents_changed: new_text.is_some(), attributes_changed, backup, diff })
    }

    fn write(&self, bytes: &[u8], is_link: bool, writing: &Writing) -> Result<crate::Replaced> {
        let (mut destination, mut writing) = (self.path.clone(), writing.clone());
        writing.attributes.check()?;
        if fs::find(&self.path, Links::Follow)?.is_some_and(|found| !found.is_file()) {
            return Err(not_regular(&self.path));
        }
        if is_link {
            // As in Ansible, the contents go to the file behind a link and the attributes to the link.
            destination = fs::real_path(&self.path)?;
            writing.attributes = writing.attributes.cleared();
        } else if !self.exists() {
            let parent = path::parent(&self.path);
            directory::create_all(parent, &Attributes::default())
                .with_context(|| format!("Error creating {parent}"))?;
        }
        let replacement = Replacement::begin(&destination, &writing)?;
        replacement.write(bytes)?;
        replacement.commit_with(program::brief_validation_failure, &self.path)
    }

    fn diff(&self, new_text: Option<&str>, differences: Differences, call: &Call) -> Value {
        let with_headers = |diff: Map, part: &str| {
            let header = format!("{} ({part})", self.path);
            diff.with("before_header", &header).with("after_header", header)
        };
        let shown = |text| if call.diff_mode { text } else { "" };
        let texts =
            map! { "before" => shown(self.text()), "after" => shown(new_text.unwrap_or(self.text())) };
        let contents = with_headers(texts, "content");
        if call.check_mode && !self.exists() {
            return contents.into();
        }
        [contents, with_headers(differences.into_map(), "file attributes")].into()
    }
}

impl Saved {
    /// A result with `changed`, `diff` and `msg`. The message is used if the contents changed.
    pub fn report(self, message: &str) -> ModuleResult {
        let parts = [
            (self.contents_changed, message),
            (self.attributes_changed, "ownership, perms or SE linux context changed"),
        ];
        let parts: Vec<_> = parts.into_iter().filter_map(|(applies, part)| applies.then_some(part)).collect();
        ModuleResult::new().changed(!parts.is_empty()).message(parts.join(" and ")).with("diff", self.diff)
    }
}

fn not_regular(path: &str) -> Error {
    error!("Path {path} is not a regular file")
}
