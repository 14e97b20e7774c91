#![allow(dead_code, reason = "each test binary uses a part")]

use cellwright_life::{Control, Point, Resources, Rule, Setup, Soup, Space, Universe};
use cellwright_render::{Background, Framing, Look, Picture, Renderer};

pub fn universe(cells: &[Point]) -> Universe {
    let mut universe =
        Universe::new(Rule::default(), Space::Unbounded, &Resources::default()).unwrap();
    for &at in cells.iter() {
        universe.set_state(at, 1).unwrap();
    }
    universe
}

pub fn soup(size: [u64; 3], density: f64, seed: u64) -> Universe {
    let mut setup = Setup::default();
    setup.size = Some(size);
    Universe::from_soup(&Soup::new(density, seed), &setup, &Resources::default()).unwrap()
}

/// With nothing behind the cubes, so that alpha says where they are.
pub fn clear() -> Look {
    let mut look = Look::default();
    look.background = Background::Transparent;
    look
}

pub fn renderer(universe: &Universe, look: &Look) -> Renderer {
    Renderer::new(look, &Framing::new(universe), &Resources::default()).unwrap()
}

pub fn draw(universe: &Universe, look: &Look) -> Picture {
    renderer(universe, look).picture(universe, None, [200, 160], 0.0, &Control::new()).unwrap()
}
