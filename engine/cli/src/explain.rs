//! `drover explain`.

use clap::Args;
use drover_runner::Exit;

#[derive(Args)]
pub struct Flags {}

pub fn run(_flags: &Flags) -> Exit {
    Exit::Error
}
