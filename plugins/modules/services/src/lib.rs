//! The modules for services, cron jobs and the host's name.

mod cron;
mod hostname;
mod init_script;
mod manager;
mod service;
mod service_facts;
mod state;
mod systemd;
mod sysvinit;

drover_sdk::export! {
    manifest: "plugin.toml",
    modules: {
        "cron" => cron::cron,
        "hostname" => hostname::hostname,
        "service" => service::service,
        "service_facts" => service_facts::service_facts,
        "systemd_service" => systemd::systemd_service,
        "sysvinit" => sysvinit::sysvinit,
    },
}
