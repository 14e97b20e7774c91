//! The flags for PDF and SVG.

use std::path::PathBuf;

use cellwright_print::{Length, Paper, Style};
use cellwright_tasks::Source;
use cellwright_tasks::maze::PrintPlan;
use clap::Args;

#[derive(Args)]
pub struct PrintFlags {
    /// a3, a4, a5, letter, legal or tabloid, perhaps with -landscape; or such as 6x9in or 150x200mm
    /// [default: a4]
    #[arg(long, value_name = "SIZE", help_heading = "Printing")]
    paper: Option<Paper>,
    /// On every side, in mm, cm, in or pt [default: 15mm]
    #[arg(long, value_name = "LENGTH", allow_hyphen_values = true, help_heading = "Printing")]
    margin: Option<Length>,
    /// Draw walls as blocks or as thin lines [default: blocks, and lines in a book]
    #[arg(long, help_heading = "Printing")]
    style: Option<Style>,
    /// A line at the top of each page
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, help_heading = "Printing")]
    title: Option<String>,
    /// A .ttf or .otf to embed in a PDF [default: Ubuntu Light, with Latin, Greek and Cyrillic]
    #[arg(long, value_name = "FILE", help_heading = "Printing")]
    font: Option<PathBuf>,
}

impl PrintFlags {
    pub fn plan(self) -> PrintPlan {
        PrintPlan {
            paper: self.paper,
            margin: self.margin,
            style: self.style,
            title: self.title,
            font: self.font.map(Source::from_argument),
        }
    }
}
