//! Writing a maze in the format that a file's name asks for.

use std::io::Write;
use std::path::Path;

use cellwright_base::{Control, Diagnostic, Error, Resources, Result, Setting, message};
use cellwright_maze::{Drawing, Format};
use cellwright_print::{Layout, PrintFormat, Sheet};

use super::{Subject, solid};

#[derive(Clone, Copy)]
enum Kind {
    Blocks(Format),
    Page(PrintFormat),
}

/// The settings of every format.
pub struct Canvas {
    /// For what is not a picture or a page, whatever its extension.
    pub format: Option<Format>,
    pub scale: Option<u64>,
    /// Of a picture of a 3D maze.
    pub image_size: [u32; 2],
    pub layout: Layout,
    pub resources: Resources,
}

impl Canvas {
    fn kind(&self, path: &Path) -> Result<Kind> {
        let named = Format::from_path(path).ok();
        let blocks = named.filter(|format| format.is_picture()).or(self.format).or(named);
        PrintFormat::from_path(path).map(Kind::Page).or(blocks.map(Kind::Blocks)).ok_or_else(|| {
            let remedy = message!("end the name in .maz, .txt, .csv, .map, .plus, .mouse, .bin, .num, .npy, .png, .pbm, .gif, .pdf or .svg, or give ", Setting::Format);
            Error::input("the extension names no format for a flat maze", remedy).in_file(path)
        })
    }

    fn scaled<'a>(&self, drawing: Drawing<'a>) -> Drawing<'a> {
        self.scale.map_or(drawing, |scale| drawing.with_scale(scale))
    }

    /// Fails if no maze can be written under this name.
    pub fn check_name(&self, name: &Path) -> Result<()> {
        if solid::Kind::of(name).is_ok() { Ok(()) } else { self.kind(name).map(drop) }
    }

    /// Fails if this maze cannot.
    pub fn check(&self, subject: &Subject, name: &Path) -> Result<()> {
        let outcome = match subject {
            Subject::Solid(_) => solid::Kind::of(name).map(drop),
            Subject::Flat(maze, _) => match self.kind(name)? {
                Kind::Blocks(format) => self.scaled(Drawing::new(maze)).check(format),
                Kind::Page(format) => Sheet::new(maze).check(format, &self.layout),
            },
        };
        outcome.map_err(|error| error.in_file(name))
    }

    pub fn write_unsolved(
        &self,
        subject: &Subject,
        name: &Path,
        out: &mut dyn Write,
        control: &Control,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<()> {
        match subject {
            Subject::Flat(maze, _) => {
                self.write_flat(Drawing::new(maze), Sheet::new(maze), name, out, warnings)
            }
            Subject::Solid(maze) => {
                self.write_solid(&solid::Scene { maze, answer: None }, name, out, control, warnings)
            }
        }
    }

    pub(super) fn write_flat(
        &self,
        drawing: Drawing<'_>,
        sheet: Sheet<'_>,
        name: &Path,
        out: &mut dyn Write,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<()> {
        match self.kind(name)? {
            Kind::Blocks(format) => {
                self.scaled(drawing).write(format, out, &self.resources, warnings)
            }
            Kind::Page(format) => sheet.write(format, &self.layout, out, &self.resources, warnings),
        }
    }

    pub(super) fn write_solid(
        &self,
        scene: &solid::Scene<'_>,
        name: &Path,
        out: &mut dyn Write,
        control: &Control,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<()> {
        scene.write(
            solid::Kind::of(name)?,
            self.image_size,
            out,
            &self.resources,
            control,
            warnings,
        )
    }
}
