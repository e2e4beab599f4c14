//! A web server on a loopback port, which keeps what it is sent.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::path::Path;
use std::process::Command;
use std::sync::{Arc, Mutex};

use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::{ServerConfig, ServerConnection, StreamOwned};

#[derive(Clone, Debug)]
pub struct Request {
    pub method: String,
    pub path: String,
    pub body: String,
}

/// It answers as `sdk/conformance/any/tests/outside.yml` says. `/moved` leads to `/private`, which wants a login.
pub struct WebServer {
    pub port: u16,
    requests: Arc<Mutex<Vec<Request>>>,
}

impl WebServer {
    pub fn plain() -> Self {
        Self::start(None)
    }

    /// For the name `localhost`. Its certificate, which it signs itself, is left in `folder` as `server.pem`.
    pub fn secure(folder: &Path) -> Self {
        let arguments = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost \
            -addext subjectAltName=DNS:localhost -addext basicConstraints=critical,CA:FALSE \
            -keyout server.key -out server.pem";
        let made = Command::new("openssl").args(arguments.split_whitespace()).current_dir(folder).output();
        assert!(made.expect("openssl starts").status.success(), "openssl makes a certificate");
        let certificate = CertificateDer::from_pem_file(folder.join("server.pem")).unwrap();
        let key = PrivateKeyDer::from_pem_file(folder.join("server.key")).unwrap();
        #[expect(deprecated, reason = "the only provider that is built is the one that it takes")]
        let config = ServerConfig::builder().with_no_client_auth().with_single_cert(vec![certificate], key);
        Self::start(Some(Arc::new(config.unwrap())))
    }

    fn start(tls: Option<Arc<ServerConfig>>) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let server = Self { port: listener.local_addr().unwrap().port(), requests: Arc::default() };
        let requests = server.requests.clone();
        std::thread::spawn(move || {
            for connection in listener.incoming().flatten() {
                let answered = match tls.clone().map(|config| ServerConnection::new(config).unwrap()) {
                    Some(session) => answer(StreamOwned::new(session, connection), &requests),
                    None => answer(connection, &requests),
                };
                // A client may refuse the certificate.
                answered.ok();
            }
        });
        server
    }

    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}/", self.port)
    }

    pub fn requests(&self) -> Vec<Request> {
        self.requests.lock().unwrap().clone()
    }
}

fn answer(connection: impl Read + Write, requests: &Mutex<Vec<Request>>) -> io::Result<()> {
    let mut reader = BufReader::new(connection);
    let lines = reader.by_ref().lines().take_while(|line| !line.as_ref().is_ok_and(String::is_empty));
    let head: Vec<String> = lines.collect::<io::Result<_>>()?;
    let header = |name: &str| head.iter().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "));
    let mut body = String::new();
    reader
        .by_ref()
        .take(header("content-length").map_or(0, |length| length.parse().unwrap()))
        .read_to_string(&mut body)?;
    let mut words = head.first().ok_or(io::ErrorKind::UnexpectedEof)?.split(' ').map(str::to_owned);
    let request = Request { method: words.next().unwrap(), path: words.next().unwrap(), body };

    let echo = format!("{} {} {}", request.method, header("x-probe").unwrap_or("-"), request.body);
    let status = match (request.path.as_str(), header("authorization")) {
        ("/moved", _) => "302 Found\r\nlocation: private",
        ("/private", login) if login != Some("Basic YWRhOnNlc2FtZQ==") => {
            "401 Unauthorized\r\nwww-authenticate: Basic realm=\"tests\""
        }
        _ => "201 Created",
    };
    requests.lock().unwrap().push(request);
    let reply = format!(
        "HTTP/1.1 {status}\r\nconnection: close\r\nx-reply: yes\r\ncontent-length: {}\r\n\r\n{echo}",
        echo.len()
    );
    reader.get_mut().write_all(reply.as_bytes()).and_then(|()| reader.get_mut().flush())
}
