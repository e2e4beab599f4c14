//! A play's own keywords: which hosts it has, in what order and in which batches.

use std::ops::ControlFlow;
use std::sync::Arc;

use drover_inventory::Host;
use drover_playbook::{Keyword, Keywords, Play, Steps};
use drover_plugin::event::{self, Event};
use drover_settings::Gathering;
use drover_template::Scope;
use drover_value::{Diagnostic, Map, Result, Value};
use drover_vars::TaskLayers;
use parking_lot::Mutex;

use crate::batch::{Batch, Ending};
use crate::roster::Roster;
use crate::strategy::Strategy;
use crate::{Abort, Run};

pub(crate) struct PlayRun {
    pub run: Arc<Run>,
    pub play: Arc<Play>,
    pub name: String,
    pub patterns: Vec<String>,
    pub hosts: Vec<Arc<Host>>,
    pub strategy: Strategy,
    /// Whether that is `debug`, which is `linear` with the debugger.
    pub debugs: bool,
    /// To `vars_prompt`.
    pub answers: Map,
    pub gathering: Gathering,
    pub steps: Steps,
    pub max_fail_percentage: Option<f64>,
    /// The play's variables, without what its roles add.
    pub layers: TaskLayers,
    pub roster: Mutex<Roster>,
    batch_sizes: Vec<usize>,
    check_mode: bool,
}

impl PlayRun {
    pub fn new(run: &Arc<Run>, play: &Arc<Play>, answers: Map) -> Result<Self> {
        run.store().enter_playbook(&play.context.base)?;
        let scope_of = |layers: TaskLayers| {
            run.services.view(&Arc::new(play.context.clone()), layers, Default::default()).into_scope()
        };
        let variables = play.with_vars_files(&run.reader, &answers, &|below| {
            scope_of(TaskLayers { play: below.clone(), ..TaskLayers::default() })
        })?;
        let mut layers = TaskLayers { play: variables, ..TaskLayers::default() };
        let mut with_roles = layers.clone();
        play.additions.public_roles.iter().for_each(|role| role.expose(&mut with_roles));
        let (keywords, scope, settings) = (&play.context.keywords, scope_of(with_roles), run.settings());

        let patterns = keywords.value(Keyword::Hosts, &scope)?.unwrap_or_default();
        let patterns: Vec<String> = patterns.one_or_many().iter().map(Value::to_string).collect();
        let hosts = select(run, &patterns, keywords)?;
        // `ansible_play_hosts` keeps the inventory's order, whatever `order` says.
        let roster = Roster::new(hosts.iter().map(|host| host.name.clone()));
        let hosts = order(hosts, keywords, &scope)?;
        let name = keywords.text(Keyword::Name, &scope)?.filter(|name| !name.is_empty());
        let name = name.map_or_else(|| patterns.join(","), |name| name.to_string());
        layers.magic = Map::new().with("ansible_play_name", name.as_str());
        let (strategy, debugs) = Strategy::read(keywords, &scope, settings)?;
        Ok(Self {
            strategy,
            debugs,
            answers,
            gathering: match (keywords.flag(Keyword::GatherFacts, &scope)?, settings.inventory.gathering) {
                (Some(false), _) => Gathering::Explicit,
                (Some(true), Gathering::Explicit) => Gathering::Implicit,
                (_, setting) => setting,
            },
            steps: play
                .steps(keywords.flag(Keyword::ForceHandlers, &scope)?.unwrap_or(settings.force_handlers)),
            max_fail_percentage: max_fail_percentage(keywords, &scope)?,
            batch_sizes: batch_sizes(keywords, &scope, hosts.len())?,
            check_mode: keywords.flag(Keyword::CheckMode, &scope).ok().flatten().unwrap_or(run.options.check),
            roster: Mutex::new(roster),
            run: run.clone(),
            play: play.clone(),
            name,
            patterns,
            hosts,
            layers,
        })
    }

    /// Runs the play, and says whether the playbook goes on.
    pub async fn batches(self: Arc<Self>) -> Result<ControlFlow<()>, Abort> {
        if self.hosts.is_empty() {
            self.announce(&[]);
            self.run.events().send(Event::NoHostsMatched);
        }
        for host in self.hosts.iter().filter(|host| self.run.standing.lock().is_out(&host.name)) {
            self.roster.lock().set_present(&host.name, false);
        }
        let mut waiting = self.hosts.as_slice();
        let mut sizes = self.batch_sizes.iter().chain(self.batch_sizes.last().into_iter().cycle());
        while !waiting.is_empty() {
            let hosts;
            (hosts, waiting) =
                waiting.split_at(sizes.next().map_or(waiting.len(), |size| waiting.len().min(*size)));
            self.announce(hosts);
            let batch = Batch::new(&self, hosts);
            self.strategy.run(&batch).await?;
            match batch.finish() {
                Some(Ending::Playbook) => return Ok(ControlFlow::Break(())),
                Some(Ending::Play) => break,
                Some(Ending::Batch) | None => {}
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    fn announce(&self, hosts: &[Arc<Host>]) {
        self.run.events().send(Event::PlayStart(event::Play {
            id: self.play.id,
            name: self.name.clone(),
            patterns: self.patterns.clone(),
            strategy: self.strategy.name(),
            check_mode: self.check_mode,
            hosts: hosts.iter().map(|host| host.name.clone()).collect(),
            origin: self.play.origin.clone(),
        }));
    }
}

fn select(run: &Run, patterns: &[String], keywords: &Keywords) -> Result<Vec<Arc<Host>>> {
    let inventory = run.store().inventory();
    let hosts = inventory.select_list(patterns, &run.events().warner());
    let mut hosts = hosts.map_err(|cause| keywords.refuse(Keyword::Hosts, cause))?;
    if let Some(limit) = run.limit(&inventory)? {
        hosts.retain(|host| limit.contains(&host.name));
    }
    Ok(hosts)
}

fn order(mut hosts: Vec<Arc<Host>>, keywords: &Keywords, scope: &Scope) -> Result<Vec<Arc<Host>>> {
    match keywords.text(Keyword::Order, scope)?.as_deref() {
        None | Some("inventory") => {}
        Some("reverse_inventory") => hosts.reverse(),
        Some("sorted") => hosts.sort_by(|a, b| a.name.cmp(&b.name)),
        Some("reverse_sorted") => hosts.sort_by(|a, b| b.name.cmp(&a.name)),
        Some("shuffle") => fastrand::shuffle(&mut hosts),
        Some(other) => {
            let cause = Diagnostic::new(format!("'{other}' is no order."));
            let hint = "use inventory, reverse_inventory, sorted, reverse_sorted or shuffle";
            return Err(keywords.refuse(Keyword::Order, cause.hint(hint)));
        }
    }
    Ok(hosts)
}

/// The last size repeats. One of zero or less means all that are left.
fn batch_sizes(keywords: &Keywords, scope: &Scope, hosts: usize) -> Result<Vec<usize>> {
    let size = |entry: &Value| {
        let size = match entry.as_str().and_then(|text| text.strip_suffix('%')) {
            Some(percent) => Value::from(percent).to_integer().map(|percent| {
                // Ansible's rounding, which is a float's: 29% of 100 hosts is 28.
                ((percent as f64 / 100.0 * hosts as f64) as i128).max(1)
            }),
            None => entry.to_integer(),
        };
        let cause = || Diagnostic::new(format!("{entry:?} is neither a number nor a percentage."));
        let size = size.ok_or_else(|| keywords.refuse(Keyword::Serial, cause()))?;
        Ok(usize::try_from(size).ok().filter(|size| *size > 0).unwrap_or(hosts))
    };
    keywords.value(Keyword::Serial, scope)?.unwrap_or_default().one_or_many().iter().map(size).collect()
}

fn max_fail_percentage(keywords: &Keywords, scope: &Scope) -> Result<Option<f64>> {
    let Some(text) = keywords.text(Keyword::MaxFailPercentage, scope)? else { return Ok(None) };
    let cause = || Diagnostic::new(format!("{text:?} is no percentage."));
    let percentage = Value::from(text.trim_end_matches('%')).to_number();
    percentage.map(Some).ok_or_else(|| keywords.refuse(Keyword::MaxFailPercentage, cause()))
}
