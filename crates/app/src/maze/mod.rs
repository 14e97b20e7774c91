//! A tab that holds a maze.

mod commands;
mod document;
mod making;
mod panel;
mod printing;
mod raster;
mod saving;
mod view;

use std::path::PathBuf;
use std::sync::Arc;

use cellwright_maze::{Maze, Point, ReadOptions, Result, Route};
use document::{Answer, MazeDocument, Moment};
use egui::{CentralPanel, Ui};
pub use making::Making;

use crate::command::{Command, MazeTool, Menu};
use crate::context::AppContext;
use crate::files::{Content, FileInfo, Purpose};
use crate::page::{CommandState, Page, Requests};
use crate::widgets::{PointerTracker, Tiles, Viewport, counted, grouped, side_panel, toolbar};
use crate::work::{Activity, Task, Worker};

/// A maze, and all that is set for looking at it.
pub struct MazeTab {
    context: AppContext,
    worker: Worker<MazeDocument>,
    viewport: Viewport,
    is_fitted: bool,
    tiles: Tiles<raster::Source>,
    pointer: PointerTracker,
    stroke: view::Stroke,
    tool: MazeTool,
    /// For a right click.
    iterations: u64,
    /// Iterations a second.
    speed: f64,
    /// The share of aisle that Random leaves.
    openness: f64,
    /// Pixels a block in the pictures that are saved.
    picture_scale: u64,
    printing: printing::Printing,
    /// The field that a command has asked to go to.
    focus: Option<Command>,
    pointed_at: Option<Point>,
}

impl MazeTab {
    pub(crate) fn new(maze: Arc<Maze>, file_info: FileInfo, context: &AppContext) -> Result<Self> {
        let side = maze.width().max(maze.height());
        let document = MazeDocument::new(Arc::unwrap_or_clone(maze), file_info, context.resources)?;
        Ok(Self {
            context: context.clone(),
            worker: Worker::new(document, context)?,
            viewport: Viewport::new((100.0 / side as f64).min(1.0)..=128.0),
            is_fitted: false,
            tiles: Tiles::new(&context.ctx, raster::draw)?,
            pointer: PointerTracker::default(),
            stroke: view::Stroke::default(),
            tool: MazeTool::Blocks,
            iterations: 1,
            speed: (side as f64 / 2.0).clamp(5.0, 5000.0).round(),
            openness: 0.68,
            picture_scale: (800 / side).clamp(1, 16),
            printing: printing::Printing::default(),
            focus: None,
            pointed_at: None,
        })
    }

    pub(crate) fn welcome(context: &AppContext) -> Result<Self> {
        let (text, options) = (include_bytes!("courtyards.maz"), ReadOptions::default());
        let maze = Maze::read(text, "the sample", &options, &context.resources, &mut Vec::new())?;
        Self::new(maze.into(), FileInfo::untouched("Courtyards"), context)
    }

    fn now(&self) -> &Moment {
        &self.worker.state.now
    }

    /// The maze as it was drawn.
    pub fn drawn(&self) -> &Maze {
        &self.now().drawn
    }

    /// The maze with what has filled as wall.
    pub fn shown(&self) -> &Maze {
        self.now().filled.as_deref().unwrap_or(self.drawn())
    }

    /// The path on show.
    pub fn route(&self) -> Option<&Route> {
        self.now().route()
    }

    /// Whether the filling is being played.
    pub fn is_playing(&self) -> bool {
        self.worker.state.is_playing
    }
}

impl Page for MazeTab {
    fn poll(&mut self) {
        self.worker.poll();
    }

    fn show(&mut self, ui: &mut Ui, requests: &mut Requests) {
        toolbar(ui, commands::TOOLBAR, |command| self.command_state(command), requests);
        side_panel(ui, |ui| self.show_settings(ui));
        CentralPanel::no_frame().show(ui, |ui| self.show_view(ui, requests));
        self.focus = None;
    }

    fn menus(&self) -> &'static [Menu] {
        commands::MENUS
    }

    fn gestures(&self) -> &'static [[&'static str; 2]] {
        view::GESTURES
    }

    fn command_state(&self, command: Command) -> CommandState {
        self.standing(command)
    }

    fn run(&mut self, command: Command) -> Option<Purpose> {
        self.obey(command)
    }

    fn save_command(&self) -> Command {
        Command::Save
    }

    fn file_settings(&mut self, ui: &mut Ui, purpose: Purpose, extension: &str) {
        match purpose {
            Purpose::Print => self.printing.show(ui, extension),
            _ => self.show_picture_scale(ui, extension),
        }
    }

    fn write(&mut self, purpose: Purpose, path: PathBuf) -> Option<Task<()>> {
        if purpose == Purpose::Maze {
            self.save(path);
            return None;
        }
        Some(self.export(purpose, path))
    }

    fn file_info(&self) -> &FileInfo {
        &self.worker.state.file_info
    }

    fn unsaved(&self) -> Option<(Content, u64)> {
        let Moment { drawn, revision, .. } = self.now();
        (self.file_info().saved != Some(*revision))
            .then(|| (Content::Maze(drawn.clone()), *revision))
    }

    fn activity(&self) -> Option<&Activity> {
        self.worker.activity()
    }

    fn is_moving(&self) -> bool {
        self.is_playing() || self.tiles.is_busy()
    }

    fn summary(&self) -> String {
        let now = self.now();
        let mut parts = vec![format!(
            "{} x {} blocks",
            grouped(now.drawn.width()),
            grouped(now.drawn.height())
        )];
        parts.extend(now.iterations.map(|count| counted(count, "iteration")));
        parts.push(format!(
            "{} filled{}",
            grouped(now.filled_blocks),
            if now.is_finished { ", which is all that can be" } else { "" }
        ));
        parts.extend(now.answer.as_ref().map(|answer| match answer {
            Answer::Path(route, _) => {
                format!("the shortest path takes {}", counted(route.length(), "step"))
            }
            Answer::NoWay => "no solution".into(),
        }));
        parts.extend(self.pointed_at.map(|[x, y]| format!("at {x},{y}")));
        parts.join("   ·   ")
    }
}
