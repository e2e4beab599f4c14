//! The way from the engine to the callbacks, which run on a thread of their own.

use std::collections::HashSet;
use std::io;
use std::sync::{Arc, mpsc};
use std::thread::JoinHandle;

use drover_plugin::event::Event;
use drover_plugin::{Callback, Channel, Console};
use drover_value::{Diagnostic, Warn};
use parking_lot::Mutex;

use crate::secrets::Secrets;

/// The most events that a callback is handed at once.
const BATCH: usize = 512;

enum Message {
    Event(Box<Event>),
    /// Text for the operator, and whom to tell once it is on the terminal.
    Say(String, mpsc::Sender<()>),
    Close,
}

#[derive(Clone)]
pub struct Events {
    sender: mpsc::Sender<Message>,
    warned: Arc<Mutex<HashSet<String>>>,
    pub(crate) secrets: Arc<Secrets>,
}

/// Holds events until there are callbacks to take them.
pub struct Inbox {
    receiver: mpsc::Receiver<Message>,
    secrets: Arc<Secrets>,
}

impl Events {
    pub fn new() -> (Self, Inbox) {
        let (sender, receiver) = mpsc::channel();
        let secrets = Arc::<Secrets>::default();
        (Self { sender, warned: Arc::default(), secrets: secrets.clone() }, Inbox { receiver, secrets })
    }

    /// For an error that is shown without a callback.
    pub fn masked(&self, mut diagnostic: Diagnostic) -> Diagnostic {
        self.secrets.mask_diagnostic(&mut diagnostic);
        diagnostic
    }

    pub fn send(&self, event: Event) {
        self.post(Message::Event(Box::new(event)));
    }

    /// Each distinct warning is sent once.
    pub fn warn(&self, warning: Diagnostic) {
        if self.warned.lock().insert(format!("{} {:?}", warning.message, warning.origin)) {
            self.send(Event::Warning(warning));
        }
    }

    pub fn warner(&self) -> Warn {
        let events = self.clone();
        Arc::new(move |warning| events.warn(warning))
    }

    /// Writes a prompt after all that was sent before it, and waits until it shows.
    pub(crate) fn say(&self, text: impl Into<String>) {
        let (shown, wait) = mpsc::channel();
        self.post(Message::Say(text.into(), shown));
        wait.recv().unwrap_or_default();
    }

    /// Ends the delivery once all that was sent has been delivered.
    pub fn close(&self) {
        self.post(Message::Close);
    }

    /// After the delivery has ended nobody is left to tell.
    fn post(&self, message: Message) {
        self.sender.send(message).unwrap_or_default();
    }
}

impl Inbox {
    /// The warnings so far, for a command that starts no callbacks.
    pub fn warnings(&self) -> impl Iterator<Item = Diagnostic> {
        self.receiver.try_iter().filter_map(|message| match message {
            Message::Event(event) => match *event {
                Event::Warning(warning) => Some(warning),
                _ => None,
            },
            _ => None,
        })
    }

    /// Delivers events until [`Events::close`]. A callback that fails is dropped, and the run goes on.
    pub fn deliver(
        self,
        mut callbacks: Vec<Box<dyn Callback>>,
        console: Arc<dyn Console>,
    ) -> io::Result<JoinHandle<()>> {
        let deliver = move || {
            while let Some((events, then)) = self.next_batch() {
                callbacks.retain_mut(|callback| {
                    let report = |error| {
                        self.secrets
                            .mask_text(&format!("[WARNING]: A callback failed, and is dropped: {error}\n"))
                    };
                    let handled = callback.handle(&events);
                    handled.map_err(|error| console.write(Channel::Stderr, &report(error), None)).is_ok()
                });
                if let Some(Message::Say(text, _)) = &then {
                    console.write(Channel::Stdout, &self.secrets.mask_text(text), None);
                }
                console.flush();
                match then {
                    Some(Message::Say(_, shown)) => shown.send(()).unwrap_or_default(),
                    Some(Message::Close) => break,
                    _ => {}
                }
            }
        };
        std::thread::Builder::new().name("callbacks".into()).stack_size(crate::STACK_SIZE).spawn(deliver)
    }

    /// The events that are waiting, up to the first message of another kind.
    fn next_batch(&self) -> Option<(Vec<Event>, Option<Message>)> {
        let mut events = Vec::new();
        for message in [self.receiver.recv().ok()?].into_iter().chain(self.receiver.try_iter()).take(BATCH) {
            match message {
                Message::Event(mut event) => {
                    self.secrets.mask_event(&mut event);
                    events.push(*event);
                }
                other => return Some((events, Some(other))),
            }
        }
        Some((events, None))
    }
}
