//! Where vaults' passwords come from.

use std::sync::Arc;

use clap::Args;
use drover_document::Loader;
use drover_grants::Ceilings;
use drover_runner::Events;
use drover_settings::Settings;
use drover_value::Result;

#[derive(Args)]
#[group(skip)]
pub struct Flags {}

impl Flags {
    /// A loader that can open the vaults.
    pub fn loader(&self, _settings: &Settings, ceilings: Arc<Ceilings>, events: &Events) -> Result<Loader> {
        Ok(Loader::under(ceilings, events.warner()))
    }
}
