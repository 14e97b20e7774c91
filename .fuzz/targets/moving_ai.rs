//! Moving AI maps.

#![no_main]

use cellwright_fuzz::*;

libfuzzer_sys::fuzz_target!(|data: &[u8]| maze(&[b"type octile\n", data].concat()));
