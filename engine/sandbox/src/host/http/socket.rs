//! The connection below HTTP and TLS. ureq's own has no Unix sockets and no limit on each wait, and
//! asks a proxy for a tunnel even for plain HTTP, which most proxies refuse.

use std::io::Write;
use std::net::{SocketAddr, TcpStream};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::time::Duration;

use ureq::config::Config;
use ureq::http::Uri;
use ureq::unversioned::resolver::{ResolvedSocketAddrs, Resolver};
use ureq::unversioned::transport::{
    Buffers, ConnectionDetails, Connector, Either, LazyBuffers, NextTimeout, Transport,
};

use crate::host::net::{connect, timed};

/// The first hop. Names are looked up beforehand, since the static agent can't do it in the usual way.
#[derive(Clone, Debug)]
pub enum Peer {
    Tcp(Vec<SocketAddr>),
    Unix(PathBuf),
}

#[derive(Clone, Debug)]
pub struct Dialer {
    pub peer: Peer,
    pub patience: Duration,
    /// Such as `http://example.com`, which a proxy must see before the path.
    pub origin_for_proxy: Option<String>,
}

#[derive(Debug)]
pub struct Socket {
    /// Or a Unix socket, which is read, written and timed alike.
    stream: TcpStream,
    buffers: LazyBuffers,
    dialer: Dialer,
}

impl Resolver for Dialer {
    fn resolve(&self, _: &Uri, _: &Config, _: NextTimeout) -> Result<ResolvedSocketAddrs, ureq::Error> {
        Ok(self.empty())
    }
}

impl<Tunnel: Transport> Connector<Tunnel> for Dialer {
    type Out = Either<Tunnel, Socket>;

    fn connect(
        &self,
        details: &ConnectionDetails,
        tunnel: Option<Tunnel>,
    ) -> Result<Option<Self::Out>, ureq::Error> {
        if let Some(tunnel) = tunnel {
            return Ok(Some(Either::A(tunnel)));
        }
        let stream: OwnedFd = match &self.peer {
            Peer::Tcp(addresses) => {
                let stream = connect(addresses, self.patience)?;
                stream.set_nodelay(true).map(|()| stream.into())?
            }
            Peer::Unix(path) => UnixStream::connect(path)?.into(),
        };
        let buffers =
            LazyBuffers::new(details.config.input_buffer_size(), details.config.output_buffer_size());
        Ok(Some(Either::B(Socket { stream: stream.into(), buffers, dialer: self.clone() })))
    }
}

impl Socket {
    fn patience(&self, deadline: NextTimeout) -> Option<Duration> {
        Some(deadline.not_zero().map_or(Duration::MAX, |left| *left).min(self.dialer.patience))
    }
}

impl Transport for Socket {
    fn buffers(&mut self) -> &mut dyn Buffers {
        &mut self.buffers
    }

    fn transmit_output(&mut self, amount: usize, deadline: NextTimeout) -> Result<(), ureq::Error> {
        self.stream.set_write_timeout(self.patience(deadline))?;
        let bytes = &self.buffers.output()[..amount];
        let written = match self.dialer.origin_for_proxy.take() {
            Some(origin) => {
                let (method, rest) = bytes.split_at(bytes.iter().take_while(|byte| **byte != b'/').count());
                self.stream.write_all(&[method, origin.as_bytes(), rest].concat())
            }
            None => self.stream.write_all(bytes),
        };
        Ok(written.map_err(timed)?)
    }

    fn await_input(&mut self, deadline: NextTimeout) -> Result<bool, ureq::Error> {
        self.stream.set_read_timeout(self.patience(deadline))?;
        let room = self.buffers.input_append_buf();
        let count = rustix::io::retry_on_intr(|| rustix::io::read(&self.stream, &mut *room));
        let count = count.map_err(|errno| timed(errno.into()))?;
        self.buffers.input_appended(count);
        Ok(count > 0)
    }

    /// No connection serves a second request.
    fn is_open(&mut self) -> bool {
        false
    }
}
