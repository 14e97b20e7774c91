//! `.life3` files and tables of cells.

#![no_main]

use cellwright_fuzz::*;

libfuzzer_sys::fuzz_target!(|data: &[u8]| pattern(data));
