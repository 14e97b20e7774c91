//! Changes to the drawing. Each clears the filling, which need no longer be true.

use cellwright_maze::{Control, Maze, Point, Result};

use super::{MazeDocument, Moment};

impl MazeDocument {
    fn edit(
        &mut self,
        step: &'static str,
        stroke: Option<u64>,
        change: impl FnOnce(&mut Maze) -> Result<()>,
    ) -> Result<()> {
        let mut maze = Maze::clone(&self.now.drawn);
        change(&mut maze)?;
        self.revisions += 1;
        self.commit(step, stroke, Moment::new(maze, self.revisions)?);
        Ok(())
    }

    pub fn toggle(&mut self, stroke: u64, blocks: &[Point]) -> Result<()> {
        self.edit("edit", Some(stroke), |maze| {
            blocks.iter().try_for_each(|&block| maze.set_aisle(block, !maze.is_aisle(block)))
        })
    }

    /// Moves the start to a block, which is opened if need be. On the start, removes it.
    pub fn place_start(&mut self, block: Point) -> Result<()> {
        self.edit("start", None, |maze| {
            let others: Vec<Point> =
                maze.goals().iter().copied().filter(|&goal| goal != block).collect();
            maze.set_aisle(block, true)?;
            maze.set_goals(&others)?;
            maze.set_start(Some(block).filter(|_| maze.start() != Some(block)))
        })
    }

    /// Adds a goal at a block, which is opened if need be. On a goal, removes it.
    pub fn place_goal(&mut self, block: Point) -> Result<()> {
        self.edit("goal", None, |maze| {
            let mut goals: Vec<Point> =
                maze.goals().iter().copied().filter(|&goal| goal != block).collect();
            goals.extend((goals.len() == maze.goals().len()).then_some(block));
            maze.set_aisle(block, true)?;
            maze.set_goals(&goals)?;
            maze.set_start(maze.start().filter(|&start| start != block))
        })
    }

    /// CA Maze's Random. A maze with no way in or out is given two doors.
    pub fn scramble(&mut self, chance: f64, seed: u64, control: &Control) -> Result<()> {
        let has_ends = self.now.ends.are_whole();
        self.edit("random", None, |maze| {
            maze.scramble(chance, seed, control)?;
            let (right, bottom) = (maze.width() as i64 - 1, maze.height() as i64 - 1);
            let doors = [[0, 1], [1, 1], [right - 1, bottom - 1], [right, bottom - 1]];
            let is_wanted = !has_ends && right > 1 && bottom > 1;
            doors
                .into_iter()
                .filter(|_| is_wanted)
                .try_for_each(|block| maze.set_aisle(block, true))
        })
    }
}
