//! `{% for %}` and its `loop` variable.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use super::statements::Flow;
use super::{Frame, Output, Renderer};
use crate::arguments::Arguments;
use crate::depth;
use crate::marker::{Marker, Result, fail};
use crate::object::{Helper, Object};
use crate::syntax::tree::{Loop, Name};

impl Renderer<'_> {
    pub(super) fn repeat(
        &self,
        definition: &Arc<Loop>,
        items: &Object,
        depth: usize,
        frame: &Rc<Frame>,
        output: &mut Output,
    ) -> Result<()> {
        let items = self.admitted(definition, items.items()?, frame)?;
        if items.is_empty() {
            return self.run(&definition.otherwise, &frame.child(), output).map(drop);
        }
        let (index, last_seen) = Default::default();
        let state = Rc::new(State {
            definition: definition.clone(),
            frame: frame.clone(),
            items,
            depth,
            index,
            last_seen,
        });
        let name = Name::from("loop");
        for (index, item) in state.items.iter().enumerate() {
            state.index.set(index);
            let inner = frame.child();
            self.assign(&definition.target, item.clone(), &inner)?;
            inner.set(&name, Object::Helper(state.clone()));
            if self.run(&definition.body, &inner, output)? == Flow::Break {
                break;
            }
        }
        Ok(())
    }

    fn admitted(&self, definition: &Loop, items: Vec<Object>, frame: &Rc<Frame>) -> Result<Vec<Object>> {
        let Some(test) = &definition.test else { return Ok(items) };
        let (inner, mut admitted) = (frame.child(), Vec::new());
        for item in items {
            self.assign(&definition.target, item.clone(), &inner)?;
            if self.evaluate(test, &inner)?.is_true()? {
                admitted.push(item);
            }
        }
        Ok(admitted)
    }
}

struct State {
    definition: Arc<Loop>,
    frame: Rc<Frame>,
    items: Vec<Object>,
    depth: usize,
    index: Cell<usize>,
    /// The arguments of the last `loop.changed()`.
    last_seen: RefCell<Option<Object>>,
}

impl State {
    fn neighbour(&self, index: Option<usize>, which: &str) -> Object {
        let item = index.and_then(|index| self.items.get(index)).cloned();
        item.unwrap_or_else(|| Object::Marker(Marker::undefined(format!("there is no {which} item"))))
    }

    fn cycle(&self, arguments: Arguments) -> Result<Object> {
        match self.index.get().checked_rem(arguments.positional.len()) {
            Some(index) => Ok(arguments.positional[index].clone()),
            None => fail!("no items for cycling given"),
        }
    }

    fn changed(&self, arguments: Arguments) -> Result<Object> {
        let seen = Object::tuple(arguments.positional);
        let previous = self.last_seen.replace(Some(seen.clone()));
        Ok((!previous.map_or(Ok(false), |previous| previous.equals(&seen))?).into())
    }
}

impl Helper for State {
    fn type_name(&self) -> &'static str {
        "LoopContext"
    }

    fn attribute(self: Rc<Self>, name: &str) -> Option<Object> {
        let (index, length) = (self.index.get(), self.items.len());
        Some(match name {
            "index" => (index + 1).into(),
            "index0" => index.into(),
            "revindex" => (length - index).into(),
            "revindex0" => (length - index - 1).into(),
            "first" => (index == 0).into(),
            "last" => (index + 1 == length).into(),
            "length" => length.into(),
            "depth" => (self.depth + 1).into(),
            "depth0" => self.depth.into(),
            "previtem" => self.neighbour(index.checked_sub(1), "previous"),
            "nextitem" => self.neighbour(Some(index + 1), "next"),
            "cycle" => Object::function(move |arguments| self.cycle(arguments)),
            "changed" => Object::function(move |arguments| self.changed(arguments)),
            _ => return None,
        })
    }

    fn is_callable(&self) -> bool {
        true
    }

    fn call(self: Rc<Self>, renderer: &Renderer, arguments: Arguments) -> Result<Object> {
        if !self.definition.recursive {
            fail!("the loop must be marked `recursive` to be called");
        }
        let items = arguments.one("iterable")?;
        depth::descend(Arc::as_ptr(&self.definition).addr(), self.definition.levels, || {
            Output::capture(|output| {
                renderer.repeat(&self.definition, &items, self.depth + 1, &self.frame, output)
            })
        })
    }
}
