//! Life 1.05, Life 1.06 and xlockmore's files.

#![no_main]

use cellwright_fuzz::*;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    pattern(&[b"#P ", data].concat());
    pattern(&[b"#Life 1.05\n#P ", data].concat());
});
