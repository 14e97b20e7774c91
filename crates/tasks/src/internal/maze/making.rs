//! Making mazes, and books of them.

use std::path::Path;

use cellwright_base::{Control, Diagnostic, Error, Resources, Result, values};
use cellwright_maze::Recipe;
use cellwright_print::{Book, PrintFormat, Puzzle};
use serde_json::{Value, json};

use super::Subject;

#[derive(Clone, Copy)]
pub enum Sides {
    Flat([u64; 2]),
    Solid([u64; 3]),
}

pub fn sides(text: &str) -> values::Parsed<Sides> {
    let either = values::rectangle(text).map(Sides::Flat).or(values::size(text).map(Sides::Solid));
    either.map_err(|_| "give two sides or three, such as 41x31 or 21x21x21")
}

impl Subject {
    pub fn make(
        recipe: &Recipe,
        sides: Sides,
        resources: &Resources,
        control: &Control,
        notes: &mut Vec<Diagnostic>,
    ) -> Result<Self> {
        Ok(match sides {
            Sides::Flat(size) => Self::Flat(recipe.make(size, resources, control, notes)?, None),
            Sides::Solid(size) => Self::Solid(recipe.make_3d(size, resources, control, notes)?),
        })
    }
}

pub fn check_book_name(path: &Path) -> Result<()> {
    match PrintFormat::from_path(path) {
        Some(PrintFormat::Pdf) => Ok(()),
        _ => Err(Error::input("only PDF can hold a book", "end the name in .pdf").in_file(path)),
    }
}

pub fn book_json(book: &Book, puzzles: &[Puzzle]) -> Value {
    let describe = |Puzzle { maze, route, seed, .. }: &Puzzle| json!({"width": maze.width(), "height": maze.height(), "seed": seed, "length": route.length()});
    json!({"pages": book.pages(), "seed": book.recipe.seed, "puzzles": puzzles.iter().map(describe).collect::<Value>()})
}
