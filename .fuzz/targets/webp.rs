//! WebP pictures.

#![no_main]

use cellwright_fuzz::*;

libfuzzer_sys::fuzz_target!(|data: &[u8]| maze(&[b"RIFF\0\x01\0\0WEBPVP8", data].concat()));
