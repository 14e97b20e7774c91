//! A tab that holds a flat maze.

mod board;
mod commands;
mod document;
mod making;
mod marks;
mod overlay;
mod panel;
mod printing;
mod raster;
mod saving;
mod solid;
mod view;

use std::path::PathBuf;
use std::sync::Arc;

use board::Board;
use cellwright_maze::{Backdrop, Maze, Point, ReadOptions, Result, Route};
use cellwright_tasks::maze::AnyMaze;
use document::{Answer, MazeDocument, Moment};
use egui::{CentralPanel, Ui};
pub use making::NewMazeSettings;
pub use solid::SolidMazeTab;

use crate::command::{Command, MazeTool, Menu};
use crate::context::AppContext;
use crate::files::{Content, FileInfo, Purpose};
use crate::page::{CommandState, Page, Requests};
use crate::widgets::{Tiles, counted, grouped, side_panel, toolbar};
use crate::work::{Activity, Task, Worker};

/// A maze, and all that is set for looking at it.
pub struct MazeTab {
    context: AppContext,
    worker: Worker<MazeDocument>,
    board: Board,
    tiles: Tiles<raster::Source>,
    overlay: Tiles<overlay::Source>,
    /// Whether the view is of the picture that the maze was read from, if there is one.
    shows_picture: bool,
    /// Whether a filled maze is saved over that picture.
    saves_overlay: bool,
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

/// A tab for a maze of either kind. `saved` is what Restore goes back to, if that is another maze.
pub fn page_for(
    maze: AnyMaze,
    saved: Option<Arc<Maze>>,
    file_info: FileInfo,
    context: &AppContext,
) -> Result<Box<dyn Page>> {
    Ok(match maze {
        AnyMaze::Flat(maze, backdrop) => {
            Box::new(MazeTab::new(maze, backdrop, saved, file_info, context)?)
        }
        AnyMaze::Solid(maze) => Box::new(SolidMazeTab::new(maze, file_info, context)?),
    })
}

impl MazeTab {
    fn new(
        maze: Arc<Maze>,
        backdrop: Option<Arc<Backdrop>>,
        saved: Option<Arc<Maze>>,
        file_info: FileInfo,
        context: &AppContext,
    ) -> Result<Self> {
        let size = [maze.width(), maze.height()];
        let side = size[0].max(size[1]);
        let document = MazeDocument::new(maze, backdrop, saved, file_info, context.resources);
        Ok(Self {
            context: context.clone(),
            worker: Worker::new(document, context)?,
            board: Board::new(size),
            tiles: Tiles::new(&context.ctx, raster::draw)?,
            overlay: Tiles::new(&context.ctx, overlay::draw)?,
            shows_picture: false,
            saves_overlay: true,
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
        let text = include_bytes!("courtyards.maz");
        let options = ReadOptions::default();
        let maze = Maze::read(text, "the sample", &options, &context.resources, &mut Vec::new())?;
        Self::new(maze.into(), None, None, FileInfo::untouched("Courtyards"), context)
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
        self.now().route().map(Arc::as_ref)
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
        self.state_of(command)
    }

    fn fields_needed(&self, command: Command) -> &'static [&'static str] {
        match command {
            // During play it only stops.
            Command::Iterate if !self.is_playing() => &["Iterations"],
            Command::Scramble => &["Random aisle"],
            _ => &[],
        }
    }

    fn run(&mut self, command: Command) -> Option<Purpose> {
        self.carry_out(command)
    }

    fn save_command(&self) -> Command {
        Command::Save
    }

    fn file_settings(&mut self, ui: &mut Ui, purpose: Purpose, extension: &str) {
        match purpose {
            Purpose::Print => self.printing.show(ui, extension),
            _ => self.show_picture_settings(ui, purpose, extension),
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
        let maze = AnyMaze::Flat(drawn.clone(), None);
        let saved = Some(self.worker.state.saved.clone());
        (self.file_info().saved != Some(*revision))
            .then_some((Content::Maze { maze, saved }, *revision))
    }

    fn activity(&self) -> Option<&Activity> {
        self.worker.activity()
    }

    fn is_moving(&self) -> bool {
        self.is_playing() || self.tiles.is_busy() || self.overlay.is_busy()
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
