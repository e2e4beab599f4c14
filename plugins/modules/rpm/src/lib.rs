//! Packages, repositories and keys on systems that use rpm.

mod dnf;
mod rpm_key;
mod yum_repository;

drover_sdk::export! {
    manifest: "plugin.toml",
    modules: {
        "dnf" => dnf::dnf,
        "dnf5" => dnf::dnf,
        "rpm_key" => rpm_key::rpm_key,
        "yum_repository" => yum_repository::yum_repository,
    },
}
