//! The copy of a maze, as native text, that Cellwright keeps in the SVG that it writes.

use std::io::{self, Write};

use cellwright_base::{Error, Result};

use super::{opening_lines, text};
use crate::Maze;

const OPENING: &str = "<metadata id=\"cellwright-maze-1\">";

pub(super) fn recognise(text: &str) -> bool {
    text.trim_start().starts_with('<') && opening_lines(text).any(|(_, line)| line.contains("<svg"))
}

pub(super) fn blocks(text: &str) -> Result<&str> {
    let rows = text.split_once(OPENING).and_then(|(_, rest)| rest.split_once("</metadata>"));
    rows.map(|(rows, _)| rows).ok_or_else(|| {
        Error::input(
            "this SVG does not hold a maze as Cellwright writes one",
            "export it as PNG, and give that",
        )
    })
}

impl Maze {
    /// Writes the SVG element that holds a copy of it.
    pub fn write_svg_metadata(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{OPENING}")?;
        text::write(self, out)?;
        writeln!(out, "</metadata>")
    }
}
