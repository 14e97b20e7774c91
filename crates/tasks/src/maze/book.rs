//! The book job: numbered puzzles of rising difficulty and then their answers, as PDF.

use std::path::PathBuf;

use cellwright_base::{Result, Setting};
use cellwright_print::{Book, Length, Puzzle};
use serde::Serialize;

use super::{PrintPlan, RecipePlan, limits};
use crate::formats::Content;
use crate::{Context, Outputs, Stage};

/// The plan of the book job. What is left open is as in [`Book::new`].
#[derive(Clone, Debug, Default)]
pub struct BookPlan {
    /// The number of puzzles.
    pub count: u64,
    /// How they are made.
    pub recipe: RecipePlan,
    /// The blocks of the first puzzle.
    pub first_size: Option<[u64; 2]>,
    /// The blocks of the last.
    pub size: Option<[u64; 2]>,
    /// The puzzles on a page.
    pub per_page: Option<u64>,
    /// The answers on a page.
    pub answers_per_page: Option<u64>,
    /// Added to the margin at the spine.
    pub binding: Option<Length>,
    /// How the pages are set.
    pub print: PrintPlan,
    /// The files to write it in.
    pub outputs: Vec<PathBuf>,
    /// Allows an output to replace the mask or the font.
    pub force: bool,
}

/// The JSON of `maze book`.
#[derive(Clone, Debug, Serialize)]
pub struct BookReport {
    /// The number of pages.
    pub pages: u64,
    /// The seed that makes it again.
    pub seed: u64,
    /// Its puzzles, in order.
    pub puzzles: Vec<PuzzleReport>,
}

/// One puzzle of a book.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct PuzzleReport {
    /// Its blocks across.
    pub width: u64,
    /// Its blocks down.
    pub height: u64,
    /// The seed from which the generate job makes it.
    pub seed: u64,
    /// The steps of its answer.
    pub length: u64,
}

/// Makes a book. The outputs are checked first, and take their names last.
pub fn book(plan: &BookPlan, context: &mut Context<'_>) -> Result<BookReport> {
    let context = &mut limits::all_or_nothing(context);
    let mut outputs = Outputs::new(plan.force);
    for input in plan.recipe.mask.iter().chain(&plan.print.font) {
        outputs.protect(input, context);
    }
    let mut claims = Vec::new();
    for path in &plan.outputs {
        Content::Book.format_for(path)?;
        claims.push(outputs.claim(path, Setting::Output, context)?);
    }

    let resources = context.resources;
    let layout = plan.print.layout(&resources)?;
    let mut book = Book::new(plan.count, plan.recipe.recipe(&resources)?);
    book.sizes = [plan.first_size, plan.size];
    book.per_page = plan.per_page.unwrap_or(book.per_page);
    book.answers_per_page = plan.answers_per_page.unwrap_or(book.answers_per_page);
    book.binding = plan.binding.unwrap_or(book.binding);
    book.check(&layout)?;

    let stage = Stage::counting("making", book.count, "puzzles");
    let puzzles = context.stage(stage, |_, control| book.puzzles(&resources, control))?;
    let control = context.cancellation.abandon.sharing_cancellation();
    for claim in &claims {
        outputs.write(claim, context, |out, diagnostics| {
            book.write_pdf(&puzzles, &layout, out, &resources, &control, diagnostics)
        })?;
    }
    outputs.commit(context)?;

    let describe = |Puzzle { maze, route, seed, .. }: &Puzzle| PuzzleReport {
        width: maze.width(),
        height: maze.height(),
        seed: *seed,
        length: route.length(),
    };
    let puzzles = puzzles.iter().map(describe).collect();
    Ok(BookReport { pages: book.pages(), seed: book.recipe.seed, puzzles })
}
