//! The colours of the blocks in view. Where many share a texel, it gets their mean.

use cellwright_base::host::give_way;
use cellwright_maze::Maze;
use egui::{Color32, ColorImage};

use crate::widgets::GridRegion;
use crate::work::ByAddress;

// The colours of a saved solution, which differ in lightness as well as in hue.
pub const WALL: Color32 = Color32::from_rgb(0x14, 0x18, 0x24);
pub const AISLE: Color32 = Color32::WHITE;
pub const FILLED: Color32 = Color32::from_rgb(0x93, 0xB4, 0xD8);
pub const PATH: Color32 = Color32::from_rgb(0xD5, 0x3E, 0x00);

#[derive(Clone, PartialEq)]
pub struct Source {
    pub drawn: ByAddress<Maze>,
    pub filled: Option<ByAddress<Maze>>,
    /// Its aisles are the blocks of the path.
    pub path: Option<ByAddress<Maze>>,
}

/// The aisles in each texel of one row of texels. `step` is a power of two, and `min` a multiple of it.
fn count(maze: &Maze, GridRegion { min, max, step }: GridRegion, top: i64, counts: &mut [u32]) {
    counts.fill(0);
    let step = step as usize;
    let left = min[0] as usize;
    let span = step.min(64);
    let mask = !0u64 >> (64 - span);
    for y in (top..=max[1]).take(step) {
        let words = maze.row(y as usize);
        for x in (left..=max[0] as usize).step_by(span) {
            counts[(x - left) >> step.trailing_zeros()] +=
                (words[x / 64] >> (x % 64) & mask).count_ones();
        }
    }
}

pub fn draw(source: &Source, region: GridRegion) -> ColorImage {
    let [width, height] = region.texels();
    let mut image = ColorImage::filled([width, height], WALL);
    let [mut drawn, mut left, mut path] = [(); 3].map(|()| vec![0; width]);
    let side = |axis: usize, texel: usize| {
        (region.max[axis] + 1 - region.min[axis] - texel as i64 * region.step).min(region.step)
            as f32
    };
    for (y, texels) in image.pixels_mut().chunks_mut(width).enumerate() {
        give_way();
        let top = region.min[1] + y as i64 * region.step;
        count(&source.drawn, region, top, &mut drawn);
        match &source.filled {
            Some(filled) => count(filled, region, top, &mut left),
            None => left.copy_from_slice(&drawn),
        }
        source.path.iter().for_each(|blocks| count(blocks, region, top, &mut path));
        for (x, texel) in texels.iter_mut().enumerate() {
            let area = side(0, x) * side(1, y);
            let open = drawn[x] as f32;
            let aisles = left[x] as f32;
            let mean = |channel: usize| {
                let sum = (area - open) * f32::from(WALL[channel])
                    + (open - aisles) * f32::from(FILLED[channel])
                    + aisles * f32::from(AISLE[channel]);
                (sum / area + 0.5) as u8
            };
            *texel = Color32::from_rgb(mean(0), mean(1), mean(2));
            if path[x] > 0 {
                // A path is only a line, so one that crosses a texel gives it all of its colour.
                *texel = texel.lerp_to_gamma(PATH, (path[x] as f32 / region.step as f32).min(1.0));
            }
        }
    }
    image
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use cellwright_maze::{Control, Filling, Resources, Rules};

    use super::*;

    #[test]
    fn each_texel_is_the_mean_of_its_blocks_one_by_one() {
        let resources = Resources::default();
        let control = Control::new();
        for (seed, step) in [1, 2, 8, 64, 128].into_iter().enumerate() {
            let mut drawn = Maze::new(701, 300, &resources).unwrap();
            drawn.scramble(0.6, seed as u64, &control).unwrap();
            let filled =
                Filling::new(&drawn, Rules::Both, &resources).unwrap().finish(&control).unwrap();
            let colour = |block| {
                if filled.is_aisle(block) {
                    AISLE
                } else if drawn.is_aisle(block) {
                    FILLED
                } else {
                    WALL
                }
            };
            let region = GridRegion { min: [2 * step, step], max: [700, 299], step };
            let source = Source {
                drawn: ByAddress(Arc::new(drawn.clone())),
                filled: Some(ByAddress(Arc::new(filled.clone()))),
                path: None,
            };
            let image = draw(&source, region);
            for (nth, texel) in image.pixels().iter().enumerate() {
                let [x, y] = [nth % image.width(), nth / image.width()].map(|n| n as i64 * step);
                let rows = (region.min[1] + y..300).take(step as usize);
                let blocks: Vec<_> = rows
                    .flat_map(|y| (region.min[0] + x..701).take(step as usize).map(move |x| [x, y]))
                    .collect();
                let red = blocks.iter().map(|&block| f64::from(colour(block).r())).sum::<f64>()
                    / blocks.len() as f64;
                assert!((f64::from(texel.r()) - red).abs() <= 0.51, "step {step}, texel {nth}");
            }
        }
    }
}
