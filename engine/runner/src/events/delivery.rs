//! Hands events to the callbacks.

use std::io;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread::{self, JoinHandle};

use drover_plugin::event::{Event, Timed, Topic, Topics};
use drover_plugin::{Callback, Channel, Color, Console};
use drover_value::Diagnostic;

use super::Events;
use super::queue::{BATCH, CAPACITY, Message};

/// How every warning about a callback's failure starts.
pub const CALLBACK_FAILED: &str = "A callback failed";

/// All who hear of a run.
pub struct Audience {
    pub console: Arc<dyn Console>,
    pub stdout: Box<dyn Callback>,
    /// These may display, so each has an event right after the stdout callback has, as in Ansible.
    pub in_step: Vec<Box<dyn Callback>>,
    /// Each of these has a thread and a queue of its own.
    pub background: Vec<Box<dyn Callback>>,
    /// `--live`.
    pub live: bool,
}

struct Lane {
    topics: Topics,
    sender: SyncSender<Arc<Timed>>,
    thread: JoinHandle<()>,
}

/// However the delivery ends, hosts must not wait for it.
struct Attendance(Events);

impl Drop for Attendance {
    fn drop(&mut self) {
        self.0.queue.abandon();
    }
}

impl Audience {
    pub(super) fn topics(&self) -> Topics {
        let callbacks = [&self.stdout].into_iter().chain(&self.in_step).chain(&self.background);
        callbacks.filter_map(|callback| callback.topics()).fold(self.essentials(), Topics::and)
    }

    /// What the user must see, whatever the stdout callback is.
    fn essentials(&self) -> Topics {
        [Topic::Log, Topic::Warning, Topic::Error]
            .into_iter()
            .chain(self.live.then_some(Topic::Output))
            .collect()
    }

    pub(super) fn attend(mut self, events: Events) -> io::Result<JoinHandle<()>> {
        let lanes = self.background.drain(..).map(|callback| Lane::open(callback, events.clone()));
        let lanes: Vec<_> = lanes.collect::<io::Result<_>>()?;
        spawn(move || {
            let attendance = Attendance(events);
            self.deliver_all(&attendance.0, &lanes);
            lanes.into_iter().for_each(Lane::close);
        })
    }

    fn deliver_all(&mut self, events: &Events, lanes: &[Lane]) {
        loop {
            let (batch, then) = events.queue.next_batch();
            let batch = Vec::from_iter(batch.into_iter().map(Arc::new));
            self.deliver(&batch, events);
            if let Some(Message::Say(text, _)) = &then {
                self.console.write(Channel::Stdout, &events.secrets.mask_text(text), None);
            }
            self.console.flush();
            lanes.iter().for_each(|lane| lane.send(&batch));
            match then {
                Some(Message::Say(_, shown)) => shown.send(()).unwrap_or_default(),
                Some(Message::Note(line)) => events.show(&line, Some(Color::Magenta)),
                Some(Message::Close) => return,
                _ => {}
            }
        }
    }

    fn deliver(&mut self, batch: &[Arc<Timed>], events: &Events) {
        let (essentials, own) = (self.essentials(), self.stdout.topics().unwrap_or_default());
        let is_neglected = |topic| essentials.has(topic) && !own.has(topic);
        let others =
            self.in_step.iter().filter_map(|callback| callback.topics()).fold(Topics::default(), Topics::and);
        let is_shared =
            |timed: &Arc<Timed>| others.has(timed.event.topic()) || is_neglected(timed.event.topic());
        for run in batch.split_inclusive(is_shared) {
            let (earlier, last) = run.split_at(run.len() - 1);
            tell(&mut *self.stdout, run, events);
            // It may have crashed before it came to an error.
            let crashed = self.stdout.topics().is_none();
            let unshown = earlier.iter().chain(last).filter(|timed| {
                is_neglected(timed.event.topic()) || crashed && essentials.has(timed.event.topic())
            });
            unshown.for_each(|timed| show(&timed.event, events));
            self.in_step.iter_mut().for_each(|callback| tell(&mut **callback, last, events));
        }
    }
}

impl Lane {
    fn open(callback: Box<dyn Callback>, events: Events) -> io::Result<Self> {
        let (topics, (sender, receiver)) = (callback.topics().unwrap_or_default(), sync_channel(CAPACITY));
        Ok(Self { topics, sender, thread: spawn(move || Self::run(callback, &receiver, &events))? })
    }

    fn run(mut callback: Box<dyn Callback>, receiver: &Receiver<Arc<Timed>>, events: &Events) {
        while let Ok(first) = receiver.recv() {
            let batch = Vec::from_iter([first].into_iter().chain(receiver.try_iter()).take(BATCH));
            tell(&mut *callback, &batch, events);
        }
    }

    fn send(&self, batch: &[Arc<Timed>]) {
        for timed in batch.iter().filter(|timed| self.topics.has(timed.event.topic())) {
            // Only a panic ends its thread early, and `close` passes that on.
            self.sender.send(timed.clone()).unwrap_or_default();
        }
    }

    fn close(self) {
        drop(self.sender);
        self.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
    }
}

fn spawn(work: impl FnOnce() + Send + 'static) -> io::Result<JoinHandle<()>> {
    thread::Builder::new().name("callbacks".into()).stack_size(crate::STACK_SIZE).spawn(work)
}

/// Whatever becomes of a callback, the run goes on.
fn tell(callback: &mut dyn Callback, batch: &[Arc<Timed>], events: &Events) {
    for part in batch.chunks(callback.most_events()) {
        if let Some(Err(cause)) = callback.topics().map(|_| callback.handle(part)) {
            let is_dropped = callback.topics().is_none();
            events.show_warning(if is_dropped { dropped(cause) } else { cause.during(CALLBACK_FAILED) });
        }
    }
}

pub(crate) fn dropped(cause: Diagnostic) -> Diagnostic {
    cause.during(format_args!("{CALLBACK_FAILED}, and is dropped"))
}

/// On stderr, since stdout may be a document.
fn show(event: &Event, events: &Events) {
    match event {
        Event::Log(message) => events.show(message, Some(Color::Blue)),
        Event::Warning(warning) => events.show(&format!("[WARNING]: {warning}"), Some(Color::BrightMagenta)),
        Event::Error(error) => events.show(&format!("[ERROR]: {error}"), Some(Color::Red)),
        Event::Output { host, text, .. } => {
            text.lines().for_each(|line| events.show(&format!("{host} | {line}"), None))
        }
        _ => {}
    }
}
