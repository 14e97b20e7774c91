//! A page as SVG.

use std::io::{self, BufWriter, Write};

use cellwright_base::text::escape_markup;
use cellwright_maze::Maze;

use crate::layout::MILLIMETRE;
use crate::page::{Page, Pen, Shape, Step, Text};
use crate::{Paper, bidi};

fn write_shape(
    Shape { steps, pen, colour: [red, green, blue] }: &Shape,
    out: &mut impl Write,
) -> io::Result<()> {
    let colour = format!("#{red:02x}{green:02x}{blue:02x}");
    let stroke = |width: f32, cap: &str| {
        format!(
            r#"fill="none" stroke="{colour}" stroke-width="{width}" stroke-linecap="{cap}" stroke-linejoin="round""#
        )
    };
    let paint = match *pen {
        Pen::Fill => format!(r#"fill="{colour}""#),
        Pen::Square(width) => stroke(width, "square"),
        Pen::Round(width) => stroke(width, "round"),
    };
    write!(out, r#"<path {paint} d=""#)?;
    for step in steps.iter() {
        match step {
            Step::Move([x, y]) => write!(out, "M{x} {y}"),
            Step::Line([x, y]) => write!(out, "L{x} {y}"),
            Step::Close => write!(out, "Z"),
        }?;
    }
    writeln!(out, r#""/>"#)
}

pub(crate) fn write(
    page: &Page,
    Paper([width, height]): Paper,
    maze: &Maze,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut out = BufWriter::new(out);
    let [wide, high] = [width / MILLIMETRE, height / MILLIMETRE];
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{wide:.2}mm" height="{high:.2}mm" viewBox="0 0 {width} {height}">"#
    )?;
    maze.write_svg_metadata(&mut out)?;
    writeln!(out, r#"<rect width="100%" height="100%" fill="white"/>"#)?;
    for figure in &page.figures {
        writeln!(
            out,
            r#"<g transform="translate({} {}) scale({})">"#,
            figure.corner[0], figure.corner[1], figure.scale
        )?;
        for shape in figure.shapes.iter() {
            write_shape(shape, &mut out)?;
        }
        writeln!(out, "</g>")?;
    }
    for Text { text, middle: [x, y], size, .. } in &page.texts {
        // A viewer orders the letters itself, but takes a line to begin at the left.
        let direction = if bidi::is_right_to_left(text) { r#" direction="rtl""# } else { "" };
        let text = escape_markup(text);
        writeln!(
            out,
            r#"<text x="{x}" y="{y}" font-size="{size}" font-family="Ubuntu, Arial, sans-serif" text-anchor="middle"{direction}>{text}</text>"#
        )?;
    }
    writeln!(out, "</svg>")?;
    out.flush()
}
