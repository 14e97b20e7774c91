//! `cellwright life ...`

mod run;
mod start;

use cellwright_base::Result;
use clap::Subcommand;

use crate::{Shared, Status};

#[derive(Subcommand)]
pub enum Command {
    /// Run a file, a built-in pattern or a random soup, and save what it becomes
    Run(run::Run),
}

impl Command {
    pub fn run(self, shared: &Shared) -> Result<Status> {
        match self {
            Self::Run(command) => command.run(shared),
        }
    }
}
