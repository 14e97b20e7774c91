//! Reading a whole input without going past the memory limit.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::host::Host;
use crate::memory::Budget;
use crate::{Error, Resources, Result};

const WHAT: &str = "reading it";

/// The bytes of a file. One that is too large is refused before any of it is read.
pub fn read_file(path: &Path, resources: &Resources) -> Result<Vec<u8>> {
    if let Some(host) = Host::get() {
        return (host.read)(path);
    }
    let file = File::open(path).map_err(|cause| Error::io("read", &cause).in_file(path))?;
    let length = file.metadata().map_or(0, |metadata| metadata.len());
    read(file, length, resources).map_err(|error| error.in_file(path))
}

/// Whether there is a file to read under this name. In a page, that is an upload.
pub fn is_file(path: &Path) -> bool {
    Host::get().map_or_else(|| path.is_file(), |host| (host.read)(path).is_ok())
}

/// The bytes of a stream of unknown length.
pub fn read_stream(stream: impl Read, resources: &Resources) -> Result<Vec<u8>> {
    read(stream, 0, resources)
}

fn read(mut stream: impl Read, expected: u64, resources: &Resources) -> Result<Vec<u8>> {
    let mut budget = Budget::new(resources);
    let mut bytes = Vec::new();
    let mut room = usize::try_from(expected).unwrap_or(usize::MAX).saturating_add(1);
    loop {
        budget.reserve(&mut bytes, room, WHAT)?;
        room = bytes.capacity() - bytes.len();
        let got = stream.by_ref().take(room as u64).read_to_end(&mut bytes);
        if got.map_err(|cause| Error::io("read", &cause))? < room {
            return Ok(bytes);
        }
        room = 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_endless_stream_stops_at_the_limit() {
        let resources = Resources::default().with_max_memory(100_000);
        let error = read_stream(std::io::repeat(b'#'), &resources).unwrap_err();
        assert_eq!(error.kind(), crate::ErrorKind::Memory);
        let whole = read_stream(std::io::repeat(b'#').take(99_000), &resources).unwrap();
        assert_eq!(whole, [b'#'; 99_000]);
    }
}
