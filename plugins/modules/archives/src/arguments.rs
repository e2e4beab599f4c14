use drover_files::Attributes;
use serde::{Deserialize, Serialize};

/// The name of the attachment that holds the archive.
pub const ATTACHMENT: &str = "archive";

/// The result key by which the target asks for an archive that was only offered.
pub const WANTED: &str = "archive_wanted";

/// The arguments of `unarchive`, in both halves.
#[derive(Deserialize, Serialize)]
pub struct Unarchive {
    pub src: String,
    pub dest: String,
    pub remote_src: Option<bool>,
    pub copy: Option<bool>,
    pub creates: Option<String>,
    pub decrypt: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub include: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub exclude: Vec<String>,
    pub keep_newer: bool,
    pub list_files: bool,
    #[serde(default)]
    pub extra_opts: Vec<String>,
    pub validate_certs: bool,
    #[serde(rename = "_delivery", skip_serializing_if = "Option::is_none")]
    pub delivery: Option<Delivery>,
    #[serde(flatten)]
    pub attributes: Attributes,
}

/// How far an archive on the controller has come.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Delivery {
    Offered,
    Attached,
}

impl Unarchive {
    /// A pattern that ends in a slash would match nothing.
    pub fn excluded(&self) -> impl Iterator<Item = &str> {
        self.exclude.iter().map(|pattern| pattern.trim_end_matches('/'))
    }
}
