//! The way from the engine to the callbacks, which run on threads of their own.

mod delivery;
mod queue;
mod wrapping;

use std::collections::HashSet;
use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock, mpsc};
use std::thread::JoinHandle;

use drover_plugin::event::{Event, Topic, Topics};
use drover_plugin::{Channel, Color, Console};
use drover_settings::Settings;
use drover_value::{Class, Diagnostic, Value, Warn};
use parking_lot::Mutex;

pub(crate) use self::delivery::dropped;
pub use self::delivery::{Audience, CALLBACK_FAILED};
use self::queue::{Message, Queue};
pub(crate) use self::wrapping::Wrapping;
use crate::secrets::Secrets;

#[derive(Clone, Default)]
pub struct Events {
    queue: Arc<Queue>,
    warned: Arc<Mutex<HashSet<String>>>,
    console: Arc<OnceLock<Arc<dyn Console>>>,
    /// Until the callbacks have said, every event is kept.
    wanted: Arc<OnceLock<Topics>>,
    hides_deprecations: Arc<AtomicBool>,
    logs_to_stderr: Arc<AtomicBool>,
    pub(crate) secrets: Arc<Secrets>,
}

impl Events {
    /// For an error that is shown without a callback.
    pub fn masked(&self, mut diagnostic: Diagnostic) -> Diagnostic {
        self.secrets.mask_diagnostic(&mut diagnostic);
        diagnostic
    }

    /// Has every text and number in the value masked from here on.
    pub fn hide(&self, value: &Value) {
        self.secrets.add(value);
    }

    pub(crate) fn are_wanted(&self, topic: Topic) -> bool {
        self.wanted.get().is_none_or(|wanted| wanted.has(topic))
    }

    /// Waits while the queue is full.
    pub fn send(&self, event: Event) {
        if let Event::Log(line) = &event
            && self.logs_to_stderr.load(Ordering::Relaxed)
        {
            self.queue.wait_for_room();
            self.note(self.secrets.mask_text(line));
        } else if self.are_wanted(event.topic()) {
            self.queue.wait_for_room();
            self.send_at_once(event);
        }
    }

    /// For a callback's own thread, which would wait for itself.
    pub(crate) fn send_at_once(&self, mut event: Event) {
        // Masked now, so that what is shown does not depend on how far behind the callbacks are.
        self.secrets.mask_event(&mut event);
        self.queue.push_event(event);
    }

    /// Each distinct warning is sent once.
    pub fn warn(&self, warning: Diagnostic) {
        match warning.class {
            _ if !self.is_news(&warning) => {}
            Class::Deprecation if self.hides_deprecations.load(Ordering::Relaxed) => {}
            Class::Deprecation => self.note(format!("[DEPRECATION WARNING]: {}", self.masked(warning))),
            _ => self.send(Event::Warning(warning)),
        }
    }

    pub(crate) fn obey(&self, settings: &Settings) {
        self.hides_deprecations.store(!settings.deprecation_warnings, Ordering::Relaxed);
        self.logs_to_stderr.store(settings.verbose_to_stderr, Ordering::Relaxed);
    }

    /// A line for stderr, after all that was sent before it. No callback hears of it.
    fn note(&self, line: String) {
        self.queue.push(Message::Note(line));
    }

    /// For the log file alone.
    pub(crate) fn log_quietly(&self, line: &str) {
        self.console.get().inspect(|console| console.log(&self.secrets.mask_text(line)));
    }

    fn is_news(&self, warning: &Diagnostic) -> bool {
        self.warned.lock().insert(format!("{} {:?}", warning.message, warning.origin))
    }

    pub fn warner(&self) -> Warn {
        let events = self.clone();
        Arc::new(move |warning| events.warn(warning))
    }

    pub(crate) fn show_on(&self, console: &Arc<dyn Console>) {
        self.console.get_or_init(|| console.clone());
    }

    /// What a callback says goes straight to stderr. As an event it could feed itself, or come too late.
    pub(crate) fn show(&self, line: &str, color: Option<Color>) {
        let text = self.secrets.mask_text(line) + "\n";
        self.console.get().inspect(|console| console.write(Channel::Stderr, &text, color));
    }

    pub(crate) fn show_warning(&self, warning: Diagnostic) {
        if self.is_news(&warning) {
            self.show(&format!("[WARNING]: {}", self.masked(warning)), Some(Color::BrightMagenta));
        }
    }

    /// Writes a prompt after all that was sent before it, and waits until it shows.
    pub(crate) fn say(&self, text: impl Into<String>) {
        let (shown, wait) = mpsc::channel();
        self.queue.push(Message::Say(text.into(), shown));
        wait.recv().unwrap_or_default();
    }

    /// The warnings so far, for a command that starts no callbacks.
    pub fn take_warnings(&self) -> impl Iterator<Item = Diagnostic> {
        self.queue.abandon().into_iter().filter_map(|message| match message {
            Message::Event(timed) => match timed.event {
                Event::Warning(warning) => Some(warning),
                _ => None,
            },
            _ => None,
        })
    }

    /// Delivers events until [`close`](Self::close).
    pub fn deliver(&self, audience: Audience) -> io::Result<JoinHandle<()>> {
        self.wanted.get_or_init(|| audience.topics());
        // What was sent while loading may hold a secret that was found later on.
        self.queue.revise(|event| self.secrets.mask_event(event));
        self.queue.bound();
        audience.attend(self.clone())
    }

    /// Ends the delivery once all that was sent has been delivered.
    pub fn close(&self) {
        self.queue.push(Message::Close);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_secret_is_masked_from_when_it_is_known() {
        let events = Events::default();
        events.send(Event::Log("hunter2".into()));
        events.hide(&Value::from("hunter2"));
        events.send(Event::Log("hunter2".into()));
        let texts = Vec::from_iter(events.queue.next_batch().0.into_iter().map(|timed| match timed.event {
            Event::Log(text) => text,
            _ => String::new(),
        }));
        assert_eq!(texts, ["hunter2", crate::secrets::MASK]);
    }
}
