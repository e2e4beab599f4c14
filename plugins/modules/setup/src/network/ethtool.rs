//! A network device's offloads and clocks.

use drover_files::Tool;
use drover_sdk::{Map, Value};

use crate::machine::{self, field, fields};

pub fn describe(ethtool: &Tool, device: &str) -> Map {
    let mut facts = Map::new();
    if let Some(listing) = machine::output_of(ethtool, &["-k", device]) {
        let features = fields(&listing, ':').filter(|(_, state)| !state.is_empty());
        facts.insert(
            "features",
            Map::from_iter(features.map(|(name, state)| (name.replace('-', "_"), state))),
        );
    }
    if let Some(listing) = machine::output_of(ethtool, &["-T", device]) {
        facts.insert("timestamping", constants(&listing, "SOF_TIMESTAMPING_"));
        facts.insert("hw_timestamp_filters", constants(&listing, "HWTSTAMP_FILTER_"));
        let clock = field(&listing, ':', "PTP Hardware Clock").and_then(|index| index.parse::<u32>().ok());
        facts.extend(clock.map(|index| ("phc_index", index)));
    }
    facts
}

fn constants(listing: &str, prefix: &str) -> Value {
    listing.split(['(', ')']).filter_map(|word| word.strip_prefix(prefix)).map(str::to_lowercase).collect()
}
