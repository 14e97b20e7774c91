//! The flags for PDF and SVG.

use std::path::PathBuf;

use cellwright_base::{Resources, Result};
use cellwright_print::{Layout, Length, Paper, Style, Typeface};
use clap::Args;

use crate::files;

#[derive(Args)]
pub struct Printing {
    /// a3, a4, a5, letter, legal or tabloid, perhaps with -landscape; or such as 6x9in or 150x200mm
    #[arg(long, value_name = "SIZE", default_value = "a4", help_heading = "Printing")]
    paper: Paper,
    /// On every side, in mm, cm, in or pt
    #[arg(
        long,
        value_name = "LENGTH",
        default_value = "15mm",
        allow_hyphen_values = true,
        help_heading = "Printing"
    )]
    margin: Length,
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

impl Printing {
    pub fn layout(&self, resources: &Resources) -> Result<Layout> {
        let mut layout = Layout::default();
        (layout.paper, layout.margin, layout.style) = (self.paper, self.margin, self.style);
        layout.title = self.title.clone().unwrap_or_default();
        if let Some(path) = &self.font {
            let (bytes, name) = files::read(path, resources)?;
            layout.typeface = Typeface::read(bytes, &name)?;
        }
        Ok(layout)
    }
}
