//! A stdout callback that `wraps` another.

use std::sync::Arc;

use drover_plugin::event::{Timed, Topics};
use drover_plugin::{Callback, Console};
use drover_value::Result;

pub(crate) struct Wrapping {
    pub outer: Box<dyn Callback>,
    pub inner: Box<dyn Callback>,
    pub console: Arc<dyn Console>,
}

impl Callback for Wrapping {
    fn topics(&self) -> Option<Topics> {
        self.inner.topics().map(|inner| inner.and(self.outer.topics().unwrap_or_default()))
    }

    fn most_events(&self) -> usize {
        1
    }

    /// Either goes on without the other.
    fn handle(&mut self, events: &[Arc<Timed>]) -> Result<()> {
        let annotated = self.outer.topics().map_or(Ok(()), |_| self.outer.handle(events));
        let displayed = self.inner.handle(events);
        self.console.annotate(None);
        displayed.and(annotated)
    }
}
