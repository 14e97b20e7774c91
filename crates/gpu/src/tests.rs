//! The card against the processor. Any Vulkan driver will do, such as Mesa's lavapipe.

#[path = "../../life/tests/naive/mod.rs"]
mod naive;

use cellwright_life::*;
use proptest::prelude::*;

use crate::automatic::Thresholds;
use crate::{Automatic, Gpu};

const ANYTHING: Thresholds =
    Thresholds { cells: 0.0, generations_a_thread: 1.0, cell_steps_a_thread: 0.0 };

fn soup(rule: Rule, space: Space, density: f64, seed: u64) -> Universe {
    let mut setup = Setup::default();
    setup.rule = Some(rule);
    setup.size = space.size();
    setup.boundary = Some(space.boundary());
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
        let survive = counts().filter(|&n| rule.survives(n));
        let birth = counts().filter(|&n| rule.is_born(n));
        let rule = Rule::new(survive, birth, 2, rule.neighbourhood()).unwrap();
        let size = size.map(|side| side as u64);
        let space = if wraps { Space::Torus(size) } else { Space::Sterile(size) };
        let mut found = soup(rule, space, density, seed);
        let mut expected = soup(rule, space, density, seed);
        let gpu = &mut *gpu.borrow_mut();
        let control = Control::new();
        gpu.device.binding_bytes = (4 * size[0].div_ceil(32) * size[1] * slab_planes).min(1 << 27);
        gpu.unload();
        for _ in 0..2 {
            gpu.step(&found, 1, &control).unwrap();
            gpu.step(&found, generations - 1, &control).unwrap();
            gpu.fetch(&mut found).unwrap();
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
    gpu.device.binding_bytes = 1 << 27;
    let make = || soup("3D1,2/1,3".parse().unwrap(), Space::Torus([1030, 1024, 1030]), 1e-5, 7);
    let mut found = make();
    let mut expected = make();
    gpu.step(&found, 2, &Control::new()).unwrap();
    gpu.fetch(&mut found).unwrap();
    expected.step(2).unwrap();
    assert_same(&found, &expected);
}

#[test]
#[ignore = "needs a Vulkan, Metal or Direct3D 12 driver"]
fn the_processor_makes_again_what_is_lost_with_the_card() {
    // The card fails when it is next stepped, or else when its cells are fetched.
    for steps_after_loss in [9, 0] {
        let mut found = busy_box();
        let mut expected = found.snapshot();
        let control = Control::new();
        let mut diagnostics = Vec::new();
        let gpu = Gpu::open().unwrap();
        let handle = gpu.device.handle.clone();
        let mut automatic = Automatic::with(Some(gpu), ANYTHING);
        automatic.run(&mut found, 9, &control, &mut diagnostics).unwrap();
        automatic.step(&mut found, 5, &control, &mut diagnostics).unwrap();
        assert!(automatic.has_used_gpu() && diagnostics.is_empty());
        assert_eq!([found.generation(), automatic.ahead()], [9, 5]);

        handle.destroy();
        automatic.run(&mut found, steps_after_loss, &control, &mut diagnostics).unwrap();
        expected.step(14 + steps_after_loss).unwrap();
        assert_same(&found, &expected);
        assert_eq!(control.done(), 14 + steps_after_loss);
        assert!(
            matches!(&diagnostics[..], [only] if only.to_string().starts_with("the GPU failed")),
            "{diagnostics:?}"
        );
    }
}

#[test]
#[ignore = "needs a Vulkan, Metal or Direct3D 12 driver"]
fn a_card_that_was_asked_for_fails_and_leaves_the_last_generation_fetched() {
    let mut found = busy_box();
    let mut expected = found.snapshot();
    let mut gpu = Gpu::open().unwrap();
    gpu.step(&found, 3, &Control::new()).unwrap();
    gpu.fetch(&mut found).unwrap();
    gpu.step(&found, 2, &Control::new()).unwrap();

    gpu.device.handle.destroy();
    let error = gpu.step(&found, 2, &Control::new()).unwrap_err();
    assert!(error.to_string().starts_with("the GPU failed"), "{error}");
    assert_eq!(gpu.ahead(), 0);
    expected.step(3).unwrap();
    assert_same(&found, &expected);
}

#[test]
#[ignore = "needs a Vulkan, Metal or Direct3D 12 driver"]
fn a_plan_decides_the_device_and_the_cells_cross_only_when_fetched() {
    let thresholds = Thresholds { generations_a_thread: 6.0, ..ANYTHING };
    // No single step is worth a card, so only a plan with few fetches can choose it.
    for (fetch_every, crossings) in [(Some(12), [1, 2]), (Some(4), [0, 0]), (None, [0, 0])] {
        let mut found = busy_box();
        let mut expected = found.snapshot();
        let mut automatic = Automatic::with(Some(Gpu::open().unwrap()), thresholds);
        if let Some(fetch_every) = fetch_every {
            automatic.plan(24, fetch_every);
        }
        for _ in 0..2 {
            for _ in 0..3 {
                automatic.step(&mut found, 4, &Control::new(), &mut Vec::new()).unwrap();
            }
            for _ in 0..2 {
                automatic.fetch(&mut found, &Control::new(), &mut Vec::new()).unwrap();
            }
            expected.step(12).unwrap();
            assert_same(&found, &expected);
        }
        assert_eq!(automatic.gpu().unwrap().crossings, crossings, "{fetch_every:?}");
    }
}

#[test]
#[ignore = "needs a Vulkan, Metal or Direct3D 12 driver"]
fn a_box_that_dies_out_goes_back_to_the_processor() {
    let mut universe = soup("3D/".parse().unwrap(), Space::Torus([256, 128, 128]), 0.25, 1);
    let mut automatic = Automatic::with(Some(Gpu::open().unwrap()), ANYTHING);
    automatic.run(&mut universe, 1 << 50, &Control::new(), &mut Vec::new()).unwrap();
    assert_eq!([universe.generation(), universe.population()], [1 << 50, 0]);
    assert_eq!(automatic.gpu().unwrap().crossings, [1, 1]);
}

#[test]
#[ignore = "needs a Vulkan, Metal or Direct3D 12 driver"]
fn only_real_hardware_is_chosen() {
    let mut universe = busy_box();
    let mut automatic = Automatic::with(None, ANYTHING);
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
