use std::rc::Rc;

use super::{Frame, Output, Renderer};
use crate::marker::{Marker, Result, fail};
use crate::object::Object;
use crate::syntax::tree::{Action, Branch, Expression, Statement, Target};

/// The name under which a block's filters find its output. No template can spell it.
pub const CAPTURED: &str = "<captured>";

#[derive(PartialEq, Eq)]
pub enum Flow {
    Onward,
    Break,
    Continue,
}

impl Renderer<'_> {
    pub(super) fn run(
        &self,
        statements: &[Statement],
        frame: &Rc<Frame>,
        output: &mut Output,
    ) -> Result<Flow> {
        for statement in statements {
            frame.line.set(statement.line);
            match self.act(&statement.action, frame, output).map_err(|marker| frame.locate(marker))? {
                Flow::Onward => {}
                flow => return Ok(flow),
            }
        }
        Ok(Flow::Onward)
    }

    fn act(&self, action: &Action, frame: &Rc<Frame>, output: &mut Output) -> Result<Flow> {
        match action {
            Action::Text(text) => output.push(Object::Str(text.clone()))?,
            Action::Print(printed) => printed.iter().try_for_each(|each| self.print(each, frame, output))?,
            Action::Do(call) => drop(self.evaluate(call, frame)?),
            Action::If(branches) => return self.choose(branches, frame, output),
            Action::For(for_loop) => {
                self.repeat(for_loop, &self.evaluate(&for_loop.items, frame)?, 0, frame, output)?
            }
            Action::Break => return Ok(Flow::Break),
            Action::Continue => return Ok(Flow::Continue),
            Action::Set(target, value) => self.assign(target, self.evaluate(value, frame)?, frame)?,
            Action::With(assignments, body) => {
                let inner = frame.child();
                for (target, value) in assignments {
                    self.assign(target, self.evaluate(value, frame)?, &inner)?;
                }
                return self.run(body, &inner, output);
            }
            Action::Capture { target: Some(target), body, result } => {
                self.assign(target, self.capture(body, result, frame)?, frame)?;
            }
            Action::Capture { target: None, body, result } => {
                output.push(self.capture(body, result, frame)?)?
            }
            Action::Macro(definition) => self.define(definition, frame),
            Action::Call { callee, arguments, caller } => {
                output.push(self.call_block(callee, arguments, caller, frame)?)?
            }
            Action::Block(block) => self.place_block(block, frame, output)?,
            Action::Extends(name) => self.extend(&self.evaluate(name, frame)?, frame)?,
            Action::Include { names, ignore_missing, with_context } => {
                self.include(
                    &self.evaluate(names, frame)?,
                    *ignore_missing,
                    with_context.then_some(frame),
                    output,
                )?;
            }
            Action::Import { name, imports, with_context } => {
                self.import(&self.evaluate(name, frame)?, imports, *with_context, frame)?;
            }
        }
        Ok(Flow::Onward)
    }

    fn print(&self, expression: &Expression, frame: &Rc<Frame>, output: &mut Output) -> Result<()> {
        match (self.evaluate(expression, frame).and_then(Object::defined), self.notes) {
            (Err(marker), Some(notes)) => output.push(notes.add(frame.locate(marker).into()).into()),
            (piece, _) => output.push(piece?),
        }
    }

    fn choose(&self, branches: &[Branch], frame: &Rc<Frame>, output: &mut Output) -> Result<Flow> {
        for Branch { line, test, body } in branches {
            frame.line.set(*line);
            if test.as_ref().map_or(Ok(true), |test| self.evaluate(test, frame)?.is_true())? {
                return self.run(body, frame, output);
            }
        }
        Ok(Flow::Onward)
    }

    fn capture(&self, body: &[Statement], result: &Expression, frame: &Rc<Frame>) -> Result<Object> {
        let inner = frame.child();
        let captured =
            Output::capture(|output| self.run(body, &inner, output)).unwrap_or_else(Object::Marker);
        inner.set(&CAPTURED.into(), captured);
        inner.line.set(frame.line.get());
        self.evaluate(result, &inner)
    }

    pub(super) fn assign(&self, target: &Target, value: Object, frame: &Rc<Frame>) -> Result<()> {
        match target {
            Target::Name(name) => frame.set(name, value),
            Target::Attribute(owner, name) => {
                let owner = self.evaluate(owner, frame)?.defined()?;
                let Some(namespace) = owner.namespace() else {
                    let error = Marker::error("cannot assign attribute on non-namespace object");
                    return Err(error.hint("make the object with `namespace()`, or call a dict's `update()`"));
                };
                namespace.insert(name.clone().into(), value);
            }
            Target::Unpack(targets) => {
                let (items, expected) = (value.items()?, targets.len());
                match items.len() {
                    found if found < expected => {
                        fail!("not enough values to unpack (expected {expected}, got {found})")
                    }
                    found if found > expected => fail!("too many values to unpack (expected {expected})"),
                    _ => targets
                        .iter()
                        .zip(items)
                        .try_for_each(|(target, item)| self.assign(target, item, frame))?,
                }
            }
        }
        Ok(())
    }
}
