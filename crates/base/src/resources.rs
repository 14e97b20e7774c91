use crate::{Backend, Error, Result, Setting, message, system_memory};

const MAX_THREADS: usize = 1024;

/// What a piece of work may use. None of it changes a result.
///
/// The default is the best back end, every core, and most of the memory open to the process.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Resources {
    backend: Backend,
    threads: usize,
    max_memory: u64,
    /// The part of that which other work holds.
    pub(crate) memory_held: u64,
}

impl Default for Resources {
    fn default() -> Self {
        // Asking the system takes longer than stepping a small universe, so ask once.
        static DETECTED: std::sync::OnceLock<Resources> = std::sync::OnceLock::new();
        *DETECTED.get_or_init(|| Self {
            backend: Backend::best(),
            threads: std::thread::available_parallelism().map_or(1, |n| n.get().min(MAX_THREADS)),
            max_memory: system_memory::usable() / 5 * 4,
            memory_held: 0,
        })
    }
}

impl Resources {
    /// Uses this back end, or fails if the machine lacks it.
    pub fn with_backend(self, backend: Backend) -> Result<Self> {
        if !Backend::available().contains(&backend) {
            return Err(Backend::refusal(format!("this machine lacks the {backend} back end")));
        }
        Ok(Self { backend, ..self })
    }

    /// Uses up to this many threads, from 1 to 1,024.
    pub fn with_threads(self, threads: usize) -> Result<Self> {
        if !(1..=MAX_THREADS).contains(&threads) {
            return Err(Error::input(
                format!("cannot run on {threads} threads"),
                message!("give ", Setting::Threads, " a number from 1 to {MAX_THREADS}"),
            ));
        }
        Ok(Self { threads, ..self })
    }

    /// Refuses work that needs more than this many bytes.
    #[must_use]
    pub fn with_max_memory(self, max_memory: u64) -> Self {
        Self { max_memory, ..self }
    }

    /// The same, for work that goes on while so many more bytes of the limit are in use.
    #[must_use]
    pub fn holding(self, bytes: u64) -> Self {
        Self { memory_held: self.memory_held.saturating_add(bytes), ..self }
    }

    /// The back end, which this machine is known to have.
    pub fn backend(&self) -> Backend {
        self.backend
    }

    /// The most threads to use. Small work uses fewer.
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// The most memory to use, in bytes.
    pub fn max_memory(&self) -> u64 {
        self.max_memory
    }
}
