//! What `--backend` chooses, and running a universe on it.

use std::str::FromStr;

use cellwright_base::{Backend, Control, Error, Result};
#[cfg(feature = "gpu")]
use cellwright_gpu::{Automatic, Gpu};
use cellwright_life::Universe;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Choice {
    Auto,
    Processor(Backend),
    #[cfg(feature = "gpu")]
    Gpu,
}

impl FromStr for Choice {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name.to_ascii_lowercase().as_str() {
            "auto" => Ok(Self::Auto),
            #[cfg(feature = "gpu")]
            "gpu" => Ok(Self::Gpu),
            _ => name.parse().map(Self::Processor),
        }
    }
}

impl Choice {
    /// The instructions for the processor's part of the work.
    pub fn instructions(self) -> Backend {
        if let Self::Processor(backend) = self { backend } else { Backend::best() }
    }

    /// Fails if the choice cannot be met by a command that has only the processor.
    pub fn check_processor(self) -> Result<()> {
        match self {
            #[cfg(feature = "gpu")]
            Self::Gpu => {
                Err(Error::input("only `life run` has a gpu back end", "leave out --backend gpu"))
            }
            _ => Ok(()),
        }
    }
}

/// What steps a universe.
pub enum Runner {
    Processor,
    #[cfg(feature = "gpu")]
    Automatic(Automatic),
    #[cfg(feature = "gpu")]
    Gpu(Box<Gpu>),
}

impl Runner {
    #[cfg_attr(not(feature = "gpu"), expect(unused_variables, reason = "only a GPU is choosy"))]
    pub fn new(choice: Choice, universe: &Universe) -> Result<Self> {
        Ok(match choice {
            #[cfg(feature = "gpu")]
            Choice::Auto => Self::Automatic(Automatic::new()),
            #[cfg(feature = "gpu")]
            Choice::Gpu => Self::Gpu(Gpu::check(universe).and_then(|()| Gpu::open())?.into()),
            _ => Self::Processor,
        })
    }

    pub fn run(&mut self, universe: &mut Universe, steps: u64, control: &Control) -> Result<()> {
        match self {
            Self::Processor => universe.run(steps, control),
            #[cfg(feature = "gpu")]
            Self::Automatic(automatic) => {
                let mut warnings = Vec::new();
                let outcome = automatic.run(universe, steps, control, &mut warnings);
                warnings.iter().for_each(|it| crate::terminal::say(format!("warning: {it}")));
                outcome
            }
            #[cfg(feature = "gpu")]
            Self::Gpu(gpu) => gpu.run(universe, steps, control),
        }
    }

    /// The name of the back end that did the work.
    pub fn name(&self, processor: Backend) -> &'static str {
        match self {
            #[cfg(feature = "gpu")]
            Self::Automatic(automatic) if automatic.has_used_gpu() => "gpu",
            #[cfg(feature = "gpu")]
            Self::Gpu(_) => "gpu",
            _ => processor.name(),
        }
    }
}
