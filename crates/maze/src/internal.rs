//! For the other Cellwright crates. This may change in any release.

use cellwright_base::internal::SplitMix;

pub use crate::format::svg::write_metadata;
use crate::{Control, Maze, Result};

/// A row's aisles, 64 blocks to a word, with the leftmost in bit 0.
pub fn row(maze: &Maze, y: usize) -> &[u64] {
    maze.aisles.row(y)
}

/// The memory that a maze's blocks take.
pub fn bytes(maze: &Maze) -> u64 {
    maze.aisles.bytes()
}

/// Makes each block inside the border an aisle with this chance. The start and goals stay open.
pub fn scramble(maze: &mut Maze, chance: f64, seed: u64, control: &Control) -> Result<()> {
    let (mut random, chance) = (SplitMix::new(seed), (chance * 2f64.powi(64)) as u64);
    for y in 1..maze.aisles.height - 1 {
        control.check()?;
        let border = [0, maze.width() as i64 - 1].map(|x| [x, y as i64]);
        let border = border.map(|block| (block, maze.is_aisle(block)));
        maze.aisles.set_row(y, std::iter::repeat_with(|| random.bits(chance)));
        border.into_iter().for_each(|(block, is_aisle)| maze.aisles.set(block, is_aisle));
    }
    maze.ends().collect::<Vec<_>>().into_iter().for_each(|end| maze.aisles.set(end, true));
    Ok(())
}

/// Sets a row's aisles, as [`row`] gives them, in a maze that has no start or goals yet.
pub fn set_row(maze: &mut Maze, y: usize, words: impl Iterator<Item = u64>) {
    maze.aisles.set_row(y, words);
}
