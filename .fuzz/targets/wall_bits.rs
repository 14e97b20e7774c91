//! A hex digit or a number for each cell.

#![no_main]

use cellwright_fuzz::*;

libfuzzer_sys::fuzz_target!(|data: &[u8]| maze(&[b"9553\n", data].concat()));
