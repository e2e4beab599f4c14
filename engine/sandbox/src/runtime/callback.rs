//! A callback's one instance, for the whole run.

use std::sync::Arc;

use drover_grants::Limit;
use drover_plugin::event::{Timed, Topics};
use drover_plugin::{Callback, Modes, Plugin};
use drover_value::{Diagnostic, Map, Result, cbor};
use wasmtime::Store;

use super::events;
use crate::bindings::wit::events::RunModes;
use crate::bindings::wit::types::Failure;
use crate::exports;
use crate::host::Host;
use crate::instance::Instance;

pub struct Running {
    plugin: Plugin,
    topics: Topics,
    /// Its time limit, in seconds.
    seconds: usize,
    /// Gone after a trap.
    instance: Option<Instance<exports::Callback>>,
}

impl Running {
    pub fn start(
        plugin: &Plugin,
        mut instance: Instance<exports::Callback>,
        options: Map,
        modes: Modes,
    ) -> Result<Self> {
        let seconds = instance.host().gate.rights.limits.get(Limit::Seconds);
        let mut running =
            Self { plugin: plugin.clone(), topics: Topics::default(), seconds, instance: Some(instance) };
        let Modes { check: check_mode, diff: diff_mode, verbosity, live } = modes;
        let modes = RunModes { verbosity, check_mode, diff_mode, live };
        let call = (plugin.name().to_owned(), cbor::encode(&options.into()), modes);
        let topics = running.call(|callback, store| callback.start.call(store, call))?;
        running.topics = topics.into_iter().map(events::topic).collect();
        Ok(running)
    }

    fn call<T>(
        &mut self,
        function: impl FnOnce(&exports::Callback, &mut Store<Host>) -> wasmtime::Result<(Result<T, Failure>,)>,
    ) -> Result<T> {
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
        returned.map_err(|failure| host.diagnose(failure).during(subject))
    }
}

impl Callback for Running {
    fn topics(&self) -> Option<Topics> {
        self.instance.as_ref().map(|_| self.topics)
    }

    /// Limits hold for each call, so a backlog must not be what takes a callback past them.
    fn most_events(&self) -> usize {
        self.seconds.max(1)
    }

    fn handle(&mut self, events: &[Arc<Timed>]) -> Result<()> {
        let wanted = events.iter().filter(|timed| self.topics.has(timed.event.topic()));
        let events = Vec::from_iter(wanted.map(|timed| events::timed(timed)));
        if events.is_empty() {
            return Ok(());
        }
        self.call(|callback, store| callback.handle.call(store, (events,)))
    }
}
