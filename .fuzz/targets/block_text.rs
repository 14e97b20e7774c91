//! Block text and grids of numbers.

#![no_main]

use cellwright_fuzz::*;

libfuzzer_sys::fuzz_target!(|data: &[u8]| maze(data));
