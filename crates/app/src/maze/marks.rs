//! Placing the start and the goals by hand, in a maze of any kind.

use cellwright_maze::{Lattice, Maze, Result};

/// Moves the start to a block, which is opened if need be. On the start, removes it.
pub fn place_start<L: Lattice>(maze: &mut Maze<L>, block: L::Point) -> Result<()> {
    // Goals that come from doors are marked now, or the entrance would become one of them.
    let (_, mut goals) = maze.ends_with_doors();
    goals.retain(|&goal| goal != block);
    maze.set_aisle(block, true)?;
    maze.set_goals(&goals)?;
    maze.set_start(Some(block).filter(|_| maze.start() != Some(block)))
}

/// Adds a goal at a block, which is opened if need be. On a goal, removes it.
pub fn place_goal<L: Lattice>(maze: &mut Maze<L>, block: L::Point) -> Result<()> {
    let mut goals = maze.goals().to_vec();
    match goals.iter().position(|&goal| goal == block) {
        Some(index) => drop(goals.remove(index)),
        None => goals.push(block),
    }
    maze.set_aisle(block, true)?;
    maze.set_goals(&goals)?;
    maze.set_start(maze.start().filter(|&start| start != block))
}
