//! Reads requests, and gives each exchange a thread.

use std::collections::HashMap;
use std::fs::File;
use std::io::BufReader;
use std::sync::Arc;
use std::sync::mpsc::{self, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use drover_plugin::Platform;
use drover_protocol::frame::{self, Id};
use drover_protocol::{HEARTBEAT, Job, Reply, Request};
use drover_sandbox::open_to_send;
use drover_value::{Diagnostic, Result};
use parking_lot::Mutex;

use crate::exchange::{Input, Output};
use crate::workers::Workers;
use crate::{Agent, cache, escalation, fetch, module, warden};

/// How many pieces of a stream may wait for their thread.
const QUEUE: usize = 8;

/// How long modules get to finish and tidy up once the controller has gone.
const GRACE: Duration = Duration::from_secs(2);

struct Dispatcher {
    agent: Agent,
    workers: Workers,
    inputs: Mutex<HashMap<Id, SyncSender<Request>>>,
}

pub fn serve(agent: Agent, input: File, output: File) -> Result<()> {
    let pipe = Arc::new(Mutex::new(output));
    Output::new(0, &pipe)
        .finish(Ok(Reply::Hello { packages: cache::keys(), is_cramped: Platform::own().is_cramped }));
    let dispatcher = Arc::new(Dispatcher { agent, workers: Workers::default(), inputs: Mutex::default() });
    drover_sandbox::report_programs_to(warden::report);
    dispatcher.beat(Output::new(0, &pipe)).map_err(Diagnostic::new)?;
    let mut input = BufReader::new(input);
    let end = loop {
        match frame::read(&mut input) {
            Ok((id, Request::Start(job))) => dispatcher.start(id, job, Output::new(id, &pipe)),
            Ok((id, Request::Cancel)) => drop(dispatcher.inputs.lock().remove(&id)),
            Ok((id, request)) => dispatcher.forward(id, request),
            Err(frame::Error::Closed) => break Ok(()),
            Err(error) => break Err(Diagnostic::new(error)),
        }
    };
    dispatcher.wind_down();
    warden::dismiss();
    end
}

impl Dispatcher {
    fn beat(self: &Arc<Self>, output: Output) -> std::io::Result<()> {
        let dispatcher = Arc::downgrade(self);
        let is_busy = move || dispatcher.upgrade().is_some_and(|own| !own.inputs.lock().is_empty());
        let beat = move || {
            loop {
                thread::sleep(HEARTBEAT);
                if is_busy() {
                    output.finish(Ok(Reply::Alive));
                }
            }
        };
        thread::Builder::new().stack_size(64 << 10).spawn(beat).map(drop)
    }

    fn start(self: &Arc<Self>, id: Id, job: Job, output: Output) {
        let (sender, receiver) = mpsc::sync_channel(QUEUE);
        self.inputs.lock().insert(id, sender);
        self.agent
            .order
            .begin(id, if let Job::Install { key, .. } = &job { Some(key.clone()) } else { None });
        let (dispatcher, replies) = (Arc::clone(self), output.clone());
        let started = self.workers.run(Box::new(move || {
            let last = perform(&dispatcher.agent, job, Input::new(receiver), &replies);
            dispatcher.inputs.lock().remove(&id);
            replies.finish(last);
            dispatcher.agent.order.end(id);
        }));
        if let Err(error) = started {
            self.inputs.lock().remove(&id);
            output.finish(Err(Diagnostic::new(error).during("the agent could not start a thread")));
            self.agent.order.withhold_next(id);
            self.agent.order.end(id);
        }
    }

    /// The rest of a stream whose exchange has already failed is dropped.
    fn forward(&self, id: Id, request: Request) {
        let input = self.inputs.lock().get(&id).cloned();
        if let Some(input) = input {
            let _ = input.send(request);
        }
    }

    fn wind_down(self: Arc<Self>) {
        self.inputs.lock().clear();
        let deadline = Instant::now() + GRACE;
        // Each exchange holds a reference.
        while Arc::strong_count(&self) > 1 && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(2));
        }
    }
}

/// Gives the exchange's last reply.
fn perform(agent: &Agent, job: Job, mut input: Input, output: &Output) -> Result<Reply> {
    match job {
        Job::Install { key, compressed } => {
            agent.packages.install(&key, compressed, &mut input).map(|()| Reply::Done)
        }
        Job::Run(call) => module::run(agent, *call, &mut input, output),
        Job::Fetch { path, directory, environment, rights } => {
            let file =
                open_to_send(path.as_ref(), agent.start(directory), environment, output.permit(rights))?;
            fetch::send(file, path.as_ref(), &input, output)
        }
        Job::Escalate(escalate) => escalation::run(&escalate, &agent.directory, input, output),
    }
}
