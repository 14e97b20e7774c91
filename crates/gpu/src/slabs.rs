//! A box in the card's memory. It is cut along z into slabs that each fit one buffer binding, and
//! each slab has a buffer for even generations and one for odd.

use std::ops::Range;

use cellwright_base::{Error, ErrorKind, Result, Setting, message};
use cellwright_life::point::subtract;
use cellwright_life::{Point, Space, Universe};
use wgpu::BufferUsages;

use crate::device::Device;
use crate::shader::{GROUP, MARCH};

/// The workgroups that every card can dispatch along one axis.
const MAX_GROUPS: u32 = 65_535;
/// Cells cross to and from the card in pieces of about this many words.
const PIECE_WORDS: u64 = 1 << 21;

/// The cells of a box that can live.
pub(crate) struct Shape {
    corner: Point,
    /// The 32-bit words in a row, and the place of its last cell in the last of them.
    pub columns: u64,
    pub last_bit: u32,
    pub rows: u64,
    planes: u64,
    pub wraps: bool,
}

impl Shape {
    pub fn of(space: Space) -> Self {
        let cells = space.habitat();
        let [width, rows, planes] = cells.size();
        let columns = width.div_ceil(32);
        let last_bit = ((width - 1) % 32) as u32;
        Self {
            corner: cells.min,
            columns,
            last_bit,
            rows,
            planes,
            wraps: matches!(space, Space::Torus(_)),
        }
    }

    pub fn bytes(&self) -> u64 {
        self.plane_words().saturating_mul(4 * self.planes)
    }

    fn plane_words(&self) -> u64 {
        self.columns.saturating_mul(self.rows)
    }
}

struct Slab {
    planes: Range<u64>,
    buffers: [wgpu::Buffer; 2],
}

pub(crate) struct Slabs {
    pipeline: wgpu::ComputePipeline,
    shape: Shape,
    slabs: Vec<Slab>,
    /// For each slab, its bindings in even generations and in odd.
    bindings: Vec<[wgpu::BindGroup; 2]>,
    generations: u64,
}

impl Slabs {
    /// The planes that fit in one binding.
    pub fn depth(device: &Device, shape: &Shape) -> Result<u64> {
        let depth =
            (device.binding_bytes / 4 / shape.plane_words()).min(u64::from(MAX_GROUPS * MARCH));
        if depth > 0 {
            return Ok(depth);
        }
        Err(Error::new(
            ErrorKind::Memory,
            format!(
                "one plane of this box is more than the {} bytes that the GPU can bind",
                device.binding_bytes
            ),
            message!("make z its longest side, or use ", Setting::Backend.set_to("auto")),
        ))
    }

    /// A box of dead cells.
    pub fn new(device: &Device, pipeline: wgpu::ComputePipeline, shape: Shape) -> Result<Self> {
        let depth = Self::depth(device, &shape)?;
        let usage = BufferUsages::STORAGE | BufferUsages::COPY_SRC | BufferUsages::COPY_DST;
        let buffer = |planes: u64| device.buffer(4 * planes * shape.plane_words(), usage);
        let mut slabs = Vec::new();
        for first in (0..shape.planes).step_by(depth as usize) {
            let count = depth.min(shape.planes - first);
            slabs.push(Slab {
                planes: first..first + count,
                buffers: [buffer(count)?, buffer(count)?],
            });
        }
        let void = buffer(1)?;
        let layout = pipeline.get_bind_group_layout(0);
        let count = slabs.len();
        let bind = |nth: usize, parity: usize| {
            let beside = |other: usize, is_beyond: bool| {
                if is_beyond && !shape.wraps {
                    &void
                } else {
                    &slabs[other % count].buffers[parity]
                }
            };
            let own = &slabs[nth].buffers;
            let buffers = [
                beside(nth + count - 1, nth == 0),
                &own[parity],
                beside(nth + 1, nth + 1 == count),
                &own[1 - parity],
            ];
            let entries: Vec<_> = (0..)
                .zip(buffers)
                .map(|(binding, buffer)| wgpu::BindGroupEntry {
                    binding,
                    resource: buffer.as_entire_binding(),
                })
                .collect();
            device.handle.create_bind_group(&wgpu::BindGroupDescriptor {
                label: None,
                layout: &layout,
                entries: &entries,
            })
        };
        let bindings = (0..count).map(|nth| [bind(nth, 0), bind(nth, 1)]).collect();
        device.check_health()?;
        Ok(Self { pipeline, shape, slabs, bindings, generations: 0 })
    }

    /// Runs of whole planes: the buffer that holds them now, their words in it, and the first's z.
    fn pieces(&self) -> impl Iterator<Item = (&wgpu::Buffer, Range<u64>, u64)> {
        let plane_words = self.shape.plane_words();
        let most = (PIECE_WORDS / plane_words).max(1);
        self.slabs.iter().flat_map(move |Slab { planes, buffers }| {
            planes.clone().step_by(most as usize).map(move |z| {
                let words = |z: u64| (z.min(planes.end) - planes.start) * plane_words;
                (&buffers[self.generations as usize % 2], words(z)..words(z + most), z)
            })
        })
    }

    pub fn upload(&self, device: &Device, universe: &Universe) -> Result<()> {
        let Shape { corner, columns, rows, .. } = self.shape;
        let mut occupied = universe
            .occupied_words()
            .map(|(at, bits)| (subtract(at, corner).map(|n| n as u64), bits))
            .peekable();
        let mut words: Vec<u32> = Vec::new();
        for (buffer, range, first) in self.pieces() {
            words.clear();
            words.resize((range.end - range.start) as usize, 0);
            let end = first + words.len() as u64 / self.shape.plane_words();
            while let Some(([x, y, z], bits)) = occupied.next_if(|([.., z], _)| *z < end) {
                let index = (((z - first) * rows + y) * columns + x / 32) as usize;
                words[index] = bits as u32;
                if bits >> 32 != 0 {
                    words[index + 1] = (bits >> 32) as u32;
                }
            }
            device.queue.write_buffer(buffer, 4 * range.start, bytemuck::cast_slice(&words));
            // Waiting frees the copy that the queue made.
            device.submit(|_| {})?;
        }
        Ok(())
    }

    /// Makes all these generations in one submission, and waits for them.
    pub fn step(&mut self, device: &Device, generations: u64) -> Result<()> {
        let groups = (self.shape.plane_words() as u32).div_ceil(GROUP);
        let deep = groups.div_ceil(MAX_GROUPS);
        device.submit(|encoder| {
            let mut pass = encoder.begin_compute_pass(&Default::default());
            pass.set_pipeline(&self.pipeline);
            for generation in self.generations..self.generations + generations {
                for (Slab { planes, .. }, bindings) in self.slabs.iter().zip(&self.bindings) {
                    pass.set_bind_group(0, &bindings[generation as usize % 2], &[]);
                    let marches = ((planes.end - planes.start) as u32).div_ceil(MARCH);
                    pass.dispatch_workgroups(groups.div_ceil(deep), marches, deep);
                }
            }
        })?;
        self.generations += generations;
        Ok(())
    }

    /// Replaces the universe's cells with these, which are `later` generations on, or fails
    /// and leaves it as it was.
    pub fn download(&self, device: &Device, universe: &mut Universe, later: u64) -> Result<()> {
        let Shape { corner, columns, rows, .. } = self.shape;
        let most = self.pieces().map(|(_, words, _)| words.end - words.start).max().unwrap_or(0);
        let staging = device.buffer(4 * most, BufferUsages::MAP_READ | BufferUsages::COPY_DST)?;
        universe.rebuild(later, |set_live| {
            for (buffer, range, first) in self.pieces() {
                let bytes = 4 * (range.end - range.start);
                device.submit(|encoder| {
                    encoder.copy_buffer_to_buffer(buffer, 4 * range.start, &staging, 0, bytes);
                })?;
                device.read(&staging, bytes, |bytes| {
                    for (nth, row) in (0..).zip(bytes.chunks(4 * columns as usize)) {
                        let y = corner[1] + (nth % rows) as i64;
                        let z = corner[2] + (first + nth / rows) as i64;
                        for (x, word) in (corner[0]..).step_by(64).zip(row.chunks(8)) {
                            let mut eight = [0; 8];
                            eight[..word.len()].copy_from_slice(word);
                            set_live([x, y, z], u64::from_le_bytes(eight))?;
                        }
                    }
                    Ok(())
                })?;
            }
            Ok(())
        })
    }
}
