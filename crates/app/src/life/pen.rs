//! One drag of a tool over cells, whether in the 3D view or in the slice.

use cellwright_life::point::subtract;
use cellwright_life::{Bounds, Point};
use cellwright_render::Surface;

use super::document::{Ink, LifeDocument};
use crate::work::Worker;

#[derive(Clone, Copy)]
enum Work {
    Paint(Ink),
    /// From this box to the cell that was touched last.
    Select(Bounds),
    /// The selection is held this far from its lowest corner.
    Carry(Point),
}

#[derive(Default)]
pub struct Pen {
    stroke: u64,
    work: Option<Work>,
    /// Cells wait here while the document is busy, so that a slow one does not fall ever further behind.
    touched: Vec<Point>,
    /// In the 3D view, the axis and the layer that the drag keeps to.
    pub layer: Option<(usize, i64)>,
    /// In the 3D view, the cubes as they were when erasing began, so that it does not bore a hole.
    pub surface: Option<Surface>,
}

pub fn lone(cell: Point) -> Bounds {
    Bounds { min: cell, max: cell }
}

impl Pen {
    fn begin(&mut self, work: Work) {
        *self = Self { stroke: self.stroke + 1, work: Some(work), ..Self::default() };
    }

    pub fn paint(&mut self, ink: Ink) {
        self.begin(Work::Paint(ink));
    }

    /// A press inside the selection takes hold of it. Otherwise it starts a box, or adds to one.
    pub fn select(&mut self, cell: Point, selected: Option<Bounds>, adds: bool) {
        match selected {
            Some(bounds) if !adds && bounds.contains(cell) => {
                self.begin(Work::Carry(subtract(cell, bounds.min)))
            }
            _ => {
                self.begin(Work::Select(
                    selected.filter(|_| adds).unwrap_or(lone(cell)).union(lone(cell)),
                ));
                self.touch(cell);
            }
        }
    }

    pub fn is_carrying(&self) -> bool {
        matches!(self.work, Some(Work::Carry(_)))
    }

    pub fn touch(&mut self, cell: Point) {
        if self.work.is_some() && self.touched.last() != Some(&cell) {
            self.touched.push(cell);
        }
    }

    pub fn flush(&mut self, worker: &mut Worker<LifeDocument>) {
        if worker.is_idle() {
            self.send(worker);
        }
    }

    pub fn lift(&mut self, worker: &mut Worker<LifeDocument>) {
        self.send(worker);
        self.work = None;
        self.surface = None;
    }

    fn send(&mut self, worker: &mut Worker<LifeDocument>) {
        let (Some(work), Some(&last)) = (self.work, self.touched.last()) else { return };
        let stroke = self.stroke;
        let cells = std::mem::take(&mut self.touched);
        worker.send("Editing", move |it, control, context| {
            match work {
                Work::Paint(ink) => {
                    if !it.paint(stroke, ink, &cells)? {
                        context.remark("Cells cannot live there");
                    }
                }
                Work::Select(anchor) => it.select(Some(anchor.union(lone(last)))),
                Work::Carry(grip) => {
                    it.move_selection(|_| subtract(last, grip), Some(stroke), control)?
                }
            }
            Ok(())
        });
    }
}
