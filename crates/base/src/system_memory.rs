//! How much memory the process can take before the system refuses it or kills it.

/// Assumed where the system cannot be asked; all that a browser gives a page is 4 GiB.
const UNKNOWN: u64 = 4 << 30;

/// A thread's stack, and the heap that the C library sets aside for it.
const ADDRESSES_A_THREAD: u64 = 66 << 20;

fn read(path: &str) -> String {
    std::fs::read_to_string(path).unwrap_or_default()
}

/// How many of `threads` to start, given that under `ulimit -v` each takes room from the work.
pub(crate) fn affordable_threads(threads: usize) -> usize {
    let addresses = number_after(&read("/proc/self/limits"), "Max address space");
    addresses
        .map_or(threads, |bytes| (bytes / 5 / ADDRESSES_A_THREAD).clamp(1, threads as u64) as usize)
}

fn number_after(text: &str, label: &str) -> Option<u64> {
    let rest = text.lines().find_map(|line| line.strip_prefix(label))?;
    rest.split_whitespace().next()?.parse().ok()
}

#[cfg(target_os = "linux")]
pub(crate) fn usable() -> u64 {
    linux_limit(read).unwrap_or(UNKNOWN)
}

#[cfg(any(windows, target_os = "macos"))]
pub(crate) fn usable() -> u64 {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    Some(system.total_memory()).filter(|&total| total > 0).unwrap_or(UNKNOWN)
}

#[cfg(not(any(target_os = "linux", windows, target_os = "macos")))]
pub(crate) fn usable() -> u64 {
    UNKNOWN
}

/// The least of free memory, what `ulimit -v` and `-d` leave, and every enclosing cgroup's limit.
///
/// `sysinfo` reads no `ulimit`, and reads nested cgroups only in releases too new for our Rust.
#[cfg(any(target_os = "linux", test))]
fn linux_limit(read: impl Fn(&str) -> String) -> Option<u64> {
    let free = number_after(&read("/proc/meminfo"), "MemAvailable:");
    let mut limits = vec![free.map(|kib| kib * 1024)];

    let ulimits = read("/proc/self/limits");
    let status = read("/proc/self/status");
    for (limit, used) in [("Max address space", "VmSize:"), ("Max data size", "VmData:")] {
        let used = number_after(&status, used).unwrap_or(0) * 1024;
        limits.push(number_after(&ulimits, limit).map(|limit| limit.saturating_sub(used)));
    }

    for line in read("/proc/self/cgroup").lines() {
        let (root, file, group) = match line.splitn(3, ':').collect::<Vec<_>>()[..] {
            [_, "", group] => ("/sys/fs/cgroup", "memory.max", group),
            [_, "memory", group] => ("/sys/fs/cgroup/memory", "memory.limit_in_bytes", group),
            _ => continue,
        };
        let group = group.trim_end_matches('/');
        for end in group.match_indices('/').map(|(at, _)| at).chain([group.len()]) {
            limits.push(read(&format!("{root}{}/{file}", &group[..end])).trim().parse().ok());
        }
    }
    limits.into_iter().flatten().min()
}

#[cfg(test)]
mod tests {
    use super::linux_limit;

    fn limit(files: &[(&str, &str)]) -> Option<u64> {
        let meminfo = [("/proc/meminfo", "MemTotal: 9000 kB\nMemAvailable:  8000 kB\n")];
        linux_limit(|path| {
            let file = files.iter().chain(&meminfo).find(|(name, _)| *name == path);
            file.map_or(String::new(), |(_, text)| text.to_string())
        })
    }

    #[test]
    fn the_tightest_limit_wins() {
        assert_eq!(limit(&[]), Some(8_192_000));
        let ulimit = [
            ("/proc/self/limits", "Max data size unlimited\nMax address space 5000 9000 bytes"),
            ("/proc/self/status", "VmSize:\t 1 kB"),
        ];
        assert_eq!(limit(&ulimit), Some(5000 - 1024));
        let nested = [
            ("/proc/self/cgroup", "0::/a/b\n"),
            ("/sys/fs/cgroup/a/b/memory.max", "max\n"),
            ("/sys/fs/cgroup/a/memory.max", "700\n"),
        ];
        assert_eq!(limit(&nested), Some(700));
        let container = [
            ("/proc/self/cgroup", "4:memory:/docker/x\n"),
            ("/sys/fs/cgroup/memory/memory.limit_in_bytes", "600\n"),
        ];
        assert_eq!(limit(&container), Some(600));
    }
}
