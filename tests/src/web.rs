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
    head: Vec<String>,
}

/// The status with any further headers, and the body.
pub type Reply = (String, Vec<u8>);

impl Request {
    pub fn header(&self, name: &str) -> Option<&str> {
        let mut headers = self.head.iter().filter_map(|line| line.split_once(": "));
        headers.find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }
}

pub struct WebServer {
    pub port: u16,
    requests: Arc<Mutex<Vec<Request>>>,
}

impl WebServer {
    pub fn plain() -> Self {
        Self::start(None, echo)
    }

    pub fn answering(reply: impl Fn(&Request) -> Reply + Send + 'static) -> Self {
        Self::start(None, reply)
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
        Self::start(Some(Arc::new(config.unwrap())), echo)
    }

    fn start(tls: Option<Arc<ServerConfig>>, reply: impl Fn(&Request) -> Reply + Send + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let server = Self { port: listener.local_addr().unwrap().port(), requests: Arc::default() };
        let requests = server.requests.clone();
        std::thread::spawn(move || {
            for connection in listener.incoming().flatten() {
                let answered = match tls.clone().map(|config| ServerConnection::new(config).unwrap()) {
                    Some(session) => answer(StreamOwned::new(session, connection), &requests, &reply),
                    None => answer(connection, &requests, &reply),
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

fn answer(
    connection: impl Read + Write,
    requests: &Mutex<Vec<Request>>,
    reply: &dyn Fn(&Request) -> Reply,
) -> io::Result<()> {
    let mut reader = BufReader::new(connection);
    let lines = reader.by_ref().lines().take_while(|line| !line.as_ref().is_ok_and(String::is_empty));
    let head: Vec<String> = lines.collect::<io::Result<_>>()?;
    let mut words = head.first().ok_or(io::ErrorKind::UnexpectedEof)?.split(' ').map(str::to_owned);
    let (method, path) = (words.next().unwrap(), words.next().unwrap());
    let mut request = Request { method, path, body: String::new(), head };
    let length = request.header("content-length").map_or(0, |length| length.parse().unwrap());
    reader.by_ref().take(length).read_to_string(&mut request.body)?;

    let (status, body) = reply(&request);
    requests.lock().unwrap().push(request);
    let head = format!("HTTP/1.1 {status}\r\nconnection: close\r\ncontent-length: {}\r\n\r\n", body.len());
    reader.get_mut().write_all(&[head.into_bytes(), body].concat()).and_then(|()| reader.get_mut().flush())
}

/// As `sdk/conformance/any/tests/outside.yml` says. `/moved` leads to `/private`, which wants a login.
fn echo(request: &Request) -> Reply {
    let status = match (request.path.as_str(), request.header("authorization")) {
        ("/moved", _) => "302 Found\r\nlocation: private",
        ("/private", login) if login != Some("Basic YWRhOnNlc2FtZQ==") => {
            "401 Unauthorized\r\nwww-authenticate: Basic realm=\"tests\""
        }
        _ => "201 Created",
    };
    let body = format!("{} {} {}", request.method, request.header("x-probe").unwrap_or("-"), request.body);
    (format!("{status}\r\nx-reply: yes"), body.into())
}
