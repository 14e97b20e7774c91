//! The files of binvox.

#![no_main]

use cellwright_fuzz::*;

libfuzzer_sys::fuzz_target!(|data: &[u8]| pattern(&[b"#binvox ", data].concat()));
