//! `cellwright maze ...`

mod book;
mod generate;
mod info;
mod input;
mod outputs;
mod printing;
mod solve;

use cellwright_base::Result;
use clap::Subcommand;
use input::{Input, size_line};
use outputs::Outputs;

use crate::interrupt::Interrupt;
use crate::{Shared, Status, terminal};

#[derive(Subcommand)]
pub enum Command {
    /// Fill a maze in until the way through is left, and find a shortest path
    Solve(solve::Solve),
    /// Count a maze's doors, dead ends, junctions and loops
    Info(Input),
    /// Make a maze
    #[command(mut_arg("output", |output| output.required(true)))]
    Generate(generate::Generate),
    /// Write a maze, unsolved, in other formats
    #[command(mut_arg("output", |output| output.required(true)))]
    Convert {
        #[command(flatten)]
        input: Input,
        #[command(flatten)]
        outputs: Outputs,
    },
    /// Print numbered puzzles of rising difficulty, and then their answers
    Book(book::MakeBook),
}

impl Command {
    pub fn run(self, shared: &Shared) -> Result<Status> {
        match self {
            Self::Solve(command) => command.run(shared),
            Self::Info(input) => info::run(&input, shared),
            Self::Generate(command) => command.run(shared),
            Self::Convert { input, outputs } => convert(&input, outputs, shared),
            Self::Book(command) => command.run(shared),
        }
    }
}

fn convert(input: &Input, outputs: Outputs, shared: &Shared) -> Result<Status> {
    let (resources, interrupt) = (shared.resources()?, Interrupt::install());
    let targets = outputs.prepare(&resources)?;
    let (subject, _) = input.open(&resources)?;
    interrupt.defer();
    targets.save_unsolved(&subject, &interrupt.work)?;
    terminal::report(shared.json, &subject.size_json(), &[size_line(&subject)])?;
    Ok(Status::Done)
}
