use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::Home;
use super::inheritance::Page;
use crate::marker::Marker;
use crate::object::Object;
use crate::syntax::tree::Name;

/// The names that one template, loop iteration, macro call or block has set.
pub struct Frame {
    names: RefCell<Vec<(Name, Object)>>,
    parent: Option<Rc<Frame>>,
    /// Whether this is the outermost frame of a template.
    is_top: bool,
    pub page: Rc<Page>,
    pub home: Rc<Home>,
    pub line: Cell<u32>,
    /// False in a template that was imported without context.
    pub sees_variables: bool,
}

impl Frame {
    /// For a template that is rendered, included or imported.
    pub fn top(home: Rc<Home>, parent: Option<&Rc<Self>>, sees_variables: bool) -> Rc<Self> {
        let (names, page, line) = Default::default();
        Rc::new(Self { names, parent: parent.cloned(), is_top: true, page, home, line, sees_variables })
    }

    pub fn child(self: &Rc<Self>) -> Rc<Self> {
        self.child_in(&self.home, false)
    }

    /// For a block, or with `is_top` for a template that is extended.
    pub fn child_in(self: &Rc<Self>, home: &Rc<Home>, is_top: bool) -> Rc<Self> {
        Rc::new(Self {
            names: RefCell::default(),
            parent: Some(self.clone()),
            is_top,
            page: self.page.clone(),
            home: home.clone(),
            line: self.line.clone(),
            sees_variables: self.sees_variables,
        })
    }

    pub fn outermost(self: &Rc<Self>) -> &Rc<Self> {
        match &self.parent {
            Some(parent) if !self.is_top => parent.outermost(),
            _ => self,
        }
    }

    pub fn own(&self, name: &str) -> Option<Object> {
        self.names.borrow().iter().find(|(known, _)| &**known == name).map(|(_, value)| value.clone())
    }

    pub fn find(&self, name: &str) -> Option<Object> {
        std::iter::successors(Some(self), |frame| frame.parent.as_deref()).find_map(|frame| frame.own(name))
    }

    pub fn set(&self, name: &Name, value: Object) {
        let mut names = self.names.borrow_mut();
        match names.iter_mut().find(|(known, _)| known == name) {
            Some((_, known)) => *known = value,
            None => names.push((name.clone(), value)),
        }
    }

    pub fn clear(&self) {
        self.names.take();
    }

    pub fn locate(&self, marker: Marker) -> Marker {
        marker.at(&self.home, self.line.get())
    }
}
