//! The searches on topologies that are no grid, against searches that are too plain to be wrong.

use std::collections::BTreeSet;

use cellwright_base::random::SplitMix;

use super::*;

/// Any graph, as a list of neighbours for each block.
struct Lists(Vec<Vec<usize>>);

/// The grid of every test has one row, and this is the position of its first block.
const FIRST: usize = 192;
const NOWHERE: usize = 0;

impl Topology for &Lists {
    const WAYS: usize = 7;

    fn neighbour(&self, position: usize, way: usize) -> usize {
        self.0[position - FIRST].get(way).map_or(NOWHERE, |block| FIRST + block)
    }

    fn way_back(&self, position: usize, way: usize) -> usize {
        let neighbour = self.0[position - FIRST][way];
        self.0[neighbour].iter().position(|&block| block == position - FIRST).unwrap()
    }
}

impl Lists {
    fn join(&mut self, a: usize, b: usize) {
        if a != b && !self.0[a].contains(&b) && self.0[a].len().max(self.0[b].len()) < 7 {
            self.0[a].push(b);
            self.0[b].push(a);
        }
    }

    /// A centre and rings of 3, 6 and 12 blocks, as in a round maze.
    fn rings() -> Self {
        let mut lists = Self(vec![Vec::new(); 22]);
        for (first, count, inner) in [(1, 3, 0), (4, 6, 1), (10, 12, 4)] {
            for nth in 0..count {
                lists.join(first + nth, first + (nth + 1) % count);
                lists.join(first + nth, if inner == 0 { 0 } else { inner + nth / 2 });
            }
        }
        lists
    }

    /// Passages between any blocks at all, which cross as those of a weave do.
    fn tangle(random: &mut SplitMix) -> Self {
        let mut lists = Self(vec![Vec::new(); 14]);
        for _ in 0..12 + random.below(14) {
            lists.join(random.below(14), random.below(14));
        }
        lists
    }
}

struct Case {
    lists: Lists,
    aisles: BTreeSet<usize>,
    start: usize,
    goals: Vec<usize>,
}

fn grid_of(blocks: impl IntoIterator<Item = usize>) -> Grid {
    let mut grid = Grid::new(64, 1, &mut Budget::new(&Resources::default())).unwrap();
    assert_eq!(grid.position([0, 0]), FIRST);
    for block in blocks {
        grid.set_bit(FIRST + block, true);
    }
    grid
}

impl Case {
    fn new(seed: u64) -> Self {
        let mut random = SplitMix::new(seed);
        let lists =
            if seed.is_multiple_of(2) { Lists::rings() } else { Lists::tangle(&mut random) };
        let count = lists.0.len();
        let start = random.below(count);
        let goals: Vec<_> = (0..1 + random.below(2)).map(|_| random.below(count)).collect();
        let is_aisle =
            |block: &usize| random.chance(0.55) || *block == start || goals.contains(block);
        let aisles = (0..count).filter(is_aisle).collect();
        Self { lists, aisles, start, goals }
    }

    fn open_neighbours(&self, block: usize) -> impl Iterator<Item = usize> + '_ {
        self.lists.0[block].iter().copied().filter(|block| self.aisles.contains(block))
    }

    /// Every path from a block that never crosses itself.
    fn paths_from(&self, first: usize) -> Vec<Vec<usize>> {
        let mut paths = Vec::new();
        let mut pending = vec![vec![first]];
        while let Some(path) = pending.pop() {
            for next in self.open_neighbours(path[path.len() - 1]) {
                if !path.contains(&next) {
                    pending.push([&path[..], &[next]].concat());
                }
            }
            paths.push(path);
        }
        paths
    }

    fn solutions(&self) -> Vec<Vec<usize>> {
        let mut paths = self.paths_from(self.start);
        paths.retain(|path| self.goals.contains(&path[path.len() - 1]));
        paths
    }

    fn region(&self, block: usize) -> BTreeSet<usize> {
        self.paths_from(block).into_iter().flatten().collect()
    }

    /// The fewest walls between the start and a goal, by relaxing every passage again and again.
    fn fewest_walls(&self) -> Option<usize> {
        let mut costs = vec![None; self.lists.0.len()];
        costs[self.start] = Some(0);
        for _ in 0..costs.len() {
            for (block, neighbours) in self.lists.0.iter().enumerate() {
                let toll = usize::from(!self.aisles.contains(&block));
                let offers = neighbours.iter().filter_map(|&other| Some(costs[other]? + toll));
                costs[block] = offers.chain(costs[block]).min();
            }
        }
        self.goals.iter().filter_map(|&goal| costs[goal]).min()
    }

    fn ends(&self) -> impl Iterator<Item = usize> + '_ {
        self.goals.iter().copied().chain([self.start])
    }
}

fn for_each_case(test: impl Fn(&Case, &Graph<'_, &Lists>, &Resources, &Control)) {
    for seed in 0..400 {
        let case = Case::new(seed);
        let graph = Graph {
            aisles: &grid_of(case.aisles.iter().copied()),
            topology: &case.lists,
            start: FIRST + case.start,
            goals: case.goals.iter().map(|goal| FIRST + goal).collect(),
        };
        test(&case, &graph, &Resources::default(), &Control::new());
    }
}

#[test]
fn paths_are_those_that_trying_every_path_finds() {
    for_each_case(|case, graph, resources, control| {
        let mut solutions = case.solutions();
        let on_solutions = |solutions: &[Vec<usize>]| {
            grid_of(solutions.iter().flatten().copied().chain(case.ends()))
        };
        assert_eq!(graph.on_simple_paths(resources, control).unwrap(), on_solutions(&solutions));

        let shortest = solutions.iter().map(Vec::len).min();
        solutions.retain(|path| Some(path.len()) == shortest);
        assert_eq!(graph.all_shortest(resources, control).unwrap(), on_solutions(&solutions));

        let Some(ways) = graph.shortest_path(resources, control).unwrap() else {
            return assert!(solutions.is_empty());
        };
        let mut path = vec![case.start];
        for way in ways {
            path.push(case.lists.0[path[path.len() - 1]][usize::from(way)]);
        }
        assert!(solutions.contains(&path));
    });
}

#[test]
fn a_breach_has_the_fewest_walls_and_opens_the_maze() {
    for_each_case(|case, graph, resources, control| {
        let blocks = grid_of(0..case.lists.0.len());
        let breach = graph.breach(blocks, |at| at % 3 == 0, resources, control).unwrap();
        let fewest = case.fewest_walls().filter(|&count| count > 0);
        assert_eq!(breach.as_ref().map(|(_, walls)| walls.len()), fewest);
        if let Some((reach, walls)) = breach {
            assert_eq!(reach, grid_of(case.region(case.start)));
            let opened = Case {
                lists: Lists(case.lists.0.clone()),
                aisles: walls.iter().map(|wall| wall - FIRST).chain(case.aisles.clone()).collect(),
                start: case.start,
                goals: case.goals.clone(),
            };
            assert_eq!(opened.fewest_walls(), Some(0));
        }
    });
}

#[test]
fn a_survey_is_that_of_blocks_counted_one_by_one() {
    for_each_case(|case, graph, resources, control| {
        let ends = case.ends().map(|end| FIRST + end).collect();
        let found = survey::survey(graph.aisles, &graph.topology, false, &ends, resources, control)
            .unwrap();
        let sides = |block: usize| case.open_neighbours(block).count();
        let aisles = || case.aisles.iter().copied();
        let is_dead_end = |&block: &usize| sides(block) == 1 && !ends.contains(&(FIRST + block));
        let regions: BTreeSet<_> = aisles().map(|block| case.region(block)).collect();
        // Each passage beyond those of a spanning forest closes one loop.
        let passages = aisles().map(sides).sum::<usize>() / 2;
        let forest: usize = regions.iter().map(|region| region.len() - 1).sum();
        let expected = Survey {
            doors: 0,
            dead_ends: aisles().filter(is_dead_end).count() as u64,
            junctions: aisles().filter(|&block| sides(block) > 2).count() as u64,
            regions: regions.len() as u64,
            loops: Some((passages - forest) as u64),
            is_perfect: regions.len() == 1 && case.paths_from(case.start).len() == aisles().count(),
        };
        assert_eq!(found, expected);
    });
}
