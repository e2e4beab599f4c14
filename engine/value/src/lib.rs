//! The engine's value type, where a value came from, and the errors that point there.

pub mod cbor;
mod convert;
mod diagnostic;
mod equality;
mod fault;
mod integer;
mod layering;
mod map;
mod origin;
mod print;
mod shape;
mod text;
mod value;

pub use diagnostic::{Class, Diagnostic, Result, Warn};
pub use fault::{Fault, FaultKind};
pub use integer::MOST_INTEGER_BITS;
pub use layering::Layering;
pub use map::{LazyMap, Map};
pub use origin::{Author, Origin, Source};
pub use shape::Shape;
pub use text::Text;
pub use value::{List, MAX_DEPTH, Timestamp, Value};
