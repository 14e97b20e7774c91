//! The RLE of NDCell and of 2D Life.

#![no_main]

use cellwright_fuzz::*;

libfuzzer_sys::fuzz_target!(|data: &[u8]| pattern(&[b"#CXRLE ", data].concat()));
