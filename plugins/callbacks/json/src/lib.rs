//! The stdout callbacks for programs to read. They leave warnings and errors to the host, which
//! writes those on stderr, so stdout holds nothing but JSON.

mod document;
mod lines;
mod objects;
mod options;

use drover_sdk::events::Topic;

drover_sdk::export! {
    manifest: "plugin.toml",
    callbacks: { "json" => document::Document, "jsonl" => lines::Lines },
}

const TOPICS: [Topic; 5] =
    [Topic::PlayStart, Topic::TaskStart, Topic::HostStart, Topic::HostResult, Topic::Stats];
