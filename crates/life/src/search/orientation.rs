//! The 48 ways to turn and mirror a lattice, and the names of the groups that they form.

use std::sync::LazyLock;

use crate::{Neighbourhood, Point};

/// A rotation or a reflection, as the rows of its matrix.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Orientation(pub [Point; 3]);

#[inline]
pub fn dot(a: Point, b: Point) -> i64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

impl Orientation {
    pub const IDENTITY: Self = Self::permuting([0, 1, 2], [1; 3]);

    /// Each axis of the result is the axis of the original that `from` gives, times its sign.
    pub const fn permuting(from: [usize; 3], signs: [i64; 3]) -> Self {
        let mut rows = [[0; 3]; 3];
        rows[0][from[0]] = signs[0];
        rows[1][from[1]] = signs[1];
        rows[2][from[2]] = signs[2];
        Self(rows)
    }

    fn of_columns(columns: [Point; 3]) -> Self {
        Self([0, 1, 2].map(|row| columns.map(|column| column[row])))
    }

    #[inline]
    pub fn apply(self, point: Point) -> Point {
        self.0.map(|row| dot(row, point))
    }

    /// This one, and then another.
    pub fn then(self, next: Self) -> Self {
        Self::of_columns(Self::IDENTITY.0.map(|axis| next.apply(self.apply(axis))))
    }

    fn trace(self) -> i64 {
        (0..3).map(|axis| self.0[axis][axis]).sum()
    }

    fn determinant(self) -> i64 {
        let [a, b, c] = self.0;
        let cross =
            [b[1] * c[2] - b[2] * c[1], b[2] * c[0] - b[0] * c[2], b[0] * c[1] - b[1] * c[0]];
        dot(a, cross)
    }

    fn is_rotation(self) -> bool {
        self.determinant() == 1
    }

    /// Those that map a neighbourhood onto itself, so that a turned object behaves the same.
    ///
    /// For most neighbourhoods they are a cube's, which swap and reverse axes. The hexahedral one
    /// is a sheared packing of spheres. It has 48 as well, of which 36 shear the grid.
    pub fn all_for(neighbourhood: Neighbourhood) -> &'static [Self] {
        static CUBIC: LazyLock<Vec<Orientation>> =
            LazyLock::new(|| symmetries_of(Neighbourhood::Faces));
        static HEXAHEDRAL: LazyLock<Vec<Orientation>> =
            LazyLock::new(|| symmetries_of(Neighbourhood::Hexahedral));
        if neighbourhood == Neighbourhood::Hexahedral { &HEXAHEDRAL } else { &CUBIC }
    }
}

/// The neighbourhood has a neighbour along each axis, and a symmetry is fixed by the three
/// neighbours that those become. So every three are tried.
fn symmetries_of(neighbourhood: Neighbourhood) -> Vec<Orientation> {
    let offsets: Vec<Point> = neighbourhood.offsets().collect();
    let mut symmetries = Vec::new();
    for &x in &offsets {
        for &y in &offsets {
            for &z in &offsets {
                let candidate = Orientation::of_columns([x, y, z]);
                let keeps_neighbours =
                    offsets.iter().all(|&offset| offsets.contains(&candidate.apply(offset)));
                if keeps_neighbours && candidate.determinant() != 0 {
                    symmetries.push(candidate);
                }
            }
        }
    }
    debug_assert_eq!(symmetries.len(), 48);
    symmetries
}

/// Schoenflies' name for a group, and what it means.
pub fn name(group: &[Orientation]) -> (&'static str, &'static str) {
    // An element is known by whether it is a rotation, and by its trace.
    let count = |is_rotation: bool, trace: i64| {
        group.iter().filter(|it| (it.is_rotation(), it.trace()) == (is_rotation, trace)).count()
    };
    let rotations = group.iter().filter(|it| it.is_rotation()).count();
    let has_quarter_turn = count(true, 1) > 0;
    let mirrors = count(false, 1);
    let has_centre = count(false, -3) > 0;
    // The names for rotations alone, for mirrors without a centre, and for a centre.
    let names = match (rotations, has_quarter_turn) {
        (1, _) => [("C1", "none"), ("Cs", "one mirror"), ("Ci", "a centre")],
        (2, _) if mirrors == 2 => [("C2v", "two mirrors"); 3],
        (2, _) => [
            ("C2", "a half turn"),
            ("S4", "a quarter turn with a flip"),
            ("C2h", "a half turn and a mirror"),
        ],
        (3, _) => [
            ("C3", "a third of a turn"),
            ("C3v", "a triangle's three mirrors"),
            ("S6", "a third of a turn and a centre"),
        ],
        (4, true) => [
            ("C4", "a quarter turn"),
            ("C4v", "a square's four mirrors"),
            ("C4h", "a quarter turn and a mirror"),
        ],
        (4, false) => [
            ("D2", "three half turns"),
            ("D2d", "three half turns and two mirrors"),
            ("D2h", "three mirrors"),
        ],
        (6, _) => [
            ("D3", "a triangle's turns"),
            ("D3d", "a triangular antiprism's"),
            ("D3d", "a triangular antiprism's"),
        ],
        (8, _) => {
            [("D4", "a square's turns"), ("D4h", "a square prism's"), ("D4h", "a square prism's")]
        }
        (12, _) => [
            ("T", "a tetrahedron's turns"),
            ("Td", "a tetrahedron's"),
            ("Th", "a tetrahedron's turns and a centre"),
        ],
        _ => [("O", "a cube's turns"), ("Oh", "a cube's"), ("Oh", "a cube's")],
    };
    if rotations == group.len() {
        names[0]
    } else if has_centre {
        names[2]
    } else {
        names[1]
    }
}
