use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use drover_grants::{Intent, Limit};
use drover_plugin::{Attachment, Attempt, Content, Target};
use drover_value::{Diagnostic, Map, Result, Value};

use super::Host;
use super::fs::Pinned;
use crate::bindings::wit::fs::Links;
use crate::bindings::wit::target;
use crate::bindings::wit::types::Failure;
use crate::os_error::{OsFailure, OsResult};
use crate::world::Interface;
use crate::{os_string, values};

impl Host {
    fn target(&self) -> Result<Arc<dyn Target>> {
        self.permit(Interface::Target)?;
        self.target.clone().ok_or_else(|| Diagnostic::new("it used the target again after `finish-with`"))
    }

    fn run_with(
        &mut self,
        arguments: &[u8],
        attachments: Vec<target::Attachment>,
        run: impl FnOnce(Map, Vec<Attachment>) -> Result<Map>,
    ) -> wasmtime::Result<Result<Vec<u8>, Failure>> {
        let arguments = self.module_arguments(arguments)?;
        let mut held = Vec::new();
        let attachments = attachments.into_iter().map(|attachment| self.attach(attachment, &mut held));
        let attachments: Result<_> = attachments.collect();
        let result = match attachments.and_then(|attached| run(arguments?, attached)) {
            Ok(result) => Ok(self.encode(&result.into())?),
            Err(cause) => Err(cause),
        };
        self.relay(result)
    }

    /// The outer error is the plugin's fault, and the inner one that of a value which it passes on.
    fn module_arguments(&mut self, encoded: &[u8]) -> wasmtime::Result<Result<Map>> {
        match self.decode(encoded)? {
            Value::Map(map) => Ok(values::plain_map(&map, &self.gate.rights)),
            other => Err(values::wrong_type("a module's arguments", "mapping", &other).into()),
        }
    }

    /// `held` keeps each file's path meaning what was judged, until it has been sent.
    fn attach(&mut self, attachment: target::Attachment, held: &mut Vec<Pinned>) -> Result<Attachment> {
        let content = match attachment.content {
            target::Content::Bytes(bytes) => Content::Bytes(bytes),
            target::Content::File(path) => {
                let pinned = self.file_to_send(&path, held.len());
                let pinned =
                    pinned.map_err(|failure| failure.explain(|| format!("could not read {path}")))?;
                Content::File(held.push_mut(pinned).path.clone())
            }
        };
        Ok(Attachment { name: attachment.name, content })
    }

    fn file_to_send(&mut self, path: &str, others: usize) -> OsResult<Pinned> {
        let pinned = self.place(path, Intent::Read, Links::Follow)?.pin()?;
        if others >= self.gate.rights.limits.get(Limit::OpenFiles) {
            return Err(OsFailure::invalid("too many files are attached"));
        }
        // A pipe or a device may never end.
        if self.gate.rights.is_wary() && !pinned.path.metadata()?.is_file() {
            return Err(OsFailure::invalid("it is not a regular file"));
        }
        Ok(pinned)
    }
}

impl target::Host for Host {
    fn run_module(
        &mut self,
        name: String,
        arguments: Vec<u8>,
        attachments: Vec<target::Attachment>,
    ) -> wasmtime::Result<Result<Vec<u8>, Failure>> {
        let target = self.target()?;
        self.run_with(&arguments, attachments, |arguments, attached| {
            target.run_module(&name, arguments, attached)
        })
    }

    fn finish_with(
        &mut self,
        name: String,
        arguments: Vec<u8>,
        attachments: Vec<target::Attachment>,
    ) -> wasmtime::Result<Result<Vec<u8>, Failure>> {
        let target = self.target()?;
        self.target = None;
        self.run_with(&arguments, attachments, |arguments, attached| {
            target.finish_with(&name, arguments, attached)
        })
    }

    fn try_module(
        &mut self,
        name: String,
        arguments: Vec<u8>,
        milliseconds: u32,
    ) -> wasmtime::Result<Result<target::Attempt, Failure>> {
        let (target, patience) = (self.target()?, Duration::from_millis(milliseconds.into()));
        let attempt =
            self.module_arguments(&arguments)?.and_then(|given| target.try_module(&name, given, patience));
        let attempt = match attempt {
            Ok(Attempt::Ran(result)) => Ok(target::Attempt::Ran(self.encode(&result.into())?)),
            Ok(Attempt::Unreachable(reason)) => Ok(target::Attempt::Unreachable(reason)),
            Err(cause) => Err(cause),
        };
        self.relay(attempt)
    }

    fn is_local(&mut self) -> wasmtime::Result<bool> {
        Ok(self.target()?.is_local())
    }

    fn receive(&mut self, source: String, destination: String) -> wasmtime::Result<Result<(), Failure>> {
        let target = self.target()?;
        let place = self.place(&destination, Intent::Change, Links::NoFollow);
        let received = place.map_err(|failure| failure.explain(|| format!("could not write {destination}")));
        let received = received.and_then(|place| {
            let pinned = place.within_pinned_folder();
            target.receive(Path::new(&os_string::decode(&source)), &pinned).map_err(|mut cause| {
                cause.message = cause.message.replace(&*pinned.to_string_lossy(), &destination);
                cause
            })
        });
        self.relay(received)
    }

    fn reconnect(&mut self) -> wasmtime::Result<()> {
        self.target()?.reconnect();
        Ok(())
    }
}
