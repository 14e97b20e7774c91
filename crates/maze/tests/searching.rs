//! Loops, shortest paths, breaches and counts, against searches that try everything.

mod common;
mod naive;

use std::collections::{BTreeSet, HashMap};

use cellwright_maze::*;
use common::*;
use proptest::prelude::*;

fn ends(maze: &Maze) -> BTreeSet<Point> {
    maze.start().into_iter().chain(maze.goals().iter().copied()).collect()
}

fn open(maze: &Maze) -> BTreeSet<Point> {
    naive::aisles(maze).into_iter().collect()
}

fn walk(maze: &Maze, path: &mut Vec<Point>, used: &mut BTreeSet<Point>) {
    let last = path[path.len() - 1];
    if maze.goals().contains(&last) {
        used.extend(path.iter());
    }
    for next in naive::sides(last) {
        if maze.is_aisle(next) && !path.contains(&next) {
            path.push(next);
            walk(maze, path, used);
            path.pop();
        }
    }
}

fn small_maze() -> impl Strategy<Value = Maze> {
    (prop::collection::vec(prop::bool::weighted(0.68), 36), prop::collection::vec(0..36i64, 2..4))
        .prop_map(|(blocks, ends)| {
            let mut maze = Maze::new(6, 6, &Resources::default()).unwrap();
            let at = |n: &i64| [n % 6, n / 6];
            for n in 0..36 {
                maze.set_aisle(at(&n), blocks[n as usize] || ends.contains(&n)).unwrap();
            }
            maze.set_start(Some(at(&ends[0]))).unwrap();
            maze.set_goals(&ends[1..].iter().map(at).collect::<Vec<_>>()).unwrap();
            maze
        })
}

fn fewest_walls(maze: &Maze) -> usize {
    let mut costs = HashMap::from([(maze.start().unwrap(), 0)]);
    let mut pending = std::collections::VecDeque::from([maze.start().unwrap()]);
    while let Some(at) = pending.pop_front() {
        for next in naive::sides(at)
            .into_iter()
            .filter(|&[x, y]| x.min(y) >= 0 && x < maze.width() as i64 && y < maze.height() as i64)
        {
            let cost = costs[&at] + usize::from(!maze.is_aisle(next));
            if costs.get(&next).is_none_or(|&old| cost < old) {
                costs.insert(next, cost);
                pending.push_back(next);
            }
        }
    }
    maze.goals().iter().map(|goal| costs[goal]).min().unwrap()
}

proptest! {
    #![proptest_config(naive::seeded(400))]

    #[test]
    fn pruning_leaves_the_blocks_of_simple_paths(maze in small_maze()) {
        let mut used = ends(&maze);
        walk(&maze, &mut vec![maze.start().unwrap()], &mut used);
        prop_assert_eq!(open(&maze.without_loops(None, &Resources::default(), &Control::new()).unwrap()), used);
    }

    #[test]
    fn pruning_with_the_rules_keeps_the_length_and_leaves_nothing_to_do(maze in naive::any_maze()) {
        let prune = |maze: &Maze, rules| maze.without_loops(rules, &Resources::default(), &Control::new()).unwrap();
        let pruned = prune(&maze, Some(Rules::Both));
        prop_assert_eq!(route(&pruned).map(|it| it.length()), route(&maze).map(|it| it.length()));
        prop_assert!(prune(&pruned, None) == pruned && filled(&pruned, Rules::Both) == pruned);
    }

    #[test]
    fn all_shortest_leaves_the_blocks_whose_distances_add_up(maze in naive::any_maze()) {
        let from_start = naive::distances(&maze, maze.start().unwrap());
        let mut expected = ends(&maze);
        let length = maze.goals().iter().filter_map(|goal| from_start.get(goal)).min();
        for from_goal in maze.goals().iter().map(|&goal| naive::distances(&maze, goal)) {
            expected.extend(from_start.iter().filter(|(at, near)| from_goal.get(*at).is_some_and(|far| Some(&(*near + far)) == length)).map(|(at, _)| *at));
        }
        for maze in [filled(&maze, Rules::DeadEnds), maze] {
            prop_assert_eq!(&open(&maze.all_shortest(&Resources::default(), &Control::new()).unwrap()), &expected);
        }
    }

    #[test]
    fn a_breach_is_the_fewest_walls_and_opens_the_maze(mut maze in naive::any_maze()) {
        let breach = maze.breach(&Resources::default(), &Control::new()).unwrap();
        prop_assert_eq!(breach.as_ref().map(|it| it.walls().len()), Some(fewest_walls(&maze)).filter(|&count| count > 0));
        if let Some(breach) = breach {
            let reach = naive::distances(&maze, maze.start().unwrap());
            prop_assert!(naive::blocks(&maze).all(|at| breach.reaches(at) == reach.contains_key(&at)));
for &wall in breach.walls().iter() {
maze.set_aisle(wall, true).unwrap();
}
            prop_assert!(route(&maze).is_some());
        }
    }

    #[test]
    fn a_survey_counts_as_one_would_by_hand(maze in naive::any_maze()) {
        let found = survey(&maze);
        let mut left = open(&maze);
        let mut regions = 0;
        let ways = |at: &Point| naive::sides(*at).iter().filter(|&&it| maze.is_aisle(it)).count();
        prop_assert_eq!(found.dead_ends, left.difference(&ends(&maze)).filter(|at| ways(at) == 1).count() as u64);
        prop_assert_eq!(found.junctions, left.iter().filter(|at| ways(at) > 2).count() as u64);
        prop_assert_eq!(found.loops, Some(naive::islands(&maze).len() as u64));
        let is_sparse = left.iter().map(ways).sum::<usize>() / 2 + 1 == left.len();
        while let Some(first) = left.pop_first() {
for at in naive::distances(&maze, first).keys() {
_ = left.remove(at);
}
            regions += 1;
        }
        prop_assert_eq!((found.regions, found.is_perfect), (regions, regions == 1 && is_sparse));
    }
}
