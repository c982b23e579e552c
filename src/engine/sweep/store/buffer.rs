//! Large zeroed arrays, mapped straight from the system where it can do that.

use bytemuck::Pod;

use crate::engine::sweep::kernel::WINDOW;
use crate::error::Result;
use crate::resources::Context;
use crate::resources::memory::Held;

/// Extra bytes at the end of every buffer, so that a slice of [`WINDOW`] cells can begin at any row. A buffer of
/// size 0 is all padding, and serves as scratch space. Pages that are never touched take no memory, though they
/// count against `ulimit -v` and `-d`.
pub const PADDING: usize = WINDOW * 80;

#[cfg(not(target_family = "wasm"))]
type Memory = memmap2::MmapMut;
#[cfg(target_family = "wasm")]
type Memory = Box<[u64]>;

pub struct Buffer<'a> {
    memory: Memory,
    bytes: usize,
    _held: Held<'a>,
}

impl<'a> Buffer<'a> {
    pub fn new(bytes: usize, context: &'a Context) -> Result<Self> {
        let held = context.hold(bytes as u64)?;
        let memory = zeroed(bytes.saturating_add(PADDING)).ok_or_else(|| context.budget.exhausted())?;
        Ok(Self { memory, bytes, _held: held })
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn cells<T: Pod>(&self) -> &[T] {
        let bytes: &[u8] = bytemuck::cast_slice(&self.memory);
        bytemuck::cast_slice(&bytes[..bytes.len() / size_of::<T>() * size_of::<T>()])
    }

    pub fn cells_mut<T: Pod>(&mut self) -> &mut [T] {
        let bytes: &mut [u8] = bytemuck::cast_slice_mut(&mut self.memory);
        let whole = bytes.len() / size_of::<T>() * size_of::<T>();
        bytemuck::cast_slice_mut(&mut bytes[..whole])
    }
}

#[cfg(not(target_family = "wasm"))]
fn zeroed(bytes: usize) -> Option<Memory> {
    let map = Memory::map_anon(bytes).ok()?;
    // Rows are read from all over a layer, so small pages would keep missing the TLB. This is only a hint.
    #[cfg(target_os = "linux")]
    if bytes >= 2 * PADDING {
        let _ = map.advise_range(memmap2::Advice::HugePage, 0, bytes - PADDING);
    }
    Some(map)
}

#[cfg(target_family = "wasm")]
fn zeroed(bytes: usize) -> Option<Memory> {
    bytemuck::try_zeroed_slice_box(bytes.div_ceil(size_of::<u64>())).ok()
}
