//! The maze automaton straight from its definition, and mazes to try it on.

#![allow(dead_code, reason = "each test binary uses a part")]

use std::collections::{HashMap, VecDeque};

use cellwright_maze::{Maze, Point, Resources, Rules};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub fn blocks(maze: &Maze) -> impl Iterator<Item = Point> + use<> {
    let width = maze.width() as i64;
    (0..maze.height() as i64).flat_map(move |y| (0..width).map(move |x| [x, y]))
}

pub fn aisles(maze: &Maze) -> Vec<Point> {
    blocks(maze).filter(|&block| maze.is_aisle(block)).collect()
}

pub fn sides([x, y]: Point) -> [Point; 4] {
    [[x, y - 1], [x + 1, y], [x, y + 1], [x - 1, y]]
}

/// One iteration, which says whether it filled anything.
pub fn iterate(maze: &mut Maze, rules: Rules) -> bool {
    let dead_ends =
        sweep(maze, |maze, at| sides(at).iter().filter(|&&it| maze.is_aisle(it)).count() <= 1);
    let corners = [[-1, -1], [1, -1], [1, 1], [-1, 1]].into_iter().filter(|_| rules == Rules::Both);
    corners.fold(dead_ends, |changed, [dx, dy]| {
        changed
            | sweep(maze, |maze, [x, y]| {
                let walls = [[x + dx, y], [x, y + dy]];
                let open = [[x - dx, y], [x, y - dy], [x - dx, y - dy]];
                walls.iter().all(|&it| !maze.is_aisle(it))
                    && open.iter().all(|&it| maze.is_aisle(it))
            })
    })
}

fn sweep(maze: &mut Maze, fills: impl Fn(&Maze, Point) -> bool) -> bool {
    let is_pinned = |at: &Point| maze.start() == Some(*at) || maze.goals().contains(at);
    let filled: Vec<_> =
        aisles(maze).into_iter().filter(|at| fills(maze, *at) && !is_pinned(at)).collect();
    for &at in filled.iter() {
        maze.set_aisle(at, false).unwrap();
    }
    !filled.is_empty()
}

pub fn distances(maze: &Maze, from: Point) -> HashMap<Point, u64> {
    let mut found = HashMap::from([(from, 0)]);
    let mut queue = VecDeque::from([from]);
    while let Some(at) = queue.pop_front() {
        for next in sides(at) {
            if maze.is_aisle(next) && !found.contains_key(&next) {
                found.insert(next, found[&at] + 1);
                queue.push_back(next);
            }
        }
    }
    found
}

/// The pieces of wall that aisles run round: those that do not reach the outside, even diagonally.
pub fn islands(maze: &Maze) -> Vec<Vec<Point>> {
    let width = maze.width() as i64;
    let height = maze.height() as i64;
    let framed = (-1..=height).flat_map(|y| (-1..=width).map(move |x| [x, y]));
    let mut walls: std::collections::BTreeSet<Point> =
        framed.filter(|&at| !maze.is_aisle(at)).collect();
    let mut pieces = Vec::new();
    while let Some(first) = walls.pop_first() {
        let mut piece = vec![first];
        let mut done = 0;
        while let Some(&[x, y]) = piece.get(done) {
            piece.extend((0..9).filter_map(|n| walls.take(&[x + n % 3 - 1, y + n / 3 - 1])));
            done += 1;
        }
        pieces.push(piece);
    }
    pieces.split_off(1)
}

/// The same cases on every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1993);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// Noise of any density and grain, on sides around a word's, with a start and up to three goals.
pub fn any_maze() -> impl Strategy<Value = Maze> {
    let long = prop::sample::select(vec![1, 2, 3, 9, 20, 63, 64, 65, 128, 513]);
    let size = (long, 1..24u64).prop_map(|(a, b)| [a, b.min(2000 / a)]).prop_shuffle();
    (size, 40..=100u64, 1..4i64, 1..4usize, any::<u64>()).prop_map(
        |(size, percent, grain, goals, seed)| {
            let random = |[x, y]: Point| {
                let mixed = (seed ^ (x << 20 | y) as u64).wrapping_mul(0x9E3779B97F4A7C15);
                (mixed ^ mixed >> 32).wrapping_mul(0x9E3779B97F4A7C15) >> 32
            };
            let mut maze = Maze::new(size[0], size[1], &Resources::default()).unwrap();
            for at in blocks(&maze) {
                maze.set_aisle(at, random(at.map(|n| n / grain)) % 100 < percent).unwrap();
            }
            let end =
                |n: i64| [0, 1].map(|axis| (random([n, 999 + axis]) % size[axis as usize]) as i64);
            let ends: Vec<Point> = (0..=goals as i64).map(end).collect();
            for &at in ends.iter() {
                maze.set_aisle(at, true).unwrap();
            }
            maze.set_start(Some(ends[0])).unwrap();
            maze.set_goals(&ends[1..]).unwrap();
            maze
        },
    )
}
