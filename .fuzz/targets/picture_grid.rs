//! Tones, margins and grids in pictures.

#![no_main]

use cellwright_fuzz::*;

libfuzzer_sys::fuzz_target!(|data: &[u8]| picture(data));
