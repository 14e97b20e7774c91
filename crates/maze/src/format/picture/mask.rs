//! A shape for a maze, taken from a picture.

use cellwright_base::{Budget, Error, Resources, Result};

use super::decode::Picture;
use super::frame::wall_bounds;
use super::tones::Tones;
use crate::grid::Grid;

/// The shape that a picture shows against its background, which is the tone of most of its edge.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mask {
    /// Cropped to the shape.
    background: Grid,
}

impl Mask {
    /// Reads a picture's content. Messages call it `name`.
    pub fn read(bytes: &[u8], name: &str, resources: &Resources) -> Result<Self> {
        let read = |budget: &mut Budget| {
            let picture = Picture::expect(bytes, budget)?;
            let tones = Tones::survey(&picture, false, &mut Vec::new())?;
            let light = tones.unwrap_or_else(Tones::halves).apply(&picture, 1, budget)?.light;
            let [right, bottom] = [light.width as i64 - 1, light.height as i64 - 1];
            let edge = (0..=right)
                .flat_map(|x| [[x, 0], [x, bottom]])
                .chain((0..=bottom).flat_map(|y| [[0, y], [right, y]]));
            // A dark shape may well touch the edge, so only a very dark edge is background.
            let is_dark = 10 * edge.clone().filter(|&at| light.get(at)).count() < edge.count()
                && light.count() > 0;
            let background = if is_dark { light.inverse(budget)? } else { light };
            let bounds = wall_bounds(&background).ok_or_else(|| {
                Error::input("the picture shows no shape", "draw one in black on white")
            })?;
            Ok(Self { background: background.crop(bounds, budget)? })
        };
        read(&mut Budget::new(resources)).map_err(|error: Error| error.in_file(name))
    }

    /// The shape, as large as fits in the middle of a grid without being stretched.
    pub(crate) fn fitted(&self, size: [usize; 2], budget: &mut Budget) -> Result<Grid> {
        let mut shape = Grid::new(size[0] as u64, size[1] as u64, budget)?;
        let pixels = [self.background.width, self.background.height].map(|side| side as f64);
        let step = (pixels[0] / size[0] as f64).max(pixels[1] / size[1] as f64);
        for place in (0..size[1] as i64).flat_map(|y| (0..size[0] as i64).map(move |x| [x, y])) {
            let at = [0, 1].map(|axis| {
                ((place[axis] as f64 + 0.5 - size[axis] as f64 / 2.0) * step + pixels[axis] / 2.0)
                    .floor() as i64
            });
            shape.set(place, self.background.contains(at) && !self.background.get(at));
        }
        Ok(shape)
    }
}
