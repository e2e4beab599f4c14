use drover_output::{Format, Screen};
use drover_sdk::Result;
use drover_sdk::display::{Channel, Color};
use drover_sdk::events::{HostStats, Stats};

const NAME_WIDTH: usize = 26;

pub fn write(screen: &mut Screen, hosts: &[HostStats]) {
    screen.banner("PLAY RECAP");
    for stats in hosts {
        let padding = " ".repeat(NAME_WIDTH.saturating_sub(stats.host.chars().count()));
        screen.write(Channel::Stdout, &stats.host, Some(host_color(stats)));
        screen.write(Channel::Stdout, &(padding + " :"), None);
        for (name, count, color) in counts(stats) {
            screen.write(Channel::Stdout, " ", None);
            screen.write(Channel::Stdout, &format!("{name}={count:<4}"), (count > 0).then_some(color));
        }
        screen.line("", None);
    }
    screen.line("", None);
}

/// What `set_stats` gathered.
pub fn write_custom(screen: &mut Screen, stats: Stats, format: &Format) -> Result<()> {
    if stats.custom.is_empty() && stats.custom_by_host.is_empty() {
        return Ok(());
    }
    screen.banner("CUSTOM STATS:");
    for (host, values) in stats.custom_by_host {
        screen.line(&format!("\t{host}: {}", format.squeezed(values.into_map()?, screen.width)?), None);
    }
    if !stats.custom.is_empty() {
        screen.line(&format!("\n\tRUN: {}", format.squeezed(stats.custom, screen.width)?), None);
    }
    screen.line("", None);
    Ok(())
}

fn host_color(stats: &HostStats) -> Color {
    match stats {
        HostStats { failed: 0, unreachable: 0, changed: 0, .. } => Color::Green,
        HostStats { failed: 0, unreachable: 0, .. } => Color::Yellow,
        _ => Color::Red,
    }
}

fn counts(stats: &HostStats) -> [(&'static str, u32, Color); 7] {
    [
        ("ok", stats.ok, Color::Green),
        ("changed", stats.changed, Color::Yellow),
        ("unreachable", stats.unreachable, Color::BrightRed),
        ("failed", stats.failed, Color::Red),
        ("skipped", stats.skipped, Color::Cyan),
        ("rescued", stats.rescued, Color::Green),
        ("ignored", stats.ignored, Color::BrightMagenta),
    ]
}
