use std::io::{self, Write};
use std::net::{IpAddr, Shutdown, SocketAddr, TcpStream};
use std::time::Duration;

use drover_grants::Capability;
use wasmtime::component::Resource;

use super::Host;
use super::handles::read_some;
use crate::bindings::wit::net;
use crate::os_error::{OsFailure, OsResult};
use crate::world::Interface;

const LONGEST_NAME: usize = 253;

pub struct Connection(TcpStream);

impl net::Host for Host {
    fn connect(&mut self, host: String, port: u16, milliseconds: u32) -> OsResult<Resource<Connection>> {
        self.permit(Interface::Net)?;
        let address = host.parse::<IpAddr>().ok();
        let endpoint = match address {
            Some(address) => SocketAddr::new(address, port).to_string(),
            None if is_name(&host) => format!("{host}:{port}"),
            None => return Err(OsFailure::invalid("that is neither a host's name nor an address")),
        };
        // Before the name is looked up, since a question to DNS can carry a secret too.
        self.gate.check(Capability::Net, &endpoint)?;
        self.make_room()?;
        let addresses = match address {
            Some(address) => vec![address],
            None => self.accounts.addresses(&host)?,
        };
        let stream = connect(&addresses, port, Duration::from_millis(milliseconds.max(1).into()))?;
        self.handles.keep(Connection(stream))
    }
}

fn is_name(text: &str) -> bool {
    text.starts_with(|letter: char| letter.is_ascii_alphanumeric())
        && text.len() <= LONGEST_NAME
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'-' | b'_'))
}

fn connect(addresses: &[IpAddr], port: u16, timeout: Duration) -> io::Result<TcpStream> {
    let mut failure = io::Error::new(io::ErrorKind::NotFound, "Name or service not known");
    for address in addresses {
        match TcpStream::connect_timeout(&SocketAddr::new(*address, port), timeout) {
            Ok(stream) => {
                stream.set_read_timeout(Some(timeout))?;
                stream.set_write_timeout(Some(timeout))?;
                return Ok(stream);
            }
            Err(error) => failure = error,
        }
    }
    Err(failure)
}

/// A socket reports its timeout as if it were merely not ready.
fn timed(error: io::Error) -> io::Error {
    if error.kind() == io::ErrorKind::WouldBlock { rustix::io::Errno::TIMEDOUT.into() } else { error }
}

impl net::HostConnection for Host {
    fn read(&mut self, handle: Resource<Connection>, limit: u32) -> OsResult<Vec<u8>> {
        Ok(read_some(&mut self.handles.get(&handle)?.0, limit).map_err(timed)?)
    }

    fn write(&mut self, handle: Resource<Connection>, bytes: Vec<u8>) -> OsResult<()> {
        Ok(self.handles.get(&handle)?.0.write_all(&bytes).map_err(timed)?)
    }

    fn finish(&mut self, handle: Resource<Connection>) -> OsResult<()> {
        Ok(self.handles.get(&handle)?.0.shutdown(Shutdown::Write)?)
    }

    fn drop(&mut self, handle: Resource<Connection>) -> wasmtime::Result<()> {
        self.handles.close(handle)
    }
}
