//! TCP, from the machine that the plugin runs on. `std::net` has none in a plugin.

use std::io;
use std::net::IpAddr;
use std::time::Duration;

use crate::OsError;
use crate::bindings::wit::net as host;
use crate::clock::milliseconds;

/// It is read and written through `std::io`. Dropping it closes it.
#[derive(Debug)]
pub struct Connection(host::Connection);

/// `timeout` is for connecting, and then for each read and write.
pub fn connect(host: &str, port: u16, timeout: Duration) -> Result<Connection, OsError> {
    host::connect(host, port, milliseconds(timeout)).map(Connection).map_err(OsError::at(host))
}

/// The addresses that [`connect`] would try.
pub fn resolve(host: &str, port: u16) -> Result<Vec<IpAddr>, OsError> {
    let addresses = host::resolve(host, port).map_err(OsError::at(host))?;
    Ok(addresses.iter().filter_map(|address| address.parse().ok()).collect())
}

impl Connection {
    /// Tells the other end that nothing more will be written.
    pub fn finish(&self) -> Result<(), OsError> {
        self.0.finish().map_err(OsError::new)
    }
}

impl io::Read for Connection {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let bytes = self.0.read(buffer.len().try_into().unwrap_or(u32::MAX)).map_err(OsError::new)?;
        buffer[..bytes.len()].copy_from_slice(&bytes);
        Ok(bytes.len())
    }
}

impl io::Write for Connection {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).map_err(OsError::new)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
