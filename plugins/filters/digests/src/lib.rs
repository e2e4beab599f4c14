//! Filters for digests, UUIDs and vaults.

mod digest;
mod vault;

drover_sdk::export! {
    manifest: "plugin.toml",
    filters: {
        "hash" => digest::hash(data, hashtype = "sha1"),
        "md5" => digest::md5(data),
        "sha1" => digest::sha1(data),
        "to_uuid" => digest::to_uuid(string, namespace = "361E6D51-FAEC-444A-9079-341386DA8E2E"),
        "unvault" => vault::unvault(vault, secret, vault_id = "filter_default", provenance = None),
        "vault" => vault::vault(data, secret, salt = None, vault_id = "filter_default", wrap_object = false),
    },
}
