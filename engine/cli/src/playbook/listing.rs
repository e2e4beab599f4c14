//! `--list-hosts`, `--list-tasks`, `--list-tags` and `--syntax-check`, in `ansible-playbook`'s format.

use std::collections::BTreeSet;
use std::sync::Arc;

use drover_playbook::{Play, Playbook, Step};
use drover_runner::Run;
use drover_value::{Result, Value};

use super::Flags;

pub fn describe(playbook: &Playbook, run: &Arc<Run>, flags: &Flags) -> Result<String> {
    let mut text = format!("\nplaybook: {}\n", playbook.path.display());
    if flags.tasks.list_hosts || flags.list_tasks || flags.list_tags {
        for (index, play) in playbook.plays.iter().enumerate() {
            text += &describe_play(index + 1, play, run, flags)?;
        }
    }
    Ok(text)
}

fn describe_play(number: usize, play: &Arc<Play>, run: &Arc<Run>, flags: &Flags) -> Result<String> {
    let (name, patterns, hosts) = run.preview(play)?;
    let mut text = format!(
        "\n  play #{number} ({}): {name}\tTAGS: [{}]\n",
        patterns.join(","),
        play.context.tags.join(",")
    );
    if flags.tasks.list_hosts {
        text += &format!("    pattern: {}\n    hosts ({}):\n", Value::from_iter(patterns), hosts.len());
        text.extend(hosts.iter().map(|host| format!("      {}\n", host.name)));
    }
    let mut tasks: Vec<_> = play.steps(false).iter().flat_map(Step::tasks).collect();
    tasks.retain(|task| !task.implicit && run.tags.selects(&task.context.tags));
    if flags.list_tasks {
        text += "    tasks:\n";
        for task in &tasks {
            let title = task
                .name
                .as_deref()
                .map_or_else(|| task.action.name.to_string(), |name| task.title(Some(name)));
            text += &format!("      {title}\tTAGS: [{}]\n", sorted(task.context.tags.iter()));
        }
    }
    if flags.list_tags {
        text += &format!(
            "      TASK TAGS: [{}]\n",
            sorted(tasks.iter().flat_map(|task| task.context.tags.iter()))
        );
    }
    Ok(text)
}

fn sorted<'a>(tags: impl Iterator<Item = &'a Arc<str>>) -> String {
    Vec::from_iter(BTreeSet::from_iter(tags.cloned())).join(", ")
}
