//! The maze on the screen, and what the mouse does to it.

use std::collections::HashSet;

use cellwright_maze::Point;
use egui::{Align2, Color32, CursorIcon, FontId, Painter, PointerButton, Pos2, StrokeKind, Ui};

use super::MazeTab;
use super::document::Answer;
use super::raster::Source;
use crate::command::{Command, MazeTool};
use crate::page::Requests;
use crate::widgets::{ACCENT, Motion, Phase, blocks_entered, canvas};
use crate::work::ByAddress;

pub const GESTURES: &[[&str; 2]] = &[
    ["Click", "Toggle a block, or place the start or a goal"],
    ["Drag", "Toggle each block on the way"],
    ["Right click", "Run the set number of iterations"],
    ["Right, middle or Shift drag", "Pan"],
    ["Wheel or pinch", "Zoom"],
];

pub const START: Color32 = Color32::from_rgb(0x00, 0x9E, 0x4F);
pub const GOAL: Color32 = Color32::from_rgb(0xC2, 0x18, 0x5B);
const BACKDROP: Color32 = Color32::from_rgb(0x3A, 0x42, 0x52);
/// A maze that is open all round can have thousands of doors.
const MOST_MARKS: usize = 300;

/// One drag of the left button.
#[derive(Default)]
pub struct Stroke {
    number: u64,
    toggled: HashSet<Point>,
    /// Blocks wait here while the document is busy, so that a slow one does not fall ever further behind.
    waiting: Vec<Point>,
}

impl MazeTab {
    fn corners(&self) -> [Point; 2] {
        [[0; 2], [self.drawn().width() as i64 - 1, self.drawn().height() as i64 - 1]]
    }

    fn contains(&self, [x, y]: Point) -> bool {
        let [_, [right, bottom]] = self.corners();
        (0..=right).contains(&x) && (0..=bottom).contains(&y)
    }

    /// Where a block is on the screen.
    pub fn position(&self, block: Point) -> Pos2 {
        self.viewport.rect_of([block; 2]).center()
    }

    pub(super) fn show_view(&mut self, ui: &mut Ui, requests: &mut Requests) {
        let canvas = canvas(ui, "Maze view").on_hover_cursor(CursorIcon::Crosshair);
        self.viewport.lay_out(&canvas);
        if !ui.is_sizing_pass() && !std::mem::replace(&mut self.is_fitted, true) {
            self.viewport.fit(self.corners(), 48.0);
            // The panel has already shown the old size.
            ui.ctx().request_repaint();
        }
        for motion in self.pointer.follow(&canvas, requests) {
            self.touch(&motion, requests);
        }
        if self.worker.is_idle() {
            self.send_toggles();
        }

        let painter = ui.painter_at(canvas.rect);
        painter.rect_filled(canvas.rect, 0, BACKDROP);
        // The edge shows a maze that is thinner than a pixel.
        let edge = (1.0, Color32::from_gray(0x90));
        painter.rect_stroke(self.viewport.rect_of(self.corners()), 0, edge, StrokeKind::Outside);
        self.draw_blocks(&painter);
        self.draw_ends(&painter);
        self.pointed_at = canvas
            .hover_pos()
            .map(|at| self.viewport.square_at(at))
            .filter(|&block| self.contains(block));
        if let Some(block) = self.pointed_at {
            painter.rect_stroke(
                self.viewport.rect_of([block; 2]),
                0,
                (2.0, ACCENT),
                StrokeKind::Middle,
            );
        }
    }

    fn draw_blocks(&mut self, painter: &Painter) {
        let (ctx, scale) = (painter.ctx(), self.viewport.scale());
        let most = ctx.input(|input| input.max_texture_side) as f64 - 64.0;
        let texels_a_point = f64::from(ctx.pixels_per_point())
            .min(most / f64::from(painter.clip_rect().size().max_elem()));
        let step = ((scale * texels_a_point).recip().ceil() as u64).next_power_of_two() as i64;
        let Some(region) = self.viewport.region(self.corners(), step) else {
            return self.tiles.hide();
        };
        let now = self.now();
        let path = if let Some(Answer::Path(_, blocks)) = &now.answer {
            Some(ByAddress(blocks.clone()))
        } else {
            None
        };
        let source = Source {
            drawn: ByAddress(now.drawn.clone()),
            filled: now.filled.clone().map(ByAddress),
            path,
        };
        self.tiles.show(painter, &self.viewport, source, region);
        self.viewport.draw_grid(
            painter,
            region,
            Color32::from_rgba_unmultiplied(0x70, 0x7C, 0x92, 0x38),
        );
    }

    fn draw_ends(&self, painter: &Painter) {
        let (ends, radius) = (&self.now().ends, (0.46 * self.viewport.scale() as f32).max(7.0));
        let goals = ends.goals.iter().map(|&goal| (goal, GOAL, "G"));
        let all = ends.start.map(|start| (start, START, "S")).into_iter().chain(goals);
        let placed = all.map(|(block, colour, letter)| (self.position(block), colour, letter));
        for (centre, colour, letter) in placed
            .filter(|(centre, ..)| painter.clip_rect().expand(radius).contains(*centre))
            .take(MOST_MARKS)
        {
            painter.circle(centre, radius, colour, (1.0, Color32::WHITE));
            painter.text(
                centre,
                Align2::CENTER_CENTER,
                letter,
                FontId::proportional((1.3 * radius).round()),
                Color32::WHITE,
            );
        }
    }

    fn touch(&mut self, motion: &Motion, requests: &mut Requests) {
        if motion.button != PointerButton::Primary || motion.modifiers.shift {
            if motion.is_click() && motion.button == PointerButton::Secondary {
                requests.commands.push(Command::Iterate);
            } else if motion.is_drag {
                self.viewport.pan(motion.to - motion.from);
            }
            return;
        }
        let block = self.viewport.square_at(motion.to);
        match (self.tool, motion.phase) {
            (MazeTool::Blocks, Phase::Press) => {
                self.stroke = Stroke { number: self.stroke.number + 1, ..Stroke::default() };
                self.enter(block);
            }
            (MazeTool::Blocks, Phase::Move) => {
                blocks_entered(
                    self.viewport.place_at(motion.from),
                    self.viewport.place_at(motion.to),
                )
                .for_each(|block| self.enter(block));
            }
            (_, Phase::Release) => self.send_toggles(),
            (MazeTool::Start, Phase::Press) if self.contains(block) => {
                self.worker.send("Editing", move |it, _, _| it.place_start(block))
            }
            (MazeTool::Goals, Phase::Press) if self.contains(block) => {
                self.worker.send("Editing", move |it, _, _| it.place_goal(block))
            }
            _ => {}
        }
    }

    fn enter(&mut self, block: Point) {
        if self.contains(block) && self.stroke.toggled.insert(block) {
            self.stroke.waiting.push(block);
        }
    }

    fn send_toggles(&mut self) {
        let (stroke, blocks) = (self.stroke.number, std::mem::take(&mut self.stroke.waiting));
        if !blocks.is_empty() {
            self.worker.send("Editing", move |it, _, _| it.toggle(stroke, &blocks));
        }
    }
}
