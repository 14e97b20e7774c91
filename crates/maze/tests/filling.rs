//! The automaton and the search against the naive reference, and the automaton's three invariants.

mod naive;

use cellwright_maze::*;
use naive::{aisles, any_maze, distances, islands};
use proptest::prelude::*;

fn any_rules() -> impl Strategy<Value = Rules> {
    prop::sample::select(vec![Rules::Both, Rules::Both, Rules::DeadEnds])
}

fn start(maze: &Maze, rules: Rules) -> Filling {
    Filling::new(maze, rules, &Resources::default()).unwrap()
}

fn fill(maze: &Maze, rules: Rules) -> Maze {
    start(maze, rules).finish(&Control::new()).unwrap()
}

fn path(maze: &Maze) -> Option<Route> {
    maze.shortest_path(&Resources::default(), &Control::new()).unwrap()
}

proptest! {
    #![proptest_config(naive::seeded(300))]

    #[test]
    fn every_iteration_and_the_end_match_naive(maze in any_maze(), rules in any_rules(), pause in 0..4u64) {
        let mut expected = maze.clone();
        let mut filling = start(&maze, rules);
        let control = Control::new();
        while naive::iterate(&mut expected, rules) {
            prop_assert_eq!(filling.iterate(1, &control), Ok(1));
            prop_assert!(*filling.maze() == expected);
        }
        prop_assert_eq!(filling.iterate(u64::MAX, &control), Ok(0));
        prop_assert_eq!(control.done(), maze.aisle_count() - expected.aisle_count());

        let mut resumed = start(&maze, rules);
        resumed.iterate(pause, &control).unwrap();
        prop_assert!(resumed.finish(&control).unwrap() == expected);
    }

    #[test]
    fn distances_between_survivors_never_change(
        maze in any_maze(), rules in any_rules(), iterations in 1..40u64, from: prop::sample::Index,
    ) {
        let mut filling = start(&maze, rules);
        filling.iterate(iterations, &Control::new()).unwrap();
        let survivors = aisles(filling.maze());
        let from = *from.get(&survivors);
        let before = distances(&maze, from);
        let after = distances(filling.maze(), from);
        prop_assert!(survivors.iter().all(|block| before.get(block) == after.get(block)));
    }

    #[test]
    fn without_loops_exactly_one_shortest_path_is_left(mut maze in any_maze()) {
for at in islands(&maze).concat() {
maze.set_aisle(at, true).unwrap();
}
        let reachable = distances(&maze, maze.start().unwrap());
        let (&goal, &length) = reachable.iter().max_by_key(|&(at, length)| (length, at)).unwrap();
        maze.set_goals(&[goal]).unwrap();
        let filled = fill(&maze, Rules::Both);
        prop_assert_eq!(filled.aisle_count(), length + 1);
        prop_assert_eq!(path(&filled).map(|path| path.length()), Some(length));
    }

    #[test]
    fn loops_survive_and_a_search_gives_the_length(maze in any_maze(), rules in any_rules()) {
        let filled = fill(&maze, rules);
        prop_assert_eq!(islands(&filled).len(), islands(&maze).len());

        let from_start = distances(&maze, maze.start().unwrap());
        let length = maze.goals().iter().filter_map(|goal| from_start.get(goal).copied()).min();
        for searched in [&maze, &filled] {
            let path = path(searched);
            prop_assert_eq!(path.as_ref().map(Route::length), length);
            let points: Vec<Point> = path.iter().flat_map(Route::points).collect();
            prop_assert!(points.iter().zip(0..).all(|(at, step)| from_start.get(at) == Some(&step)));
            prop_assert!(points.last().is_none_or(|last| maze.goals().contains(last)));
        }
    }
}

/// Their diagonal fronts cross the edges and corners of tiles at every offset.
#[test]
fn wide_aisles_match_naive() {
    let resources = Resources::default();
    let control = Control::new();
    for (seed, aisle) in (0..).zip([2, 3, 7, 8, 10]) {
        let mut recipe = Recipe::new(Algorithm::Prim, seed);
        recipe.aisle = aisle;
        recipe.braid = 0.3;
        let maze = recipe.make([70, 45], &resources, &control, &mut vec![]).unwrap();
        let mut expected = maze.clone();
        let mut filling = start(&maze, Rules::Both);
        while naive::iterate(&mut expected, Rules::Both) {
            assert_eq!(filling.iterate(1, &control), Ok(1));
            assert!(*filling.maze() == expected, "{aisle}");
        }
        assert!(expected != maze && fill(&maze, Rules::Both) == expected, "{aisle}");
    }
}

/// Wide enough for whole rows to be swept, with corridors that outlast the sweeps. Iterating, which
/// is held to the naive reference above, says what must be left.
#[test]
fn finishing_a_large_maze_matches_iterating() {
    let resources = Resources::default();
    let control = Control::new();
    for (seed, width) in (0..).zip([449, 513, 577, 641, 1025, 1101]) {
        let algorithm = [Algorithm::Backtracker, Algorithm::Kruskal][seed as usize % 2];
        let mut recipe = Recipe::new(algorithm, seed);
        recipe.braid = [0.0, 0.0, 0.02][seed as usize % 3];
        let mut maze = recipe.make([width, 201], &resources, &control, &mut vec![]).unwrap();
        let open = aisles(&maze);
        let pick = |nth: u64| open[(nth * 7919 + seed * 104_729) as usize % open.len()];
        let goals: Vec<Point> = (1..2 + 9 * seed).map(pick).collect();
        maze.set_start(Some(pick(0))).unwrap();
        maze.set_goals(&goals).unwrap();
        // Stray openings in the frame and among the posts.
        for nth in 0..40 * seed as i64 {
            maze.set_aisle([nth * 997 % width as i64, nth * 20 % 220 % 201], true).unwrap();
        }
        for rules in [Rules::DeadEnds, Rules::Both] {
            let mut expected = start(&maze, rules);
            let counted = Control::new();
            expected.iterate(u64::MAX, &control).unwrap();
            let filled = start(&maze, rules).finish(&counted).unwrap();
            assert!(filled == *expected.maze(), "{width}, {rules:?}");
            assert_eq!(counted.done(), maze.aisle_count() - filled.aisle_count());
        }
    }
}

/// Sweeping this whole grid at each iteration would take 10^11 word operations.
#[test]
fn a_million_iterations_are_counted_exactly() {
    let side = 1501;
    let mut maze = Maze::new(side as u64, side as u64, &Resources::default()).unwrap();
    for [x, y] in naive::blocks(&maze) {
        let is_bend = x == if y % 4 == 1 { side - 1 } else { 0 };
        maze.set_aisle([x, y], y % 2 == 0 || is_bend).unwrap();
    }
    maze.set_start(Some([0, 0])).unwrap();
    let mut filling = start(&maze, Rules::Both);
    assert_eq!(filling.iterate(1_000_000, &Control::new()), Ok(1_000_000));
    assert_eq!(filling.maze().aisle_count(), maze.aisle_count() - 1_000_000);
    assert_eq!(aisles(&filling.finish(&Control::new()).unwrap()), [[0, 0]]);
}

#[test]
fn cancelled_work_gives_no_result() {
    let mut maze = Maze::new(3, 1, &Resources::default()).unwrap();
    for x in 0..3 {
        maze.set_aisle([x, 0], true).unwrap();
    }
    maze.set_start(Some([0, 0])).unwrap();
    maze.set_goals(&[[2, 0]]).unwrap();
    let control = Control::new();
    control.cancel();
    assert_eq!(
        start(&maze, Rules::Both).finish(&control).unwrap_err().kind(),
        ErrorKind::Cancelled
    );
    assert!(maze.shortest_path(&Resources::default(), &control).is_err());
}
