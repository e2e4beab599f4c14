use drover_sdk::display::{Channel, Color};
use drover_sdk::events::HostStats;

use crate::screen::Screen;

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
