//! `cellwright life ...`

mod census;
mod identify;
mod patterns;
mod reports;
mod rules;
mod run;
mod scan;
mod start;
mod view;

use cellwright_base::Result;
use clap::Subcommand;

use crate::{Shared, Status};

#[derive(Subcommand)]
pub enum Command {
    /// Run a file, a built-in pattern or a random soup, and save what it becomes
    Run(Box<run::Run>),
    /// Say whether a pattern is a still life, an oscillator or a spaceship, or what becomes of it
    Identify(Box<identify::Identify>),
    /// Count the objects that random soups leave
    Census(Box<census::CensusCommand>),
    /// Look for spaceships under each of many rules
    Scan(Box<scan::ScanCommand>),
    /// List the built-in patterns
    Patterns(patterns::Patterns),
    /// List the rules that have names
    Rules,
}

impl Command {
    pub fn run(self, shared: &Shared) -> Result<Status> {
        match self {
            Self::Run(command) => command.run(shared),
            Self::Identify(command) => command.run(shared),
            Self::Census(command) => command.run(shared),
            Self::Scan(command) => command.run(shared),
            Self::Patterns(command) => command.run(shared),
            Self::Rules => rules::list(shared),
        }
    }
}
