use std::path::Path;
use std::sync::Arc;

use drover_plugin::{Delimiters, Newline, Project, RenderOptions};
use drover_value::{Map, Result, Value};

use super::Host;
use super::fs::Intent;
use crate::bindings::wit::project;
use crate::bindings::wit::types::Failure;
use crate::world::Interface;
use crate::{os_string, values};

impl Host {
    fn project(&self) -> Result<Arc<dyn Project>> {
        self.service(Interface::Project, &self.project)
    }

    fn render_options(&self, options: project::RenderOptions) -> Result<RenderOptions> {
        let variables = match options.variables.map(|bytes| self.decode(&bytes)).transpose()? {
            None => Map::new(),
            Some(Value::Map(map)) => map,
            Some(Value::Lazy(map)) => map.to_map(),
            Some(other) => return Err(values::wrong_type("a template's variables", "mapping", &other)),
        };
        let delimiters = |project::Delimiters { start, end }| Delimiters { start, end };
        Ok(RenderOptions {
            variables,
            trim_blocks: options.trim_blocks,
            lstrip_blocks: options.lstrip_blocks,
            newline: match options.newline {
                project::Newline::Lf => Newline::Lf,
                project::Newline::Cr => Newline::Cr,
                project::Newline::Crlf => Newline::CrLf,
            },
            block: options.block.map(delimiters),
            variable: options.variable.map(delimiters),
            comment: options.comment.map(delimiters),
        })
    }
}

impl project::Host for Host {
    fn base_directory(&mut self) -> wasmtime::Result<String> {
        Ok(os_string::encode(self.project()?.base_directory()))
    }

    fn task_action(&mut self) -> wasmtime::Result<Option<String>> {
        Ok(self.project()?.task_action())
    }

    fn find_file(&mut self, folder: String, name: String) -> wasmtime::Result<Result<String, Vec<String>>> {
        Ok(match self.project()?.find_file(&folder, Path::new(&os_string::decode(&name))) {
            Ok(found) => Ok(os_string::encode(self.admit(found, Intent::Look)?)),
            Err(tried) => Err(tried.into_iter().map(os_string::encode).collect()),
        })
    }

    fn read_file(&mut self, path: String) -> wasmtime::Result<Result<Vec<u8>, Failure>> {
        let contents = self.project()?.read_file(&self.path(&path, Intent::Read)?);
        Ok(self.relay(contents))
    }

    fn render_file(
        &mut self,
        path: String,
        options: project::RenderOptions,
    ) -> wasmtime::Result<Result<Vec<u8>, Failure>> {
        let project = self.project()?;
        let rendered =
            match project.render_file(&self.path(&path, Intent::Read)?, self.render_options(options)?) {
                Ok(value) => Ok(self.encode(&value)?),
                Err(fault) if fault.is_undefined() => Ok(self.encode(&fault.into())?),
                Err(fault) => Err(fault.cause),
            };
        Ok(self.relay(rendered))
    }

    fn match_hosts(&mut self, pattern: String) -> wasmtime::Result<Result<Vec<String>, Failure>> {
        let hosts = self.project()?.match_hosts(&pattern);
        Ok(self.relay(hosts.map(|hosts| hosts.iter().map(ToString::to_string).collect())))
    }
}
