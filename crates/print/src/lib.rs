//! Mazes on paper: single sheets and whole books, as vector art.
//!
//! ```
//! use cellwright_maze::{Algorithm, Control, Recipe, Resources};
//! use cellwright_print::{Layout, PrintFormat, Sheet};
//!
//! let resources = Resources::default();
//! let recipe = Recipe::new(Algorithm::Wilson, 7);
//! let maze = recipe.make([21, 31], &resources, &Control::new(), &mut Vec::new())?;
//! let mut pdf = Vec::new();
//! Sheet::new(&maze).write(PrintFormat::Pdf, &Layout::default(), &mut pdf, &resources, &mut Vec::new())?;
//! assert!(pdf.starts_with(b"%PDF"));
//! # Ok::<(), cellwright_maze::Error>(())
//! ```

mod background;
mod bidi;
mod book;
mod layout;
mod page;
mod pdf;
mod sheet;
mod svg;
mod typeface;
mod walls;

pub use book::{Book, Puzzle};
pub use layout::{Layout, Length, Paper, Style};
pub use sheet::{PrintFormat, Sheet};
pub use typeface::Typeface;
