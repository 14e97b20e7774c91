//! The 48 ways to turn and mirror a cube, and the names of the groups that they form.

use std::sync::OnceLock;

use crate::{Neighbourhood, Point};

/// Each axis of the result is one axis of the original, perhaps reversed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Orientation {
    pub from: [usize; 3],
    pub signs: [i64; 3],
}

impl Orientation {
    pub const SAME: Self = Self { from: [0, 1, 2], signs: [1; 3] };

    #[inline]
    pub fn apply(self, point: Point) -> Point {
        [0, 1, 2].map(|axis| self.signs[axis] * point[self.from[axis]])
    }

    /// This one, and then another.
    pub fn then(self, next: Self) -> Self {
        Self { from: next.from.map(|axis| self.from[axis]), signs: next.apply(self.signs) }
    }

    fn trace(self) -> i64 {
        (0..3).filter(|&axis| self.from[axis] == axis).map(|axis| self.signs[axis]).sum()
    }

    fn is_rotation(self) -> bool {
        let is_even = self.from[1] == (self.from[0] + 1) % 3;
        is_even == (self.signs.iter().product::<i64>() == 1)
    }

    /// Those under which a neighbourhood is itself, so that a turned object behaves the same.
    pub fn all_for(neighbourhood: Neighbourhood) -> &'static [Self] {
        static GROUPS: [OnceLock<Vec<Orientation>>; 2] = [OnceLock::new(), OnceLock::new()];
        GROUPS[usize::from(neighbourhood == Neighbourhood::Hexahedral)].get_or_init(|| {
            let orders = [[0, 1, 2], [1, 2, 0], [2, 0, 1], [1, 0, 2], [0, 2, 1], [2, 1, 0]];
            let signs = |bits: i64| [0, 1, 2].map(|axis| 1 - 2 * (bits >> axis & 1));
            let all = orders
                .into_iter()
                .flat_map(|from| (0..8).map(move |bits| Self { from, signs: signs(bits) }));
            let offsets: Vec<Point> = neighbourhood.offsets().collect();
            all.filter(|turn| offsets.iter().all(|&offset| offsets.contains(&turn.apply(offset))))
                .collect()
        })
    }
}

/// Schoenflies' name for a group, and what it means.
pub fn name(group: &[Orientation]) -> (&'static str, &'static str) {
    let count = |is_rotation: bool, trace: i64| {
        group.iter().filter(|it| (it.is_rotation(), it.trace()) == (is_rotation, trace)).count()
    };
    let rotations = group.iter().filter(|it| it.is_rotation()).count();
    let (has_quarter_turn, mirrors, has_centre) =
        (count(true, 1) > 0, count(false, 1), count(false, -3) > 0);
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
    names[usize::from(rotations < group.len()) + usize::from(has_centre)]
}
