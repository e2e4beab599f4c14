use drover_files::{Attributes, Writing};
use drover_sdk::Value;
use serde::{Deserialize, Serialize};

/// The name of the attachment that holds a file's contents.
pub const ATTACHMENT: &str = "contents";

/// The result key by which the target asks for contents that were only described.
pub const WANTED: &str = "contents_wanted";

/// Where a file goes, and how. The controller passes these on to the target.
#[derive(Clone, Deserialize, Serialize)]
pub struct Placing {
    #[serde(default)]
    pub dest: String,
    pub force: bool,
    pub follow: bool,
    pub directory_mode: Option<Value>,
    pub checksum: Option<String>,
    pub local_follow: Option<bool>,
    #[serde(flatten)]
    pub writing: Writing,
}

/// The arguments of `copy`, in both halves.
#[derive(Clone, Deserialize, Serialize)]
pub struct Copy {
    pub src: Option<String>,
    pub content: Option<Value>,
    pub remote_src: bool,
    pub decrypt: bool,
    #[serde(rename = "_sent")]
    pub sent: Option<Sent>,
    #[serde(flatten)]
    pub placing: Placing,
}

/// A file that the controller offers.
#[derive(Clone, Deserialize, Serialize)]
pub struct Sent {
    /// Its path below `dest`, if that is a directory. Given `content` has none.
    pub name: Option<String>,
    /// What results and diffs call it.
    pub label: String,
    pub checksum: String,
    pub size: u64,
    pub is_attached: bool,
}

impl Placing {
    /// With the source's mode in place of `preserve`.
    pub fn preserving(&self, source_mode: u32) -> Self {
        let mut placing = self.clone();
        if self.preserves_mode() {
            placing.writing.attributes.mode = Some(source_mode.into());
        }
        placing
    }

    pub fn preserves_mode(&self) -> bool {
        self.writing.attributes.mode.as_ref().and_then(Value::as_str) == Some("preserve")
    }

    pub fn directory_attributes(&self) -> Attributes {
        self.writing.attributes.with_mode(self.directory_mode.clone())
    }
}
