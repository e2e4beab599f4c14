//! Rewrites minijinja's statements as ours.

use std::mem;
use std::sync::Arc;

use minijinja::machinery::Span;
use minijinja::machinery::ast::{self, Spanned, Stmt};

use super::tree::{
    Action, Block, Body, Branch, Expression, Imports, Loop, Macro, Mentions, Name, Statement, Target,
    Template,
};
use super::{Result, Syntax, SyntaxError, literal};
use crate::callables::Named;
use crate::{Extensions, Mention};

const DEEPEST: usize = 1000;

pub struct Rewriter<'a> {
    source: &'a str,
    pub syntax: &'a Syntax,
    extensions: Extensions,
    header_lines: u32,
    blocks: Vec<Arc<Block>>,
    depth: usize,
    deepest: usize,
    pub line: u32,
    pub required: Vec<(Named, u32)>,
    pub mentioned: Vec<Mention>,
    pub mentions: Mentions,
    pub in_branch: bool,
    pub keeps_backslashes: bool,
    pub evaluates_literals: bool,
}

impl<'a> Rewriter<'a> {
    pub fn new(source: &'a str, syntax: &'a Syntax, extensions: Extensions, header_lines: u32) -> Self {
        Self {
            source,
            syntax,
            extensions,
            header_lines,
            blocks: Vec::new(),
            depth: 0,
            deepest: 0,
            line: 1,
            required: Vec::new(),
            mentioned: Vec::new(),
            mentions: Mentions::default(),
            in_branch: false,
            keeps_backslashes: false,
            evaluates_literals: false,
        }
    }

    pub fn finish(self, body: Body, trailing_newlines: usize) -> Template {
        let required =
            self.required.into_iter().map(|(named, line)| (named, line + self.header_lines)).collect();
        let (blocks, syntax, levels) = (self.blocks, self.syntax.clone(), self.deepest);
        Template { body, blocks, required, mentioned: self.mentioned, syntax, trailing_newlines, levels }
    }

    pub fn error(&self, message: impl std::fmt::Display) -> SyntaxError {
        SyntaxError::new(message, self.line)
    }

    pub fn nested<T>(&mut self, rewrite: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth == DEEPEST {
            return Err(self.error(format!("the template nests deeper than {DEEPEST} levels")));
        }
        self.depth += 1;
        self.deepest = self.deepest.max(self.depth);
        let result = rewrite(self);
        self.depth -= 1;
        result
    }

    pub fn branching<T>(
        &mut self,
        in_branch: bool,
        rewrite: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let outer = mem::replace(&mut self.in_branch, in_branch);
        let result = rewrite(self);
        self.in_branch = outer;
        result
    }

    /// A body with names of its own, and its height. Jinja checks its filters even in a branch.
    fn body(&mut self, body: &[Stmt]) -> Result<(Vec<Statement>, usize)> {
        let outer = mem::replace(&mut self.deepest, self.depth);
        let body = self.branching(false, |this| this.statements(body))?;
        let levels = self.deepest - self.depth;
        self.deepest = self.deepest.max(outer);
        Ok((body, levels))
    }

    pub fn statements(&mut self, statements: &[Stmt]) -> Result<Vec<Statement>> {
        self.nested(|this| statements.iter().map(|statement| this.statement(statement)).collect())
    }

    /// Notes the line for errors, and gives it as the whole template counts it.
    fn reach(&mut self, span: Span) -> u32 {
        self.line = span.start_line.into();
        self.line + self.header_lines
    }

    fn statement(&mut self, statement: &Stmt) -> Result<Statement> {
        let line = self.reach(span(statement));
        let action = match statement {
            Stmt::EmitRaw(raw) => Action::Text(literal::unmask(raw.raw, &self.syntax.newline).into()),
            Stmt::EmitExpr(emit) => self.print(&emit.expr)?,
            Stmt::IfCond(condition) => Action::If(self.branching(true, |this| this.branches(condition))?),
            Stmt::ForLoop(for_loop) => Action::For(Arc::new(self.for_loop(for_loop)?)),
            Stmt::Set(set) => Action::Set(self.target(&set.target)?, self.expression(&set.expr)?),
            Stmt::SetBlock(set) => self.capture(Some(&set.target), set.filter.as_ref(), &set.body)?,
            Stmt::FilterBlock(block) => self.capture(None, Some(&block.filter), &block.body)?,
            Stmt::WithBlock(block) => self.with(block)?,
            // Ansible's output never escapes, so all that is left of the tag is its scope.
            Stmt::AutoEscape(block) => Action::With(Vec::new(), self.body(&block.body)?.0),
            Stmt::Template(template) => Action::With(Vec::new(), self.body(&template.children)?.0),
            Stmt::Macro(definition) => Action::Macro(self.definition(definition)?),
            Stmt::CallBlock(block) => Action::Call {
                callee: self.expression(&block.call.expr)?,
                arguments: self.arguments(&block.call.args)?,
                caller: self.definition(&block.macro_decl)?,
            },
            Stmt::Block(block) => Action::Block(self.block(block)?),
            Stmt::Extends(extends) => Action::Extends(self.expression(&extends.name)?),
            Stmt::Include(include) => Action::Include {
                names: self.expression(&include.name)?,
                ignore_missing: include.ignore_missing,
                with_context: !self.ends_with_context(include.span(), "without"),
            },
            Stmt::Import(import) => self.import(
                import.span(),
                &import.expr,
                Imports::Module(Target::Name(self.name(&import.name)?)),
            )?,
            Stmt::FromImport(import) => {
                self.import(import.span(), &import.expr, self.imported_names(import)?)?
            }
            Stmt::Do(statement) => self.do_statement(&statement.call)?,
            Stmt::Break(_) => self.extension("break", self.extensions.loop_controls, Action::Break)?,
            Stmt::Continue(_) => {
                self.extension("continue", self.extensions.loop_controls, Action::Continue)?
            }
        };
        Ok(Statement { line, action })
    }

    fn print(&mut self, expression: &ast::Expr) -> Result<Action> {
        self.keeps_backslashes = self.syntax.literal_backslashes;
        let expression = self.expression(expression)?;
        self.keeps_backslashes = false;
        Ok(Action::Print(vec![expression]))
    }

    fn branches(&mut self, mut condition: &Spanned<ast::IfCond>) -> Result<Vec<Branch>> {
        let mut branches = Vec::new();
        loop {
            let line = self.reach(condition.span());
            let test = Some(self.expression(&condition.expr)?);
            branches.push(Branch { line, test, body: self.statements(&condition.true_body)? });
            match &condition.false_body[..] {
                [] => return Ok(branches),
                [Stmt::IfCond(next)] => condition = next,
                otherwise => {
                    branches.push(Branch { line, test: None, body: self.statements(otherwise)? });
                    return Ok(branches);
                }
            }
        }
    }

    fn for_loop(&mut self, for_loop: &ast::ForLoop) -> Result<Loop> {
        let (target, items) = (self.target(&for_loop.target)?, self.expression(&for_loop.iter)?);
        let test = for_loop.filter_expr.as_ref().map(|test| self.expression(test)).transpose()?;
        let (body, levels) = self.body(&for_loop.body)?;
        let (otherwise, other_levels) = self.body(&for_loop.else_body)?;
        Ok(Loop {
            target,
            items,
            test,
            recursive: for_loop.recursive,
            body,
            otherwise,
            levels: levels.max(other_levels),
        })
    }

    fn capture(
        &mut self,
        target: Option<&ast::Expr>,
        filter: Option<&ast::Expr>,
        body: &[Stmt],
    ) -> Result<Action> {
        let target = target.map(|target| self.target(target)).transpose()?;
        let result = filter.map_or(Ok(Expression::Captured), |filter| self.expression(filter))?;
        Ok(Action::Capture { target, result, body: self.body(body)?.0 })
    }

    fn with(&mut self, block: &ast::WithBlock) -> Result<Action> {
        let assignments = block
            .assignments
            .iter()
            .map(|(target, value)| Ok((self.target(target)?, self.expression(value)?)));
        Ok(Action::With(assignments.collect::<Result<_>>()?, self.body(&block.body)?.0))
    }

    fn definition(&mut self, definition: &ast::Macro) -> Result<Arc<Macro>> {
        let required = definition.args.len() - definition.defaults.len();
        let mut parameters = Vec::new();
        for (index, parameter) in definition.args.iter().enumerate() {
            let default =
                index.checked_sub(required).map(|index| self.expression(&definition.defaults[index]));
            parameters.push((self.name(parameter)?, default.transpose()?));
        }
        let outer = mem::take(&mut self.mentions);
        let (body, levels) = self.body(&definition.body)?;
        let mentions = self.mentions;
        self.mentions.varargs |= outer.varargs;
        self.mentions.kwargs |= outer.kwargs;
        self.mentions.caller |= outer.caller;
        Ok(Arc::new(Macro { name: definition.name.into(), parameters, body, mentions, levels }))
    }

    fn block(&mut self, block: &Spanned<ast::Block>) -> Result<Arc<Block>> {
        // minijinja accepts `scoped` but doesn't record it.
        let words = self.source[block.span().start_offset as usize..]
            .split(|c: char| !c.is_alphanumeric() && c != '_');
        let tag = self.source[block.span().start_offset as usize..].split(&self.syntax.block.1).next();
        let scoped = words.filter(|word| !word.is_empty()).nth(2) == Some("scoped")
            && tag.is_some_and(|tag| tag.contains("scoped"));
        let (body, levels) = self.body(&block.body)?;
        let block =
            Arc::new(Block { name: block.name.into(), scoped, required: block.required, body, levels });
        self.blocks.push(block.clone());
        Ok(block)
    }

    /// minijinja accepts `with context` and `without context` but doesn't record them.
    fn ends_with_context(&self, span: Span, word: &str) -> bool {
        let tag = &self.source[span.start_offset as usize..span.end_offset as usize];
        tag.strip_suffix("context")
            .is_some_and(|rest| rest.ends_with(char::is_whitespace) && rest.trim_end().ends_with(word))
    }

    fn import(&mut self, span: Span, name: &ast::Expr, imports: Imports) -> Result<Action> {
        Ok(Action::Import {
            name: self.expression(name)?,
            imports,
            with_context: self.ends_with_context(span, "with"),
        })
    }

    fn imported_names(&self, import: &ast::FromImport) -> Result<Imports> {
        let names = import.names.iter().map(|(name, alias)| {
            Ok((self.name(name)?, Target::Name(self.name(alias.as_ref().unwrap_or(name))?)))
        });
        names.collect::<Result<_>>().map(Imports::Names)
    }

    fn do_statement(&mut self, call: &ast::Call) -> Result<Action> {
        if matches!(&call.expr, ast::Expr::Var(name) if name.id == "__print__") {
            let printed = call.args.iter().map(|argument| match argument {
                ast::CallArg::Pos(expression) => self.expression(expression),
                _ => Err(self.error("`print` takes only expressions")),
            });
            return printed.collect::<Result<_>>().map(Action::Print);
        }
        let call = Expression::Call(Box::new(self.expression(&call.expr)?), self.arguments(&call.args)?);
        self.extension("do", self.extensions.do_statement, Action::Do(call))
    }

    fn extension(&self, tag: &str, is_enabled: bool, action: Action) -> Result<Action> {
        let remedy = "this tag needs a Jinja extension; use `{% set _ = … %}`, or a condition on the loop";
        is_enabled
            .then_some(action)
            .ok_or_else(|| self.error(format!("unknown statement {tag}")).hint(remedy))
    }

    fn name(&self, expression: &ast::Expr) -> Result<Name> {
        match expression {
            ast::Expr::Var(variable) => Ok(variable.id.into()),
            other => Err(self.error(format!("can't assign to a {}", other.description()))),
        }
    }

    fn target(&mut self, target: &ast::Expr) -> Result<Target> {
        match target {
            ast::Expr::List(list) => {
                list.items.iter().map(|item| self.target(item)).collect::<Result<_>>().map(Target::Unpack)
            }
            ast::Expr::GetAttr(attribute) => {
                Ok(Target::Attribute(Expression::Name(self.name(&attribute.expr)?), attribute.name.into()))
            }
            other => self.name(other).map(Target::Name),
        }
    }
}

fn span(statement: &Stmt) -> Span {
    macro_rules! of {
        ($($variant:ident)*) => {
            match statement { $(Stmt::$variant(node) => node.span(),)* }
        };
    }
    of!(Template EmitExpr EmitRaw ForLoop IfCond WithBlock Set SetBlock AutoEscape FilterBlock Block Import
        FromImport Extends Include Macro CallBlock Continue Break Do)
}
