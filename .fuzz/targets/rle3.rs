//! Golly's files.

#![no_main]

use cellwright_fuzz::*;

libfuzzer_sys::fuzz_target!(|data: &[u8]| pattern(&[b"3D version=1 ", data].concat()));
