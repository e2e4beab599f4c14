//! A callback's one instance, for the whole run.

use drover_plugin::event::Event;
use drover_plugin::{Callback, Plugin};
use drover_value::{Diagnostic, Map, Result, cbor};
use wasmtime::Store;

use super::events;
use crate::bindings::kinds::callback::Guest;
use crate::bindings::wit::types::Failure;
use crate::host::Host;
use crate::instance::Instance;

pub struct Running {
    plugin: Plugin,
    /// Gone after a trap.
    instance: Option<Instance<Guest>>,
}

impl Running {
    pub fn start(plugin: &Plugin, instance: Instance<Guest>, options: Map, verbosity: u8) -> Result<Self> {
        let mut running = Self { plugin: plugin.clone(), instance: Some(instance) };
        let options = cbor::encode(&options.into());
        running.call(|callback, store| callback.call_start(store, plugin.name(), &options, verbosity))?;
        Ok(running)
    }

    fn call(
        &mut self,
        function: impl FnOnce(&Guest, &mut Store<Host>) -> wasmtime::Result<Result<(), Failure>>,
    ) -> Result<()> {
        let subject = &self.plugin;
        let instance =
            self.instance.take().ok_or_else(|| Diagnostic::new(format!("{subject} has stopped")))?;
        let (instance, returned) = instance.call(subject, function)?;
        let host = self.instance.insert(instance).host();
        host.log.renew();
        if let Some(screen) = &mut host.screen {
            screen.flush();
            screen.written = 0;
        }
        returned.map_err(|failure| host.diagnose(failure).during(format_args!("{subject} failed")))
    }
}

impl Callback for Running {
    fn handle(&mut self, events: &[Event]) -> Result<()> {
        let events: Vec<_> = events.iter().map(events::convert).collect();
        self.call(|callback, store| callback.call_handle(store, &events))
    }
}
