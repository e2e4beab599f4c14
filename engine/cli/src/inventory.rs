//! `drover inventory`.

mod listing;

use std::path::PathBuf;

use clap::Args;
use drover_runner::{Abort, Events, Exit};
use drover_value::{Diagnostic, Map, Result, Text, Value};

use self::listing::Listing;
use crate::flags::Engine;
use crate::save::{Mode, save};
use crate::terminal::{Terminal, print};
use crate::{engine, writing};

#[derive(Args)]
#[command(args_override_self = true, infer_long_args = true)]
pub struct Flags {
    /// The group that --graph starts from
    #[arg(default_value = "all")]
    group: String,
    /// Show all groups and hosts, as an inventory script would
    #[arg(long)]
    list: bool,
    /// Show one host's variables
    #[arg(long)]
    host: Option<String>,
    /// Draw the groups as a tree
    #[arg(long)]
    graph: bool,
    /// Put variables in that tree
    #[arg(long)]
    vars: bool,
    /// Write YAML, not JSON
    #[arg(short, long, conflicts_with = "toml")]
    yaml: bool,
    /// Write TOML, not JSON
    #[arg(long)]
    toml: bool,
    /// Leave each group's variables with the group
    #[arg(long)]
    export: bool,
    /// Write to this file
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Where further group_vars and host_vars are found
    #[arg(long, value_name = "DIR")]
    playbook_dir: Option<PathBuf>,

    #[command(flatten)]
    engine: Engine,
}

pub fn run(flags: &Flags) -> Exit {
    engine::reporting(&Terminal::new(None), |events| {
        let text = describe(flags, events)?;
        flags
            .output
            .as_ref()
            .map_or_else(|| print(text.as_bytes()), |path| save(path, text.as_bytes(), Mode::New(0o666)))?;
        Ok(Exit::Success)
    })
}

fn describe(flags: &Flags, events: &Events) -> Result<String, Abort> {
    match [flags.list, flags.graph, flags.host.is_some()].into_iter().filter(|chosen| *chosen).count() {
        0 => {
            return Err(Abort::usage(
                "No action selected, at least one of --host, --graph or --list needs to be specified.",
            ));
        }
        1 => {}
        _ => {
            return Err(Abort::usage(
                "Conflicting options used, only one of --host, --graph or --list can be used at the same time.",
            ));
        }
    }
    let run = engine::without_playbook(&flags.engine, flags.playbook_dir.as_ref(), events)?;
    let inventory = run.store().inventory();
    let limit = if flags.list { run.limit(&inventory)? } else { None };
    let listing = Listing {
        store: run.store(),
        inventory: &inventory,
        limit,
        export: flags.export || run.settings().inventory.export,
    };
    if flags.graph {
        let group = inventory
            .group(&flags.group)
            .ok_or_else(|| Abort::usage("Pattern must be valid group name when using --graph"))?;
        return Ok(listing.graph(group, flags.vars)?);
    }
    let document = match &flags.host {
        Some(pattern) => match &inventory.select(pattern, &events.warner())?[..] {
            [host] => listing.host_variables(host)?,
            _ => return Err(Abort::usage("You must pass a single valid host to --host parameter")),
        },
        None if flags.yaml => listing.nested()?,
        None if flags.toml => listing.flat()?,
        None => listing.as_script(&|variables| writing::respelled(&variables.into(), &marked))?,
    };
    let sealed = || {
        writing::respelled(&document.clone().into(), &|text| {
            if text.is_sealed() { marked(text) } else { text.clone().into() }
        })
    };
    Ok(match (flags.yaml, flags.toml) {
        (true, _) => writing::yaml(&document.clone().into())?,
        (_, true) => toml::to_string(&sealed()).map_err(|error| {
            Diagnostic::new(error)
                .during("TOML can't hold this inventory")
                .hint("it has no null; ask for YAML or JSON")
        })?,
        _ => writing::json(&sealed())?,
    })
}

/// So that whoever reads the JSON back treats the text as drover does.
fn marked(text: &Text) -> Value {
    let plain = Value::from(text.shared().clone());
    match text.origin() {
        _ if text.is_sealed() => Map::new().with("__ansible_vault", plain).into(),
        Some(_) => plain,
        None => Map::new().with("__ansible_unsafe", plain).into(),
    }
}
