//! The files that a command draws a maze in.

use std::path::PathBuf;

use cellwright_base::{Control, Output, Resources, Result};
use cellwright_maze::Format;
use cellwright_tasks::internal::maze::{Canvas, Solution, Subject};
use clap::Args;

use super::printing::Printing;
use crate::files::{self, Batch};
use crate::values;

#[derive(Args)]
pub struct Outputs {
    /// Save as .maz .txt .csv .map .plus .mouse .bin .num .npy .png .pbm .gif .pdf or .svg, and a
    /// 3D maze as .vox .npy .png .glb .obj or .stl; may be repeated
    #[arg(short, long, value_name = "FILE")]
    pub output: Vec<PathBuf>,
    /// For outputs that are not pictures or pages, whatever their extensions: native, plus,
    /// micromouse-text, micromouse-binary, micromouse-num, csv or moving-ai
    #[arg(long, value_name = "NAME")]
    format: Option<Format>,
    /// The pixels for each block in the pictures that are written [default: 1; more in a GIF; and
    /// an answer goes over the picture that was read]
    #[arg(long, value_name = "N", value_parser = values::count, allow_negative_numbers = true)]
    scale: Option<u64>,
    /// The pixels of a picture of a 3D maze
    #[arg(long, value_name = "WxH", default_value = "1280x960", value_parser = values::pixels)]
    image_size: [u32; 2],
    #[command(flatten)]
    printing: Printing,
}

/// Files that are known to be writable.
pub struct Targets {
    files: Vec<Output>,
    canvas: Canvas,
}

impl Outputs {
    pub fn prepare(self, resources: &Resources) -> Result<Targets> {
        let (Self { format, scale, image_size, .. }, layout) =
            (&self, self.printing.layout(resources)?);
        let canvas = Canvas {
            format: *format,
            scale: *scale,
            image_size: *image_size,
            layout,
            resources: *resources,
        };
        let files = self
            .output
            .iter()
            .map(|path| canvas.check_name(path).and_then(|()| files::output(path)));
        Ok(Targets { files: files.collect::<Result<_>>()?, canvas })
    }
}

impl Targets {
    /// Fails if some file cannot hold the maze.
    pub fn check(&self, subject: &Subject) -> Result<()> {
        self.files.iter().try_for_each(|file| self.canvas.check(subject, file.path()))
    }

    pub fn draw(&self, solution: &Solution, batch: &mut Batch<'_>) -> Result<()> {
        let control = batch.control();
        self.files.iter().try_for_each(|file| {
            batch.add(file, |out, warnings| {
                solution.write(&self.canvas, file.path(), out, control, warnings)
            })
        })
    }

    pub fn save_unsolved(&self, subject: &Subject, control: &Control) -> Result<()> {
        self.check(subject)?;
        let mut batch = Batch::new(control);
        for file in &self.files {
            batch.add(file, |out, warnings| {
                self.canvas.write_unsolved(subject, file.path(), out, control, warnings)
            })?;
        }
        batch.commit()
    }
}
