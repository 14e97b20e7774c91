//! What each `-o` of `life run` asks for.

use std::path::{Path, PathBuf};

use cellwright_base::{Error, Output, Result, extension};
use cellwright_render::AnimationFormat;
pub use cellwright_tasks::internal::life::Still;
use cellwright_tasks::internal::life::Target;

use crate::files;

/// Files made from every frame.
pub enum Film {
    Animation(AnimationFormat, Output),
    Sequence(Sequence),
}

/// Names with a number in them, as video tools write them: `frame%04d.png`.
pub struct Sequence {
    path: PathBuf,
    around: [String; 2],
    digits: usize,
}

#[derive(Default)]
pub struct Targets {
    pub stills: Vec<(Still, Output)>,
    pub films: Vec<Film>,
}

impl Sequence {
    fn parse(path: &Path) -> Option<Self> {
        let (before, rest) = path.file_name()?.to_str()?.rsplit_once('%')?;
        let (digits, after) =
            rest.split_once('d').filter(|(_, after)| !after.starts_with(char::is_alphabetic))?;
        let digits = if digits.is_empty() { 0 } else { digits.parse::<u8>().ok()?.into() };
        Some(Self { path: path.into(), around: [before.into(), after.into()], digits })
    }

    pub fn name(&self, frame: u64) -> PathBuf {
        let ([before, after], digits) = (&self.around, self.digits);
        self.path.with_file_name(format!("{before}{frame:0digits$}{after}"))
    }
}

impl Targets {
    /// Checks that each has a format and can be written.
    pub fn new(paths: &[PathBuf]) -> Result<Self> {
        let mut targets = Self::default();
        for path in paths {
            match (extension(path).as_str(), Sequence::parse(path)) {
                ("png", Some(sequence)) => {
                    files::output(&sequence.name(0))?;
                    targets.films.push(Film::Sequence(sequence));
                }
                (_, Some(_)) => {
                    let problem = "only .png files can be numbered";
                    return Err(Error::input(problem, "take the %d out of the name").in_file(path));
                }
                (_, None) => match Target::of(path)? {
                    Target::Still(kind) => targets.stills.push((kind, files::output(path)?)),
                    Target::Animation(format) => {
                        targets.films.push(Film::Animation(format, files::output(path)?))
                    }
                },
            }
        }
        Ok(targets)
    }

    /// Whether any of them is drawn rather than listed.
    pub fn need_a_look(&self) -> bool {
        !self.films.is_empty()
            || self.stills.iter().any(|(kind, _)| !matches!(kind, Still::Data(_)))
    }
}
