//! The modules of the collection `community.general` that configure a system.

mod ini_file;
mod pam_limits;
mod ufw;

drover_sdk::export! {
    manifest: "plugin.toml",
    modules: {
        "ini_file" => ini_file::ini_file,
        "pam_limits" => pam_limits::pam_limits,
        "ufw" => ufw::ufw,
    },
}
