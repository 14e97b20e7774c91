//! The characters of block text, grouped as finely as their meanings can differ.

use crate::format::marks::Mark;

/// What each means in one file is up to its [`Legend`](super::legend::Legend).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::format) enum Symbol {
    Wall,
    Percent,
    One,
    Zero,
    /// 255, as a picture's pixels are saved.
    White,
    Cross,
    At,
    Star,
    SmallCross,
    Plus,
    Ring,
    Dash,
    Gap,
    Dot,
    A,
    B,
    E,
    F,
    G,
    P,
    Start,
    Three,
    North,
    East,
    South,
    West,
    /// A sign of the file's own.
    Unknown,
}

/// The symbol of each ASCII character, so that reading one is a single look-up.
const ASCII: [Option<Symbol>; 128] = {
    let mut table = [None; 128];
    let mut index = 0;
    while index < Symbol::SIGNS.len() {
        let (symbol, signs) = Symbol::SIGNS[index];
        let mut at = 0;
        while at < signs.len() {
            table[signs.as_bytes()[at] as usize] = Some(symbol);
            at += 1;
        }
        index += 1;
    }
    table
};

impl Symbol {
    pub const COUNT: usize = Self::Unknown as usize + 1;

    const SIGNS: [(Self, &'static str); 25] = [
        (Self::Wall, "#Ww"),
        (Self::Percent, "%"),
        (Self::One, "1"),
        (Self::Zero, "0"),
        (Self::Cross, "X"),
        (Self::At, "@"),
        (Self::Star, "*"),
        (Self::SmallCross, "x"),
        (Self::Plus, "+"),
        (Self::Ring, "oO"),
        (Self::Dash, "-_"),
        (Self::Gap, " "),
        (Self::Dot, "."),
        (Self::A, "Aa"),
        (Self::B, "Bb"),
        (Self::E, "Ee"),
        (Self::F, "Ff"),
        (Self::G, "Gg"),
        (Self::P, "Pp"),
        (Self::Start, "Ss2"),
        (Self::Three, "3"),
        (Self::North, "^"),
        (Self::East, ">"),
        (Self::South, "vV"),
        (Self::West, "<"),
    ];

    pub const ARROWS: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    #[inline]
    pub fn of(c: char) -> Option<Self> {
        if c.is_ascii() {
            return ASCII[c as usize];
        }
        match (c, Mark::arrow(c)) {
            // Û is what a DOS file's full block becomes when a Windows editor saves it as UTF-8.
            ('█' | 'Û' | '⬛' | '▓' | '■' | '▇' | '🧱', _) => Some(Self::Wall),
            ('⬜' | '□' | '·', _) => Some(Self::Dot),
            ('░' | '▒', _) => Some(Self::Ring),
            ('\u{A0}' | '\u{3000}', _) => Some(Self::Gap),
            (_, Some(Mark::Arrow(way))) => Some(Self::ARROWS[way]),
            _ => None,
        }
    }

    /// Its usual character, for messages.
    pub fn sign(self) -> &'static str {
        Self::SIGNS.iter().find(|it| it.0 == self).map_or("?", |it| &it.1[..1])
    }

    /// Whether some files draw their walls with it.
    pub fn may_be_wall(self) -> bool {
        use Symbol::*;
        matches!(self, Wall | Percent | One | Cross | At | Star | SmallCross | Plus)
    }
}
