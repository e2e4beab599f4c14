//! `include`, `import`, `extends` and `block`.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use super::{Frame, Home, Output, Renderer};
use crate::depth;
use crate::file::Loaded;
use crate::marker::{Marker, Result, fail};
use crate::object::{Helper, Object};
use crate::syntax::tree::{Action, Block, Body, Imports, Name, Template};

/// What a template shares with those that it extends.
#[derive(Default)]
pub struct Page {
    /// Those of a child come before those of its parent.
    blocks: RefCell<Vec<(Arc<Block>, Rc<Home>)>>,
    /// The template to render once the present one has ended.
    parent: RefCell<Option<Loaded>>,
}

impl Page {
    /// A block as the template defines it that is `skipped` definitions above the last child.
    fn block(&self, name: &str, skipped: usize) -> Option<(Arc<Block>, Rc<Home>)> {
        self.blocks.borrow().iter().filter(|(block, _)| &*block.name == name).nth(skipped).cloned()
    }

    fn is_extending(&self) -> bool {
        self.parent.borrow().is_some()
    }
}

impl Renderer<'_> {
    /// Runs a whole template, and then any that it extends.
    pub(super) fn page(&self, template: &Template, frame: &Rc<Frame>, output: &mut Output) -> Result<()> {
        let Body::Statements(statements) = &template.body else { return Ok(()) };
        frame
            .page
            .blocks
            .borrow_mut()
            .extend(template.blocks.iter().map(|block| (block.clone(), frame.home.clone())));
        for statement in statements.chunks(1) {
            match (frame.page.is_extending(), &statement[0].action) {
                (false, _) => self.run(statement, frame, output)?,
                (true, Action::Text(_) | Action::Print(_)) => continue,
                (true, _) => self.run(statement, frame, &mut Output::Empty)?,
            };
        }
        let Some(Loaded { template, home }) = frame.page.parent.take() else { return Ok(()) };
        let frame = frame.child_in(&home, true);
        self.enter(&template, &frame, || self.page(&template, &frame, output))
    }

    /// The first of the names that exists.
    fn find(&self, names: &Object) -> Result<Option<Loaded>> {
        let names = if names.as_text().is_some() { vec![names.clone()] } else { names.items()? };
        let Some(includes) = self.includes else { return Ok(None) };
        for name in
            names.iter().filter(|name| !matches!(name, Object::Marker(marker) if marker.is_undefined()))
        {
            if let Some(loaded) = includes.load(name.text()?, self.scope)? {
                return Ok(Some(loaded));
            }
        }
        Ok(None)
    }

    fn load(&self, names: &Object) -> Result<Loaded> {
        if let Some(loaded) = self.find(names)? {
            return Ok(loaded);
        }
        let error = Marker::error(format!("template {} not found", names.repr()?));
        Err(match self.includes {
            Some(includes) => includes.advise(error),
            None => error.hint("only a template file can load others; use `lookup('template', …)` here"),
        })
    }

    fn run_loaded(
        &self,
        loaded: Loaded,
        context: Option<&Rc<Frame>>,
        output: &mut Output,
    ) -> Result<Rc<Frame>> {
        let frame = Frame::top(loaded.home, context, context.is_some_and(|outer| outer.sees_variables));
        self.enter(&loaded.template, &frame, || self.page(&loaded.template, &frame, output))?;
        Ok(frame)
    }

    pub(super) fn include(
        &self,
        names: &Object,
        ignore_missing: bool,
        context: Option<&Rc<Frame>>,
        output: &mut Output,
    ) -> Result<()> {
        if !ignore_missing || self.find(names)?.is_some() {
            self.run_loaded(self.load(names)?, context, output)?;
        }
        Ok(())
    }

    pub(super) fn import(
        &self,
        name: &Object,
        imports: &Imports,
        with_context: bool,
        frame: &Rc<Frame>,
    ) -> Result<()> {
        let module = Rc::new(Module(self.run_loaded(
            self.load(name)?,
            with_context.then_some(frame),
            &mut Output::Empty,
        )?));
        self.closures.borrow_mut().push(frame.clone());
        match imports {
            Imports::Module(target) => self.assign(target, Object::Helper(module), frame),
            Imports::Names(names) => names.iter().try_for_each(|(export, target)| {
                let absent =
                    Marker::undefined(format!("the template {} does not export '{export}'", name.repr()?));
                self.assign(target, module.clone().attribute(export).unwrap_or(Object::Marker(absent)), frame)
            }),
        }
    }

    pub(super) fn extend(&self, name: &Object, frame: &Frame) -> Result<()> {
        if frame.page.parent.replace(Some(self.load(name)?)).is_some() {
            fail!("extended multiple times");
        }
        Ok(())
    }

    pub(super) fn place_block(&self, block: &Block, frame: &Rc<Frame>, output: &mut Output) -> Result<()> {
        if frame.page.is_extending() {
            return Ok(());
        }
        if block.required && frame.page.block(&block.name, 1).is_none() {
            fail!("Required block '{}' not found", block.name);
        }
        self.run_block(&block.name, 0, if block.scoped { frame } else { frame.outermost() }, output)
    }

    fn run_block(&self, name: &Name, skipped: usize, outer: &Rc<Frame>, output: &mut Output) -> Result<()> {
        let Some((block, home)) = outer.page.block(name, skipped) else {
            return Err(Marker::undefined(format!("there is no parent block called '{name}'")));
        };
        let frame = outer.child_in(&home, false);
        frame.set(&"super".into(), block_function(name.clone(), skipped + 1, outer.clone()));
        depth::descend(Arc::as_ptr(&block).addr(), block.levels, || {
            self.run(&block.body, &frame, output).map(drop)
        })
    }
}

fn block_function(name: Name, skipped: usize, frame: Rc<Frame>) -> Object {
    Object::tolerant_function(move |renderer, arguments| {
        arguments.none()?;
        Output::capture(|output| renderer.run_block(&name, skipped, &frame, output))
    })
}

/// The `self` of a template.
pub fn blocks(frame: &Rc<Frame>) -> Object {
    Object::helper(Blocks(frame.outermost().clone()))
}

struct Blocks(Rc<Frame>);

impl Helper for Blocks {
    fn type_name(&self) -> &'static str {
        "TemplateReference"
    }

    fn attribute(self: Rc<Self>, name: &str) -> Option<Object> {
        self.0.page.block(name, 0).map(|_| block_function(name.into(), 0, self.0.clone()))
    }
}

struct Module(Rc<Frame>);

impl Helper for Module {
    fn type_name(&self) -> &'static str {
        "TemplateModule"
    }

    fn attribute(self: Rc<Self>, name: &str) -> Option<Object> {
        self.0.own(name).filter(|_| !name.starts_with('_'))
    }
}
