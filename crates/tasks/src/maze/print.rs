//! The settings of PDF and SVG pages.

use cellwright_base::{Resources, Result};
use cellwright_print::{Layout, Length, Paper, Style, Typeface};

use crate::Source;

/// How pages are set. What is left open is as in [`Layout::default`].
#[derive(Clone, Debug, Default)]
pub struct PrintPlan {
    /// The size of a page.
    pub paper: Option<Paper>,
    /// The space on every side.
    pub margin: Option<Length>,
    /// How walls are drawn.
    pub style: Option<Style>,
    /// A line at the top of each page.
    pub title: Option<String>,
    /// A font for a PDF to embed.
    pub font: Option<Source>,
}

impl PrintPlan {
    pub(super) fn layout(&self, resources: &Resources) -> Result<Layout> {
        let mut layout = Layout::default();
        layout.paper = self.paper.unwrap_or(layout.paper);
        layout.margin = self.margin.unwrap_or(layout.margin);
        layout.style = self.style;
        layout.title = self.title.clone().unwrap_or_default();
        if let Some(font) = &self.font {
            layout.typeface = Typeface::read(font.read(resources)?.into_owned(), &font.name())?;
        }
        Ok(layout)
    }
}
