//! The threads that exchanges run on. A new one costs as much as a small module's whole call.

use std::io;
use std::sync::Arc;
use std::sync::mpsc::{Sender, channel};
use std::thread;

use parking_lot::Mutex;

/// Guests run on the calling thread's stack.
pub const STACK_BYTES: usize = 16 * 1024 * 1024;

const MOST_IDLE: usize = 64;

type Work = Box<dyn FnOnce() + Send>;

#[derive(Default)]
pub struct Workers {
    idle: Arc<Mutex<Vec<Sender<Work>>>>,
}

impl Workers {
    /// Starts it at once, whatever else is running.
    pub fn run(&self, work: Work) -> io::Result<()> {
        if let Some(worker) = self.idle.lock().pop() {
            return worker.send(work).map_err(|_| io::Error::other("it has ended"));
        }
        let idle = self.idle.clone();
        let serve = move || {
            work();
            let (sender, more) = channel();
            while idle.lock().len() < MOST_IDLE {
                idle.lock().push(sender.clone());
                more.recv().into_iter().for_each(|work| work());
            }
        };
        thread::Builder::new().stack_size(STACK_BYTES).spawn(serve).map(drop)
    }
}
