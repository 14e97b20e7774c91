//! One maze on a page, with or without its answer.

use std::io::Write;

use cellwright_base::{Budget, Control, Diagnostic, Error, Resources, Result, Setting, message};
use cellwright_maze::{Breach, Maze, Point, Route};

use crate::layout::MILLIMETRE;
use crate::page::{Area, Colour, Figure, INK, Page, Pen, Shape, Step};
use crate::walls::{WHAT, lines, middle, rectangles};
use crate::{Layout, Style, pdf, svg};

const MAX_BLOCKS: u64 = 1 << 24;
/// A smaller block leaves no room for a pencil.
const FINEST: f32 = 0.5 * MILLIMETRE;
const TITLE_HEIGHT: f32 = 40.0;
/// Its shape, and its text in the file.
const BYTES_FOR_A_MARK: u64 = 400;

const PATH: Colour = [0xD5, 0x3E, 0x00];
const START: Colour = [0x00, 0x9E, 0x40];
const GOAL: Colour = [0xE0, 0x10, 0x10];
const REACH: Colour = [0xFF, 0xE4, 0x98];
const BREACH: Colour = [0xE0, 0x10, 0xC0];

/// A kind of file for a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PrintFormat {
    /// `.pdf`, with its font embedded.
    Pdf,
    /// `.svg`, whose title is set in the viewer's font. It reads back as the maze.
    Svg,
}

/// A maze as it is to be printed. A start or a goal on the border gets an arrow, and any other a
/// round or a square spot.
#[derive(Clone, Copy, Debug)]
pub struct Sheet<'a> {
    maze: &'a Maze,
    route: Option<&'a Route>,
    highlight: Option<&'a Maze>,
    breach: Option<&'a Breach>,
    control: Option<&'a Control>,
}

impl<'a> Sheet<'a> {
    /// The puzzle alone.
    pub fn new(maze: &'a Maze) -> Self {
        Self { maze, route: None, highlight: None, breach: None, control: None }
    }

    /// Draws a path as a line.
    #[must_use]
    pub fn with_route(self, route: Option<&'a Route>) -> Self {
        Self { route, ..self }
    }

    /// Tints the blocks that are aisle in another maze, such as those on any shortest path.
    #[must_use]
    pub fn with_highlight(self, highlight: Option<&'a Maze>) -> Self {
        Self { highlight, ..self }
    }

    /// Shows why there is no solution.
    #[must_use]
    pub fn with_breach(self, breach: Option<&'a Breach>) -> Self {
        Self { breach, ..self }
    }

    /// Has [`write`](Self::write) stop once this is cancelled.
    #[must_use]
    pub fn with_control(self, control: &'a Control) -> Self {
        Self { control: Some(control), ..self }
    }

    /// Fails if the maze is too large to print, or the layout cannot be set.
    pub fn check(&self, format: PrintFormat, layout: &Layout) -> Result<()> {
        check_size([self.maze.width(), self.maze.height()])?;
        let (page, _) = titled(layout)?;
        page.texts
            .iter()
            .filter(|_| format == PrintFormat::Pdf)
            .try_for_each(|text| layout.typeface.check(&text.text))
    }

    /// Writes the page, and adds to `diagnostics` if it is too fine to use.
    pub fn write(
        &self,
        format: PrintFormat,
        layout: &Layout,
        out: &mut dyn Write,
        resources: &Resources,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<()> {
        self.check(format, layout)?;
        let control = self.control.cloned().unwrap_or_default();
        let (mut page, body) = titled(layout)?;
        // The two doors of a maze that has no marks get arrows too.
        let mut marked = self.maze.clone();
        let maze = if marked.find_ends().is_ok() && marked.goals().len() == 1 {
            &marked
        } else {
            self.maze
        };
        page.figures.push(Sheet { maze, ..*self }.figure(
            body,
            layout.style.unwrap_or(Style::Blocks),
            &mut Budget::new(resources),
            &control,
        )?);
        diagnostics.extend(too_fine(&page));
        match format {
            PrintFormat::Pdf => pdf::write(vec![page], layout, out, &control),
            PrintFormat::Svg => svg::write(&page, layout.paper, self.maze, out)
                .map_err(|cause| Error::io("write", &cause)),
        }
    }

    /// The way out of the maze from a block on its border.
    fn outward(&self, [x, y]: Point) -> Option<[f32; 2]> {
        let right = self.maze.width() as i64 - 1;
        let bottom = self.maze.height() as i64 - 1;
        [
            (y == 0, [0.0, -1.0]),
            (y == bottom, [0.0, 1.0]),
            (x == 0, [-1.0, 0.0]),
            (x == right, [1.0, 0.0]),
        ]
        .into_iter()
        .find(|side| side.0)
        .map(|side| side.1)
    }

    /// As large as fits in the middle of an area.
    pub(crate) fn figure(
        &self,
        area: Area,
        style: Style,
        budget: &mut Budget,
        control: &Control,
    ) -> Result<Figure> {
        let maze = self.maze;
        let size = [self.maze.width() as f32, self.maze.height() as f32];
        let arrow = (size[0].max(size[1]) / 45.0).max(1.2);
        let ends = || {
            maze.start()
                .map(|start| (start, true))
                .into_iter()
                .chain(maze.goals().iter().map(|&goal| (goal, false)))
        };
        let room = |axis: usize| {
            if ends().any(|(end, _)| self.outward(end).is_some_and(|way| way[axis] != 0.0)) {
                2.6 * arrow
            } else {
                0.0
            }
        };
        let scale = (area.size[0] / (size[0] + room(0))).min(area.size[1] / (size[1] + room(1)));
        let corner =
            [0, 1].map(|axis| area.corner[axis] + (area.size[axis] - scale * size[axis]) / 2.0);

        let filled = |steps: Vec<Step>, colour: Colour| Shape { steps, pen: Pen::Fill, colour };
        let mut shapes = Vec::new();
        if self.breach.is_some() || self.highlight.is_some() {
            let is_lit = |at: Point| {
                self.breach.is_some_and(|it| it.reaches(at))
                    || self.highlight.is_some_and(|it| it.is_aisle(at))
            };
            shapes.push(filled(rectangles(maze, is_lit, budget, control)?, REACH));
        }
        shapes.push(match style {
            Style::Blocks => {
                filled(rectangles(maze, |at| !maze.is_aisle(at), budget, control)?, INK)
            }
            Style::Lines => Shape {
                steps: lines(maze, budget, control)?,
                pen: Pen::Square((2.0 / scale).clamp(0.15, 0.3)),
                colour: INK,
            },
        });
        shapes.extend(self.breach.map(|breach| {
            filled(breach.walls().iter().flat_map(|&wall| square(wall, 0.5)).collect(), BREACH)
        }));
        if let Some(route) = self.route {
            budget.take(50 * route.length(), WHAT)?;
            shapes.push(Shape { steps: turns(route), pen: Pen::Round(0.45), colour: PATH });
        }
        budget.take(BYTES_FOR_A_MARK * maze.goals().len() as u64, WHAT)?;
        for (end, is_start) in ends() {
            let at = middle(end);
            let colour = if is_start { START } else { GOAL };
            shapes.push(match self.outward(end) {
                Some([dx, dy]) => {
                    let place = |out: f32, aside: f32| {
                        [
                            at[0] + dx * (0.5 + out * arrow) + dy * aside * arrow,
                            at[1] + dy * (0.5 + out * arrow) + dx * aside * arrow,
                        ]
                    };
                    let (tip, base) = if is_start { (0.2, 1.2) } else { (1.2, 0.2) };
                    filled(
                        vec![
                            Step::Move(place(tip, 0.0)),
                            Step::Line(place(base, 0.55)),
                            Step::Line(place(base, -0.55)),
                            Step::Close,
                        ],
                        colour,
                    )
                }
                None if is_start => Shape {
                    steps: vec![Step::Move(at), Step::Line([at[0] + 0.0625, at[1]])],
                    pen: Pen::Round(0.85),
                    colour,
                },
                None => filled(square(end, 0.4).into(), colour),
            });
        }
        shapes.retain(|shape| !shape.steps.is_empty());
        Ok(Figure { corner, scale, shapes })
    }
}

pub(crate) fn check_size([width, height]: [u64; 2]) -> Result<()> {
    if width.saturating_mul(height) <= MAX_BLOCKS {
        return Ok(());
    }
    Err(Error::input(
        format!("a page holds {MAX_BLOCKS} blocks, and this maze has {width}x{height}"),
        "make it smaller, or write .png",
    ))
}

pub(crate) fn too_fine(page: &Page) -> Option<Diagnostic> {
    let finest = page
        .figures
        .iter()
        .map(|figure| figure.scale)
        .reduce(f32::min)
        .filter(|&scale| scale < FINEST)?;
    let problem = format!("a block is only {:.2} mm wide", finest / MILLIMETRE);
    let remedy = message!("a larger ", Setting::Paper, " would help");
    Some(Diagnostic::information(problem).with_remedy(remedy))
}

/// A page with its title, and the room that is left.
fn titled(layout: &Layout) -> Result<(Page, Area)> {
    let mut page = Page::default();
    let mut body = layout.body([0.0; 2])?;
    if !layout.title.trim().is_empty() {
        page.set(
            &layout.title,
            body.take_top(TITLE_HEIGHT.min(body.size[1] / 6.0)),
            &layout.typeface,
        )?;
    }
    Ok((page, body))
}

fn square(block: Point, reach: f32) -> [Step; 5] {
    let [x, y] = middle(block);
    let [left, right, top, bottom] = [x - reach, x + reach, y - reach, y + reach];
    [
        Step::Move([left, top]),
        Step::Line([right, top]),
        Step::Line([right, bottom]),
        Step::Line([left, bottom]),
        Step::Close,
    ]
}

/// A line through a route's ends and corners.
fn turns(route: &Route) -> Vec<Step> {
    let mut corners: Vec<Point> = Vec::new();
    for [x, y] in route.points() {
        if matches!(corners[..], [.., [before_x, before_y], _] if before_x == x || before_y == y) {
            corners.pop();
        }
        corners.push([x, y]);
    }
    corners
        .into_iter()
        .enumerate()
        .map(|(nth, at)| if nth == 0 { Step::Move(middle(at)) } else { Step::Line(middle(at)) })
        .collect()
}
