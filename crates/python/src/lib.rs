//! The module `cellwright._native`. The package in `python/` gives it its public, typed face.

#![cfg(feature = "bindings")]

mod calls;
mod drawing;
mod flags;
mod maze;
mod search;
mod universe;
mod vocabulary;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::maze::{Maze, Solution, book};
    #[pymodule_export]
    use crate::search::{Census, Scan, list_patterns, list_rules};
    #[pymodule_export]
    use crate::universe::Universe;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
