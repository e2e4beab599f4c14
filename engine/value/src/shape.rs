use serde::Deserialize;

/// The Python types in a filter's result that a [`Value`](crate::Value) has no place for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Shape {
    #[default]
    Data,
    /// A list is a tuple.
    Tuple,
    /// Each list in the list is a tuple.
    Tuples,
    /// A list of two is a text and its vault.
    Vaulted,
}
