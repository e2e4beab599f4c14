//! `drover explain`.

use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;
use drover_inventory::Host;
use drover_playbook::{Playbook, Task};
use drover_plugin::{Channel, Console};
use drover_runner::{Abort, Events, Exit, Options, PlayExplanation, Run, Sight};
use drover_template::Notes;
use drover_value::{Diagnostic, Result};

use crate::engine;
use crate::flags::Engine;
use crate::terminal::Terminal;

#[derive(Args)]
#[command(args_override_self = true)]
pub struct Flags {
    /// The variable's name
    variable: String,
    /// Look inside each of its plays that has the host
    playbook: Option<PathBuf>,
    /// The host whose variable it is
    #[arg(long)]
    host: String,
    /// With no playbook, where further group_vars and host_vars are found
    #[arg(long, value_name = "DIR", conflicts_with = "playbook")]
    playbook_dir: Option<PathBuf>,

    #[command(flatten)]
    engine: Engine,
}

/// The text, and what is known of the variable so far.
struct Account<'a> {
    name: &'a str,
    text: String,
    is_defined: bool,
    names: Vec<Arc<str>>,
}

pub fn run(flags: &Flags) -> Exit {
    let terminal = Terminal::new(None);
    engine::reporting(&terminal, |events| {
        let Account { name, text, is_defined, names } = explain(flags, events)?;
        terminal.write(Channel::Stdout, &events.masked(Diagnostic::new(text)).message, None);
        terminal.flush();
        let undefined =
            || Diagnostic::new(format!("'{name}' is undefined for {}", flags.host)).suggest(name, names);
        if is_defined { Ok(Exit::Success) } else { Err(undefined().into()) }
    })
}

fn explain<'a>(flags: &'a Flags, events: &Events) -> Result<Account<'a>, Abort> {
    let mut account =
        Account { name: &flags.variable, text: String::new(), is_defined: false, names: Vec::new() };
    let Some(path) = &flags.playbook else {
        let run = engine::without_playbook(&flags.engine, flags.playbook_dir.as_ref(), events)?;
        account.sight(run.explain(account.name, &find(&run, &flags.host)?)?);
        return Ok(account);
    };
    let settings = engine::settings(&flags.engine, events)?;
    let run =
        engine::assemble(&flags.engine, &[path.with_file_name(".")], settings, Options::default(), events)?;
    let host = find(&run, &flags.host)?;
    for play in Playbook::read(&run.reader, path, None).map_err(Abort::unreadable)?.plays {
        run.explain_in(&play, account.name, &host)?
            .into_iter()
            .for_each(|explanation| account.play(explanation));
    }
    if account.text.is_empty() {
        return Err(
            Diagnostic::new(format!("no play of {} has the host {}", path.display(), host.name)).into()
        );
    }
    Ok(account)
}

fn find(run: &Run, name: &str) -> Result<Arc<Host>> {
    let inventory = run.store().inventory();
    let unknown =
        || Diagnostic::new(format!("'{name}' is not in the inventory")).hint("name the inventory with -i");
    inventory.find(name).ok_or_else(|| unknown().suggest(name, inventory.hosts().map(|host| &host.name)))
}

impl Account<'_> {
    fn play(&mut self, play: PlayExplanation) {
        let gap = if self.text.is_empty() { "" } else { "\n" };
        self.text += &format!("{gap}PLAY [{}] {}\n", play.name, play.origin);
        self.sight(play.sight);
        for (sight, tasks) in play.others {
            let more =
                if tasks.len() > 1 { format!(", and {} more", tasks.len() - 1) } else { String::new() };
            self.text += &format!("\n{}{more}\n", heading(&tasks[0]));
            self.sight(sight);
        }
        if !play.setters.is_empty() {
            self.text += "\nSet as the play runs:\n";
        }
        for (task, way) in play.setters {
            self.is_defined |= !way.ends_with("perhaps");
            self.text += &format!("  {way}: {}\n", heading(&task));
        }
    }

    fn sight(&mut self, Sight { value, definitions, names }: Sight) {
        self.names.extend(names);
        let Some(value) = value else { return self.text += &format!("{} is undefined\n", self.name) };
        self.is_defined = true;
        let notes = Notes::default();
        self.text += &format!("{} = {:?}\n", self.name, notes.mark(&value));
        for (index, (rank, key, written)) in definitions.iter().enumerate() {
            let place =
                key.origin().or(written.origin()).map(|origin| format!(", {origin}")).unwrap_or_default();
            self.text += &format!(
                "  {}. {rank}{place}\n     {:?}\n",
                index + 1,
                crate::writing::sealed_hidden(written)
            );
        }
    }
}

fn heading(task: &Task) -> String {
    format!("TASK [{}] {}", task.title(task.name.as_deref()), task.origin)
}
