//! Minecraft's schematics, unpacked so that the fuzzer can reach their tags.

#![no_main]

use cellwright_fuzz::*;

libfuzzer_sys::fuzz_target!(|data: &[u8]| pattern(&[b"\x0A\0\x09Schematic", data].concat()));
