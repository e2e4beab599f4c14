//! Holds events, in order, until the callbacks have had them.

use std::collections::VecDeque;
use std::sync::mpsc;
use std::time::SystemTime;

use drover_plugin::event::{Event, Timed};
use parking_lot::{Condvar, Mutex};

/// How far the hosts may get ahead of a callback.
pub(super) const CAPACITY: usize = 16_384;

/// The most events that a callback is handed at once.
pub(super) const BATCH: usize = 512;

pub(super) enum Message {
    Event(Box<Timed>),
    /// Text for the operator, and whom to tell once it is on the terminal.
    Say(String, mpsc::Sender<()>),
    Note(String),
    Close,
}

#[derive(Default)]
pub(super) struct Queue {
    state: Mutex<State>,
    has_messages: Condvar,
    has_room: Condvar,
}

#[derive(Default)]
struct State {
    messages: VecDeque<Message>,
    stage: Stage,
    /// No event follows `run-end`.
    has_ended: bool,
}

#[derive(Default, PartialEq)]
enum Stage {
    /// Nobody takes messages yet, so nobody may wait for room.
    #[default]
    Early,
    Bounded,
    Abandoned,
}

impl Queue {
    pub fn bound(&self) {
        self.state.lock().stage = Stage::Bounded;
    }

    pub fn revise(&self, change: impl Fn(&mut Event)) {
        for message in &mut self.state.lock().messages {
            if let Message::Event(timed) = message {
                change(&mut timed.event);
            }
        }
    }

    /// Gives what is left. After this, messages are let go.
    pub fn abandon(&self) -> VecDeque<Message> {
        let mut state = self.state.lock();
        state.stage = Stage::Abandoned;
        self.has_room.notify_all();
        std::mem::take(&mut state.messages)
    }

    pub fn wait_for_room(&self) {
        let is_full = |state: &mut State| state.stage == Stage::Bounded && state.messages.len() >= CAPACITY;
        self.has_room.wait_while(&mut self.state.lock(), is_full);
    }

    pub fn push_event(&self, event: Event) {
        let mut state = self.state.lock();
        if !state.has_ended {
            state.has_ended = matches!(event, Event::RunEnd(_));
            // The time is read under the lock, so that the times are in order too.
            self.append(&mut state, Message::Event(Box::new(Timed { time: SystemTime::now(), event })));
        }
    }

    pub fn push(&self, message: Message) {
        self.append(&mut self.state.lock(), message);
    }

    fn append(&self, state: &mut State, message: Message) {
        if state.stage != Stage::Abandoned {
            state.messages.push_back(message);
            self.has_messages.notify_one();
        }
    }

    /// Waits for the next events, up to the first message of another kind.
    pub fn next_batch(&self) -> (Vec<Timed>, Option<Message>) {
        let mut state = self.state.lock();
        self.has_messages.wait_while(&mut state, |state| state.messages.is_empty());
        self.has_room.notify_all();
        let mut events = Vec::new();
        while events.len() < BATCH {
            match state.messages.pop_front() {
                Some(Message::Event(event)) => events.push(*event),
                other => return (events, other),
            }
        }
        (events, None)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_follows_the_end() {
        let queue = Queue::default();
        [Event::RunEnd(0), Event::NoHostsMatched].into_iter().for_each(|event| queue.push_event(event));
        assert!(matches!(queue.next_batch().0[..], [Timed { event: Event::RunEnd(0), .. }]));
    }

    #[test]
    fn a_sender_waits_only_once_it_is_full_and_nothing_is_lost() {
        let (queue, count) = (Queue::default(), 2 * CAPACITY + 7);
        let length = || queue.state.lock().messages.len();
        queue.bound();
        std::thread::scope(|scope| {
            scope.spawn(|| {
                for number in 0..count {
                    queue.wait_for_room();
                    queue.push_event(Event::Log(number.to_string()));
                }
            });
            while length() < CAPACITY {
                std::thread::yield_now();
            }
            let mut numbers = 0..count;
            while !numbers.is_empty() {
                assert!(length() <= CAPACITY);
                for (timed, number) in queue.next_batch().0.into_iter().zip(&mut numbers) {
                    assert!(matches!(timed.event, Event::Log(text) if text == number.to_string()));
                }
            }
        });
    }
}
