//! Opening a card, running a universe on it, and turning its failures into errors.

use std::fmt::{self, Display};
use std::path::Path;
use std::sync::{Arc, OnceLock, mpsc};
use std::time::{Duration, Instant};

use cellwright_base::{Control, Error, ErrorKind, Result, Setting, message};
use cellwright_life::Universe;

use crate::shader;
use crate::slabs::{Shape, Slabs};

/// A submission grows until it takes this long: enough to hide its cost, while Ctrl-C is answered
/// and no system takes the card for hung.
const SUBMISSION: Duration = Duration::from_millis(40);
const MAX_SUBMITTED: u64 = 1024;
/// The shader's indices are 32 bits, and reach a plane beyond a slab.
const MAX_BINDING_BYTES: u64 = 1 << 30;

/// A graphics card, or a driver that stands in for one.
pub struct Gpu {
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    pub(crate) binding_bytes: u64,
    adapter: wgpu::AdapterInfo,
    /// The first thing that went wrong. The card is not trusted after it.
    failure: Arc<OnceLock<String>>,
    /// The last shader's text, and what it compiled to.
    compiled: Option<(String, wgpu::ComputePipeline)>,
}

fn failed(cause: impl Display) -> Error {
    let cause = cause.to_string().split_whitespace().collect::<Vec<_>>().join(" ");
    Error::new(
        ErrorKind::Io,
        format!("the GPU failed ({cause})"),
        message!("leave out ", Setting::Backend.set_to("gpu")),
    )
}

impl Gpu {
    /// Opens the most powerful adapter that Vulkan, Metal or Direct3D 12 offers.
    pub fn open() -> Result<Self> {
        Self::open_if(|_| true)
    }

    /// Like [`open`](Self::open), but not a driver that runs on the processor.
    pub(crate) fn open_hardware() -> Result<Self> {
        use wgpu::DeviceType::{DiscreteGpu, IntegratedGpu};
        // Loading the drivers takes time, and without a card Mesa's complain on standard error.
        let nodes = ["/dev/dri", "/dev/nvidiactl", "/dev/dxg"];
        if cfg!(target_os = "linux") && !nodes.iter().any(|node| Path::new(node).exists()) {
            return Err(failed("there is no card"));
        }
        Self::open_if(|adapter| matches!(adapter.device_type, DiscreteGpu | IntegratedGpu))
    }

    fn open_if(suits: impl Fn(&wgpu::AdapterInfo) -> bool) -> Result<Self> {
        let mut wanted = wgpu::InstanceDescriptor::new_without_display_handle();
        wanted.backends = wgpu::Backends::PRIMARY;
        wanted.flags = wgpu::InstanceFlags::empty();
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            ..Default::default()
        };
        let adapter = pollster::block_on(wgpu::Instance::new(wanted).request_adapter(&options));
        let adapter = adapter.ok().filter(|adapter| suits(&adapter.get_info())).ok_or_else(|| {
            Error::input(
                "this machine lacks the gpu back end: no Vulkan, Metal or Direct3D 12 driver answered",
                message!("install the card's driver, or leave out ", Setting::Backend.set_to("gpu")),
            )
        })?;
        let limits = adapter.limits();
        let binding_bytes = limits.max_storage_buffer_binding_size.min(limits.max_buffer_size);
        let wanted = wgpu::DeviceDescriptor { required_limits: limits, ..Default::default() };
        let (device, queue) =
            pollster::block_on(adapter.request_device(&wanted)).map_err(failed)?;

        // Left alone, wgpu would panic.
        let failure = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (Arc::clone(&failure), Arc::clone(&failure));
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            drop(on_error.set(error.to_string()))
        }));
        device.set_device_lost_callback(move |_, why| {
            drop(on_loss.set(format!("it was lost: {why}")))
        });
        let binding_bytes = binding_bytes.min(MAX_BINDING_BYTES);
        Ok(Self {
            device,
            queue,
            binding_bytes,
            adapter: adapter.get_info(),
            failure,
            compiled: None,
        })
    }

    /// What the driver calls the card.
    pub fn name(&self) -> &str {
        &self.adapter.name
    }

    /// Fails unless the universe is a box with a rule of two states.
    pub fn check(universe: &Universe) -> Result<()> {
        let (rule, space) = (universe.rule(), universe.space());
        if space.size().is_none() {
            return Err(Error::input(
                "the gpu back end runs only boxes, and this space is unbounded",
                message!(
                    "give ",
                    Setting::Size,
                    " and a sterile or torus ",
                    Setting::Boundary,
                    ", or leave out ",
                    Setting::Backend.set_to("gpu")
                ),
            ));
        }
        if rule.states() > 2 {
            return Err(Error::input(
                format!(
                    "the gpu back end runs only rules of two states, and {rule} has {}",
                    rule.states()
                ),
                message!("leave out ", Setting::Backend.set_to("gpu")),
            ));
        }
        Ok(())
    }

    /// Like [`Universe::run`]. If it fails, the universe is as it was.
    ///
    /// The cells cross to the card and back once, so ask for many generations at a time.
    pub fn run(
        &mut self,
        universe: &mut Universe,
        generations: u64,
        control: &Control,
    ) -> Result<()> {
        Self::check(universe)?;
        universe.check_room_to_run(generations)?;
        if generations == 0 || control.is_cancelled() {
            return Ok(());
        }
        let shape = Shape::of(universe.space());
        Slabs::depth(self, &shape)?;
        // Such a card takes its two generations from the machine's own memory.
        if self.adapter.device_type != wgpu::DeviceType::DiscreteGpu {
            universe.spare_budget().take(shape.bytes().saturating_mul(2), "the box on the GPU")?;
        }
        let pipeline = self.compile(shader::source(&universe.rule(), &shape))?;
        let mut slabs = Slabs::new(self, &pipeline, shape)?;
        slabs.upload(universe)?;
        let (mut left, mut most) = (generations, 1);
        while left > 0 && !control.is_cancelled() {
            let (began, count) = (Instant::now(), left.min(most));
            slabs.step(&pipeline, count)?;
            if 2 * began.elapsed() < SUBMISSION {
                most = (2 * most).min(MAX_SUBMITTED);
            }
            left -= count;
            control.advance(count);
        }
        slabs.download(universe)
    }

    fn compile(&mut self, source: String) -> Result<wgpu::ComputePipeline> {
        if let Some((_, pipeline)) = self.compiled.as_ref().filter(|(last, _)| *last == source) {
            return Ok(pipeline.clone());
        }
        let module = self.device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: None,
            source: wgpu::ShaderSource::Wgsl(source.as_str().into()),
        });
        let pipeline = self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: None,
            layout: None,
            module: &module,
            entry_point: None,
            compilation_options: Default::default(),
            cache: None,
        });
        self.check_health()?;
        self.compiled = Some((source, pipeline.clone()));
        Ok(pipeline)
    }

    pub(crate) fn check_health(&self) -> Result<()> {
        self.failure.get().map_or(Ok(()), |cause| Err(failed(cause)))
    }

    pub(crate) fn buffer(&self, size: u64, usage: wgpu::BufferUsages) -> Result<wgpu::Buffer> {
        let wanted = wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false };
        let buffer = self.device.create_buffer(&wanted);
        self.check_health().map(|()| buffer)
    }

    /// Runs what `record` puts in an encoder, and waits for it.
    pub(crate) fn submit(&self, record: impl FnOnce(&mut wgpu::CommandEncoder)) -> Result<()> {
        self.check_health()?;
        let mut encoder = self.device.create_command_encoder(&Default::default());
        record(&mut encoder);
        self.queue.submit([encoder.finish()]);
        self.wait()
    }

    fn wait(&self) -> Result<()> {
        self.check_health()?;
        // wgpu panics if the card is lost while it is being waited for.
        let poll =
            std::panic::AssertUnwindSafe(|| self.device.poll(wgpu::PollType::wait_indefinitely()));
        let polled = std::panic::catch_unwind(poll);
        self.check_health()?;
        polled.map_err(|_| failed("it was lost"))?.map(drop).map_err(failed)
    }

    /// Shows `look` the first bytes of a buffer that may be mapped.
    pub(crate) fn read(
        &self,
        buffer: &wgpu::Buffer,
        bytes: u64,
        look: impl FnOnce(&[u8]) -> Result<()>,
    ) -> Result<()> {
        let (sender, mapped) = mpsc::channel();
        buffer.map_async(wgpu::MapMode::Read, ..bytes, move |outcome| drop(sender.send(outcome)));
        self.wait()?;
        mapped.try_recv().map_err(failed)?.map_err(failed)?;
        let outcome = look(&buffer.get_mapped_range(..bytes).map_err(failed)?);
        buffer.unmap();
        outcome
    }
}

impl fmt::Debug for Gpu {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Gpu({})", self.name())
    }
}
