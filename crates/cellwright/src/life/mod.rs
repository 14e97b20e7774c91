//! `cellwright life ...`

mod filming;
mod rules;
mod run;
mod start;
mod stats;
mod targets;
mod view;

use cellwright_base::Result;
use clap::Subcommand;

use crate::{Shared, Status};

#[derive(Subcommand)]
pub enum Command {
    /// Run a file, a built-in pattern or a random soup, and save what it becomes
    Run(Box<run::Run>),
    /// List the rules that have names
    Rules,
}

impl Command {
    pub fn run(self, shared: &Shared) -> Result<Status> {
        match self {
            Self::Run(command) => command.run(shared),
            Self::Rules => rules::list(shared),
        }
    }
}
