use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver};

const LAST: &str = "the test is over";

/// Answers each connection on a loopback port with what it was sent, in capitals.
pub struct Server {
    pub port: u16,
    counted: Receiver<usize>,
}

impl Server {
    pub fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let (port, (report, counted)) = (listener.local_addr().unwrap().port(), mpsc::channel());
        std::thread::spawn(move || {
            let is_last = |mut connection: TcpStream| {
                let mut text = String::new();
                connection.read_to_string(&mut text).ok();
                connection.write_all(text.to_uppercase().as_bytes()).ok();
                text == LAST
            };
            report.send(listener.incoming().flatten().position(is_last).unwrap()).ok();
        });
        Self { port, counted }
    }

    /// Stops it.
    pub fn connections(&self) -> usize {
        TcpStream::connect(("127.0.0.1", self.port)).unwrap().write_all(LAST.as_bytes()).unwrap();
        self.counted.recv().unwrap()
    }
}
