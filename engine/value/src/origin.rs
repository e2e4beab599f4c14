use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Who wrote a piece of trusted text.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Author {
    Operator,
    /// The folder of a role, after those of the roles that brought it in.
    Role(Arc<[PathBuf]>),
    /// A third party's plugin, which had a file rendered that it could have written or steered.
    Plugin,
}

impl Author {
    pub fn roles(&self) -> &[PathBuf] {
        match self {
            Self::Role(folders) => folders,
            _ => &[],
        }
    }

    /// The author of a role that this one brings in.
    pub fn within(&self, folder: &Path) -> Self {
        if *self == Self::Plugin || self.roles().iter().any(|known| known == folder) {
            return self.clone();
        }
        Self::Role(self.roles().iter().cloned().chain([folder.to_owned()]).collect())
    }
}

/// A file as it was read, kept so that an error can quote it.
pub struct Source {
    /// The file's path, or a label in angle brackets such as `<command line>`.
    pub path: PathBuf,
    pub text: String,
    pub author: Author,
    /// Whether it came out of a vault or the like, and is never quoted.
    pub is_secret: bool,
}

/// A place in a [`Source`]. Lines and columns count from 1; line 0 means the source as a whole.
#[derive(Clone)]
pub struct Origin {
    pub source: Arc<Source>,
    pub line: u32,
    pub column: u32,
}

/// Longer lines, as in minified JSON, are not quoted.
const LONGEST_EXCERPT: usize = 240;

impl Origin {
    /// The whole of a source.
    pub fn new(path: impl Into<PathBuf>, text: String, author: Author) -> Self {
        Self::of(Source { path: path.into(), text, author, is_secret: false })
    }

    pub fn secret(path: impl Into<PathBuf>, text: String, author: Author) -> Self {
        Self::of(Source { path: path.into(), text, author, is_secret: true })
    }

    fn of(source: Source) -> Self {
        Self { source: Arc::new(source), line: 0, column: 0 }
    }

    /// Something that the operator gave outside any file, such as `<command line>`.
    pub fn labelled(label: &str) -> Self {
        Self::new(format!("<{label}>"), String::new(), Author::Operator)
    }

    /// Another place in the same source.
    pub fn at(&self, line: u32, column: u32) -> Self {
        Self { source: self.source.clone(), line, column }
    }

    /// The line, numbered, with a mark below the column.
    pub fn excerpt(&self) -> Option<String> {
        let line = self.source.text.lines().nth(self.line.checked_sub(1)? as usize)?;
        if line.len() > LONGEST_EXCERPT || self.source.is_secret {
            return None;
        }
        let number = self.line.to_string();
        let mut excerpt = format!("{number} {}", line.replace(char::is_control, " "));
        if self.column > 0 {
            let indent = " ".repeat(number.len() + self.column as usize);
            excerpt += &format!("\n{indent}^ column {}", self.column);
        }
        Some(excerpt)
    }
}

impl PartialEq for Origin {
    fn eq(&self, other: &Self) -> bool {
        (self.line, self.column, &self.source.path) == (other.line, other.column, &other.source.path)
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let path = self.source.path.display();
        match (self.line, self.column) {
            (0, _) => write!(out, "{path}"),
            (line, 0) => write!(out, "{path}:{line}"),
            (line, column) => write!(out, "{path}:{line}:{column}"),
        }
    }
}

impl fmt::Debug for Origin {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}
