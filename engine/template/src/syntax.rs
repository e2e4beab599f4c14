//! From a template's text to the tree that is evaluated.
//!
//! `respell` changes the text where minijinja's grammar differs from Jinja's, minijinja parses it,
//! and `statements` and `expressions` rewrite its borrowed tree as the owned one in `tree`.

mod expressions;
mod literal;
mod options;
mod respell;
mod spelling;
mod statements;
pub mod tree;

use std::fmt::Display;

use drover_value::Diagnostic;
use minijinja::machinery::{self, ast};

pub use options::Syntax;
use statements::Rewriter;
use tree::{Body, Template};

use crate::Extensions;
use crate::marker::Marker;
use crate::render::Home;

/// How a piece of text outside a file is read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    /// A string with templates in it.
    Inline,
    Expression,
    /// An expression whose string literals may hold templates.
    Condition,
}

pub struct SyntaxError {
    message: String,
    line: u32,
    hint: Option<&'static str>,
}

type Result<T> = std::result::Result<T, SyntaxError>;

impl SyntaxError {
    fn new(message: impl Display, line: impl Into<u32>) -> Self {
        Self { message: message.to_string(), line: line.into(), hint: None }
    }

    fn hint(self, remedy: &'static str) -> Self {
        Self { hint: Some(remedy), ..self }
    }

    fn during(self, context: &str) -> Self {
        Self { message: format!("{context}: {}", self.message), ..self }
    }

    pub fn into_parts(self) -> (Diagnostic, u32) {
        (Diagnostic { hint: self.hint.map(Into::into), ..Diagnostic::new(self.message) }, self.line)
    }

    pub fn at(self, home: &Home) -> Marker {
        let error = Marker::error(self.message);
        self.hint.into_iter().fold(error, Marker::hint).at(home, self.line)
    }
}

impl From<minijinja::Error> for SyntaxError {
    fn from(error: minijinja::Error) -> Self {
        let message = error.detail().map_or_else(|| error.kind().to_string(), str::to_owned);
        Self::new(message, error.line().unwrap_or(1) as u32)
    }
}

/// The variable, if the whole template is `{{ name }}`.
pub fn bare_name(text: &str) -> Option<&str> {
    let name = text.strip_prefix("{{")?.strip_suffix("}}")?.trim_matches(' ');
    let is_word = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    let is_keyword = matches!(name, "true" | "True" | "false" | "False" | "none" | "None" | "not" | "self");
    (is_word && !is_keyword && !name.bytes().next()?.is_ascii_digit()).then_some(name)
}

pub fn parse_text(text: &str, dialect: Dialect, extensions: Extensions) -> Result<Template> {
    if dialect == Dialect::Inline {
        return parse_template(text, &Syntax { literal_backslashes: true, ..Syntax::default() }, extensions);
    }
    parse_expression(text, dialect).map_err(|error| match text.contains("{{") || text.contains("{%") {
        true => error
            .during("Syntax error in expression. Template delimiters are not supported in expressions")
            .hint("this is already an expression: write `name`, not `{{ name }}`"),
        false => error.during("Syntax error in expression"),
    })
}

fn parse_expression(text: &str, dialect: Dialect) -> Result<Template> {
    let syntax = Syntax::default();
    let source = respell::respell(&literal::mask(text)?, &syntax, true)?;
    let mut rewriter = Rewriter::new(&source, &syntax, Extensions::default(), 0);
    rewriter.evaluates_literals = dialect == Dialect::Condition;
    let expression = rewriter.expression(&machinery::parse_expr(&source)?)?;
    Ok(rewriter.finish(Body::Expression(expression), 0))
}

pub fn parse_template(text: &str, syntax: &Syntax, extensions: Extensions) -> Result<Template> {
    let (syntax, body) = syntax.after_header(text)?;
    let header_lines = u32::from(body.len() < text.len());
    parse_body(body, &syntax, extensions, header_lines).map_err(|error| {
        SyntaxError { line: error.line + header_lines, ..error }.during("Syntax error in template")
    })
}

fn parse_body(text: &str, syntax: &Syntax, extensions: Extensions, header_lines: u32) -> Result<Template> {
    let source = respell::respell(&literal::mask(text)?, syntax, false)?;
    let mut rewriter = Rewriter::new(&source, syntax, extensions, header_lines);
    let statements = match &machinery::parse(&source, "", syntax.config()?)? {
        ast::Stmt::Template(template) => rewriter.statements(&template.children)?,
        other => rewriter.statements(std::slice::from_ref(other))?,
    };
    Ok(rewriter.finish(Body::Statements(statements), trailing_newlines(text)))
}

pub fn trailing_newlines(text: &str) -> usize {
    text.len() - text.trim_end_matches('\n').len()
}
