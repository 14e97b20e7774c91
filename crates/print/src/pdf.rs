//! Pages as PDF.

use std::io::Write;

use cellwright_base::{Error, Result, Setting, message};
use krilla::Document;
use krilla::color::{luma, rgb};
use krilla::geom::{PathBuilder, Point, Transform};
use krilla::metadata::Metadata;
use krilla::page::PageSettings;
use krilla::paint::{Fill, LineCap, LineJoin, Paint, Stroke};
use krilla::surface::Surface;
use krilla::text::TextDirection;

use crate::Layout;
use crate::page::{Colour, INK, Page, Pen, Shape, Step};

fn paint(colour @ [red, green, blue]: Colour) -> Paint {
    // A press makes grey black with one ink, and RGB black with four.
    if colour == INK {
        luma::Color::black().into()
    } else {
        rgb::Color::new(red, green, blue).into()
    }
}

fn draw(Shape { steps, pen, colour }: &Shape, surface: &mut Surface<'_>) {
    let mut path = PathBuilder::new();
    for step in steps {
        match *step {
            Step::Move([x, y]) => path.move_to(x, y),
            Step::Line([x, y]) => path.line_to(x, y),
            Step::Close => path.close(),
        }
    }
    let stroke = |width: f32, line_cap: LineCap| Stroke {
        paint: paint(*colour),
        width,
        line_cap,
        line_join: LineJoin::Round,
        ..Stroke::default()
    };
    let stroke = match *pen {
        Pen::Fill => None,
        Pen::Square(width) => Some(stroke(width, LineCap::Square)),
        Pen::Round(width) => Some(stroke(width, LineCap::Round)),
    };
    surface.set_fill(stroke.is_none().then(|| Fill { paint: paint(*colour), ..Fill::default() }));
    surface.set_stroke(stroke);
    if let Some(path) = path.finish() {
        surface.draw_path(&path);
    }
}

pub(crate) fn write(
    pages: impl Iterator<Item = Result<Page>>,
    layout: &Layout,
    out: &mut dyn Write,
) -> Result<()> {
    let mut document = Document::new();
    let font = layout.typeface.font()?;
    let [width, height] = layout.paper.0;
    let settings = PageSettings::from_wh(width, height).unwrap_or_default();
    let about = Metadata::new().creator("Cellwright".into());
    document.set_metadata(if layout.title.is_empty() {
        about
    } else {
        about.title(layout.title.clone())
    });
    for page in pages {
        let page = page?;
        for text in page.texts.iter() {
            layout.typeface.check(&text.text)?;
        }
        let mut sheet = document.start_page_with(settings.clone());
        let mut surface = sheet.surface();
        for figure in &page.figures {
            surface.push_transform(&Transform::from_row(
                figure.scale,
                0.0,
                0.0,
                figure.scale,
                figure.corner[0],
                figure.corner[1],
            ));
            for shape in figure.shapes.iter() {
                draw(shape, &mut surface);
            }
            surface.pop();
        }
        surface.set_stroke(None);
        surface.set_fill(Some(Fill { paint: paint(INK), ..Fill::default() }));
        for text in &page.texts {
            let start = Point::from_xy(text.middle[0] - text.width / 2.0, text.middle[1]);
            surface.draw_text(
                start,
                font.clone(),
                text.size,
                &text.text,
                false,
                TextDirection::Auto,
            );
        }
    }
    let bytes = document.finish().map_err(|cause| {
        Error::input(
            format!("the font cannot be embedded ({cause})"),
            message!("give another ", Setting::Font),
        )
    })?;
    out.write_all(&bytes).map_err(|cause| Error::io("write", &cause))
}
