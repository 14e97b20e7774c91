//! `cellwright maze book`

use std::path::PathBuf;

use cellwright_base::Result;
use cellwright_print::Length;
use cellwright_tasks::maze::{self, BookPlan};
use clap::Args;

use super::generate::RecipeFlags;
use super::printing::PrintFlags;
use crate::{Shared, Status, terminal, values};

#[derive(Args)]
pub struct MakeBook {
    /// The number of puzzles
    #[arg(long, value_name = "N", value_parser = values::count, allow_negative_numbers = true)]
    count: u64,
    /// Save as .pdf
    #[arg(short, long, value_name = "FILE", required = true)]
    output: Vec<PathBuf>,
    /// The blocks of the last puzzle [default: 61x81]
    #[arg(long, value_name = "WxH", value_parser = values::rectangle)]
    size: Option<[u64; 2]>,
    /// The blocks of the first puzzle [default: 17x21]
    #[arg(long, value_name = "WxH", value_parser = values::rectangle)]
    first_size: Option<[u64; 2]>,
    #[command(flatten)]
    recipe: RecipeFlags,
    /// Puzzles on a page [default: 1]
    #[arg(long, value_name = "N", value_parser = values::count, help_heading = "Printing")]
    per_page: Option<u64>,
    /// Answers on a page [default: 4]
    #[arg(long, value_name = "N", value_parser = values::count, help_heading = "Printing")]
    answers_per_page: Option<u64>,
    /// Added to the margin at the spine [default: 10mm]
    #[arg(long, value_name = "LENGTH", allow_hyphen_values = true, help_heading = "Printing")]
    binding: Option<Length>,
    #[command(flatten)]
    print: PrintFlags,
}

impl MakeBook {
    pub fn run(self, shared: &Shared) -> Result<Status> {
        let plan = BookPlan {
            count: self.count,
            recipe: self.recipe.plan(shared),
            first_size: self.first_size,
            size: self.size,
            per_page: self.per_page,
            answers_per_page: self.answers_per_page,
            binding: self.binding,
            print: self.print.plan(),
            outputs: self.output,
            force: shared.force,
        };
        let report = shared.run_job(|context| maze::book(&plan, context))?;
        let lines = [
            ("puzzles", report.puzzles.len().to_string()),
            ("pages", report.pages.to_string()),
            ("seed", report.seed.to_string()),
        ];
        terminal::report(shared.json, &report, &lines)?;
        Ok(Status::Done)
    }
}
