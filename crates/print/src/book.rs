//! Numbered puzzles of rising difficulty, followed by their answers.

use std::io::Write;

use cellwright_base::random::SplitMix;
use cellwright_base::text::counted;
use cellwright_base::{Budget, Control, Diagnostic, Error, Resources, Result, Setting, message};
use cellwright_maze::{Algorithm, Maze, Recipe, Route};

use crate::layout::MILLIMETRE;
use crate::page::{Area, Page};
use crate::sheet::{check_size, too_fine};
use crate::{Layout, Length, Sheet, Style, pdf};

const MAX_PUZZLES: u64 = 1000;
const MAX_PER_PAGE: u64 = 16;
/// Each puzzle is chosen from so many, so that none is easy by a fluke.
const CANDIDATES: usize = 15;
/// A small size has few mazes, so the search for a new one goes on for so many blocks or tries.
const BLOCKS_TO_TRY: u64 = 1 << 24;
const MOST_TRIES: u64 = 5000;

/// What a book is to hold.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Book {
    /// The puzzles.
    pub count: u64,
    /// How they are made. Its seed picks theirs.
    pub recipe: Recipe,
    /// The blocks of the first puzzle, and of the last. Without them: 8 x 10 cells, and 30 x 40.
    pub sizes: [Option<[u64; 2]>; 2],
    /// Puzzles on a page: 1 by default.
    pub per_page: u64,
    /// Answers on a page: 4 by default.
    pub answers_per_page: u64,
    /// Added to the margin at the spine, which is on the left of odd pages: 10 mm by default.
    pub binding: Length,
}

/// A maze of a book, with its answer.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Puzzle {
    /// With its start and goal.
    pub maze: Maze,
    /// A shortest path.
    pub route: Route,
    /// With this seed and its size, the book's recipe makes it again.
    pub seed: u64,
}

impl Book {
    /// A book of so many puzzles.
    pub fn new(count: u64, recipe: Recipe) -> Self {
        Self {
            count,
            recipe,
            sizes: [None; 2],
            per_page: 1,
            answers_per_page: 4,
            binding: Length(10.0 * MILLIMETRE),
        }
    }

    /// The pages that it takes.
    pub fn pages(&self) -> u64 {
        self.count.div_ceil(self.per_page.max(1))
            + self.count.div_ceil(self.answers_per_page.max(1))
    }

    fn pitch(&self) -> u64 {
        self.recipe.aisle.saturating_add(1)
    }

    /// A size that is given bounds the other.
    fn size_range(&self) -> [[u64; 2]; 2] {
        let [first, last] = [[8, 10], [30, 40]].map(|cells: [u64; 2]| {
            cells.map(|count| count.saturating_mul(self.pitch()).saturating_add(1))
        });
        let last = self.sizes[1]
            .unwrap_or([0, 1].map(|axis| last[axis].max(self.sizes[0].unwrap_or(first)[axis])));
        [self.sizes[0].unwrap_or([0, 1].map(|axis| first[axis].min(last[axis]))), last]
    }

    /// Fails if the book cannot be made, or set in this layout.
    pub fn check(&self, layout: &Layout) -> Result<()> {
        self.check_contents()?;
        let (page, _) = self.blank_page(1, layout)?;
        page.texts.iter().try_for_each(|text| layout.typeface.check(&text.text))
    }

    fn check_contents(&self) -> Result<()> {
        let sizes @ [first, last] = self.size_range();
        if !(1..=MAX_PUZZLES).contains(&self.count) {
            return Err(Error::input(
                format!("a book cannot have {} puzzles", self.count),
                message!("give a ", Setting::Count, " from 1 to {MAX_PUZZLES}"),
            ));
        } else if let Some(count) = [self.per_page, self.answers_per_page]
            .into_iter()
            .find(|count| !(1..=MAX_PER_PAGE).contains(count))
        {
            return Err(Error::input(
                format!("a page cannot hold {count} mazes"),
                format!("give from 1 to {MAX_PER_PAGE}"),
            ));
        } else if matches!(self.recipe.algorithm, Algorithm::Filled | Algorithm::Random) {
            return Err(Error::input(
                "this algorithm's mazes may have no answer",
                message!("use another ", Setting::Algorithm),
            ));
        } else if self.count == 1 && self.sizes[0].is_some() && first != last {
            return Err(Error::input(
                message!("a book of one puzzle has no use for ", Setting::FirstSize),
                message!("give ", Setting::Size, " alone"),
            ));
        } else if first[0] > last[0] || first[1] > last[1] {
            return Err(Error::input(
                "the first puzzle would be larger than the last",
                message!("keep ", Setting::FirstSize, " within ", Setting::Size),
            ));
        }
        sizes.iter().try_for_each(|size| check_size(*size).and(self.recipe.check(size)))
    }

    /// Makes the puzzles, all different, in order of the length of their answers. Counts them in
    /// `control`.
    pub fn puzzles(&self, resources: &Resources, control: &Control) -> Result<Vec<Puzzle>> {
        self.check_contents()?;
        let [first, last] = self.size_range();
        let mut seeds = SplitMix::new(self.recipe.seed);
        let mut puzzles = Vec::new();
        let mut left = *resources;
        let whole_cells = |side: u64| (side - 1) / self.pitch() * self.pitch() + 1;
        let largest = last.map(whole_cells);
        let mut size = [0; 2];
        for nth in 0..self.count {
            size = [0, 1].map(|axis| {
                let side = match self.count {
                    1 => last[axis],
                    count => first[axis] + (last[axis] - first[axis]) * nth / (count - 1),
                };
                whole_cells(side).max(size[axis])
            });
            let puzzle = loop {
                match self.next_puzzle(size, &puzzles, &mut seeds, &left, control)? {
                    Some(puzzle) => break puzzle,
                    None if size == largest => return Err(used_up(size, &puzzles)),
                    None => size = [0, 1].map(|axis| largest[axis].min(size[axis] + self.pitch())),
                }
            };
            left = left.holding(puzzle.maze.memory_used() + puzzle.route.length());
            puzzles.push(puzzle);
            control.advance(1);
        }
        puzzles.sort_by_key(|puzzle| puzzle.route.length());
        Ok(puzzles)
    }

    /// A puzzle that is not among the `earlier` ones, unless this size is used up.
    fn next_puzzle(
        &self,
        size @ [width, height]: [u64; 2],
        earlier: &[Puzzle],
        seeds: &mut SplitMix,
        resources: &Resources,
        control: &Control,
    ) -> Result<Option<Puzzle>> {
        let is_new = |puzzle: &Puzzle| earlier.iter().all(|other| other.maze != puzzle.maze);
        let last_length = earlier.last().map_or(0, |last| last.route.length());
        let tries = (BLOCKS_TO_TRY / (width * height)).clamp(1, MOST_TRIES);
        for _ in 0..tries.div_ceil(CANDIDATES as u64) {
            let mut candidates = self.candidates(size, seeds, resources, control)?;
            if candidates.is_empty() {
                return Err(Error::input(
                    format!("no maze of {width}x{height} had an answer"),
                    message!("give a larger ", Setting::FirstSize),
                ));
            }
            // The middle one, or the first above it that is harder than the last puzzle.
            let easier = candidates.partition_point(|puzzle| puzzle.route.length() <= last_length);
            let choice = easier.max(candidates.len() / 2).min(candidates.len() - 1);
            // If that is a repeat: the next harder one, and then the next easier.
            let mut order = (choice..candidates.len()).chain((0..choice).rev());
            if let Some(index) = order.find(|&index| is_new(&candidates[index])) {
                return Ok(Some(candidates.swap_remove(index)));
            }
        }
        Ok(None)
    }

    /// Some mazes of one size that have answers, the shortest first.
    fn candidates(
        &self,
        size: [u64; 2],
        seeds: &mut SplitMix,
        resources: &Resources,
        control: &Control,
    ) -> Result<Vec<Puzzle>> {
        let mut recipe = self.recipe.clone();
        let mut budget = Budget::new(resources);
        let mut candidates = Vec::new();
        for _ in 0..CANDIDATES {
            recipe.seed = seeds.word() >> 32;
            let mut maze = recipe.make(size, resources, control, &mut Vec::new())?;
            if maze.find_ends().is_ok()
                && let Some(route) = maze.shortest_path(resources, control)?
            {
                budget.take(maze.memory_used() + route.length(), "the book")?;
                candidates.push(Puzzle { maze, route, seed: recipe.seed });
            }
        }
        candidates.sort_by_key(|puzzle| puzzle.route.length());
        Ok(candidates)
    }

    /// A page with its heading and its number, and the room between them.
    fn blank_page(&self, number: usize, layout: &Layout) -> Result<(Page, Area)> {
        let mut body = layout.body(if number % 2 == 1 {
            [self.binding.0, 0.0]
        } else {
            [0.0, self.binding.0]
        })?;
        let mut page = Page::default();
        let line = (body.size[1] / 12.0).min(22.0);
        if !layout.title.trim().is_empty() {
            page.set(&layout.title, body.take_top(1.2 * line), &layout.typeface)?;
        }
        page.set(&number.to_string(), body.take_bottom(line), &layout.typeface)?;
        Ok((page, body))
    }

    /// Writes puzzles and their answers as PDF, and adds to `diagnostics` if they are too fine to use.
    pub fn write_pdf(
        &self,
        puzzles: &[Puzzle],
        layout: &Layout,
        out: &mut dyn Write,
        resources: &Resources,
        control: &Control,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<()> {
        self.check(layout)?;
        let numbered: Vec<(usize, &Puzzle)> = (1..).zip(puzzles).collect();
        let parts = [(self.per_page as usize, false), (self.answers_per_page as usize, true)];
        let contents = parts.into_iter().flat_map(|(most, are_answers)| {
            numbered.chunks(most).map(move |some| (some, most, are_answers))
        });
        let mut budget = Budget::new(resources);
        let mut warning = None;
        let pages = (1..).zip(contents).map(|(number, (some, most, are_answers))| {
            control.check()?;
            let (mut page, body) = self.blank_page(number, layout)?;
            for (&(number, puzzle), mut slot) in some.iter().zip(slots(body, most)) {
                let caption = format!("{} {number}", if are_answers { "Answer" } else { "Maze" });
                page.set(
                    &caption,
                    slot.take_top((slot.size[1] / 12.0).clamp(4.0, 40.0).min(slot.size[1] / 2.0)),
                    &layout.typeface,
                )?;
                let sheet =
                    Sheet::new(&puzzle.maze).with_route(are_answers.then_some(&puzzle.route));
                page.figures.push(sheet.figure(
                    slot,
                    layout.style.unwrap_or(Style::Lines),
                    &mut budget,
                    control,
                )?);
            }
            warning = too_fine(&page).filter(|_| !are_answers).or(warning.take());
            Ok(page)
        });
        pdf::write(pages.collect::<Result<_>>()?, layout, out, control)?;
        diagnostics.extend(warning);
        Ok(())
    }
}

fn used_up(size @ [width, height]: [u64; 2], puzzles: &[Puzzle]) -> Error {
    let found = puzzles.iter().filter(|puzzle| puzzle.maze.sides() == size).count() as u64;
    let problem = format!(
        "only {} of {width}x{height} could be made, and a book repeats none",
        counted(found, "different maze")
    );
    Error::input(
        problem,
        message!("give a larger ", Setting::Size, ", or a smaller ", Setting::Count),
    )
}

/// Divides a page among so many mazes, in reading order, so that each is as large as it can be.
fn slots(body: Area, count: usize) -> impl Iterator<Item = Area> {
    let size = |columns: usize| {
        [body.size[0] / columns as f32, body.size[1] / count.div_ceil(columns) as f32]
    };
    let room = |columns: &usize| size(*columns)[0].min(0.8 * size(*columns)[1]);
    let columns = (1..=count).max_by(|a, b| room(a).total_cmp(&room(b))).unwrap_or(1);
    let size = size(columns);
    let gap = if count > 1 { 0.04 } else { 0.0 };
    (0..count).map(move |nth| {
        let place = [nth % columns, nth / columns];
        Area {
            corner: [0, 1].map(|axis| body.corner[axis] + (place[axis] as f32 + gap) * size[axis]),
            size: size.map(|side| side * (1.0 - 2.0 * gap)),
        }
    })
}
