use serde::Deserialize;

use crate::Value;

/// The keyword that a filter with `sees_provenance` gets. A path is a list of keys and positions.
#[derive(Debug, Default, Deserialize)]
pub struct Provenance {
    /// The start, stop and step, if the input is a `range`.
    pub range: Option<[i128; 3]>,
    /// For each list or mapping that the input holds more than once, all the paths to it.
    pub repeats: Vec<Vec<Vec<Value>>>,
    /// The path and the encrypted text of each `!vault` value.
    pub vaults: Vec<(Vec<Value>, String)>,
}
