//! Which hosts there are.

use std::path::Path;

use clap::Args;
use drover_settings::Inventory;
use drover_value::Result;

#[derive(Args)]
#[group(skip)]
pub struct Flags {
    /// An inventory file or folder, or hosts with commas, as in 'a,b,'
    #[arg(short, long, alias = "inventory-file")]
    inventory: Vec<String>,
    /// Keep only the hosts that match this pattern, or that @FILE lists
    #[arg(short, long, value_name = "PATTERN")]
    pub limit: Option<String>,
    /// Forget the cached facts of every host
    #[arg(long)]
    pub flush_cache: bool,
}

impl Flags {
    pub fn override_settings(&self, settings: &mut Inventory) -> Result<()> {
        if !self.inventory.is_empty() {
            let absolute = |source: &String| match source.contains(',') {
                true => Ok(source.clone()),
                false => {
                    drover_document::absolute_path(Path::new(source)).map(|path| path.display().to_string())
                }
            };
            settings.sources = self.inventory.iter().map(absolute).collect::<Result<_>>()?;
        }
        Ok(())
    }
}
