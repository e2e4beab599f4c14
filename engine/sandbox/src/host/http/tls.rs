//! Puts the host's own TLS under ureq, whose settings can't name a verifier.

use std::fmt;
use std::io::{Read, Write};
use std::sync::Arc;

use rustls::{ClientConfig, ClientConnection, StreamOwned};
use ureq::unversioned::transport::{
    Buffers, ConnectionDetails, Connector, LazyBuffers, NextTimeout, Transport, TransportAdapter,
};

use crate::host::tls::greet;

/// It has no settings where no hop is over TLS.
#[derive(Debug)]
pub struct Encrypter(pub Option<Arc<ClientConfig>>);

struct Encrypted {
    stream: StreamOwned<ClientConnection, TransportAdapter>,
    buffers: LazyBuffers,
}

impl<Plain: Transport> Connector<Plain> for Encrypter {
    type Out = Box<dyn Transport>;

    fn connect(
        &self,
        details: &ConnectionDetails,
        plain: Option<Plain>,
    ) -> Result<Option<Self::Out>, ureq::Error> {
        let Some(plain) = plain.map(Transport::boxed) else { return Ok(None) };
        let Some(config) = self.0.clone().filter(|_| details.needs_tls()) else { return Ok(Some(plain)) };
        let mut socket = TransportAdapter::new(plain, details.current_time.clone());
        socket.set_timeout(details.timeout);
        let connection = greet(config, details.uri.host().unwrap_or_default(), &mut socket)?;
        let buffers =
            LazyBuffers::new(details.config.input_buffer_size(), details.config.output_buffer_size());
        Ok(Some(Box::new(Encrypted { stream: StreamOwned::new(connection, socket), buffers })))
    }
}

impl Transport for Encrypted {
    fn buffers(&mut self) -> &mut dyn Buffers {
        &mut self.buffers
    }

    fn transmit_output(&mut self, amount: usize, deadline: NextTimeout) -> Result<(), ureq::Error> {
        self.stream.sock.set_timeout(deadline);
        Ok(self.stream.write_all(&self.buffers.output()[..amount])?)
    }

    fn await_input(&mut self, deadline: NextTimeout) -> Result<bool, ureq::Error> {
        self.stream.sock.set_timeout(deadline);
        let count = self.stream.read(self.buffers.input_append_buf())?;
        self.buffers.input_appended(count);
        Ok(count > 0)
    }

    fn is_open(&mut self) -> bool {
        false
    }

    fn is_tls(&self) -> bool {
        true
    }
}

impl fmt::Debug for Encrypted {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("Encrypted")
    }
}
