//! The generators.

mod common;
mod naive;

use std::collections::HashMap;

use cellwright_maze::*;
use common::*;
use proptest::prelude::*;

fn trees() -> Vec<Algorithm> {
    Algorithm::ALL.iter().map(|it| it.1).filter(|it| it.has_cells()).collect()
}

fn is_connected(maze: &Maze) -> bool {
    let aisles = naive::aisles(maze);
    naive::distances(maze, aisles[0]).len() == aisles.len()
}

fn is_tree(maze: &Maze) -> bool {
    let joins = naive::aisles(maze)
        .into_iter()
        .flat_map(|[x, y]| [[x + 1, y], [x, y + 1]])
        .filter(|&at| maze.is_aisle(at));
    is_connected(maze) && joins.count() as u64 + 1 == maze.aisle_count()
}

/// A thick ring, and a speck apart from it.
fn ring() -> Mask {
    let is_dark =
        |x: i32, y: i32| (64..400).contains(&((x - 20).pow(2) + (y - 20).pow(2))) || x + y < 4;
    let bits: String =
        (0..41 * 41).map(|n| if is_dark(n % 41, n / 41) { "1 " } else { "0 " }).collect();
    Mask::read(format!("P1 41 41 {bits}").as_bytes(), "ring", &Resources::default()).unwrap()
}

proptest! {
    #![proptest_config(naive::seeded(300))]

    #[test]
    fn perfect_generators_give_spanning_trees_with_two_doors(algorithm in prop::sample::select(trees()), width in 3..70u64, height in 3..24u64, seed: u64) {
        let maze = make(&Recipe::new(algorithm, seed), [width, height]);
        let mut cells = naive::blocks(&maze).filter(|&[x, y]| x % 2 == 1 && y % 2 == 1 && x + 1 < width as i64 && y + 1 < height as i64);
        prop_assert!(is_tree(&maze) && cells.all(|cell| maze.is_aisle(cell)));
        prop_assert_eq!((maze.width(), maze.height(), survey(&maze).doors), (width, height, 2));
    }

    #[test]
    fn wide_aisles_are_the_same_maze_and_fill_to_a_bare_path(algorithm in prop::sample::select(trees()), aisle in 2..6u64, seed: u64) {
        let mut recipe = Recipe::new(algorithm, seed);
        let narrow = make(&recipe, [11, 9]);
        recipe.aisle = aisle;
        let wide = with_ends(make(&recipe, [5 * aisle + 6, 4 * aisle + 5]));
        let pitch = aisle as i64 + 1;
        let squeeze = |at: Point| at.map(|n| n / pitch * 2 + i64::from(n % pitch > 0));
        prop_assert!(naive::blocks(&wide).all(|at| wide.is_aisle(at) == narrow.is_aisle(squeeze(at))));
        prop_assert_eq!(filled(&wide, Rules::Both).aisle_count(), route(&wide).unwrap().length() + 1);
    }

    #[test]
    fn a_masked_maze_keeps_to_its_shape_and_can_be_solved(algorithm in prop::sample::select([trees(), vec![Algorithm::Cave]].concat()), seed: u64) {
        let mut recipe = Recipe::new(algorithm, seed);
        recipe.mask = Some(ring());
        let maze = with_ends(make(&recipe, [81, 41]));
        prop_assert!(route(&maze).is_some() && is_connected(&maze) && (is_tree(&maze) || !algorithm.has_cells()));
        prop_assert!(naive::aisles(&maze).iter().all(|&[x, y]| (19..62).contains(&x) && (!algorithm.has_cells() || (x - 40).pow(2) + (y - 20).pow(2) > 25)));
    }
}

#[test]
fn wilson_is_uniform_and_the_others_are_not() {
    // Three cells by three have 192 spanning trees.
    let chi_squared = |algorithm| {
        let mut counts = HashMap::new();
        for seed in 0..19_200 {
            *counts
                .entry(native(&make(&Recipe::new(algorithm, seed), [7, 7])))
                .or_insert(0.0f64) += 1.0;
        }
        counts.values().map(|count| (count - 100.0).powi(2) / 100.0).sum::<f64>()
            + 100.0 * (192 - counts.len()) as f64
    };
    // With 191 degrees of freedom, one fair trial in a thousand passes 257.
    assert!(chi_squared(Algorithm::Wilson) < 257.0);
    assert!(chi_squared(Algorithm::Kruskal) > 257.0 && chi_squared(Algorithm::Backtracker) > 257.0);
}

#[test]
fn braiding_trades_dead_ends_for_loops() {
    let [none, half, all] = [0.0, 0.5, 1.0].map(|braid| {
        let mut recipe = Recipe::new(Algorithm::Prim, 1);
        recipe.braid = braid;
        survey(&with_ends(make(&recipe, [61, 61])))
    });
    assert!(none.dead_ends > half.dead_ends && half.dead_ends > 0 && all.dead_ends == 0);
    assert!(none.loops == Some(0) && half.loops > none.loops && all.loops > half.loops);
}

#[test]
fn caves_are_one_piece_between_two_doors_at_any_size() {
    for (seed, size) in (0..).zip([[3, 3], [4, 9], [20, 20], [130, 40], [64, 65]]) {
        let cave = with_ends(make(&Recipe::new(Algorithm::Cave, seed), size));
        assert!(is_connected(&cave) && survey(&cave).doors == 2, "{size:?}");
    }
}

#[test]
fn a_very_long_maze_needs_no_deep_stack() {
    let make_all = || {
        trees()
            .into_iter()
            .filter(|&it| it != Algorithm::Wilson)
            .all(|it| survey(&make(&Recipe::new(it, 1), [400_001, 3])).is_perfect)
    };
    assert!(
        std::thread::Builder::new().stack_size(1 << 17).spawn(make_all).unwrap().join().unwrap()
    );
}

/// People keep seeds, so these must never change.
#[test]
fn a_seed_gives_the_same_maze_for_ever() {
    let digest = |&(_, algorithm): &(&str, Algorithm)| {
        let mut recipe = Recipe::new(algorithm, 1993);
        recipe.braid = if algorithm.has_cells() { 0.3 } else { 0.0 };
        native(&make(&recipe, [71, 31]))
            .bytes()
            .fold(0u32, |sum, byte| sum.wrapping_mul(31).wrapping_add(byte.into()))
    };
    assert_eq!(
        Algorithm::ALL.iter().map(digest).collect::<Vec<_>>(),
        [
            1112774837, 559090542, 2600346169, 654245201, 263992900, 1599983493, 348200869,
            3058425977
        ]
    );
}
