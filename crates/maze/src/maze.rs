use cellwright_base::random::SplitMix;
use cellwright_base::{Budget, Control, Error, Message, Resources, Result, Setting, message};

use crate::grid::Grid;

/// A block, as x (right) and y (down) from 0.
pub type Point = [i64; 2];

/// A rectangle of walls and aisles, perhaps with a start and goals. Outside it is wall.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Maze {
    pub(crate) aisles: Grid,
    pub(crate) start: Option<Point>,
    pub(crate) goals: Vec<Point>,
}

impl Maze {
    /// A maze that is all wall.
    pub fn new(width: u64, height: u64, resources: &Resources) -> Result<Self> {
        Grid::new(width, height, &mut Budget::new(resources)).map(Self::unmarked)
    }

    pub(crate) fn unmarked(aisles: Grid) -> Self {
        Self { aisles, start: None, goals: Vec::new() }
    }

    /// Other blocks, with the same start and goals.
    pub(crate) fn with_aisles(&self, aisles: Grid) -> Self {
        Self { aisles, start: self.start, goals: self.goals.clone() }
    }

    /// The blocks in a row.
    pub fn width(&self) -> u64 {
        self.aisles.width as u64
    }

    /// The number of rows.
    pub fn height(&self) -> u64 {
        self.aisles.height as u64
    }

    /// Whether a block is open.
    pub fn is_aisle(&self, block: Point) -> bool {
        self.aisles.get(block)
    }

    /// Opens or closes a block. Closing the start or a goal removes that mark.
    pub fn set_aisle(&mut self, block: Point, is_aisle: bool) -> Result<()> {
        self.check_inside(block, "block", "use a point".into())?;
        self.aisles.set(block, is_aisle);
        if !is_aisle {
            self.start.take_if(|start| *start == block);
            self.goals.retain(|&goal| goal != block);
        }
        Ok(())
    }

    /// The number of open blocks.
    pub fn aisle_count(&self) -> u64 {
        self.aisles.count()
    }

    /// The bytes that its blocks take.
    pub fn memory_used(&self) -> u64 {
        self.aisles.bytes()
    }

    /// A row's aisles, 64 blocks to a word, with the leftmost in bit 0.
    pub fn row(&self, y: usize) -> &[u64] {
        self.aisles.row(y)
    }

    /// Sets a row's aisles, as [`row`](Self::row) gives them, in a maze with no start or goals yet.
    pub fn set_row(&mut self, y: usize, words: impl Iterator<Item = u64>) {
        self.aisles.set_row(y, words);
    }

    /// Makes each block inside the border an aisle with this chance. The start and goals stay open.
    pub fn scramble(&mut self, chance: f64, seed: u64, control: &Control) -> Result<()> {
        let (mut random, chance) = (SplitMix::new(seed), (chance * 2f64.powi(64)) as u64);
        for y in 1..self.aisles.height - 1 {
            control.check()?;
            let border = [0, self.width() as i64 - 1].map(|x| [x, y as i64]);
            let border = border.map(|block| (block, self.is_aisle(block)));
            self.aisles.set_row(y, std::iter::repeat_with(|| random.bits(chance)));
            border.into_iter().for_each(|(block, is_aisle)| self.aisles.set(block, is_aisle));
        }
        self.ends().collect::<Vec<_>>().into_iter().for_each(|end| self.aisles.set(end, true));
        Ok(())
    }

    /// The start, if there is one.
    pub fn start(&self) -> Option<Point> {
        self.start
    }

    /// Sets or clears the start, which must be an aisle.
    pub fn set_start(&mut self, start: Option<Point>) -> Result<()> {
        start.iter().try_for_each(|&start| self.check_open(start, Setting::Start))?;
        self.start = start;
        Ok(())
    }

    /// The goals. Reaching any one of them solves the maze.
    pub fn goals(&self) -> &[Point] {
        &self.goals
    }

    /// Replaces the goals, which must be aisles. Repeats are dropped.
    pub fn set_goals(&mut self, goals: &[Point]) -> Result<()> {
        goals.iter().try_for_each(|&goal| self.check_open(goal, Setting::Goal))?;
        let mut seen = rustc_hash::FxHashSet::default();
        self.goals = goals.iter().copied().filter(|&goal| seen.insert(goal)).collect();
        Ok(())
    }

    pub(crate) fn ends(&self) -> impl Iterator<Item = Point> + '_ {
        self.start.into_iter().chain(self.goals.iter().copied())
    }

    fn check_inside(&self, [x, y]: Point, role: &str, remedy: Message) -> Result<()> {
        if self.aisles.contains([x, y]) {
            return Ok(());
        }
        let (width, height) = (self.width(), self.height());
        Err(Error::input(
            format!("the {role} {x},{y} is outside the {width}x{height} maze"),
            remedy.and(format!(" from 0,0 to {},{}", width - 1, height - 1)),
        ))
    }

    /// The nearest aisle within two blocks.
    pub(crate) fn aisle_near(&self, [x, y]: Point) -> Option<Point> {
        let near = (-2..=2).flat_map(|dy| (-2..=2).map(move |dx| [x + dx, y + dy]));
        near.filter(|&at| self.is_aisle(at)).min_by_key(|at| (at[0] - x).abs() + (at[1] - y).abs())
    }

    fn check_open(&self, [x, y]: Point, setting: Setting) -> Result<()> {
        let role = setting.name();
        self.check_inside([x, y], role, message!("give ", setting, " a point"))?;
        if self.is_aisle([x, y]) {
            return Ok(());
        }
        let example =
            self.aisle_near([x, y]).map_or(String::new(), |[x, y]| format!(", such as {x},{y}"));
        Err(Error::input(
            format!("the {role} {x},{y} is in a wall"),
            message!("give ", setting, " an aisle{example} (x runs right and y down, from 0)"),
        ))
    }
}
