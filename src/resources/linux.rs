//! The limits that Linux puts on a process's memory: its control groups, and `ulimit`.
//!
//! The files are those of the kernel's `admin-guide/cgroup-v2` and `admin-guide/cgroup-v1/memory`.

use std::fs;
use std::path::Path;

use procfs_core::process::{MountInfo, StatM};
use procfs_core::{FromRead, ProcessCGroups};
use rustix::process::{Resource, getrlimit};

/// The bytes that are left under each limit.
pub(super) fn free_under_limits() -> impl Iterator<Item = u64> {
    // This starts the pool if need be, so that its stacks are counted as used.
    let threads = rayon::current_num_threads() as u64;
    let used = StatM::from_file("/proc/self/statm").map_or([0; 2], |pages| {
        [pages.size, pages.data].map(|pages| pages * rustix::param::page_size() as u64)
    });
    let [address_space, data] = [Resource::As, Resource::Data].map(|resource| getrlimit(resource).current);
    let free_address_space = address_space.map(|limit| {
        // The allocator reserves 64 MiB for each thread when it first allocates, if there is room.
        // Reserved pages cannot be written, so `ulimit -d` does not count them.
        let spare = limit.saturating_sub(used[0]);
        spare.saturating_sub((64 << 20) * (threads + 1)).max(spare / 4)
    });
    let free_data = data.map(|limit| limit.saturating_sub(used[1]));
    [free_in_groups(Path::new("/")), free_address_space, free_data].into_iter().flatten()
}

/// What a version of control groups calls each figure.
struct Names {
    /// Files. Past `memory.high` a job is not killed, but is slowed almost to a halt.
    limits: &'static [&'static str],
    /// A file. It counts every process of the group and below it, and their files in tmpfs.
    usage: &'static str,
    /// Keys of `memory.stat`: the cache that the kernel drops when it needs room. Files in tmpfs are not in it.
    cache: &'static [&'static str],
}

const VERSION_1: Names = Names {
    limits: &["memory.limit_in_bytes"],
    usage: "memory.usage_in_bytes",
    cache: &["total_active_file", "total_inactive_file"],
};

const VERSION_2: Names = Names {
    limits: &["memory.max", "memory.high"],
    usage: "memory.current",
    cache: &["active_file", "inactive_file", "slab_reclaimable"],
};

/// The free memory of the process's cgroup or of any cgroup above it, whichever is least. Tests pass their own `root`.
fn free_in_groups(root: &Path) -> Option<u64> {
    let groups = ProcessCGroups::from_file(root.join("proc/self/cgroup")).ok()?.0;
    // Where cgroup v1 and v2 are both mounted, v2 has only the controllers that v1 does not.
    let first = groups.iter().find(|group| group.controllers.iter().any(|name| name == "memory"));
    let group = first.or(groups.iter().find(|group| group.hierarchy == 0))?;
    let names = if first.is_some() { &VERSION_1 } else { &VERSION_2 };
    let is_of_group = |mount: &MountInfo| match first {
        Some(_) => mount.fs_type == "cgroup" && mount.super_options.contains_key("memory"),
        None => mount.fs_type == "cgroup2",
    };
    let mounts = fs::read(root.join("proc/self/mountinfo")).ok()?;
    let mounts = String::from_utf8_lossy(&mounts);
    let mounts = mounts.lines().filter(|line| line.contains("cgroup")).flat_map(MountInfo::from_line);
    let least_in = |mount: MountInfo| {
        // A container may mount only its own part of the tree.
        let below = Path::new(&group.pathname).strip_prefix(&mount.root).ok()?;
        let top = root.join(mount.mount_point.strip_prefix("/").ok()?);
        below.ancestors().filter_map(|path| free_in_group(&top.join(path), names)).min()
    };
    mounts.filter(is_of_group).filter_map(least_in).min()
}

/// None if the group has no limit.
fn free_in_group(folder: &Path, names: &Names) -> Option<u64> {
    let number = |file: &&str| fs::read_to_string(folder.join(file)).ok()?.trim().parse::<u64>().ok();
    let own_limit = names.limits.iter().filter_map(number).min()?;
    let stats = fs::read_to_string(folder.join("memory.stat")).unwrap_or_default();
    let stat = |key: &&str| {
        stats.lines().find_map(|line| line.strip_prefix(key)?.strip_prefix(' ')?.parse::<u64>().ok())
    };
    // cgroup v1 also gives the limit of ancestors that a container does not mount.
    let limit = own_limit.min(stat(&"hierarchical_memory_limit").unwrap_or(u64::MAX));
    let held = number(&names.usage).unwrap_or(0).saturating_sub(names.cache.iter().filter_map(stat).sum());
    Some(limit.saturating_sub(held))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What is free on a system of these files, which stand under `/sys/fs/cgroup`.
    fn free(groups: &str, mounts: &str, files: &[(&str, &str)]) -> Option<u64> {
        let root = tempfile::tempdir().unwrap();
        let write = |path: String, text: &str| {
            let path = root.path().join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, format!("{text}\n")).unwrap();
        };
        write("proc/self/cgroup".into(), groups);
        write("proc/self/mountinfo".into(), mounts);
        files.iter().for_each(|(name, text)| write(format!("sys/fs/cgroup/{name}"), text));
        free_in_groups(root.path())
    }

    fn free_in_job(files: &[(&str, &str)]) -> Option<u64> {
        let unlimited = [("pod/job/memory.max", "max"), ("pod/job/memory.current", "100")];
        let mount = "30 20 0:26 / /sys/fs/cgroup rw shared:4 - cgroup2 cgroup2 rw";
        free("0::/pod/job", mount, &[&unlimited, files].concat())
    }

    #[test]
    fn the_tightest_limit_counts_wherever_it_is() {
        assert_eq!(free_in_job(&[]), None);
        assert_eq!(free_in_job(&[("pod/job/memory.max", "1000")]), Some(900));
        assert_eq!(free_in_job(&[("pod/job/memory.max", "1000"), ("pod/job/memory.high", "600")]), Some(500));
        assert_eq!(free_in_job(&[("pod/job/memory.high", "50")]), Some(0));
        // The parent's limit is the larger, but other groups have used most of it.
        let shared =
            [("pod/job/memory.max", "1000"), ("pod/memory.max", "2000"), ("pod/memory.current", "1700")];
        assert_eq!(free_in_job(&shared), Some(300));
    }

    #[test]
    fn cache_is_free_and_tmpfs_is_not() {
        let stats = "anon 100\nfile 700\nshmem 400\ninactive_file 200\nactive_file 100\nslab_reclaimable 10";
        let files = [("pod/memory.max", "1000"), ("pod/memory.current", "810"), ("pod/memory.stat", stats)];
        assert_eq!(free_in_job(&files), Some(500));
    }

    #[test]
    fn the_first_version_is_read_through_a_mount_of_one_group() {
        let mounts = "41 36 0:42 / /sys/fs/cgroup/unified rw - cgroup2 cgroup2 rw\n\
                      40 36 0:36 /pod/job /sys/fs/cgroup/memory rw - cgroup cgroup rw,memory";
        let stats =
            "inactive_file 1\nhierarchical_memory_limit 1000\ntotal_shmem 50\ntotal_inactive_file 200";
        let files = [
            ("memory/memory.limit_in_bytes", "9223372036854771712"),
            ("memory/memory.usage_in_bytes", "500"),
            ("memory/memory.stat", stats),
        ];
        assert_eq!(free("4:memory:/pod/job\n0::/", mounts, &files), Some(700));
    }
}
