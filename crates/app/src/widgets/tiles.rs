//! The picture of the part of a grid that is in view, made on another thread.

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
    renderer: Latest<(S, GridRegion), (GridRegion, ColorImage)>,
    asked: Option<(S, GridRegion)>,
    shown: Option<(GridRegion, TextureHandle)>,
}

impl<S: Clone + PartialEq + Send + 'static> Tiles<S> {
    pub fn new(ctx: &egui::Context, draw: fn(&S, GridRegion) -> ColorImage) -> Result<Self> {
        let renderer = Latest::new(ctx, move |(source, region), reply| {
            reply.send((region, draw(&source, region)));
        })?;
        Ok(Self { renderer, asked: None, shown: None })
    }

    /// Asks for a picture, and meanwhile shows the last one where it now belongs.
    pub fn show(&mut self, painter: &Painter, viewport: &Viewport, source: S, region: GridRegion) {
        let question = (source, region);
        if self.asked.as_ref() != Some(&question) {
            self.renderer.ask(self.asked.insert(question).clone());
        }
        if let Some((region, image)) = self.renderer.take() {
            let magnification =
                if region.step > 1 { TextureFilter::Linear } else { TextureFilter::Nearest };
            let options = TextureOptions { magnification, ..TextureOptions::LINEAR };
            self.shown = Some((region, painter.ctx().load_texture("tiles", image, options)));
        }
        if let Some((region, texture)) = &self.shown {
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

    /// For when nothing of the grid is in view.
    pub fn hide(&mut self) {
        self.renderer.take();
        self.asked = None;
        self.shown = None;
    }

    pub fn is_busy(&self) -> bool {
        self.renderer.is_busy()
    }
}
