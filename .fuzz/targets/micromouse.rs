//! Micromouse bytes and lists.

#![no_main]

use cellwright_fuzz::*;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    maze(&data.iter().map(|byte| byte % 16).collect::<Vec<_>>());
    maze(&[b"0 0 0 0 1 1\n0 1 1 0 0 1\n", data].concat());
});
