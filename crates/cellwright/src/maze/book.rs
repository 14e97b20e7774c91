//! `cellwright maze book`

use std::path::PathBuf;

use cellwright_base::Result;
use cellwright_print::{Book, Length};
use cellwright_tasks::internal::maze::{book_json, check_book_name};
use clap::Args;

use super::generate::Making;
use super::printing::Printing;
use crate::files::{self, Batch};
use crate::interrupt::Interrupt;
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
    making: Making,
    /// Puzzles on a page
    #[arg(long, value_name = "N", default_value = "1", value_parser = values::count, help_heading = "Printing")]
    per_page: u64,
    /// Answers on a page
    #[arg(long, value_name = "N", default_value = "4", value_parser = values::count, help_heading = "Printing")]
    answers_per_page: u64,
    /// Added to the margin at the spine
    #[arg(
        long,
        value_name = "LENGTH",
        default_value = "10mm",
        allow_hyphen_values = true,
        help_heading = "Printing"
    )]
    binding: Length,
    #[command(flatten)]
    printing: Printing,
}

impl MakeBook {
    pub fn run(self, shared: &Shared) -> Result<Status> {
        let (resources, interrupt) = (&shared.resources()?, Interrupt::install());
        let prepare = |path: &PathBuf| check_book_name(path).and_then(|()| files::output(path));
        let outputs = self.output.iter().map(prepare).collect::<Result<Vec<_>>>()?;
        let (layout, mut book) = (
            self.printing.layout(resources)?,
            Book::new(self.count, self.making.recipe(shared.seed(), resources)?),
        );
        (book.sizes, book.binding) = ([self.first_size, self.size], self.binding);
        (book.per_page, book.answers_per_page) = (self.per_page, self.answers_per_page);
        book.check(&layout)?;

        interrupt.defer();
        let control = &interrupt.work;
        let puzzles = terminal::with_progress(control, book.count, "puzzles", || {
            book.puzzles(resources, control)
        })?;
        let mut batch = Batch::new(control);
        for output in &outputs {
            batch.add(output, |out, warnings| {
                book.write_pdf(&puzzles, &layout, out, resources, control, warnings)
            })?;
        }
        batch.commit()?;
        let json = book_json(&book, &puzzles);
        let lines = [("puzzles", book.count), ("pages", book.pages()), ("seed", book.recipe.seed)];
        terminal::report(
            shared.json,
            &json,
            &lines.map(|(label, number)| (label, number.to_string())),
        )?;
        Ok(Status::Done)
    }
}
