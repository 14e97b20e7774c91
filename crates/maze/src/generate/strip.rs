//! Wilson's algorithm for a long, narrow maze.
//!
//! A random walk needs about n² steps to get n cells along a strip. So here it is the walls that
//! grow, from post to post, and each walk soon meets the border. The walls of a perfect maze are a
//! tree that hangs from the border, and each such tree leaves one perfect maze, so every maze is
//! still as likely as any other.
//!
//! ```text
//! +--+--+--+      The walk from post a went east to b, and then north to the border.
//! |     |  |      Those two walls stand, and every other wall between two cells is opened.
//! +  a--b  +
//! |        |
//! +--+--+--+
//! ```

use cellwright_base::Result;
use rustc_hash::FxHashMap;

use super::WHAT;
use super::cells::Cells;

/// A shorter maze is quick enough by its cells, and its seed must go on giving the same maze.
const LONGEST_ORDINARY: usize = 4096;
/// The same holds for a maze whose length is no more than this many times its width.
const MOST_ELONGATED: usize = 32;

// A post's byte. Its lowest two bits are the way by which the walk last left it.
const WAY: u8 = 3;
/// It is on the tree of walls.
const JOINED: u8 = 1 << 2;
/// It is on the rim of a hole in the mask.
const ON_RIM: u8 = 1 << 3;

/// A post and one of its four ways, which are -x, +x, -y and +y.
type Wall = (usize, usize);

/// The walls round a hole in the mask are there from the start, so a walk takes them for one post.
struct Hole {
    posts: Vec<usize>,
    /// The walls between two cells that lead off it.
    exits: Vec<Wall>,
    /// The one by which the walk last left.
    last_exit: Wall,
}

/// Each post has the number of the cell whose top left corner it is.
struct Posts<'a, 'b> {
    cells: &'a mut Cells<'b>,
    posts: Vec<u8>,
    holes: Vec<Hole>,
    hole_of: FxHashMap<usize, usize>,
}

impl Cells<'_> {
    /// Whether it is flat, and too long for [`wilson`](Self::wilson).
    pub fn is_strip(&self) -> bool {
        let [width, height, depth] = self.size;
        let longest = LONGEST_ORDINARY.max(MOST_ELONGATED * width.min(height));
        depth == 1 && width.max(height) > longest
    }

    /// Makes a flat maze with the same chances as [`wilson`](Self::wilson) does.
    pub fn wilson_on_walls(&mut self) -> Result<()> {
        for cell in 0..self.span() {
            for way in [1, 3] {
                if self.is_inside(cell) && self.is_inside(self.step(cell, way)) {
                    self.link(cell, way);
                }
            }
        }
        let posts = self.budget.zeroed(self.span() as u64, WHAT)?;
        let mut posts =
            Posts { cells: self, posts, holes: Vec::new(), hole_of: FxHashMap::default() };
        posts.find_border_and_holes()?;
        (0..posts.posts.len()).try_for_each(|post| posts.join(post))
    }
}

impl Posts<'_, '_> {
    /// The passage that a wall would close, as a cell and a way, if it has a cell on each side.
    fn passage(&self, (post, way): Wall) -> Option<(usize, usize)> {
        let cell = if way % 2 == 1 { post } else { self.cells.step(post, way) };
        let across = if way < 2 { 2 } else { 0 };
        let is_between =
            self.cells.is_inside(cell) && self.cells.is_inside(self.cells.step(cell, across));
        is_between.then_some((cell, across))
    }

    fn find_border_and_holes(&mut self) -> Result<()> {
        self.flood(0, JOINED)?;
        for post in 0..self.posts.len() {
            let is_free = (0..4).all(|way| self.passage((post, way)).is_some());
            if self.posts[post] != 0 || is_free {
                continue;
            }
            let posts = self.flood(post, ON_RIM)?;
            // For its exits and its place in the map.
            self.cells.budget.take(96 * posts.len() as u64, WHAT)?;
            self.hole_of.extend(posts.iter().map(|&post| (post, self.holes.len())));
            let walls = posts.iter().flat_map(|&post| (0..4).map(move |way| (post, way)));
            let exits = walls.filter(|&wall| self.passage(wall).is_some()).collect();
            self.holes.push(Hole { posts, exits, last_exit: (post, 0) });
        }
        Ok(())
    }

    /// Marks and lists the posts that are joined to one by walls which must stand.
    fn flood(&mut self, first: usize, mark: u8) -> Result<Vec<usize>> {
        let mut found = vec![first];
        self.posts[first] = mark;
        let mut next = 0;
        while let Some(&post) = found.get(next) {
            next += 1;
            for way in 0..4 {
                // A step off the end of a row wraps round to another post of the border.
                let other = self.cells.step(post, way);
                if self.passage((post, way)).is_none() && self.posts.get(other) == Some(&0) {
                    self.posts[other] = mark;
                    self.cells.budget.push(&mut found, other, WHAT)?;
                }
            }
        }
        Ok(found)
    }

    fn hole_at(&self, post: usize) -> Option<usize> {
        (self.posts[post] & ON_RIM != 0).then(|| self.hole_of[&post])
    }

    /// Walks from a post until the tree is met, and builds the walls of that walk without its loops.
    fn join(&mut self, first: usize) -> Result<()> {
        let mut post = first;
        while self.posts[post] & JOINED == 0 {
            self.cells.control.check()?;
            let (from, way) = match self.hole_at(post) {
                Some(hole) => {
                    let Hole { exits, last_exit, .. } = &mut self.holes[hole];
                    *last_exit = exits[self.cells.random.below(exits.len())];
                    *last_exit
                }
                None => {
                    let way = self.cells.random.below(4);
                    self.posts[post] = way as u8;
                    (post, way)
                }
            };
            post = self.cells.step(from, way);
        }

        post = first;
        while self.posts[post] & JOINED == 0 {
            let wall @ (from, way) = match self.hole_at(post) {
                Some(hole) => {
                    for &post in &self.holes[hole].posts {
                        self.posts[post] |= JOINED;
                    }
                    self.holes[hole].last_exit
                }
                None => {
                    self.posts[post] |= JOINED;
                    (post, usize::from(self.posts[post] & WAY))
                }
            };
            if let Some((cell, across)) = self.passage(wall) {
                self.cells.unlink(cell, across);
            }
            post = self.cells.step(from, way);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use cellwright_base::random::SplitMix;
    use cellwright_base::{Budget, Control, Resources};

    use super::*;
    use crate::{Algorithm, Mask, Recipe};

    /// How often each set of passages comes up.
    fn tally(size: [usize; 3], mask: Option<&Mask>, runs: u64) -> FxHashMap<Vec<bool>, u64> {
        let control = Control::new();
        let mut counts = FxHashMap::default();
        for seed in 0..runs {
            let budget = Budget::new(&Resources::default());
            let mut cells = Cells::new(size, SplitMix::new(seed), budget, &control).unwrap();
            if let Some(mask) = mask {
                cells.confine(mask, &mut Vec::new()).unwrap();
            }
            cells.wilson_on_walls().unwrap();
            let walls = (0..cells.span()).flat_map(|cell| [(cell, 1), (cell, 3)]);
            let passages = walls.map(|(cell, way)| cells.is_linked(cell, way)).collect();
            *counts.entry(passages).or_default() += 1;
        }
        counts
    }

    #[test]
    fn every_perfect_maze_is_as_likely_as_the_next() {
        let picture = b"P1 5 5 0 0 0 0 0 0 1 1 1 0 0 1 0 1 0 0 1 1 1 0 0 0 0 0 0";
        let ring = Mask::read(picture, "ring", &Resources::default()).unwrap();
        // By Kirchhoff's theorem 3 x 3 cells have 192 spanning trees. A ring of 8 has 8.
        for (mask, trees, passages) in [(None, 192, 8), (Some(&ring), 8, 7)] {
            let counts = tally([3, 3, 1], mask, 200 * trees);
            assert_eq!(counts.len() as u64, trees);
            for (maze, count) in counts {
                assert_eq!(maze.iter().filter(|&&is_open| is_open).count(), passages);
                assert!((140..260).contains(&count), "{count}");
            }
        }
    }

    #[test]
    fn a_strip_that_no_walk_could_cross_is_a_perfect_maze() {
        let resources = Resources::default();
        let control = Control::new();
        for size in [[600_001, 5], [7, 20_001], [20_001, 3]] {
            let recipe = Recipe::new(Algorithm::Wilson, 1);
            let maze = recipe.make(size, &resources, &control, &mut Vec::new()).unwrap();
            assert!(maze.survey(&resources, &control).unwrap().is_perfect, "{size:?}");
        }
    }
}
