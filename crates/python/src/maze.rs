//! Making, reading, solving and writing mazes.

use std::path::PathBuf;
use std::sync::Arc;

use cellwright_base::input::read_file;
use cellwright_base::{Budget, Diagnostic, Output, values};
use cellwright_maze::{Control, Error, Mask, Maze3, ReadOptions, Recipe, Resources, Result};
use cellwright_print::{Book, Layout, Typeface};
use cellwright_tasks::internal::maze::{self as tasks, Canvas, Method, Place, Reading, Subject};
use cellwright_tasks::life::PICTURE_SIZE;
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;

use crate::calls::{Destination, Source, long};
use crate::flags::Flags;

/// A start and goals.
type Ends = (Option<Place>, Vec<Place>);

fn worded(notes: &[Diagnostic]) -> Vec<String> {
    notes.iter().map(|note| note.worded(&crate::vocabulary::PythonNames)).collect()
}

fn layout(flags: &Flags, resources: &Resources) -> Result<Layout> {
    let mut layout = Layout::default();
    layout.paper = flags.choice("paper")?.unwrap_or(layout.paper);
    layout.margin = flags.choice("margin")?.unwrap_or(layout.margin);
    (layout.style, layout.title) =
        (flags.choice("style")?, flags.text("title").unwrap_or_default().into());
    if let Some(font) = flags.text("font") {
        layout.typeface = Typeface::read(read_file(font.as_ref(), resources)?, font)?;
    }
    Ok(layout)
}

fn canvas(flags: &Flags) -> Result<Canvas> {
    let resources = flags.resources()?;
    Ok(Canvas {
        format: flags.choice("format")?,
        scale: flags.value("scale", values::count)?,
        image_size: flags.value("image_size", values::pixels)?.unwrap_or(PICTURE_SIZE),
        layout: layout(flags, &resources)?,
        resources,
    })
}

fn recipe(flags: &Flags, resources: &Resources) -> Result<Recipe> {
    let mut recipe = Recipe::new(flags.choice("algorithm")?.unwrap_or_default(), flags.seed()?);
    recipe.braid = flags.value("braid", values::density)?.unwrap_or(recipe.braid);
    recipe.aisle = flags.value("aisle", values::positive)?.unwrap_or(recipe.aisle);
    (recipe.density, recipe.is_closed) =
        (flags.value("density", values::density)?, flags.is_set("closed"));
    if let Some(mask) = flags.text("mask") {
        recipe.mask = Some(Mask::read(&read_file(mask.as_ref(), resources)?, mask, resources)?);
    }
    Ok(recipe)
}

/// `walls` goes by `[y, x]` or by `[z, y, x]`, and `sides` by x, y and perhaps z.
fn from_walls(
    walls: &[u8],
    sides: &[u64],
    resources: &Resources,
    control: &Control,
) -> Result<Subject> {
    if let &[width, height] = sides {
        let mut maze = cellwright_maze::Maze::new(width, height, resources)?;
        for (y, walls) in walls.chunks(width as usize).enumerate() {
            control.check()?;
            let word = |walls: &[u8]| {
                walls.iter().rfold(0, |word, &wall| word << 1 | u64::from(wall == 0))
            };
            maze.set_row(y, walls.chunks(64).map(word));
        }
        return Ok(Subject::Flat(maze, None));
    }
    let size = sides
        .try_into()
        .map_err(|_| Error::input("a maze has two sides or three", "give such an array"))?;
    let mut maze = Maze3::new_3d(size, resources)?;
    for (block, &wall) in blocks(size).zip(walls) {
        control.check()?;
        maze.set_aisle(block, wall == 0)?;
    }
    Ok(Subject::Solid(maze))
}

fn blocks(size: [u64; 3]) -> impl Iterator<Item = [i64; 3]> {
    let [width, height, depth] = size.map(|side| side as i64);
    (0..depth).flat_map(move |z| (0..height).flat_map(move |y| (0..width).map(move |x| [x, y, z])))
}

fn to_walls(subject: &Subject, control: &Control) -> Result<Vec<bool>> {
    let mut walls: Vec<bool> =
        Budget::new(&Resources::default()).zeroed(subject.sides().iter().product(), "the array")?;
    match subject {
        Subject::Flat(maze, _) => {
            for (y, walls) in walls.chunks_mut(maze.width() as usize).enumerate() {
                control.check()?;
                for (walls, word) in walls.chunks_mut(64).zip(maze.row(y)) {
                    walls
                        .iter_mut()
                        .enumerate()
                        .for_each(|(bit, wall)| *wall = word >> bit & 1 == 0);
                }
            }
        }
        Subject::Solid(maze) => {
            for (block, wall) in blocks(maze.size()).zip(&mut walls) {
                control.check()?;
                *wall = !maze.is_aisle(block);
            }
        }
    }
    Ok(walls)
}

#[pyclass(frozen, module = "cellwright._native")]
pub struct Maze {
    subject: Arc<Subject>,
    /// How its file was understood, or how its recipe was bent.
    #[pyo3(get)]
    notes: Vec<String>,
    #[pyo3(get)]
    seed: Option<u64>,
}

impl Maze {
    fn new(subject: impl Into<Arc<Subject>>) -> Self {
        Self { subject: subject.into(), notes: Vec::new(), seed: None }
    }
}

#[pymethods]
impl Maze {
    #[staticmethod]
    fn from_walls(
        py: Python<'_>,
        walls: PyReadonlyArray1<'_, u8>,
        sides: Vec<u64>,
        ends: Ends,
    ) -> PyResult<Self> {
        let walls = walls.as_slice()?;
        long(py, |control, _| {
            let mut subject = from_walls(walls, &sides, &Resources::default(), control)?;
            subject.mark(ends.0.as_ref(), &ends.1).map(|()| Self::new(subject))
        })
    }

    #[staticmethod]
    fn read(py: Python<'_>, source: Source, ends: Ends, flags: Flags) -> PyResult<Self> {
        long(py, |_, _| {
            let (mut options, resources) = (ReadOptions::default(), &flags.resources()?);
            if let Source::File(path) = &source {
                options = options.beside(path);
            }
            (options.walls, options.grid) = (flags.choice("walls")?, flags.choice("grid")?);
            (options.ones_open, options.keep_margin) =
                (flags.is_set("ones_open"), flags.is_set("keep_margin"));
            options.no_marks = flags.is_set("no_marks");
            let (reading, mut notes) =
                (Reading { start: ends.0, goals: ends.1, options }, Vec::new());
            let subject = source.with(resources, |bytes, name| {
                Subject::read(bytes, name, &reading, resources, &mut notes)
            })?;
            Ok(Self { notes: worded(&notes), ..Self::new(subject) })
        })
    }

    #[staticmethod]
    fn generate(py: Python<'_>, flags: Flags) -> PyResult<Self> {
        long(py, |control, _| {
            let (resources, mut notes) = (&flags.resources()?, Vec::new());
            let recipe = recipe(&flags, resources)?;
            let sides = flags.value("size", tasks::sides)?.unwrap_or(tasks::Sides::Flat([0; 2]));
            let subject = Subject::make(&recipe, sides, resources, control, &mut notes)?;
            Ok(Self { notes: worded(&notes), seed: Some(recipe.seed), ..Self::new(subject) })
        })
    }

    #[getter]
    fn sides(&self) -> Vec<u64> {
        self.subject.sides()
    }

    #[getter]
    fn ends(&self) -> Ends {
        self.subject.ends()
    }

    fn walls<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<bool>>> {
        Ok(long(py, |control, _| to_walls(&self.subject, control))?.into_pyarray(py))
    }

    fn info(&self, py: Python<'_>) -> PyResult<String> {
        long(py, |control, _| {
            Ok(Subject::clone(&self.subject).survey(&Resources::default(), control)?.to_string())
        })
    }

    fn solve(&self, py: Python<'_>, ends: Ends, flags: Flags) -> PyResult<Solution> {
        long(py, |control, warnings| {
            let method = Method {
                rules: flags.choice("rules")?.unwrap_or_default(),
                iterations: flags.value("iterations", values::count)?,
                prune_loops: flags.is_set("prune_loops"),
                all_shortest: flags.is_set("all_shortest"),
            };
            if method.iterations.is_some() && (method.prune_loops || method.all_shortest) {
                let problem = "iterations cannot be used with prune_loops or all_shortest";
                return Err(Error::input(problem, "leave one of them out"));
            }
            let (mut subject, resources) = (Subject::clone(&self.subject), &flags.resources()?);
            subject.mark(ends.0.as_ref(), &ends.1)?;
            subject.find_ends()?;
            let mut solution = tasks::Solution::find(subject.into(), method, resources, control)?;
            solution.explain(resources, control, warnings).map(|()| Solution(solution))
        })
    }

    fn write(&self, py: Python<'_>, to: Destination, flags: Flags) -> PyResult<Vec<u8>> {
        long(py, |control, warnings| {
            let canvas = canvas(&flags)?;
            canvas.check(&self.subject, to.name())?;
            to.write(control, |out| {
                canvas.write_unsolved(&self.subject, to.name(), out, control, warnings)
            })
        })
    }
}

#[pyclass(frozen, module = "cellwright._native")]
pub struct Solution(tasks::Solution);

#[pymethods]
impl Solution {
    fn json(&self, py: Python<'_>) -> String {
        py.detach(|| self.0.json().to_string())
    }

    fn path<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i64>> {
        py.detach(|| self.0.coordinates().collect::<Vec<_>>()).into_pyarray(py)
    }

    fn filled(&self) -> Maze {
        Maze::new(Arc::clone(&self.0.filled))
    }

    fn write(&self, py: Python<'_>, to: Destination, flags: Flags) -> PyResult<Vec<u8>> {
        long(py, |control, warnings| {
            let canvas = canvas(&flags)?;
            canvas.check(&self.0.filled, to.name())?;
            to.write(control, |out| self.0.write(&canvas, to.name(), out, control, warnings))
        })
    }
}

#[pyfunction]
pub fn book(py: Python<'_>, path: PathBuf, flags: Flags) -> PyResult<String> {
    long(py, |control, warnings| {
        tasks::check_book_name(&path)?;
        let (output, resources) = (Output::new(path)?, &flags.resources()?);
        let count = flags.value("count", values::count)?.unwrap_or(0);
        let (layout, mut book) =
            (layout(&flags, resources)?, Book::new(count, recipe(&flags, resources)?));
        book.sizes = [
            flags.value("first_size", values::rectangle)?,
            flags.value("size", values::rectangle)?,
        ];
        book.binding = flags.choice("binding")?.unwrap_or(book.binding);
        book.per_page = flags.value("per_page", values::count)?.unwrap_or(book.per_page);
        book.answers_per_page =
            flags.value("answers_per_page", values::count)?.unwrap_or(book.answers_per_page);
        book.check(&layout)?;
        let puzzles = book.puzzles(resources, control)?;
        output.save(|out| book.write_pdf(&puzzles, &layout, out, resources, control, warnings))?;
        Ok(tasks::book_json(&book, &puzzles).to_string())
    })
}
