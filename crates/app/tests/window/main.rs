//! The window, worked through its real widgets with no display.

mod driver;
mod files;
mod maze;
mod safety;
mod selection;
mod universe;
