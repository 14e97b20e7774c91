//! `cellwright maze ...`

mod solve;

use std::path::PathBuf;

use cellwright_base::Output;
use cellwright_maze::{Drawing, Format, Maze, Point, ReadOptions, Resources, Result, Shade};
use clap::{Args, Subcommand};
use serde_json::json;

use crate::files::{self, Batch};
use crate::interrupt::Interrupt;
use crate::{Shared, Status, terminal, values};

#[derive(Subcommand)]
pub enum Command {
    /// Fill a maze in until the way through is left, and find a shortest path
    Solve(solve::Solve),
    /// Write a maze, unsolved, in other formats
    #[command(mut_arg("output", |output| output.required(true)))]
    Convert(Files),
}

/// The maze to read, and the files to draw it in.
#[derive(Args)]
pub struct Files {
    /// Block text, a grid of numbers or a picture, or - for standard input
    file: PathBuf,
    /// Save as .maz, .txt, .png or .pbm; may be repeated
    #[arg(short, long, value_name = "FILE")]
    output: Vec<PathBuf>,
    /// The start, with x running right and y down from 0 [default: a mark, or the first door]
    #[arg(long, value_name = "X,Y", value_parser = values::block, allow_hyphen_values = true)]
    start: Option<Point>,
    /// A goal; may be repeated [default: marks, or the other doors]
    #[arg(long, value_name = "X,Y", value_parser = values::block, allow_hyphen_values = true)]
    goal: Vec<Point>,
    /// The pixels for each block in the pictures that are written
    #[arg(long, value_name = "N", default_value = "1", value_parser = values::count, allow_negative_numbers = true)]
    scale: u64,
    /// Whether the walls of the picture that is read are dark or light [default: a guess]
    #[arg(long, value_name = "SHADE")]
    walls: Option<Shade>,
    /// Do not crop the picture that is read to its walls
    #[arg(long)]
    keep_margin: bool,
}

/// A maze, and outputs that are known to be able to take it.
struct Opened {
    maze: Maze,
    name: String,
    outputs: Vec<(Format, Output)>,
    scale: u64,
}

impl Command {
    pub fn run(self, shared: &Shared) -> Result<Status> {
        match self {
            Self::Solve(command) => command.run(shared),
            Self::Convert(files) => convert(files, shared),
        }
    }
}

impl Files {
    fn open(self, resources: &Resources) -> Result<Opened> {
        let prepare = |path: &PathBuf| Ok((Format::from_path(path)?, files::output(path)?));
        let outputs: Vec<_> = self.output.iter().map(prepare).collect::<Result<_>>()?;
        let mut options = ReadOptions::default();
        (options.start, options.goals) = (self.start, self.goal);
        (options.walls, options.keep_margin) = (self.walls, self.keep_margin);
        let (bytes, name) = files::read(&self.file, resources)?;
        let maze = terminal::noting("note", |notes| {
            Maze::read(&bytes, &name, &options, resources, notes)
        })?;
        for (format, output) in &outputs {
            let drawing = Drawing::new(&maze).with_scale(self.scale);
            drawing.check(*format).map_err(|error| error.in_file(output.path()))?;
        }
        Ok(Opened { maze, name, outputs, scale: self.scale })
    }
}

impl Opened {
    fn draw(
        &self,
        drawing: Drawing<'_>,
        batch: &mut Batch<'_>,
        resources: &Resources,
    ) -> Result<()> {
        let drawing = drawing.with_scale(self.scale);
        self.outputs.iter().try_for_each(|(format, output)| {
            batch.add(output, |out, warnings| drawing.write(*format, out, resources, warnings))
        })
    }

    fn size(&self) -> (&'static str, String) {
        ("maze", format!("{}x{} blocks", self.maze.width(), self.maze.height()))
    }
}

fn convert(files: Files, shared: &Shared) -> Result<Status> {
    let (resources, interrupt) = (shared.resources()?, Interrupt::install());
    let opened = files.open(&resources)?;
    interrupt.defer();
    let mut batch = Batch::new(&interrupt.work);
    opened.draw(Drawing::new(&opened.maze), &mut batch, &resources)?;
    batch.commit()?;
    let json = json!({"width": opened.maze.width(), "height": opened.maze.height()});
    terminal::report(shared.json, &json, &[opened.size()])?;
    Ok(Status::Done)
}
