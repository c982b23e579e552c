//! How much memory the system leaves to this process, and giving memory back to it.

/// The least of what the machine, the container and `ulimit` leave.
pub(super) fn free_memory() -> u64 {
    const WHERE_UNKNOWN: u64 = 4 << 30;
    let free = free_on_machine().unwrap_or(WHERE_UNKNOWN);
    #[cfg(target_os = "linux")]
    let free = super::linux::free_under_limits().fold(free, u64::min);
    free
}

/// What no program holds, so cache that can be dropped is free. On macOS `available_memory` is something
/// else: it counts the pages of running programs too.
#[cfg(not(target_family = "wasm"))]
fn free_on_machine() -> Option<u64> {
    use sysinfo::{MemoryRefreshKind, System};
    let mut system = System::new().ok()?;
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    system.total_memory().checked_sub(system.used_memory()).filter(|&bytes| bytes > 0)
}

/// A module cannot ask. This is half of its address space, and the most that one allocation can be.
#[cfg(target_family = "wasm")]
fn free_on_machine() -> Option<u64> {
    Some(2 << 30)
}

/// Hands the memory that has been freed back to the system. glibc keeps small blocks for reuse, but maps a large one
/// afresh, so together they could pass the budget.
#[allow(unsafe_code)]
pub(super) fn release_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: It takes no pointer, holds the allocator's own locks, and touches no block that is in use.
    unsafe {
        libc::malloc_trim(0);
    }
}
