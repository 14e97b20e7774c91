//! The picture of the part of a sheet that is in view, made on another thread.

use cellwright_base::Result;
use egui::{Color32, ColorImage, Painter, Rect, TextureFilter, TextureHandle, TextureOptions};

use super::Viewport;
use crate::work::Latest;

/// The squares from `min` to `max`, with `step` of them to a texel along each side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GridRegion {
    pub min: [i64; 2],
    pub max: [i64; 2],
    pub step: i64,
}

impl GridRegion {
    pub fn texels(&self) -> [usize; 2] {
        [0, 1].map(|axis| ((self.max[axis] - self.min[axis]) / self.step + 1) as usize)
    }
}

/// `S` is what the squares are drawn from.
pub struct Tiles<S> {
    maker: Latest<(S, GridRegion), (GridRegion, ColorImage)>,
    asked: Option<(S, GridRegion)>,
    made: Option<(GridRegion, TextureHandle)>,
}

impl<S: Clone + PartialEq + Send + 'static> Tiles<S> {
    pub fn new(ctx: &egui::Context, draw: fn(&S, GridRegion) -> ColorImage) -> Result<Self> {
        let maker = Latest::new(ctx, move |(source, region), reply| {
            reply.send((region, draw(&source, region)));
        })?;
        Ok(Self { maker, asked: None, made: None })
    }

    /// Asks for a picture, and meanwhile shows the last one where it now belongs.
    pub fn show(&mut self, painter: &Painter, viewport: &Viewport, source: S, region: GridRegion) {
        let question = (source, region);
        if self.asked.as_ref() != Some(&question) {
            self.maker.ask(self.asked.insert(question).clone());
        }
        if let Some((region, image)) = self.maker.take() {
            let magnification =
                if region.step > 1 { TextureFilter::Linear } else { TextureFilter::Nearest };
            let options = TextureOptions { magnification, ..TextureOptions::LINEAR };
            self.made = Some((region, painter.ctx().load_texture("tiles", image, options)));
        }
        if let Some((region, texture)) = &self.made {
            // The last texels may stand for fewer squares than the rest.
            let share = |axis: usize| {
                (region.max[axis] - region.min[axis] + 1) as f32
                    / (region.texels()[axis] as i64 * region.step) as f32
            };
            let used = Rect::from_min_max([0.0; 2].into(), [share(0), share(1)].into());
            painter.image(
                texture.id(),
                viewport.rect_of([region.min, region.max]),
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
