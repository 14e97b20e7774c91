//! Print to PDF, and its settings.

use std::path::Path;
use std::str::FromStr;

use cellwright_base::input::read_file;
use cellwright_base::{Control, Error, Result};
use cellwright_print::{Layout, Length, Paper, PrintFormat, Sheet, Style, Typeface};
use egui::Ui;

use super::document::Moment;
use crate::context::AppContext;
use crate::files;
use crate::host::path_field;
use crate::widgets::{Field, choice};

/// The settings as they were typed.
#[derive(Clone)]
pub struct Printing {
    has_answer: bool,
    style: Style,
    paper: String,
    margin: String,
    title: String,
    font: String,
}

impl Default for Printing {
    fn default() -> Self {
        Self {
            has_answer: false,
            style: Style::Lines,
            paper: "A4".into(),
            margin: "15mm".into(),
            title: String::new(),
            font: String::new(),
        }
    }
}

/// A field that keeps its text if that is a good `T`.
fn typed<T: FromStr<Err: Into<cellwright_base::Message> + Clone>>(
    ui: &mut Ui,
    label: &str,
    tip: &str,
    text: &mut String,
) {
    if let Some(good) =
        Field::new(label, tip, &text).live().show(ui, |text| text.parse::<T>().map(|_| text.into()))
    {
        *text = good;
    }
}

impl Printing {
    pub fn show(&mut self, ui: &mut Ui, extension: &str) {
        ui.checkbox(&mut self.has_answer, "With the answer")
            .on_hover_text("Draw a shortest path, or what is in the way if there is none");
        choice(
            ui,
            "Walls",
            "Thin lines save ink",
            &mut self.style,
            &[(Style::Lines, "Thin lines"), (Style::Blocks, "Blocks")],
        );
        typed::<Paper>(
            ui,
            "Paper",
            "A4, Letter, A4-landscape, or a size such as 6x9in",
            &mut self.paper,
        );
        typed::<Length>(ui, "Margin", "On every side, in mm, cm, in or pt", &mut self.margin);
        typed::<String>(ui, "Title", "A line at the top of the page", &mut self.title);
        if extension == "pdf" {
            path_field(
                ui,
                "Font",
                "A .ttf or .otf file, for a title in other scripts than Latin, Greek and Cyrillic",
                &mut self.font,
            );
        }
    }

    pub fn save(
        &self,
        now: &Moment,
        path: &Path,
        control: &Control,
        context: &AppContext,
    ) -> Result<bool> {
        let (resources, mut layout) = (&context.resources, Layout::default());
        (layout.paper, layout.margin) = (self.paper.parse()?, self.margin.parse()?);
        (layout.style, layout.title) = (Some(self.style), self.title.clone());
        if !self.font.is_empty() {
            layout.typeface =
                Typeface::read(read_file(self.font.as_ref(), resources)?, &self.font)?;
        }
        let (maze, mut route, mut breach) = (now.marked()?, None, None);
        if self.has_answer && !now.ends.are_whole() {
            return Err(Error::input(
                "without a start and a goal there is no answer to print",
                "place them, or open two doors in the border",
            ));
        } else if self.has_answer {
            route = now.remains()?.shortest_path(resources, control)?;
            breach = if route.is_none() { maze.breach(resources, control)? } else { None };
        }
        let (sheet, format) = (
            Sheet::new(&maze).with_route(route.as_ref()).with_breach(breach.as_ref()),
            PrintFormat::from_path(path).unwrap_or(PrintFormat::Pdf),
        );
        files::save("the page", path, control, context, |out, warnings| {
            sheet.write(format, &layout, out, resources, warnings)
        })
    }
}
