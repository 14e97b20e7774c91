//! Which bricks exist, and how they adjoin.

use std::collections::TryReserveError;

use rustc_hash::FxHashMap;

use crate::engine::Extent;
use crate::point::add;
use crate::space::MAX_COORDINATE;
use crate::{Bounds, Point};

/// The cells of a brick along x, y and z.
pub(super) const SIDES: [i64; 3] = [64, 8, 8];

/// A brick that is always dead, and stands in for every one that does not exist.
pub(super) const VOID: u32 = 0;

/// The index in [`Brick::around`] of the neighbour at x, y, z, each from 0 to 2.
pub(super) const fn direction(x: usize, y: usize, z: usize) -> usize {
    9 * z + 3 * y + x
}

#[derive(Clone, Copy, Default)]
pub(super) struct Brick {
    /// Its place, in bricks.
    pub key: Point,
    /// Its 26 neighbours, with itself in the middle. All `VOID` once it is removed.
    pub around: [u32; 27],
    /// Its cells along each axis: fewer than `SIDES` at the far faces of a box.
    pub sides: [u8; 3],
    /// The same for the neighbour before it on each axis.
    pub sides_before: [u8; 3],
    /// It lies at the limit of unbounded space, so it may be stored but not stepped.
    pub is_too_far: bool,
}

pub(super) struct Grid {
    pub extent: Option<Extent>,
    pub bricks: Vec<Brick>,
    ids: FxHashMap<Point, u32>,
    free: Vec<u32>,
}

/// The brick that holds a cell.
pub(super) fn key_of(cell: Point) -> Point {
    [0, 1, 2].map(|axis| cell[axis].div_euclid(SIDES[axis]))
}

impl Grid {
    pub fn new(extent: Option<Extent>) -> Self {
        Self { extent, bricks: vec![Brick::default()], ids: FxHashMap::default(), free: Vec::new() }
    }

    /// Makes this empty grid, which has room for them, hold the bricks of another.
    pub fn copy_from(&mut self, other: &Self) -> Result<(), TryReserveError> {
        self.ids.try_reserve(other.ids.len())?;
        self.ids.extend(&other.ids);
        self.bricks.clone_from(&other.bricks);
        self.free.clone_from(&other.free);
        Ok(())
    }

    /// The cells of a whole brick, even where a wall cuts it short.
    #[inline]
    pub fn bounds(&self, id: u32) -> Bounds {
        let key = self.bricks[id as usize].key;
        let min = [0, 1, 2].map(|axis| key[axis] * SIDES[axis]);
        Bounds { min, max: add(min, SIDES.map(|side| side - 1)) }
    }

    pub fn len(&self) -> usize {
        self.ids.len()
    }

    pub fn find(&self, key: Point) -> u32 {
        self.ids.get(&key).copied().unwrap_or(VOID)
    }

    /// The bricks that exist.
    pub fn ids(&self) -> impl Iterator<Item = u32> + '_ {
        let all = (0..).zip(&self.bricks).skip(1);
        all.filter(|(_, brick)| brick.around[direction(1, 1, 1)] != VOID).map(|(id, _)| id)
    }

    /// Whether the next brick needs a new slot.
    pub fn is_packed(&self) -> bool {
        self.free.is_empty()
    }

    fn shifted(&self, key: Point, axis: usize, step: i64) -> Option<i64> {
        let Some(extent) = &self.extent else { return Some(key[axis] + step) };
        let last = (extent.sides[axis] as i64 - 1) / SIDES[axis];
        match key[axis] + step {
            -1 => extent.wraps.then_some(last),
            beyond if beyond > last => extent.wraps.then_some(0),
            inside => Some(inside),
        }
    }

    /// The key of a neighbour, unless that is beyond a sterile wall.
    pub fn beside(&self, key: Point, direction: usize) -> Option<Point> {
        let steps = [direction % 3, direction / 3 % 3, direction / 9];
        let [x, y, z] = [0, 1, 2].map(|axis| self.shifted(key, axis, steps[axis] as i64 - 1));
        Some([x?, y?, z?])
    }

    fn side(&self, axis: usize, key: Option<i64>) -> u8 {
        let left = self.extent.zip(key).map(|(it, key)| it.sides[axis] as i64 - key * SIDES[axis]);
        left.map_or(SIDES[axis], |left| left.min(SIDES[axis])) as u8
    }

    pub fn make_room(&mut self, slots: usize) -> Result<(), TryReserveError> {
        self.bricks.try_reserve_exact(slots - self.bricks.len())?;
        self.free.try_reserve_exact(slots - self.free.len())
    }

    /// Adds a brick that does not exist yet.
    pub fn insert(&mut self, key: Point) -> Result<u32, TryReserveError> {
        debug_assert_eq!(self.find(key), VOID, "the brick {key:?} exists");
        self.ids.try_reserve(1)?;
        let id = self.free.pop().unwrap_or_else(|| {
            self.bricks.push(Brick::default());
            self.bricks.len() as u32 - 1
        });
        self.ids.insert(key, id);
        let reach = |axis: usize| MAX_COORDINATE / SIDES[axis];
        self.bricks[id as usize] = Brick {
            key,
            around: [VOID; 27],
            sides: [0, 1, 2].map(|axis| self.side(axis, Some(key[axis]))),
            sides_before: [0, 1, 2].map(|axis| self.side(axis, self.shifted(key, axis, -1))),
            is_too_far: (0..3).any(|axis| !(-reach(axis)..reach(axis)).contains(&key[axis])),
        };
        for direction in 0..27 {
            let neighbour = self.beside(key, direction).map_or(VOID, |key| self.find(key));
            if neighbour != VOID {
                self.bricks[id as usize].around[direction] = neighbour;
                self.bricks[neighbour as usize].around[26 - direction] = id;
            }
        }
        Ok(id)
    }

    pub fn remove(&mut self, id: u32) {
        let brick = std::mem::take(&mut self.bricks[id as usize]);
        for (direction, neighbour) in brick.around.into_iter().enumerate() {
            self.bricks[neighbour as usize].around[26 - direction] = VOID;
        }
        self.ids.remove(&brick.key);
        self.free.push(id);
    }
}
