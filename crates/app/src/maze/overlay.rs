//! The picture that a maze was read from, with the filling and the path drawn over it.

use cellwright_base::host::give_way;
use cellwright_maze::{Backdrop, Drawing, Maze, Route};
use egui::{Color32, ColorImage};

use crate::context::AppContext;
use crate::widgets::GridRegion;
use crate::work::ByAddress;

#[derive(Clone)]
pub struct Source {
    pub backdrop: ByAddress<Backdrop>,
    pub drawn: ByAddress<Maze>,
    pub filled: Option<ByAddress<Maze>>,
    pub route: Option<ByAddress<Route>>,
    pub context: AppContext,
}

impl PartialEq for Source {
    fn eq(&self, other: &Self) -> bool {
        self.backdrop == other.backdrop
            && self.drawn == other.drawn
            && self.filled == other.filled
            && self.route == other.route
    }
}

/// The pixels of a saved overlay that are in view. Where many share a texel, it gets their mean.
pub fn draw(source: &Source, region: GridRegion) -> ColorImage {
    let size @ [width, _] = region.texels();
    let [left, top] = region.min.map(|place| place as usize);
    let [right, bottom] = region.max.map(|place| place as usize);
    let step = region.step as usize;
    let mut image = ColorImage::filled(size, Color32::BLACK);
    // For one row of texels: the sums of red, green and blue, and the number of pixels.
    let mut sums = vec![[0u64; 4]; width];
    let mut y = 0;

    let filled = source.filled.as_deref().unwrap_or(&source.drawn);
    let drawing = Drawing::new(&source.drawn)
        .with_solution(filled, source.route.as_deref())
        .with_backdrop(Some(&source.backdrop));
    let drawn = drawing.overlay_rows(&source.context.resources, |row| {
        give_way();
        if (top..=bottom).contains(&y) {
            for (sum, pixels) in sums.iter_mut().zip(row[left..=right].chunks(step)) {
                for &[red, green, blue] in pixels {
                    let more = [red, green, blue, 1];
                    *sum = std::array::from_fn(|nth| sum[nth] + u64::from(more[nth]));
                }
            }
            if (y - top + 1) % step == 0 || y == bottom {
                let texels = &mut image.pixels_mut()[(y - top) / step * width..][..width];
                for (texel, sum) in texels.iter_mut().zip(&mut sums) {
                    let [red, green, blue] = [0, 1, 2].map(|nth| (sum[nth] / sum[3]) as u8);
                    *texel = Color32::from_rgb(red, green, blue);
                    *sum = [0; 4];
                }
            }
        }
        y += 1;
        Ok(())
    });
    source.context.report(drawn);
    image
}
