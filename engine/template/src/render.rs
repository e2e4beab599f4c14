//! Evaluates a parsed template.

mod expressions;
mod frame;
mod home;
mod inheritance;
mod loops;
mod macros;
mod output;
mod statements;

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use foldhash::HashMap;
use frame::Frame;
pub use home::Home;
use output::Output;

use crate::file::Includes;
use crate::marker::{Marker, Result};
use crate::object::Object;
use crate::syntax::trailing_newlines;
use crate::syntax::tree::{Action, Body, Name, Statement, Template};
use crate::{Notes, Scope, depth, globals};

/// One evaluation of one template, with all that it includes.
pub struct Renderer<'a> {
    pub scope: &'a Scope,
    includes: Option<&'a Includes<'a>>,
    /// Each variable is read once, so that `list.append(…)` lasts until the template ends.
    variables: RefCell<HashMap<Name, Object>>,
    /// The frames that hold macros which refer back to them. Emptying them breaks the cycles.
    closures: RefCell<Vec<Rc<Frame>>>,
    /// If set, an expression that can't be printed is noted here, and the template goes on.
    pub notes: Option<&'a Notes>,
}

impl<'a> Renderer<'a> {
    pub fn new(scope: &'a Scope, includes: Option<&'a Includes<'a>>) -> Self {
        Self { scope, includes, variables: RefCell::default(), closures: RefCell::default(), notes: None }
    }

    pub fn render(&self, template: &Arc<Template>, home: Home) -> Result<Object> {
        let frame = Frame::top(Rc::new(home), None, true);
        let result = self.enter(template, &frame, || match lone_expression(&template.body) {
            Some((expression, line)) => {
                frame.line.set(line);
                self.evaluate(expression, &frame)
            }
            None => Output::capture(|output| self.page(template, &frame, output)),
        });
        Ok(restore_newlines(result.map_err(|marker| frame.locate(marker))?, template))
    }

    /// Checks what Jinja checks before it runs a template, and bounds the recursion.
    fn enter<T>(
        &self,
        template: &Arc<Template>,
        frame: &Frame,
        run: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        for (plugin, line) in &template.required {
            let exists = plugin.check_exists(self.scope);
            exists.map_err(|error| error.during("Syntax error in template").at(&frame.home, *line))?;
        }
        depth::descend(Arc::as_ptr(template).addr(), template.levels, run)
    }

    fn name(&self, name: &Name, frame: &Rc<Frame>) -> Object {
        frame
            .find(name)
            .or_else(|| (&**name == "self").then(|| inheritance::blocks(frame)))
            .or_else(|| frame.sees_variables.then(|| self.variable(name)).flatten())
            .or_else(|| globals::find(name, self.scope))
            .unwrap_or_else(|| Object::Marker(Marker::name(name, self.scope)))
    }

    fn variable(&self, name: &Name) -> Option<Object> {
        if let Some(known) = self.variables.borrow().get(name) {
            return Some(known.clone());
        }
        let value = self.scope.read(name)?;
        let object = Object::read(&value, Some(self.scope));
        self.variables.borrow_mut().insert(name.clone(), object.clone());
        Some(object)
    }
}

impl Drop for Renderer<'_> {
    fn drop(&mut self) {
        self.closures.get_mut().iter().for_each(|frame| frame.clear());
    }
}

fn lone_expression(body: &Body) -> Option<(&crate::syntax::tree::Expression, u32)> {
    match body {
        Body::Expression(expression) => Some((expression, 0)),
        Body::Statements(statements) => match &statements[..] {
            [Statement { line, action: Action::Print(printed) }] if printed.len() == 1 => {
                Some((&printed[0], *line))
            }
            _ => None,
        },
    }
}

/// Text ends with at least as many newlines as its template did, whatever Jinja trimmed.
fn restore_newlines(result: Object, template: &Template) -> Object {
    let Some(text) = result.as_text() else { return result };
    match template.trailing_newlines.saturating_sub(trailing_newlines(text)) {
        0 => result,
        missing => format!("{text}{}", template.syntax.last_newline.repeat(missing)).into(),
    }
}
