//! NumPy arrays, as universes and as mazes.

#![no_main]

use cellwright_fuzz::*;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let file = [b"\x93NUMPY", data].concat();
    pattern(&file);
    maze(&file);
});
