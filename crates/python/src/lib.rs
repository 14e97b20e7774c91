//! The module `cellwright._native`. The package's interface is the Python in `python/cellwright`.

#![cfg(feature = "bindings")]
