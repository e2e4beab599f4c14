//! The files and connections that an instance has open.

use std::io::{self, Read};

use drover_grants::Limit;
use drover_value::{Diagnostic, Result};
use wasmtime::component::{Resource, ResourceTable};

use super::Host;
use crate::limits;
use crate::os_error::OsResult;

#[derive(Default)]
pub struct Handles {
    table: ResourceTable,
    count: usize,
}

impl Handles {
    pub fn keep<T: Send + 'static>(&mut self, opened: T) -> OsResult<Resource<T>> {
        let handle = self.table.push(opened).map_err(Diagnostic::new)?;
        self.count += 1;
        Ok(handle)
    }

    pub fn get<T: 'static>(&mut self, handle: &Resource<T>) -> OsResult<&mut T> {
        Ok(self.table.get_mut(handle).map_err(Diagnostic::new)?)
    }

    /// For functions that have no error to return.
    pub fn peek<T: 'static>(&self, handle: &Resource<T>) -> wasmtime::Result<&T> {
        Ok(self.table.get(handle)?)
    }

    pub fn close<T: 'static>(&mut self, handle: Resource<T>) -> wasmtime::Result<()> {
        self.table.delete(handle)?;
        self.count -= 1;
        Ok(())
    }
}

impl Host {
    /// Comes before anything is opened, so that a refusal has no effect.
    pub(super) fn make_room(&self) -> Result<()> {
        let most = self.gate.rights.limits.get(Limit::OpenFiles);
        if self.handles.count >= most {
            return Err(self
                .gate
                .rights
                .passed(Limit::OpenFiles, format!("it has more than {most} files open")));
        }
        Ok(())
    }
}

pub fn read_some(source: &mut impl Read, limit: u32) -> io::Result<Vec<u8>> {
    thread_local! {
        /// Guests ask for far more than most reads give, and clearing that much each time would be most of the work.
        static BUFFER: std::cell::RefCell<Vec<u8>> = vec![0; limits::READ_BYTES].into();
    }
    BUFFER.with_borrow_mut(|buffer| {
        loop {
            match source.read(&mut buffer[..limits::READ_BYTES.min(limit as usize)]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                outcome => return outcome.map(|count| buffer[..count].to_vec()),
            }
        }
    })
}
