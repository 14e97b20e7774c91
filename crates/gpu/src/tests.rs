//! The card against the processor. Any Vulkan driver will do, such as Mesa's lavapipe.

#[path = "../../life/tests/naive/mod.rs"]
mod naive;

use cellwright_life::*;
use proptest::prelude::*;

use crate::automatic::Stakes;
use crate::{Automatic, Gpu};

const ANYTHING: Stakes = Stakes { cells: 0.0, generations_a_thread: 1.0, steps_a_thread: 0.0 };

fn soup(rule: Rule, space: Space, density: f64, seed: u64) -> Universe {
    let mut setup = Setup::default();
    (setup.rule, setup.size, setup.boundary) = (Some(rule), space.size(), Some(space.boundary()));
    let resources = Resources::default().with_threads(1).unwrap();
    Universe::from_soup(&Soup::new(density, seed), &setup, &resources).unwrap()
}

fn busy_box() -> Universe {
    soup("3D4..7/6..8".parse().unwrap(), Space::Torus([256, 128, 128]), 0.25, 1)
}

fn assert_same(found: &Universe, expected: &Universe) {
    assert_eq!(found.generation(), expected.generation());
    assert!(found.occupied_words().eq(expected.occupied_words()), "{expected:?}");
}

#[test]
#[ignore = "needs a Vulkan, Metal or Direct3D 12 driver"]
fn every_rule_and_box_matches_the_processor() {
    let gpu = std::cell::RefCell::new(Gpu::open().unwrap());
    let slab_planes = prop::sample::select(vec![1, 2, 5, 17, 1 << 20]);
    proptest!(naive::seeded(96), |(
        rule in naive::any_rule(true), size in naive::awkward_size(), wraps: bool,
        density in 0.01..0.99, seed: u64, generations in 1..8u64, slab_planes in slab_planes,
    )| {
        let counts = || 0..=rule.neighbourhood().size();
        let (survive, birth) = (counts().filter(|&n| rule.survives(n)), counts().filter(|&n| rule.is_born(n)));
        let rule = Rule::new(survive, birth, 2, rule.neighbourhood()).unwrap();
        let size = size.map(|side| side as u64);
        let space = if wraps { Space::Torus(size) } else { Space::Sterile(size) };
        let (mut found, mut expected) = (soup(rule, space, density, seed), soup(rule, space, density, seed));
        let (gpu, control) = (&mut *gpu.borrow_mut(), Control::new());
        gpu.binding_bytes = (4 * size[0].div_ceil(32) * size[1] * slab_planes).min(1 << 27);
        for _ in 0..2 {
            gpu.run(&mut found, generations, &control).unwrap();
            expected.step(generations).unwrap();
            assert_same(&found, &expected);
        }
        prop_assert_eq!(control.done(), 2 * generations);
    });
}

#[test]
#[ignore = "needs a Vulkan, Metal or Direct3D 12 driver"]
fn a_box_beyond_the_smallest_binding_matches_the_processor() {
    let mut gpu = Gpu::open().unwrap();
    gpu.binding_bytes = 1 << 27;
    let make = || soup("3D1,2/1,3".parse().unwrap(), Space::Torus([1030, 1024, 1030]), 1e-5, 7);
    let (mut found, mut expected) = (make(), make());
    gpu.run(&mut found, 2, &Control::new()).unwrap();
    expected.step(2).unwrap();
    assert_same(&found, &expected);
}

#[test]
#[ignore = "needs a Vulkan, Metal or Direct3D 12 driver"]
fn the_processor_carries_on_when_the_card_is_lost() {
    let (mut found, mut expected, control) = (busy_box(), busy_box(), Control::new());
    let gpu = Gpu::open().unwrap();
    let device = gpu.device.clone();
    let (mut automatic, mut diagnostics) = (Automatic::with(Some(gpu), ANYTHING), Vec::new());
    automatic.run(&mut found, 9, &control, &mut diagnostics).unwrap();
    assert!(automatic.has_used_gpu() && diagnostics.is_empty());

    device.destroy();
    automatic.run(&mut found, 9, &control, &mut diagnostics).unwrap();
    expected.step(18).unwrap();
    assert_same(&found, &expected);
    assert!(
        matches!(&diagnostics[..], [only] if only.to_string().starts_with("the GPU failed")),
        "{diagnostics:?}"
    );
}

#[test]
#[ignore = "needs a Vulkan, Metal or Direct3D 12 driver"]
fn only_real_hardware_is_chosen() {
    let (mut universe, mut automatic) = (busy_box(), Automatic::with(None, ANYTHING));
    automatic.run(&mut universe, 9, &Control::new(), &mut Vec::new()).unwrap();
    let is_software = Gpu::open().unwrap().name().contains("llvmpipe");
    assert_eq!((automatic.has_used_gpu(), universe.generation()), (!is_software, 9));
}

#[test]
fn small_quiet_and_unsuitable_work_stays_on_the_processor() {
    let quiet = soup(Rule::default(), Space::Torus([4096; 3]), 1e-8, 1);
    let dying = soup("4/4/5/M".parse().unwrap(), Space::Torus([32; 3]), 0.3, 1);
    assert!(Gpu::check(&dying).unwrap_err().to_string().contains("two states"));
    for (mut universe, generations) in [(busy_box(), 20), (quiet, 1 << 50), (dying, 20)] {
        let mut automatic = Automatic::new();
        automatic.run(&mut universe, generations, &Control::new(), &mut Vec::new()).unwrap();
        assert_eq!(universe.generation(), generations);
        assert!(format!("{automatic:?}").contains("NotAsked"));
    }
}
