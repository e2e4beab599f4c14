//! The lookups behind `with_items` and its kin, which only rearrange their terms.

mod lists;
mod number_format;
mod sequence;
mod subelements;

const MOST_ITEMS: usize = 1_000_000;

drover_sdk::export! {
    manifest: "plugin.toml",
    lookups: {
        "dict" => lists::dict,
        "indexed_items" => lists::indexed_items,
        "items" => lists::items,
        "list" => lists::list,
        "nested" => lists::nested,
        "random_choice" => lists::random_choice,
        "sequence" => sequence::sequence,
        "subelements" => subelements::subelements,
        "together" => lists::together,
    },
}
