//! Rules, families, codes, paper sizes and the other values of flags.

#![no_main]

use cellwright_fuzz::*;

libfuzzer_sys::fuzz_target!(|data: &[u8]| words(data));
