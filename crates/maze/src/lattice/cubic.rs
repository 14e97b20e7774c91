//! Mazes in three dimensions.
//!
//! The layers lie one after another in a flat [`Grid`], with a row of wall between them and a layer
//! of wall at each end, so that every block has six neighbours.

use cellwright_base::{Budget, Control, Error, Resources, Result};
use rustc_hash::FxHashSet;

use super::{Lattice, Marks, Square};
use crate::doors::Door;
use crate::grid::Grid;
use crate::topology::{Offsets, Topology};
use crate::{Maze, Rules, fill};

const MAX_SIDE: u64 = 998;

/// A block of a 3D maze, as x, y and z from 0.
pub type Point3 = [i64; 3];

/// A maze in three dimensions.
pub type Maze3 = Maze<Cubic>;

/// The lattice of a 3D maze: a box of cubic blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cubic {
    size: [u64; 3],
    /// The flat grid that holds the layers.
    sheet: Square,
}

impl Cubic {
    /// The row of the flat grid that holds a row of blocks along x.
    fn sheet_row(&self, y: i64, z: i64) -> i64 {
        (z + 1) * (self.size[1] as i64 + 1) + y
    }

    /// The y and z of each row along x, by z and then y.
    fn rows(&self) -> impl Iterator<Item = [i64; 2]> + use<> {
        let [_, height, depth] = self.size.map(|side| side as i64);
        (0..depth).flat_map(move |z| (0..height).map(move |y| [y, z]))
    }

    /// The blocks on the six faces, in reading order.
    fn surface(&self) -> impl Iterator<Item = Point3> + use<> {
        let [right, top, front] = self.size.map(|side| side as i64 - 1);
        self.rows().flat_map(move |[y, z]| {
            let is_on_face = y == 0 || y == top || z == 0 || z == front;
            let stride = if is_on_face { 1 } else { right.max(1) };
            (0..=right).step_by(stride as usize).map(move |x| [x, y, z])
        })
    }
}

/// The block nearest to the mean of them all, or the first in reading order of those that tie.
fn middle(blocks: &[Point3]) -> Option<Point3> {
    let count = blocks.len() as i128;
    let sums = [0, 1, 2].map(|axis| blocks.iter().map(|at| i128::from(at[axis])).sum::<i128>());
    let distance = |at: Point3| {
        (0..3).map(|axis| (count * i128::from(at[axis]) - sums[axis]).pow(2)).sum::<i128>()
    };
    blocks.iter().copied().min_by_key(|&[x, y, z]| (distance([x, y, z]), [z, y, x]))
}

impl Lattice for Cubic {
    type Point = Point3;
    type Topology = Offsets<6>;

    const AXES: &'static str = "x,y,z";
    const MARKS: Option<Marks> = None;

    fn sides(&self) -> &[u64] {
        &self.size
    }

    #[inline]
    fn contains(&self, block: Point3) -> bool {
        (0..3).all(|axis| (0..self.size[axis] as i64).contains(&block[axis]))
    }

    /// The ways are -x, +x, -y, +y, -z and +z.
    fn topology(&self) -> Offsets<6> {
        let corner = self.position([0, 0, 0]);
        let row = self.position([0, 1, 0]) - corner;
        let layer = self.position([0, 0, 1]) - corner;
        Offsets::new([usize::MAX, 1, row.wrapping_neg(), row, layer.wrapping_neg(), layer])
    }

    #[inline]
    fn position(&self, [x, y, z]: Point3) -> usize {
        self.sheet.position([x, self.sheet_row(y, z)])
    }

    fn point(&self, position: usize) -> Point3 {
        let [x, row] = self.sheet.point(position);
        let rows_in_layer = self.size[1] as i64 + 1;
        [x, row % rows_in_layer, row / rows_in_layer - 1]
    }

    fn step(&self, mut point: Point3, way: usize) -> Point3 {
        point[way / 2] += [-1, 1][way % 2];
        point
    }

    fn is_post(&self, point: Point3) -> bool {
        point.iter().filter(|&coordinate| coordinate % 2 == 0).count() > 1
    }

    fn open_all(&self, grid: &mut Grid) {
        for [y, z] in self.rows() {
            grid.set_row(self.sheet_row(y, z) as usize, std::iter::repeat(!0));
        }
    }

    /// A door is a connected patch of aisle on the surface, which may turn an edge.
    fn doors(maze: &Maze3) -> Vec<Door<Point3>> {
        let lattice = &maze.lattice;
        let open = || lattice.surface().filter(|&block| maze.is_aisle(block));
        let topology = lattice.topology();
        let mut unvisited: FxHashSet<usize> = open().map(|block| lattice.position(block)).collect();
        let mut doors = Vec::new();
        for first in open().map(|block| lattice.position(block)) {
            let mut blocks = Vec::new();
            let mut pending = Vec::from_iter(unvisited.take(&first));
            while let Some(position) = pending.pop() {
                blocks.push(lattice.point(position));
                let neighbours = (0..6).map(|way| topology.neighbour(position, way));
                pending.extend(neighbours.filter(|neighbour| unvisited.remove(neighbour)));
            }
            if let Some(middle) = middle(&blocks) {
                doors.push(Door { blocks, middle });
            }
        }
        doors
    }

    fn fill(
        maze: &Maze3,
        rules: Rules,
        iterations: Option<u64>,
        resources: &Resources,
        control: &Control,
    ) -> Result<Maze3> {
        fill::cubic::fill(maze, rules, iterations, resources, control)
    }
}

impl Maze3 {
    /// A 3D maze that is all wall.
    pub fn new_3d(size: [u64; 3], resources: &Resources) -> Result<Self> {
        let [x, y, z] = size;
        if size.iter().any(|side| !(1..=MAX_SIDE).contains(side)) {
            let problem = format!("a 3D maze cannot measure {x}x{y}x{z}");
            return Err(Error::input(problem, format!("keep each side from 1 to {MAX_SIDE}")));
        }
        let aisles = Grid::new(x, (y + 1) * (z + 2), &mut Budget::new(resources))?;
        Ok(Self::on(Cubic { size, sheet: Square::of(&aisles) }, aisles))
    }

    /// Its sides along x, y and z.
    pub fn size(&self) -> [u64; 3] {
        self.lattice.size
    }

    /// The blocks at one z, as a flat maze with no start or goals. Outside the maze they are wall.
    pub fn layer(&self, z: i64, resources: &Resources) -> Result<Maze> {
        let [width, height, _] = self.size();
        let mut layer = Maze::new(width, height, resources)?;
        if self.lattice.contains([0, 0, z]) {
            for y in 0..height as usize {
                let row = self.aisles.row(self.lattice.sheet_row(y as i64, z) as usize);
                layer.set_row(y, row.iter().copied());
            }
        }
        Ok(layer)
    }

    /// Every block, by z, then y, then x.
    pub fn blocks(&self) -> impl Iterator<Item = Point3> + use<> {
        let width = self.size()[0] as i64;
        self.lattice.rows().flat_map(move |[y, z]| (0..width).map(move |x| [x, y, z]))
    }
}
