use std::rc::Rc;

use super::statements::CAPTURED;
use super::{Frame, Renderer};
use crate::arguments::Arguments;
use crate::callables::Named;
use crate::marker::{Result, fail};
use crate::object::{Comparison, Dict, Object, check_size};
use crate::syntax::tree::{Argument, Expression};

impl Renderer<'_> {
    pub(super) fn evaluate(&self, expression: &Expression, frame: &Rc<Frame>) -> Result<Object> {
        let result = self.work_out(expression, frame);
        if let Ok(Object::Marker(marker)) | Err(marker) = &result {
            marker.arise_in(expression);
            marker.locate(&frame.home, frame.line.get());
        }
        result
    }

    fn work_out(&self, expression: &Expression, frame: &Rc<Frame>) -> Result<Object> {
        let value = |expression| self.evaluate(expression, frame);
        match expression {
            Expression::Constant(constant) => Ok(Object::read(constant, None)),
            Expression::Embedded { text, now: true } => Ok(self.scope.template(&frame.home.trust(text))),
            Expression::Embedded { text, now: false } => Ok(Object::Str(frame.home.trust(text))),
            Expression::Name(name) => Ok(self.name(name, frame)),
            Expression::Captured => Ok(frame.own(CAPTURED).unwrap_or(Object::None)),
            Expression::Blank => Ok(Object::Blank),
            Expression::List(items) => items.iter().map(value).collect(),
            Expression::Tuple(items) => {
                items.iter().map(value).collect::<Result<Vec<_>>>().map(Object::tuple)
            }
            Expression::Dict(entries) => self.dict(entries, frame),
            Expression::Attribute(owner, name) => Ok(value(owner)?.attribute(name)),
            Expression::Item(operands) => value(&operands[0])?.item(&value(&operands[1])?),
            Expression::Slice(parts) => self.slice(parts, frame),
            Expression::Not(operand) => Ok((!value(operand)?.is_true()?).into()),
            Expression::Negate(operand) => value(operand)?.negate(),
            Expression::And(operands) => self.short_circuit(operands, false, frame),
            Expression::Or(operands) => self.short_circuit(operands, true, frame),
            Expression::Concatenate(operands) => concatenate(&value(&operands[0])?, &value(&operands[1])?),
            Expression::Arithmetic(operation, operands) => {
                operation.apply(&value(&operands[0])?, &value(&operands[1])?)
            }
            Expression::Compare(first, rest) => self.compare(value(first)?, rest, frame),
            Expression::Choose(parts) => value(&parts[if value(&parts[0])?.is_true()? { 1 } else { 2 }]),
            Expression::Apply { callable, input, arguments, in_branch } => {
                self.apply(callable, value(input)?, arguments, *in_branch, frame)
            }
            Expression::Call(callee, arguments) => {
                Ok(value(callee)?.call(self, self.arguments(arguments, frame)?))
            }
        }
    }

    fn dict(&self, entries: &[(Expression, Expression)], frame: &Rc<Frame>) -> Result<Object> {
        let dict = Dict::default();
        for (key, value) in entries {
            dict.insert(self.evaluate(key, frame)?.key()?, self.evaluate(value, frame)?);
        }
        Ok(dict.into())
    }

    fn slice(&self, parts: &[Expression; 4], frame: &Rc<Frame>) -> Result<Object> {
        let [sequence, start, stop, step] = parts.each_ref().map(|part| self.evaluate(part, frame));
        sequence?.slice(&start?, &stop?, &step?)
    }

    fn short_circuit(
        &self,
        [left, right]: &[Expression; 2],
        stops_at: bool,
        frame: &Rc<Frame>,
    ) -> Result<Object> {
        let left = self.evaluate(left, frame)?;
        if left.is_true()? == stops_at { Ok(left) } else { self.evaluate(right, frame) }
    }

    fn compare(
        &self,
        mut left: Object,
        rest: &[(Comparison, Expression)],
        frame: &Rc<Frame>,
    ) -> Result<Object> {
        for (comparison, right) in rest {
            let right = self.evaluate(right, frame)?;
            if !comparison.apply(&left, &right)? {
                return Ok(false.into());
            }
            left = right;
        }
        Ok(true.into())
    }

    fn apply(
        &self,
        callable: &Named,
        input: Object,
        arguments: &[Argument],
        in_branch: bool,
        frame: &Rc<Frame>,
    ) -> Result<Object> {
        if in_branch {
            callable.check_exists(self.scope)?;
        }
        Ok(callable.call(self.scope, input, self.arguments(arguments, frame)?))
    }

    pub(super) fn arguments(&self, written: &[Argument], frame: &Rc<Frame>) -> Result<Arguments> {
        let mut arguments = Arguments::default();
        for argument in written {
            match argument {
                Argument::Positional(value) => arguments.positional.push(self.evaluate(value, frame)?),
                Argument::Keyword(name, value) => {
                    arguments.keywords.push((name.clone(), self.evaluate(value, frame)?))
                }
                Argument::Spread(values) => {
                    arguments.positional.extend(self.evaluate(values, frame)?.items()?)
                }
                Argument::SpreadKeywords(values) => spread(&self.evaluate(values, frame)?, &mut arguments)?,
            }
        }
        Ok(arguments)
    }
}

fn spread(mapping: &Object, arguments: &mut Arguments) -> Result<()> {
    let written = arguments.keywords.len();
    for (key, value) in mapping.entries()? {
        let Some(name) = key.as_text() else { fail!("keywords must be strings") };
        if arguments.keywords[..written].iter().any(|(known, _)| known == name.shared()) {
            fail!("got multiple values for keyword argument '{name}'");
        }
        arguments.keywords.push((name.shared().clone(), value));
    }
    Ok(())
}

fn concatenate(left: &Object, right: &Object) -> Result<Object> {
    let (left, right) = (left.to_text()?, right.to_text()?);
    check_size(left.len() + right.len())?;
    Ok([left.as_str(), &right].concat().into())
}
