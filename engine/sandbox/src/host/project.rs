use std::path::{Path, PathBuf};
use std::sync::Arc;

use drover_grants::{Capability, Intent};
use drover_plugin::{Delimiters, Newline, Project, RenderOptions};
use drover_value::{Fault, Map, Result, Value};

use super::Host;
use crate::bindings::wit::fs::Links;
use crate::bindings::wit::project;
use crate::bindings::wit::types::Failure;
use crate::os_error::{OsFailure, OsResult};
use crate::world::Interface;
use crate::{os_string, values};

impl Host {
    fn project(&self) -> Result<Arc<dyn Project>> {
        self.service(Interface::Project, &self.project)
    }

    /// The contents, and where the file really is.
    fn read_project_file(&mut self, path: &str) -> Result<(Vec<u8>, PathBuf)> {
        let mut read = || -> OsResult<_> {
            let place = self.place(path, Intent::Read, Links::Follow)?;
            Ok((self.read_whole(&place)?, place.path))
        };
        read().map_err(|failure| failure.explain(|| format!("could not read '{path}'")))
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
        let found = match self.project()?.find_file(&folder, Path::new(&os_string::decode(&name))) {
            Ok(found) => os_string::encode(found),
            Err(tried) => return Ok(Err(tried.into_iter().map(os_string::encode).collect())),
        };
        // Were it merely hidden, the task would go on with another file, or with none.
        match self.place(&found, Intent::Read, Links::Follow) {
            Err(OsFailure::Fatal(cause)) => Err(cause.into()),
            _ => Ok(Ok(found)),
        }
    }

    fn read_file(&mut self, path: String) -> wasmtime::Result<Result<Vec<u8>, Failure>> {
        let (project, shown) = (self.project()?, PathBuf::from(os_string::decode(&path)));
        let contents = self.read_project_file(&path).and_then(|(contents, real)| {
            project.decrypt(&shown, contents, self.judge(&real, Intent::Change).is_ok())
        });
        self.relay(contents)
    }

    fn render_file(
        &mut self,
        path: String,
        options: project::RenderOptions,
    ) -> wasmtime::Result<Result<Vec<u8>, Failure>> {
        let (project, shown) = (self.project()?, PathBuf::from(os_string::decode(&path)));
        let options = self.render_options(options)?;
        let rendered = self.read_project_file(&path).map_err(Fault::from).and_then(|(contents, real)| {
            project.render_file(&shown, contents, options, self.judge(&real, Intent::Change).is_ok())
        });
        let rendered = match rendered {
            Ok(value) => Ok(self.encode(&value)?),
            Err(fault) if fault.is_undefined() => {
                self.relayed = Some(fault.cause.clone());
                Ok(self.encode(&fault.into())?)
            }
            Err(fault) => Err(fault.cause),
        };
        self.relay(rendered)
    }

    fn match_hosts(&mut self, pattern: String) -> wasmtime::Result<Result<Vec<String>, Failure>> {
        let project = self.project()?;
        self.gate.check(Capability::Vars, "groups")?;
        let hosts = project.match_hosts(&pattern);
        self.relay(hosts.map(|hosts| hosts.iter().map(ToString::to_string).collect()))
    }

    fn setting(&mut self, name: String) -> wasmtime::Result<Result<Vec<u8>, Failure>> {
        let project = self.project()?;
        self.gate.check(Capability::Ini, &name)?;
        let setting = match project.setting(&name) {
            Ok(setting) => Ok(self.encode(&setting.unwrap_or_default())?),
            Err(cause) => Err(cause),
        };
        self.relay(setting)
    }
}
