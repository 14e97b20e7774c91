//! What is on a page, in points from its top left corner. PDF and SVG are both written from this.

use cellwright_base::text::quote;
use cellwright_base::{Error, Result, Setting, message};

use crate::Typeface;

pub(crate) type Colour = [u8; 3];
pub(crate) type Place = [f32; 2];

pub(crate) const INK: Colour = [0; 3];
/// Text shrinks to fit, down to this size.
const SMALLEST_TEXT: f32 = 6.0;

#[derive(Clone, Copy)]
pub(crate) struct Area {
    pub corner: Place,
    pub size: [f32; 2],
}

impl Area {
    /// Takes a strip off the top.
    pub fn take_top(&mut self, height: f32) -> Self {
        let strip = Self { size: [self.size[0], height], ..*self };
        self.corner[1] += height;
        self.size[1] -= height;
        strip
    }

    pub fn take_bottom(&mut self, height: f32) -> Self {
        self.size[1] -= height;
        Self {
            corner: [self.corner[0], self.corner[1] + self.size[1]],
            size: [self.size[0], height],
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Step {
    Move(Place),
    Line(Place),
    Close,
}

#[derive(Clone, Copy)]
pub(crate) enum Pen {
    Fill,
    /// Lines of this width, with square ends.
    Square(f32),
    Round(f32),
}

/// A path of one colour.
pub(crate) struct Shape {
    pub steps: Vec<Step>,
    pub pen: Pen,
    pub colour: Colour,
}

/// A maze, in units of blocks, and where those go on the page.
pub(crate) struct Figure {
    pub corner: Place,
    pub scale: f32,
    pub shapes: Vec<Shape>,
}

pub(crate) struct Text {
    pub text: String,
    /// On the baseline.
    pub middle: Place,
    pub width: f32,
    pub size: f32,
}

#[derive(Default)]
pub(crate) struct Page {
    pub figures: Vec<Figure>,
    pub texts: Vec<Text>,
}

impl Page {
    /// Centres one line in a strip that is twice as high as its letters.
    pub fn set(&mut self, text: &str, strip: Area, typeface: &Typeface) -> Result<()> {
        let text = text.split_ascii_whitespace().collect::<Vec<_>>().join(" ");
        if let Some(control) =
            text.chars().find(|&c| c.is_control() || matches!(c, '\u{FFFE}' | '\u{FFFF}'))
        {
            return Err(Error::input(
                format!("the title has U+{:04X}, which cannot be printed", u32::from(control)),
                "remove it",
            ));
        }
        let [left, top] = strip.corner;
        let [room, height] = strip.size;
        let ems = typeface.width(&text)?;
        let size = (height / 2.0).min(room / ems);
        if size < SMALLEST_TEXT.min(height / 2.0) {
            return Err(Error::input(
                format!("{} is too long for a line of this page", quote(&text)),
                message!("shorten it, or give a larger ", Setting::Paper),
            ));
        }
        self.texts.push(Text {
            text,
            middle: [left + room / 2.0, top + 0.6 * height],
            width: ems * size,
            size,
        });
        Ok(())
    }
}
