//! Blocks as few rectangles, and walls as few lines.

use cellwright_base::{Budget, Control, Result};
use cellwright_maze::{Maze, Point};

use crate::page::Step;

pub(crate) const WHAT: &str = "the page";

/// The first and the one past the last of each run that passes a test.
fn runs(length: i64, passes: impl Fn(i64) -> bool) -> impl Iterator<Item = [i64; 2]> {
    let mut next = 0;
    std::iter::from_fn(move || {
        let first = (next..length).find(|&at| passes(at))?;
        next = (first..length).find(|&at| !passes(at)).unwrap_or(length);
        Some([first, next])
    })
}

fn push(steps: &mut Vec<Step>, more: &[Step], budget: &mut Budget) -> Result<()> {
    // The writers hold each step again, as text.
    budget.take(40 * more.len() as u64, WHAT)?;
    budget.reserve(steps, more.len(), WHAT).map(|()| steps.extend(more))
}

/// Rectangles that cover the blocks which pass a test. As one path, they show no seams.
pub(crate) fn rectangles(
    maze: &Maze,
    passes: impl Fn(Point) -> bool,
    budget: &mut Budget,
    control: &Control,
) -> Result<Vec<Step>> {
    let width = maze.width() as i64;
    let height = maze.height() as i64;
    let mut steps = Vec::new();
    let mut open = Vec::<([i64; 2], i64)>::new();
    for y in 0..=height {
        control.check()?;
        let row: Vec<[i64; 2]> = runs(width, |x| y < height && passes([x, y])).collect();
        for &([left, right], top) in open.iter().filter(|(run, _)| row.binary_search(run).is_err())
        {
            let [first, second, third, fourth] =
                [[left, top], [right, top], [right, y], [left, y]].map(|at| at.map(|n| n as f32));
            push(
                &mut steps,
                &[
                    Step::Move(first),
                    Step::Line(second),
                    Step::Line(third),
                    Step::Line(fourth),
                    Step::Close,
                ],
                budget,
            )?;
        }
        let top = |run: &[i64; 2]| {
            open.binary_search_by_key(run, |it| it.0).map_or(y, |index| open[index].1)
        };
        open = row.iter().map(|run| (*run, top(run))).collect();
    }
    Ok(steps)
}

pub(crate) fn middle(block: Point) -> [f32; 2] {
    block.map(|place| place as f32 + 0.5)
}

/// Lines between the middles of walls that touch. Solid wall is drawn by its outline.
pub(crate) fn lines(maze: &Maze, budget: &mut Budget, control: &Control) -> Result<Vec<Step>> {
    let size = [maze.width() as i64, maze.height() as i64];
    let mut steps = Vec::new();
    let is_wall = |[x, y]: Point| {
        (0..size[0]).contains(&x) && (0..size[1]).contains(&y) && !maze.is_aisle([x, y])
    };
    let mut line = |from: [f32; 2], to: [f32; 2]| {
        push(&mut steps, &[Step::Move(from), Step::Line(to)], budget)
    };
    for axis in [0, 1] {
        for row in 0..size[1 - axis] {
            control.check()?;
            let at = |along: i64, aside: i64| {
                if axis == 0 { [along, row + aside] } else { [row + aside, along] }
            };
            let is_drawn = |along: i64| {
                let pair = |aside: i64| [at(along, aside), at(along + 1, aside)];
                pair(0).into_iter().all(is_wall)
                    && [-1, 1].into_iter().flat_map(pair).any(|beside| maze.is_aisle(beside))
            };
            for [first, last] in runs(size[axis], is_drawn) {
                line(middle(at(first, 0)), middle(at(last, 0)))?;
            }
        }
    }
    for [x, y] in
        (0..size[1]).flat_map(|y| (0..size[0]).map(move |x| [x, y])).filter(|&at| is_wall(at))
    {
        control.check()?;
        let from = middle([x, y]);
        // Walls that meet only at a corner still bar the way.
        for dx in [-1, 1]
            .into_iter()
            .filter(|dx| is_wall([x + dx, y + 1]) && !is_wall([x + dx, y]) && !is_wall([x, y + 1]))
        {
            line(from, middle([x + dx, y + 1]))?;
        }
        if ![[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]].into_iter().any(is_wall) {
            // Some readers draw nothing for a line of no length.
            line([from[0] - 0.0625, from[1]], [from[0] + 0.0625, from[1]])?;
        }
    }
    Ok(steps)
}
