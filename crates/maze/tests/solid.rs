//! 3D mazes, against the rules as they are stated.

mod naive;

use std::collections::{HashMap, VecDeque};

use cellwright_maze::*;
use proptest::prelude::*;

/// -x, +x, -y, +y, -z and +z.
fn step(mut at: Point3, face: usize) -> Point3 {
    at[face / 2] += [-1, 1][face % 2];
    at
}

fn sweep(maze: &mut Maze3, fills: impl Fn(&Maze3, Point3, &[usize]) -> bool) -> bool {
    let faces =
        |at: Point3| (0..6).filter(|&face| maze.is_aisle(step(at, face))).collect::<Vec<_>>();
    let is_free =
        |at: &Point3| maze.is_aisle(*at) && maze.start() != Some(*at) && !maze.goals().contains(at);
    let filled: Vec<_> =
        maze.blocks().filter(|at| is_free(at) && fills(maze, *at, &faces(*at))).collect();
    for &at in filled.iter() {
        maze.set_aisle(at, false).unwrap();
    }
    !filled.is_empty()
}

fn iterate(maze: &mut Maze3, rules: Rules) -> bool {
    let mut changed = sweep(maze, |_, _, open| open.len() <= 1);
    let pairs =
        (0..6).flat_map(|b| (0..b).map(move |a| vec![a, b])).filter(|it| it[0] / 2 != it[1] / 2);
    let triples = (0..8).map(|n| vec![n & 1, 2 + (n >> 1 & 1), 4 + (n >> 2)]);
    for set in pairs.chain(triples).filter(|_| rules == Rules::Both) {
        changed |= sweep(maze, |maze, at, open| {
            open == set
                && set
                    .iter()
                    .all(|&a| set.iter().all(|&b| a == b || maze.is_aisle(step(step(at, a), b))))
        });
    }
    changed
}

fn distances(maze: &Maze3) -> HashMap<Point3, usize> {
    let mut found = HashMap::from([(maze.start().unwrap(), 0)]);
    let mut queue = VecDeque::from([maze.start().unwrap()]);
    while let Some(at) = queue.pop_front() {
        for next in (0..6).map(|face| step(at, face)) {
            if maze.is_aisle(next) && !found.contains_key(&next) {
                found.insert(next, found[&at] + 1);
                queue.push_back(next);
            }
        }
    }
    found
}

fn any_maze() -> impl Strategy<Value = Maze3> {
    let size = prop::sample::select(vec![
        [5, 5, 5],
        [7, 4, 3],
        [66, 2, 2],
        [1, 6, 6],
        [6, 6, 1],
        [64, 1, 3],
    ]);
    (size, 35..=100u8, prop::collection::vec(0..100u8, 264), any::<[prop::sample::Index; 3]>())
        .prop_map(|(size, percent, noise, ends)| {
            let mut maze = Maze3::new_3d(size, &Resources::default()).unwrap();
            let blocks: Vec<_> = maze.blocks().collect();
            let ends = ends.map(|index| *index.get(&blocks));
            for (at, noise) in blocks.iter().zip(noise) {
                maze.set_aisle(*at, noise < percent || ends.contains(at)).unwrap();
            }
            maze.set_start(Some(ends[0])).and(maze.set_goals(&ends[1..])).unwrap();
            maze
        })
}

proptest! {
    #![proptest_config(naive::seeded(300))]

    #[test]
    fn filling_is_the_stated_sweeps_and_keeps_distances(maze in any_maze(), rules in prop::sample::select(vec![Rules::Both, Rules::DeadEnds])) {
        let fill = |iterations| maze.filled(rules, iterations, &Resources::default(), &Control::new()).unwrap();
        let mut expected = maze.clone();
        let mut count = 0;
        while iterate(&mut expected, rules) {
            count += 1;
            prop_assert!(fill(Some(count)) == expected, "iteration {count}");
        }
        prop_assert!(fill(None) == expected);
        let before = distances(&maze);
        let after = distances(&expected);
        prop_assert!(maze.blocks().filter(|&at| expected.is_aisle(at)).all(|at| before.get(&at) == after.get(&at)));
    }

    #[test]
    fn a_path_is_shortest_or_a_breach_opens_one(mut maze in any_maze()) {
        let resources = Resources::default();
        let control = Control::new();
        if let Some(breach) = maze.breach(&resources, &control).unwrap() {
            prop_assert_eq!((maze.shortest_path(&resources, &control).unwrap(), breach.reach_count()), (None, distances(&maze).len() as u64));
for &wall in breach.walls().iter() {
maze.set_aisle(wall, true).unwrap();
}
        }
        let path: Vec<_> = maze.shortest_path(&resources, &control).unwrap().unwrap().points().collect();
        let found = distances(&maze);
        prop_assert_eq!(Some(&(path.len() - 1)), maze.goals().iter().filter_map(|goal| found.get(goal)).min());
        prop_assert!(path.array_windows().all(|&[from, to]| maze.is_aisle(to) && (0..6).any(|face| step(from, face) == to)));
        for left in [maze.all_shortest(&resources, &control).unwrap(), maze.without_loops(None, &resources, &control).unwrap()] {
            prop_assert!(path.iter().all(|&at| left.is_aisle(at)));
        }
    }

    #[test]
    fn generators_give_trees_that_fill_to_their_paths(which in 0..5usize, size in [3..12u64, 3..12u64, 3..12u64], seed: u64) {
        let resources = Resources::default();
        let control = Control::new();
        let mut maze = Recipe::new(Algorithm::ALL[which].1, seed).make_3d(size, &resources, &control, &mut vec![]).unwrap();
        maze.find_ends().unwrap();
        let cells: u64 = size.iter().map(|side| (side - 1) / 2).product();
        prop_assert_eq!((maze.aisle_count(), distances(&maze).len() as u64), (2 * cells + 2 - size[1] % 2, maze.aisle_count()));
        let survey = maze.survey(&resources, &control).unwrap();
        prop_assert_eq!((survey.doors, survey.is_perfect, survey.loops), (2, true, Some(0)));
        let left = maze.filled(Rules::Both, None, &resources, &control).unwrap();
        prop_assert_eq!(left.aisle_count(), distances(&maze)[&maze.goals()[0]] as u64 + 1);
    }
}

#[test]
fn a_door_is_a_patch_of_the_surface_that_may_turn_an_edge() {
    let mut maze = Maze3::new_3d([7; 3], &Resources::default()).unwrap();
    let window = (0..9).map(|n| [2 + n % 3, 2 + n / 3, 0]);
    for at in window.chain([[5, 6, 3], [6, 6, 3], [6, 5, 3], [3, 3, 3]]) {
        maze.set_aisle(at, true).unwrap();
    }
    maze.find_ends().unwrap();
    assert_eq!((maze.start(), maze.goals()), (Some([3, 3, 0]), &[[6, 6, 3]][..]));
}
