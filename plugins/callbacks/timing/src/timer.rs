use drover_output::Screen;
use drover_sdk::clock::Instant;
use drover_sdk::events::{Event, RunModes, Topic};
use drover_sdk::{Callback, Result};

use crate::time;

pub struct Timer {
    started: Option<Instant>,
}

impl Callback for Timer {
    type Options = ();

    fn start((): (), _: RunModes) -> Result<Self> {
        Ok(Self { started: None })
    }

    fn topics(&self) -> Vec<Topic> {
        vec![Topic::PlaybookStart, Topic::Stats]
    }

    fn handle(&mut self, event: Event, now: Instant) -> Result<()> {
        let started = *self.started.get_or_insert(now);
        if let Event::Stats(_) = event {
            let mut screen = Screen::open();
            screen.banner("PLAYBOOK RECAP");
            screen.line(
                &format!("Playbook run took {}\n\n", time::in_words(time::between(started, now))),
                None,
            );
            screen.flush();
        }
        Ok(())
    }
}
