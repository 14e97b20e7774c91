//! Stepping a universe on the processor or the card.

use cellwright_base::{Control, Diagnostic, Result};
#[cfg(feature = "gpu")]
use cellwright_gpu::{Automatic, Gpu};
use cellwright_life::Universe;

use crate::Device;

/// Owns a universe, and steps it on the device that was asked for.
pub struct Stepper {
    universe: Universe,
    device: Device,
    engine: Engine,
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
            #[cfg(feature = "gpu")]
            Device::Auto => Engine::Automatic(Automatic::new()),
            #[cfg(feature = "gpu")]
            Device::Gpu => {
                Gpu::check(&universe)?;
                Engine::Gpu(Box::new(Gpu::open()?))
            }
            _ => Engine::Processor,
        };
        Ok(Self { universe, device, engine })
    }

    /// The device that was asked for.
    pub fn device(&self) -> Device {
        self.device
    }

    /// The number of the latest generation.
    pub fn generation(&self) -> u64 {
        self.universe.generation()
    }

    /// Makes this many generations, counting them in `control`, or fewer if that is cancelled.
    #[cfg_attr(
        not(feature = "gpu"),
        expect(unused_variables, clippy::ptr_arg, reason = "only a card fails softly")
    )]
    pub fn step(
        &mut self,
        generations: u64,
        control: &Control,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<()> {
        match &mut self.engine {
            Engine::Processor => self.universe.run(generations, control),
            #[cfg(feature = "gpu")]
            Engine::Automatic(automatic) => {
                automatic.run(&mut self.universe, generations, control, diagnostics)
            }
            #[cfg(feature = "gpu")]
            Engine::Gpu(gpu) => gpu.run(&mut self.universe, generations, control),
        }
    }

    /// The latest generation.
    pub fn universe(&mut self) -> Result<&Universe> {
        Ok(&self.universe)
    }

    /// The latest generation, to be changed.
    pub fn universe_mut(&mut self) -> Result<&mut Universe> {
        Ok(&mut self.universe)
    }

    /// The name of the back end that has done the work: `gpu`, or an instruction set.
    pub fn backend_name(&self) -> &'static str {
        match &self.engine {
            #[cfg(feature = "gpu")]
            Engine::Automatic(automatic) if automatic.has_used_gpu() => "gpu",
            #[cfg(feature = "gpu")]
            Engine::Gpu(_) => "gpu",
            _ => self.universe.resources().backend().name(),
        }
    }
}
