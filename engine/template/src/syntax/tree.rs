//! A parsed template. It borrows nothing, so that threads can share it.

use std::sync::Arc;

use drover_value::{Text, Value};

use super::Syntax;
use crate::callables::Named;
use crate::object::{Arithmetic, Comparison};

pub type Name = Arc<str>;

pub struct Template {
    pub body: Body,
    pub blocks: Vec<Arc<Block>>,
    /// The plugins that must exist even if they are never called, each with its line.
    pub required: Vec<(Named, u32)>,
    /// All that it names, whether or not they must exist.
    pub mentioned: Vec<crate::Mention>,
    pub syntax: Syntax,
    pub trailing_newlines: usize,
    /// The height of the tree, which is how deeply its evaluation recurses.
    pub levels: usize,
}

pub enum Body {
    Expression(Expression),
    Statements(Vec<Statement>),
}

pub struct Statement {
    pub line: u32,
    pub action: Action,
}

pub enum Action {
    Text(Text),
    Print(Vec<Expression>),
    Do(Expression),
    If(Vec<Branch>),
    For(Arc<Loop>),
    Break,
    Continue,
    Set(Target, Expression),
    With(Vec<(Target, Expression)>, Vec<Statement>),
    /// A `set` or `filter` block. Without a target, the result is printed.
    Capture {
        target: Option<Target>,
        body: Vec<Statement>,
        result: Expression,
    },
    Macro(Arc<Macro>),
    Call {
        callee: Expression,
        arguments: Vec<Argument>,
        caller: Arc<Macro>,
    },
    Block(Arc<Block>),
    Extends(Expression),
    Include {
        names: Expression,
        ignore_missing: bool,
        with_context: bool,
    },
    Import {
        name: Expression,
        imports: Imports,
        with_context: bool,
    },
}

pub struct Branch {
    pub line: u32,
    /// Nothing for `else`.
    pub test: Option<Expression>,
    pub body: Vec<Statement>,
}

pub struct Loop {
    pub target: Target,
    pub items: Expression,
    pub test: Option<Expression>,
    pub recursive: bool,
    pub body: Vec<Statement>,
    pub otherwise: Vec<Statement>,
    pub levels: usize,
}

pub struct Macro {
    pub name: Name,
    pub parameters: Vec<(Name, Option<Expression>)>,
    pub body: Vec<Statement>,
    pub mentions: Mentions,
    pub levels: usize,
}

/// A macro takes extra arguments, or a `call` block, only if its body uses them.
#[derive(Clone, Copy, Default)]
pub struct Mentions {
    pub varargs: bool,
    pub kwargs: bool,
    pub caller: bool,
}

pub struct Block {
    pub name: Name,
    pub scoped: bool,
    pub required: bool,
    pub body: Vec<Statement>,
    pub levels: usize,
}

pub enum Imports {
    Module(Target),
    Names(Vec<(Name, Target)>),
}

pub enum Target {
    Name(Name),
    Attribute(Expression, Name),
    Unpack(Vec<Target>),
}

pub enum Expression {
    Constant(Value),
    /// A string literal with delimiters in it. Lookups evaluate it as a template, and so do
    /// conditions, where `now` is set.
    Embedded {
        text: Text,
        now: bool,
    },
    Name(Name),
    /// What the body of a `set` or `filter` block put out.
    Captured,
    List(Vec<Expression>),
    Tuple(Vec<Expression>),
    Dict(Vec<(Expression, Expression)>),
    Attribute(Box<Expression>, Text),
    Item(Box<[Expression; 2]>),
    /// The sequence, start, stop and step.
    Slice(Box<[Expression; 4]>),
    Not(Box<Expression>),
    Negate(Box<Expression>),
    And(Box<[Expression; 2]>),
    Or(Box<[Expression; 2]>),
    Concatenate(Box<[Expression; 2]>),
    Arithmetic(Arithmetic, Box<[Expression; 2]>),
    Compare(Box<Expression>, Vec<(Comparison, Expression)>),
    /// The test, and the results for true and false.
    Choose(Box<[Expression; 3]>),
    /// The missing `else` of an inline `if`.
    Blank,
    /// A filter or test. One in a branch is only looked for when that branch is taken.
    Apply {
        callable: Named,
        input: Box<Expression>,
        arguments: Vec<Argument>,
        in_branch: bool,
    },
    Call(Box<Expression>, Vec<Argument>),
}

pub enum Argument {
    Positional(Expression),
    Keyword(Name, Expression),
    Spread(Expression),
    SpreadKeywords(Expression),
}
