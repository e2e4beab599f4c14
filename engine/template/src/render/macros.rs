//! `{% macro %}` and `{% call %}`.

use std::rc::Rc;
use std::sync::Arc;

use super::{Frame, Output, Renderer};
use crate::arguments::Arguments;
use crate::depth;
use crate::marker::{Marker, Result, fail};
use crate::object::{Dict, Helper, Object};
use crate::syntax::tree::{Argument, Expression, Macro};

impl Renderer<'_> {
    pub(super) fn define(&self, definition: &Arc<Macro>, frame: &Rc<Frame>) {
        frame.set(
            &definition.name,
            Object::helper(Closure { definition: definition.clone(), frame: frame.clone() }),
        );
        self.closures.borrow_mut().push(frame.clone());
    }

    pub(super) fn call_block(
        &self,
        callee: &Expression,
        arguments: &[Argument],
        caller: &Arc<Macro>,
        frame: &Rc<Frame>,
    ) -> Result<Object> {
        let (callee, mut arguments) = (self.evaluate(callee, frame)?, self.arguments(arguments, frame)?);
        let body = Closure { definition: caller.clone(), frame: frame.clone() };
        arguments.keywords.push((caller.name.clone(), Object::helper(body)));
        Ok(callee.call(self, arguments))
    }
}

struct Closure {
    definition: Arc<Macro>,
    frame: Rc<Frame>,
}

impl Closure {
    fn bind(&self, renderer: &Renderer, mut arguments: Arguments, frame: &Rc<Frame>) -> Result<()> {
        let mut positional = std::mem::take(&mut arguments.positional).into_iter();
        for (name, default) in &self.definition.parameters {
            let value = match (positional.next().or_else(|| arguments.take_keyword(name)), default) {
                (Some(value), _) => value,
                (None, Some(default)) => renderer.evaluate(default, frame)?,
                (None, None) => {
                    Object::Marker(Marker::undefined(format!("parameter '{name}' was not provided")))
                }
            };
            frame.set(name, value);
        }
        arguments.positional.extend(positional);
        self.bind_rest(arguments, frame)
    }

    fn bind_rest(&self, mut rest: Arguments, frame: &Frame) -> Result<()> {
        let Macro { name, parameters, mentions, .. } = &*self.definition;
        // The body of a `call` block sees the `caller` of the macro around it.
        if mentions.caller && &**name != "caller" && frame.own("caller").is_none() {
            let absent = || Object::Marker(Marker::undefined("No caller defined"));
            frame.set(&"caller".into(), rest.take_keyword("caller").unwrap_or_else(absent));
        }
        if mentions.kwargs && frame.own("kwargs").is_none() {
            let keywords = rest.keywords.into_iter().map(|(name, value)| (name.into(), value));
            frame.set(&"kwargs".into(), keywords.collect::<Dict>().into());
        } else if let Some((keyword, _)) = rest.keywords.first() {
            fail!("macro '{name}' takes no keyword argument '{keyword}'");
        }
        if mentions.varargs && frame.own("varargs").is_none() {
            frame.set(&"varargs".into(), Object::tuple(rest.positional));
        } else if !rest.positional.is_empty() {
            fail!("macro '{name}' takes not more than {} argument(s)", parameters.len());
        }
        Ok(())
    }
}

impl Helper for Closure {
    fn type_name(&self) -> &'static str {
        "Macro"
    }

    fn attribute(self: Rc<Self>, name: &str) -> Option<Object> {
        let Macro { name: own_name, parameters, mentions, .. } = &*self.definition;
        Some(match name {
            "name" => (&**own_name).into(),
            "arguments" => Object::tuple(parameters.iter().map(|(name, _)| (&**name).into())),
            "catch_varargs" => mentions.varargs.into(),
            "catch_kwargs" => mentions.kwargs.into(),
            "caller" => mentions.caller.into(),
            _ => return None,
        })
    }

    fn is_callable(&self) -> bool {
        true
    }

    fn call(self: Rc<Self>, renderer: &Renderer, arguments: Arguments) -> Result<Object> {
        let frame = self.frame.child();
        depth::descend(Arc::as_ptr(&self.definition).addr(), self.definition.levels, || {
            self.bind(renderer, arguments, &frame)?;
            Output::capture(|output| renderer.run(&self.definition.body, &frame, output))
        })
    }
}
