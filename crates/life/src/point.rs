//! Arithmetic on points, and points and sizes as users write them.

use crate::{Point, Size};

/// The sum of two points, axis by axis.
#[inline]
pub fn add(a: Point, b: Point) -> Point {
    [a[0] + b[0], a[1] + b[1], a[2] + b[2]]
}

/// The way from `b` to `a`.
pub fn subtract(a: Point, b: Point) -> Point {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

/// A point as it is typed.
pub fn show_point([x, y, z]: Point) -> String {
    format!("{x},{y},{z}")
}

/// A size as it is typed.
pub fn show_size([x, y, z]: Size) -> String {
    format!("{x}x{y}x{z}")
}
