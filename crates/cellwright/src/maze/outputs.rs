//! The files that a command draws a maze in.

use std::path::{Path, PathBuf};

use cellwright_base::{Control, Error, Output, Resources, Result};
use cellwright_maze::{Drawing, Format};
use cellwright_print::{Layout, PrintFormat, Sheet};
use clap::Args;

use super::printing::Printing;
use super::{Subject, solid};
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

#[derive(Clone, Copy)]
enum Kind {
    Blocks(Format),
    Page(PrintFormat),
}

/// Files that are known to be writable.
pub struct Targets {
    files: Vec<Output>,
    flags: Outputs,
    layout: Layout,
}

impl Outputs {
    pub fn prepare(self, resources: &Resources) -> Result<Targets> {
        let is_known = |path: &Path| {
            if solid::Kind::of(path).is_ok() { Ok(()) } else { self.kind(path).map(drop) }
        };
        let files = self
            .output
            .iter()
            .map(|path| is_known(path).and_then(|()| files::output(path)))
            .collect::<Result<_>>()?;
        Ok(Targets { files, layout: self.printing.layout(resources)?, flags: self })
    }

    fn kind(&self, path: &Path) -> Result<Kind> {
        let named = Format::from_path(path).ok();
        let blocks = named.filter(|format| format.is_picture()).or(self.format).or(named);
        PrintFormat::from_path(path).map(Kind::Page).or(blocks.map(Kind::Blocks)).ok_or_else(|| {
            let remedy = "end the name in .maz, .txt, .csv, .map, .plus, .mouse, .bin, .num, .npy, .png, .pbm, .gif, .pdf or .svg, or give --format";
            Error::input("the extension names no format for a flat maze", remedy).in_file(path)
        })
    }
}

impl Targets {
    fn scaled<'a>(&self, drawing: Drawing<'a>) -> Drawing<'a> {
        self.flags.scale.map_or(drawing, |scale| drawing.with_scale(scale))
    }

    /// Fails if some file cannot hold the maze.
    pub fn check(&self, subject: &Subject) -> Result<()> {
        let check = |path: &Path| match subject {
            Subject::Solid(_) => solid::Kind::of(path).map(drop),
            Subject::Flat(maze, _) => match self.flags.kind(path)? {
                Kind::Blocks(format) => self.scaled(Drawing::new(maze)).check(format),
                Kind::Page(format) => Sheet::new(maze).check(format, &self.layout),
            },
        };
        self.files
            .iter()
            .try_for_each(|file| check(file.path()).map_err(|error| error.in_file(file.path())))
    }

    pub fn draw(
        &self,
        drawing: Drawing<'_>,
        sheet: Sheet<'_>,
        batch: &mut Batch<'_>,
        resources: &Resources,
    ) -> Result<()> {
        self.files.iter().try_for_each(|file| {
            batch.add(file, |out, warnings| match self.flags.kind(file.path())? {
                Kind::Blocks(format) => {
                    self.scaled(drawing).write(format, out, resources, warnings)
                }
                Kind::Page(format) => sheet.write(format, &self.layout, out, resources, warnings),
            })
        })
    }

    pub fn draw_solid(
        &self,
        scene: &solid::Scene<'_>,
        batch: &mut Batch<'_>,
        resources: &Resources,
    ) -> Result<()> {
        let control = batch.control();
        self.files.iter().try_for_each(|file| {
            batch.add(file, |out, warnings| {
                scene.write(
                    solid::Kind::of(file.path())?,
                    self.flags.image_size,
                    out,
                    resources,
                    control,
                    warnings,
                )
            })
        })
    }

    pub fn save_unsolved(
        &self,
        subject: &Subject,
        resources: &Resources,
        control: &Control,
    ) -> Result<()> {
        self.check(subject)?;
        let mut batch = Batch::new(control);
        match subject {
            Subject::Flat(maze, _) => {
                self.draw(Drawing::new(maze), Sheet::new(maze), &mut batch, resources)
            }
            Subject::Solid(maze) => {
                self.draw_solid(&solid::Scene { maze, answer: None }, &mut batch, resources)
            }
        }?;
        batch.commit()
    }
}
