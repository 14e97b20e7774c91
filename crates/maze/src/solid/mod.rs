//! Mazes in three dimensions.
//!
//! The layers lie one after another in a flat [`Grid`], with a row of wall between them and a layer
//! of wall at each end. So the searches of flat mazes serve here too, with two more moves.

mod doors;
mod fill;

use std::io::Write;

use cellwright_base::{Budget, Control, Error, Message, Resources, Result, Setting, message};

use crate::grid::Grid;
use crate::search::{Network, survey};
use crate::{Breach, Rules, Survey};

const MAX_SIDE: u64 = 998;

/// A block of a 3D maze, as x, y and z from 0.
pub type Point3 = [i64; 3];

/// A box of walls and aisles, perhaps with a start and goals. Outside it is wall.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Maze3 {
    pub(crate) aisles: Grid,
    size: [u64; 3],
    start: Option<Point3>,
    goals: Vec<Point3>,
}

impl Maze3 {
    /// A maze that is all wall.
    pub fn new(size: [u64; 3], resources: &Resources) -> Result<Self> {
        let [x, y, z] = size;
        if size.iter().any(|side| !(1..=MAX_SIDE).contains(side)) {
            let problem = format!("a 3D maze cannot measure {x}x{y}x{z}");
            return Err(Error::input(problem, format!("keep each side from 1 to {MAX_SIDE}")));
        }
        let aisles = Grid::new(x, (y + 1) * (z + 2), &mut Budget::new(resources))?;
        Ok(Self { aisles, size, start: None, goals: Vec::new() })
    }

    fn with_aisles(&self, aisles: Grid) -> Self {
        Self { aisles, size: self.size, start: self.start, goals: self.goals.clone() }
    }

    /// Its sides along x, y and z.
    pub fn size(&self) -> [u64; 3] {
        self.size
    }

    fn contains(&self, block: Point3) -> bool {
        (0..3).all(|axis| (0..self.size[axis] as i64).contains(&block[axis]))
    }

    pub(crate) fn position(&self, [x, y, z]: Point3) -> usize {
        self.aisles.position([x, (z + 1) * (self.size[1] as i64 + 1) + y])
    }

    fn point(&self, position: usize) -> Point3 {
        let ([x, row], rows) = (self.aisles.point(position), self.size[1] as i64 + 1);
        [x, row % rows, row / rows - 1]
    }

    /// What to add to a position, wrapping, to go along -x, +x, -y, +y, -z and +z.
    fn moves(&self) -> [usize; 6] {
        let row = 64 * self.aisles.stride;
        let layer = row * (self.size[1] as usize + 1);
        [usize::MAX, 1, row.wrapping_neg(), row, layer.wrapping_neg(), layer]
    }

    /// The first block of each row along x, by z and then y.
    fn rows(&self) -> impl Iterator<Item = Point3> + use<> {
        let [_, height, depth] = self.size.map(|side| side as i64);
        (0..depth).flat_map(move |z| (0..height).map(move |y| [0, y, z]))
    }

    /// Every block, by z, then y, then x.
    pub fn blocks(&self) -> impl Iterator<Item = Point3> + use<> {
        let width = self.size[0] as i64;
        self.rows().flat_map(move |[_, y, z]| (0..width).map(move |x| [x, y, z]))
    }

    /// Whether a block is open.
    pub fn is_aisle(&self, block: Point3) -> bool {
        self.contains(block) && self.aisles.bit(self.position(block))
    }

    /// Opens or closes a block. Closing the start or a goal removes that mark.
    pub fn set_aisle(&mut self, block: Point3, is_aisle: bool) -> Result<()> {
        self.check_inside(block, "block", "use a point".into())?;
        self.aisles.set_bit(self.position(block), is_aisle);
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

    /// The start, if there is one.
    pub fn start(&self) -> Option<Point3> {
        self.start
    }

    /// Sets or clears the start, which must be an aisle.
    pub fn set_start(&mut self, start: Option<Point3>) -> Result<()> {
        start.iter().try_for_each(|&start| self.check_open(start, Setting::Start))?;
        self.start = start;
        Ok(())
    }

    /// The goals. Reaching any one of them solves the maze.
    pub fn goals(&self) -> &[Point3] {
        &self.goals
    }

    /// Replaces the goals, which must be aisles. Repeats are dropped.
    pub fn set_goals(&mut self, goals: &[Point3]) -> Result<()> {
        goals.iter().try_for_each(|&goal| self.check_open(goal, Setting::Goal))?;
        let mut seen = rustc_hash::FxHashSet::default();
        self.goals = goals.iter().copied().filter(|&goal| seen.insert(goal)).collect();
        Ok(())
    }

    fn ends(&self) -> impl Iterator<Item = usize> + '_ {
        self.start.iter().chain(&self.goals).map(|&end| self.position(end))
    }

    fn check_inside(&self, [x, y, z]: Point3, role: &str, remedy: Message) -> Result<()> {
        if self.contains([x, y, z]) {
            return Ok(());
        }
        let [width, height, depth] = self.size;
        Err(Error::input(
            format!("the {role} {x},{y},{z} is outside the {width}x{height}x{depth} maze"),
            remedy.and(format!(" from 0,0,0 to {},{},{}", width - 1, height - 1, depth - 1)),
        ))
    }

    fn check_open(&self, [x, y, z]: Point3, setting: Setting) -> Result<()> {
        let role = setting.name();
        self.check_inside([x, y, z], role, message!("give ", setting, " a point"))?;
        if self.is_aisle([x, y, z]) {
            return Ok(());
        }
        let near = (0..27).map(|n| [x + n % 3 - 1, y + n / 3 % 3 - 1, z + n / 9 - 1]);
        let nearest = near
            .filter(|&at| self.is_aisle(at))
            .min_by_key(|at| (at[0] - x).abs() + (at[1] - y).abs() + (at[2] - z).abs());
        let example = nearest.map_or(String::new(), |[x, y, z]| format!(", such as {x},{y},{z}"));
        Err(Error::input(
            format!("the {role} {x},{y},{z} is in a wall"),
            message!("give ", setting, " an aisle{example}"),
        ))
    }

    fn network(&self) -> Option<Network<'_, 6>> {
        let goals = self.goals.iter().map(|&goal| self.position(goal)).collect();
        Some(Network {
            grid: &self.aisles,
            moves: self.moves(),
            start: self.position(self.start?),
            goals,
        })
    }

    /// The blocks of a shortest path from the start to the nearest goal, if there is one.
    pub fn shortest_path(
        &self,
        resources: &Resources,
        control: &Control,
    ) -> Result<Option<Vec<Point3>>> {
        let Some(network) = self.network() else { return Ok(None) };
        let Some(steps) = network.shortest_steps(resources, control)? else { return Ok(None) };
        let (mut path, mut at) = (Vec::new(), network.start);
        Budget::new(resources).reserve(&mut path, steps.len() + 1, "the path")?;
        path.push(self.point(at));
        for step in steps {
            at = at.wrapping_add(network.moves[usize::from(step)]);
            path.push(self.point(at));
        }
        Ok(Some(path))
    }

    /// Writes a path as CSV under the header `x,y,z`.
    pub fn write_path(path: &[Point3], out: &mut dyn Write) -> Result<()> {
        let written = writeln!(out, "x,y,z")
            .and_then(|()| path.iter().try_for_each(|[x, y, z]| writeln!(out, "{x},{y},{z}")));
        written.map_err(|cause| Error::io("write", &cause))
    }

    /// As [`Maze::all_shortest`](crate::Maze::all_shortest).
    pub fn all_shortest(&self, resources: &Resources, control: &Control) -> Result<Self> {
        let Some(network) = self.network() else { return Ok(self.clone()) };
        Ok(self.with_aisles(network.all_shortest(resources, control)?))
    }

    /// As [`Maze::without_loops`](crate::Maze::without_loops).
    pub fn without_loops(
        &self,
        rules: Option<Rules>,
        resources: &Resources,
        control: &Control,
    ) -> Result<Self> {
        let mut maze = self.clone();
        while let Some(network) = maze.network() {
            maze = maze.with_aisles(network.on_simple_paths(resources, control)?);
            let (Some(rules), before) = (rules, maze.aisle_count()) else { break };
            maze = maze.filled(rules, None, resources, control)?;
            if maze.aisle_count() == before {
                break;
            }
        }
        Ok(maze)
    }

    /// What is in the way, if the maze has a start and a goal but no solution.
    pub fn breach(
        &self,
        resources: &Resources,
        control: &Control,
    ) -> Result<Option<Breach<Point3>>> {
        let Some(network) = self.network() else { return Ok(None) };
        let mut inside = self.aisles.blank(&mut Budget::new(resources))?;
        for first in self.rows() {
            inside.set_row(
                self.aisles.point(self.position(first))[1] as usize,
                std::iter::repeat(!0),
            );
        }
        let is_post = |at: &Point3| at.iter().filter(|&place| place % 2 == 0).count() > 1;
        network.breach(inside, |at| self.point(at), is_post, resources, control)
    }

    /// Counts its features.
    pub fn survey(&self, resources: &Resources, control: &Control) -> Result<Survey> {
        let doors = self.doors(resources)?.len();
        survey(&self.aisles, self.moves(), self.ends(), doors, resources, control)
    }
}
