//! Stepping a universe on the processor or the card.

use cellwright_base::{Control, Diagnostic, Result};
#[cfg(feature = "gpu")]
use cellwright_gpu::{Automatic, Gpu};
use cellwright_life::Universe;

use crate::Device;

/// Owns a universe, and steps it on the device that was asked for.
///
/// A card keeps the cells from one step to the next. They come back only when
/// [`universe`](Self::universe) asks for them.
pub struct Stepper {
    universe: Universe,
    device: Device,
    engine: Engine,
    diagnostics: Vec<Diagnostic>,
}

enum Engine {
    Processor,
    #[cfg(feature = "gpu")]
    Automatic(Automatic),
    #[cfg(feature = "gpu")]
    Gpu(Box<Gpu>),
}

impl Stepper {
    /// Fails if the card is asked for, and there is none or it cannot run this universe.
    pub fn new(universe: Universe, device: Device) -> Result<Self> {
        let engine = match device {
            Device::Processor(_) => Engine::Processor,
            #[cfg(feature = "gpu")]
            Device::Auto => Engine::Automatic(Automatic::new()),
            #[cfg(feature = "gpu")]
            Device::Gpu => {
                Gpu::check(&universe)?;
                Engine::Gpu(Box::new(Gpu::open()?))
            }
            #[cfg(not(feature = "gpu"))]
            Device::Auto => Engine::Processor,
            #[cfg(not(feature = "gpu"))]
            Device::Gpu => return Err(crate::hardware::built_without_gpu()),
        };
        Ok(Self { universe, device, engine, diagnostics: Vec::new() })
    }

    /// The device that was asked for.
    pub fn device(&self) -> Device {
        self.device
    }

    /// The number of the latest generation.
    pub fn generation(&self) -> u64 {
        let ahead = match &self.engine {
            Engine::Processor => 0,
            #[cfg(feature = "gpu")]
            Engine::Automatic(automatic) => automatic.ahead(),
            #[cfg(feature = "gpu")]
            Engine::Gpu(gpu) => gpu.ahead(),
        };
        self.universe.generation() + ahead
    }

    /// Says that the next calls will make `generations` in all, and ask for the cells after every
    /// `stride` of them. [`Device::Auto`] then judges the whole run, and not each step.
    #[cfg_attr(not(feature = "gpu"), expect(unused_variables, reason = "there is no choice"))]
    pub fn expect(&mut self, generations: u64, stride: u64) {
        #[cfg(feature = "gpu")]
        {
            let last = self.generation().saturating_add(generations);
            if let Engine::Automatic(automatic) = &mut self.engine {
                automatic.plan(last, stride);
            }
        }
    }

    /// Makes this many generations, counting them in `control`, or fewer if that is cancelled.
    pub fn step(&mut self, generations: u64, control: &Control) -> Result<()> {
        match &mut self.engine {
            Engine::Processor => self.universe.run(generations, control),
            #[cfg(feature = "gpu")]
            Engine::Automatic(automatic) => {
                automatic.step(&mut self.universe, generations, control, &mut self.diagnostics)
            }
            #[cfg(feature = "gpu")]
            Engine::Gpu(gpu) => gpu.step(&self.universe, generations, control),
        }
    }

    /// The latest generation.
    pub fn universe(&mut self) -> Result<&Universe> {
        match &mut self.engine {
            Engine::Processor => {}
            #[cfg(feature = "gpu")]
            Engine::Automatic(automatic) => {
                automatic.fetch(&mut self.universe, &Control::new(), &mut self.diagnostics)?;
            }
            #[cfg(feature = "gpu")]
            Engine::Gpu(gpu) => gpu.fetch(&mut self.universe)?,
        }
        Ok(&self.universe)
    }

    /// The latest generation, to be changed.
    pub fn universe_mut(&mut self) -> Result<&mut Universe> {
        self.universe()?;
        self.unload();
        Ok(&mut self.universe)
    }

    /// Goes on with another universe. A card stays open, which saves up to a second.
    pub fn replace(&mut self, universe: Universe) {
        self.unload();
        self.universe = universe;
    }

    fn unload(&mut self) {
        match &mut self.engine {
            Engine::Processor => {}
            #[cfg(feature = "gpu")]
            Engine::Automatic(automatic) => automatic.unload(),
            #[cfg(feature = "gpu")]
            Engine::Gpu(gpu) => gpu.unload(),
        }
    }

    /// What has happened since the last call: that a card failed, and the processor carried on.
    pub fn take_diagnostics(&mut self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.diagnostics)
    }

    /// The name of the back end that has done the work: `gpu`, or an instruction set.
    pub fn backend_name(&self) -> &'static str {
        match &self.engine {
            #[cfg(feature = "gpu")]
            Engine::Automatic(automatic) if automatic.has_used_gpu() || automatic.ahead() > 0 => {
                "gpu"
            }
            #[cfg(feature = "gpu")]
            Engine::Gpu(_) => "gpu",
            _ => self.universe.resources().backend().name(),
        }
    }
}
