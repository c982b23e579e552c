//! Large zeroed arrays, mapped straight from the system.

use bytemuck::Pod;
use memmap2::MmapMut;

use crate::engine::sweep::kernel::WINDOW;
use crate::error::Result;
use crate::resources::memory::{Budget, Held};

/// Room for a window of the largest cells after the last row, or after a batch of rows in an empty buffer. What is
/// never touched takes no memory.
const PADDING: usize = WINDOW * 80;

pub struct Buffer<'a> {
    map: MmapMut,
    _held: Held<'a>,
}

impl<'a> Buffer<'a> {
    pub fn new(bytes: usize, budget: &'a Budget) -> Result<Self> {
        let held = budget.hold(bytes as u64)?;
        let map = MmapMut::map_anon(bytes + PADDING).map_err(|_| budget.exhausted())?;
        // Rows are read from all over a layer, so small pages would keep missing the TLB. This is only a hint.
        #[cfg(target_os = "linux")]
        if bytes >= PADDING {
            let _ = map.advise_range(memmap2::Advice::HugePage, 0, bytes);
        }
        Ok(Self { map, _held: held })
    }

    pub fn bytes(&self) -> usize {
        self.map.len() - PADDING
    }

    pub fn cells<T: Pod>(&self) -> &[T] {
        bytemuck::cast_slice(&self.map[..self.map.len() / size_of::<T>() * size_of::<T>()])
    }

    pub fn cells_mut<T: Pod>(&mut self) -> &mut [T] {
        let whole = self.map.len() / size_of::<T>() * size_of::<T>();
        bytemuck::cast_slice_mut(&mut self.map[..whole])
    }
}
