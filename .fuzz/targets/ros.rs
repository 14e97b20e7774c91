//! The YAML of ROS maps.

#![no_main]

use cellwright_fuzz::*;

libfuzzer_sys::fuzz_target!(|data: &[u8]| maze(&[b"image:", data].concat()));
