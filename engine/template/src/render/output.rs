use crate::marker::{Marker, Result};
use crate::object::Object;

/// What a template, macro or block puts out. One piece keeps its type, and more become text.
#[derive(Default)]
pub enum Output {
    #[default]
    Empty,
    One(Object),
    Text(String),
}

impl Output {
    pub fn capture<T>(run: impl FnOnce(&mut Self) -> Result<T>) -> Result<Object> {
        let mut output = Self::Empty;
        run(&mut output)?;
        Ok(match output {
            Self::Empty => Object::None,
            Self::One(piece) => piece,
            Self::Text(text) => text.into(),
        })
    }

    pub fn push(&mut self, piece: Object) -> Result<(), Marker> {
        match (&mut *self, piece.defined()?) {
            (_, Object::None) => {}
            // What has been printed doesn't change when the template goes on to change the list.
            (Self::Empty, piece) => *self = Self::One(piece.snapshot(0)?),
            (Self::One(first), piece) => {
                let mut text = String::new();
                first.print(&mut text)?;
                piece.print(&mut text)?;
                *self = Self::Text(text);
            }
            (Self::Text(text), piece) => piece.print(text)?,
        }
        Ok(())
    }
}
