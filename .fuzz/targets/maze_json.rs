//! Mazes in JSON.

#![no_main]

use cellwright_fuzz::*;

libfuzzer_sys::fuzz_target!(|data: &[u8]| maze(&[b"{\"maze\":[", data].concat()));
