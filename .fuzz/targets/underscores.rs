//! Drawings with underscores and pipes, or with blank posts.

#![no_main]

use cellwright_fuzz::*;

libfuzzer_sys::fuzz_target!(|data: &[u8]| maze(&[b" _ _\n|", data].concat()));
