//! The plugins that a template names, found without evaluating it.

use std::sync::Arc;

use drover_value::{Diagnostic, Origin, Result, Text};

use crate::callables::Named;
use crate::syntax::tree::{Argument, Expression};
use crate::syntax::{self, Dialect, Syntax, SyntaxError};
use crate::{Callable, Extensions, short_name};

#[derive(Clone)]
pub struct Mention {
    /// None for a lookup.
    pub kind: Option<Callable>,
    pub name: Arc<str>,
    /// From 1, within the text.
    pub line: u32,
}

pub enum Writing<'a> {
    Template(&'a Text),
    Expression(&'a Text),
    File(&'a Origin),
}

/// The error is the syntax's, with its line.
pub fn mentions(writing: Writing, extensions: Extensions) -> Result<Vec<Mention>, (Diagnostic, u32)> {
    let parsed = match writing {
        Writing::Template(text) => syntax::parse_text(text, Dialect::Inline, extensions),
        Writing::Expression(text) => syntax::parse_text(text, Dialect::Condition, extensions),
        Writing::File(file) => syntax::parse_template(&file.source.text, &Syntax::default(), extensions),
    };
    parsed.map(|template| template.mentioned).map_err(SyntaxError::into_parts)
}

impl Mention {
    /// The filter or test itself, and the one that it is told to apply.
    pub(crate) fn of_applying(kind: Callable, name: &str, arguments: &[Argument], line: u32) -> Vec<Self> {
        let passed = match (kind, short_name(name)) {
            (Callable::Filter, "map") => literal(arguments, 0).map(|name| (Callable::Filter, name)),
            (Callable::Filter, "select" | "reject") => {
                literal(arguments, 0).map(|name| (Callable::Test, name))
            }
            (Callable::Filter, "selectattr" | "rejectattr") => {
                literal(arguments, 1).map(|name| (Callable::Test, name))
            }
            _ => None,
        };
        let plugins = [(kind, name)]
            .into_iter()
            .chain(passed)
            .filter(|(kind, name)| Named::new(*kind, name).is_plugin());
        plugins.map(move |(kind, name)| Self { kind: Some(kind), name: name.into(), line }).collect()
    }

    pub(crate) fn of_calling(callee: &Expression, arguments: &[Argument], line: u32) -> Option<Self> {
        let is_lookup =
            matches!(callee, Expression::Name(name) if matches!(&**name, "lookup" | "query" | "q"));
        literal(arguments, 0).filter(|_| is_lookup).map(|name| Self { kind: None, name: name.into(), line })
    }
}

fn literal(arguments: &[Argument], position: usize) -> Option<&str> {
    match arguments.get(position)? {
        Argument::Positional(Expression::Constant(value)) => value.as_str(),
        _ => None,
    }
}
