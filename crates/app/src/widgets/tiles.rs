//! The picture of the part of a sheet that is in view, made on another thread.

use cellwright_base::Result;
use egui::{Color32, ColorImage, Painter, Rect, TextureFilter, TextureHandle, TextureOptions};

use super::Sheet;
use crate::work::Latest;

/// The squares from `min` to `max`, with `step` of them to a texel along each side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    pub min: [i64; 2],
    pub max: [i64; 2],
    pub step: i64,
}

impl Window {
    pub fn texels(&self) -> [usize; 2] {
        [0, 1].map(|axis| ((self.max[axis] - self.min[axis]) / self.step + 1) as usize)
    }
}

/// `S` is what the squares are drawn from.
pub struct Tiles<S> {
    maker: Latest<(S, Window), (Window, ColorImage)>,
    asked: Option<(S, Window)>,
    made: Option<(Window, TextureHandle)>,
}

impl<S: Clone + PartialEq + Send + 'static> Tiles<S> {
    pub fn new(ctx: &egui::Context, draw: fn(&S, Window) -> ColorImage) -> Result<Self> {
        let maker = Latest::new(ctx, move |(source, window), reply| {
            reply.send((window, draw(&source, window)));
        })?;
        Ok(Self { maker, asked: None, made: None })
    }

    /// Asks for a picture, and meanwhile shows the last one where it now belongs.
    pub fn show(&mut self, painter: &Painter, sheet: &Sheet, source: S, window: Window) {
        let question = (source, window);
        if self.asked.as_ref() != Some(&question) {
            self.maker.ask(self.asked.insert(question).clone());
        }
        if let Some((window, image)) = self.maker.take() {
            let magnification =
                if window.step > 1 { TextureFilter::Linear } else { TextureFilter::Nearest };
            let options = TextureOptions { magnification, ..TextureOptions::LINEAR };
            self.made = Some((window, painter.ctx().load_texture("tiles", image, options)));
        }
        if let Some((window, texture)) = &self.made {
            // The last texels may stand for fewer squares than the rest.
            let share = |axis: usize| {
                (window.max[axis] - window.min[axis] + 1) as f32
                    / (window.texels()[axis] as i64 * window.step) as f32
            };
            let used = Rect::from_min_max([0.0; 2].into(), [share(0), share(1)].into());
            painter.image(
                texture.id(),
                sheet.rect_of([window.min, window.max]),
                used,
                Color32::WHITE,
            );
        }
    }

    /// For when nothing of the sheet is in view.
    pub fn hide(&mut self) {
        self.maker.take();
        (self.asked, self.made) = (None, None);
    }

    pub fn is_busy(&self) -> bool {
        self.maker.is_busy()
    }
}
