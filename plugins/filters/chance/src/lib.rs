//! `random`, `shuffle`, `password_hash` and the `password` lookup.

mod choosing;
mod generator;
mod hashing;
mod password;

drover_sdk::export! {
    manifest: "plugin.toml",
    filters: {
        "password_hash" => hashing::password_hash(
            password, hashtype = "sha512", salt = None, salt_size = None, rounds = None, ident = None
        ),
        "random" => choosing::random(end, start = None, step = None, seed = None, provenance = None),
        "shuffle" => choosing::shuffle(mylist, seed = None),
    },
    lookups: { "password" => password::password },
}
