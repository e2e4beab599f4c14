use std::path::Path;
use std::sync::Arc;

use drover_plugin::{Attachment, Content, Target};
use drover_value::{Result, Value};

use super::Host;
use super::fs::Intent;
use crate::bindings::wit::target;
use crate::bindings::wit::types::Failure;
use crate::world::Interface;
use crate::{os_string, values};

impl Host {
    fn target(&self) -> Result<Arc<dyn Target>> {
        self.service(Interface::Target, &self.target)
    }

    fn attach(&self, attachment: target::Attachment) -> Result<Attachment> {
        let content = match attachment.content {
            target::Content::Bytes(bytes) => Content::Bytes(bytes),
            target::Content::File(path) => Content::File(self.path(&path, Intent::Read)?),
        };
        Ok(Attachment { name: attachment.name, content })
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
        let arguments = match self.decode(&arguments)? {
            Value::Map(map) => values::plain_map(&map),
            other => return Err(values::wrong_type("a module's arguments", "mapping", &other).into()),
        };
        let attachments = attachments.into_iter().map(|attachment| self.attach(attachment));
        let attachments = attachments.collect::<Result<_>>()?;
        let result = match arguments.and_then(|arguments| target.run_module(&name, arguments, attachments)) {
            Ok(result) => Ok(self.encode(&result.into())?),
            Err(cause) => Err(cause),
        };
        Ok(self.relay(result))
    }

    fn receive(&mut self, source: String, destination: String) -> wasmtime::Result<Result<(), Failure>> {
        let target = self.target()?;
        let destination = self.path(&destination, Intent::Change)?;
        let received = target.receive(Path::new(&os_string::decode(&source)), &destination);
        Ok(self.relay(received))
    }

    fn reconnect(&mut self) -> wasmtime::Result<()> {
        self.target()?.reconnect();
        Ok(())
    }
}
