//! Where the eye goes by itself: at the start, on Fit, and as the cells leave the view.

use cellwright_life::point::add;
use cellwright_life::{Bounds, Space, Universe};
use cellwright_render::{Look, Viewpoint};

/// A box is shown whole at the start, unless it is this many times as wide as its cells.
const ROOMY: u64 = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Aim {
    Whole,
    Cells,
}

pub struct Camera {
    pub viewpoint: Viewpoint,
    /// Where it last was while the seed was on show, which is what is stored with the seed.
    pub seed_viewpoint: Viewpoint,
    /// Whether it backs off and follows to keep the cells in view.
    pub follows: bool,
    /// Fitting waits for the size of the view.
    wanted: Option<Aim>,
    /// The cells that it last had a chance to follow.
    seen: Option<Bounds>,
}

/// All of a box, surface included.
pub fn whole(space: Space) -> Option<Bounds> {
    space.size().map(|size| Bounds::centred(size, space.centre()))
}

impl Camera {
    /// A file's own eye and origin are kept.
    pub fn new(seed: &Universe) -> Self {
        let origin = seed.origin().unwrap_or(seed.space().centre());
        let stated = seed.eye().and_then(|eye| Viewpoint::looking(origin, eye));
        let mut viewpoint = stated.unwrap_or(Viewpoint::new(origin));
        let reach = whole(seed.space())
            .or(seed.bounds())
            .filter(|_| stated.is_none() && seed.origin().is_some());
        if let Some(reach) = reach {
            let half = [0, 1, 2].map(|axis| {
                reach.min[axis].abs_diff(origin[axis]).max(reach.max[axis].abs_diff(origin[axis]))
            });
            viewpoint.fit(
                Bounds::centred(half.map(|half| 2 * half + 1), origin),
                &Look::default(),
                [1.0; 2],
            );
        }
        let is_free = stated.is_none() && reach.is_none();
        Self {
            viewpoint,
            seed_viewpoint: viewpoint,
            follows: is_free,
            wanted: is_free.then_some(Aim::Whole),
            seen: None,
        }
    }

    /// For a universe of another size.
    pub fn start_over(&mut self) {
        self.wanted = Some(Aim::Whole);
        self.follows = true;
    }

    pub fn fit(&mut self) {
        self.wanted = Some(Aim::Cells);
        self.follows = true;
    }

    /// The viewpoint, for the user to move. The camera then stays where it is put.
    pub fn steer(&mut self) -> &mut Viewpoint {
        self.wanted = None;
        self.follows = false;
        &mut self.viewpoint
    }

    /// Takes a viewpoint whose origin was typed. That is the seed's origin too, at any generation.
    pub fn set_origin(&mut self, typed: Viewpoint) {
        let for_seed = Viewpoint::looking(typed.origin(), self.seed_viewpoint.eye());
        self.seed_viewpoint = for_seed.unwrap_or(typed);
        *self.steer() = typed;
    }

    /// The same for an eye that was typed.
    pub fn set_eye(&mut self, typed: Viewpoint) {
        let for_seed = Viewpoint::looking(self.seed_viewpoint.origin(), typed.eye());
        self.seed_viewpoint = for_seed.unwrap_or(typed);
        *self.steer() = typed;
    }

    pub fn settle(&mut self, space: Space, cells: Option<Bounds>, look: &Look, size: [f64; 2]) {
        let longest = |bounds: Bounds| bounds.size().into_iter().max().unwrap_or(0);
        let is_snug = |whole: &Bounds| {
            cells.is_none_or(|cells| longest(*whole) <= 64.max(ROOMY * longest(cells)))
        };
        let has_moved = std::mem::replace(&mut self.seen, cells) != cells;
        let target = match self.wanted.take() {
            Some(Aim::Whole) => whole(space).filter(is_snug).or(cells.map(with_room)),
            Some(Aim::Cells) => cells.or(whole(space)),
            None => {
                let has_left = |cells: &Bounds| !self.viewpoint.project(look, size).holds(*cells);
                let Some(cells) = cells.filter(|_| self.follows && has_moved).filter(has_left)
                else {
                    return;
                };
                whole(space)
                    .filter(|whole| longest(*whole) <= 2 * longest(cells))
                    .or(Some(with_room(cells)))
            }
        };
        self.viewpoint.fit(
            target.unwrap_or(Bounds::centred([32; 3], self.viewpoint.origin())),
            look,
            size,
        );
    }
}

/// With room to grow and move, so that the view seldom jumps.
fn with_room(cells: Bounds) -> Bounds {
    let room = cells.size().map(|side| side as i64 / 8 + 3);
    Bounds { min: add(cells.min, room.map(|n| -n)), max: add(cells.max, room) }
}
