use std::fmt;
use std::io::{self, Write};
use std::net::{IpAddr, Shutdown, SocketAddr, TcpStream};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::time::Duration;

use drover_grants::Capability;
use rustls::{ClientConnection, Stream};
use wasmtime::component::Resource;

use super::handles::read_some;
use super::{Host, tls};
use crate::bindings::wit::net;
use crate::os_error::{OsFailure, OsResult};
use crate::world::Interface;

const LONGEST_NAME: usize = 253;

pub struct Connection {
    /// It may be a Unix socket, which takes the same calls.
    stream: TcpStream,
    tls: Option<ClientConnection>,
}

impl Connection {
    fn set_timeout(&self, milliseconds: u32) -> io::Result<()> {
        let timeout = Some(Duration::from_millis(milliseconds.max(1).into()));
        self.stream.set_read_timeout(timeout).and_then(|()| self.stream.set_write_timeout(timeout))
    }
}

/// A host's name or address, and a port. It prints as a grant has it.
pub(super) enum Endpoint {
    Address(SocketAddr),
    Name(String, u16),
}

impl Endpoint {
    pub fn new(host: &str, port: u16) -> OsResult<Self> {
        match host.parse::<IpAddr>() {
            Ok(address) => Ok(Self::Address(SocketAddr::new(address, port))),
            Err(_) if is_name(host) => Ok(Self::Name(host.to_owned(), port)),
            Err(_) => Err(OsFailure::invalid("that is neither a host's name nor an address")),
        }
    }
}

impl fmt::Display for Endpoint {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Address(address) => address.fmt(out),
            Self::Name(name, port) => write!(out, "{name}:{port}"),
        }
    }
}

impl Host {
    fn granted_addresses(&mut self, host: &str, port: u16) -> OsResult<Vec<SocketAddr>> {
        self.permit(Interface::Net)?;
        let endpoint = Endpoint::new(host, port)?;
        self.gate.check(Capability::Net, &endpoint.to_string())?;
        self.addresses(&endpoint)
    }

    pub(super) fn granted_socket(&mut self, path: &str) -> OsResult<PathBuf> {
        self.gate.check(Capability::Exec, Capability::Exec.everything())?;
        if self.gate.rights.read_only {
            return Err(OsFailure::invalid("a Unix socket can't be used in check mode"));
        }
        Ok(self.absolute(path)?)
    }

    /// Comes after the gate, since a question to DNS can carry a secret too. There is at least one.
    pub(super) fn addresses(&self, endpoint: &Endpoint) -> OsResult<Vec<SocketAddr>> {
        let (addresses, port) = match endpoint {
            Endpoint::Address(address) => return Ok(vec![*address]),
            Endpoint::Name(name, port) => (self.accounts.addresses(name)?, *port),
        };
        if addresses.is_empty() {
            return Err(io::Error::new(io::ErrorKind::NotFound, "Name or service not known").into());
        }
        Ok(addresses.into_iter().map(|address| SocketAddr::new(address, port)).collect())
    }
}

impl net::Host for Host {
    fn connect(&mut self, host: String, port: u16, milliseconds: u32) -> OsResult<Resource<Connection>> {
        let addresses = self.granted_addresses(&host, port)?;
        self.make_room()?;
        let stream = connect(&addresses, Duration::from_millis(milliseconds.max(1).into()))?;
        self.handles.keep(Connection { stream, tls: None })
    }

    fn connect_local(&mut self, path: String, milliseconds: u32) -> OsResult<Resource<Connection>> {
        self.permit(Interface::Net)?;
        let path = self.granted_socket(&path)?;
        self.make_room()?;
        let connection = Connection { stream: OwnedFd::from(UnixStream::connect(path)?).into(), tls: None };
        connection.set_timeout(milliseconds)?;
        self.handles.keep(connection)
    }

    fn resolve(&mut self, host: String, port: u16) -> OsResult<Vec<String>> {
        Ok(self.granted_addresses(&host, port)?.iter().map(|address| address.ip().to_string()).collect())
    }
}

fn is_name(text: &str) -> bool {
    text.starts_with(|letter: char| letter.is_ascii_alphanumeric())
        && text.len() <= LONGEST_NAME
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'-' | b'_'))
}

pub(super) fn connect(addresses: &[SocketAddr], timeout: Duration) -> io::Result<TcpStream> {
    let mut failure = io::ErrorKind::NotFound.into();
    for address in addresses {
        match TcpStream::connect_timeout(address, timeout) {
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
pub(super) fn timed(error: io::Error) -> io::Error {
    if error.kind() == io::ErrorKind::WouldBlock { rustix::io::Errno::TIMEDOUT.into() } else { error }
}

impl net::HostConnection for Host {
    fn read(&mut self, handle: Resource<Connection>, limit: u32) -> OsResult<Vec<u8>> {
        let Connection { stream, tls } = self.handles.get(&handle)?;
        let bytes = match tls {
            Some(tls) => read_some(&mut Stream::new(tls, stream), limit),
            None => read_some(stream, limit),
        };
        Ok(bytes.map_err(timed)?)
    }

    fn write(&mut self, handle: Resource<Connection>, bytes: Vec<u8>) -> OsResult<()> {
        let Connection { stream, tls } = self.handles.get(&handle)?;
        let written = match tls.as_mut().map(|tls| Stream::new(tls, stream)) {
            Some(mut secure) => secure.write_all(&bytes).and_then(|()| secure.flush()),
            None => stream.write_all(&bytes),
        };
        Ok(written.map_err(timed)?)
    }

    fn finish(&mut self, handle: Resource<Connection>) -> OsResult<()> {
        let Connection { stream, tls } = self.handles.get(&handle)?;
        if let Some(tls) = tls {
            tls.send_close_notify();
            Stream::new(tls, stream).flush()?;
        }
        Ok(stream.shutdown(Shutdown::Write)?)
    }

    fn set_timeout(&mut self, handle: Resource<Connection>, milliseconds: u32) -> OsResult<()> {
        Ok(self.handles.get(&handle)?.set_timeout(milliseconds)?)
    }

    fn start_tls(
        &mut self,
        handle: Resource<Connection>,
        server: String,
        trust: net::Trust,
        identity: Option<Vec<u8>>,
    ) -> OsResult<()> {
        let Connection { stream, tls } = self.handles.get(&handle)?;
        if tls.is_some() {
            return Err(OsFailure::invalid("the connection speaks TLS already"));
        }
        *tls =
            Some(tls::greet(tls::configure(&trust, identity.as_deref())?, &server, stream).map_err(timed)?);
        Ok(())
    }

    fn drop(&mut self, handle: Resource<Connection>) -> wasmtime::Result<()> {
        self.handles.close(handle)
    }
}
