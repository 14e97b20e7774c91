//! Births, deaths, ages and copies, against the naive reference.

mod naive;

use std::collections::{HashMap, HashSet};

use cellwright_life::*;
use naive::Naive;
use proptest::prelude::*;

#[test]
fn ages_stop_at_255() {
    let mut universe =
        Universe::new("3D0/".parse().unwrap(), Space::Unbounded, &Resources::default()).unwrap();
    universe.set_state([-1, 2, 3], 1).unwrap();
    let mut ages = Ages::new(&universe).unwrap();
    for _ in 0..300 {
        ages.update(&universe).unwrap();
    }
    assert_eq!([ages.get([-1, 2, 3]), ages.get([0, 2, 3]), ages.oldest()], [255, 0, 255]);
}

#[test]
fn every_named_rule_parses_and_its_start_lasts() {
    for named in NamedRule::all() {
        assert_eq!(named.name().to_uppercase().replace('-', " ").parse(), Ok(named.rule()));
        let mut universe =
            named.start(&named.soup(), &Setup::default(), &Resources::default()).unwrap();
        let start = (universe.population(), universe.bounds());
        universe.step(named.steps()).unwrap();
        assert!(
            universe.population() > 30 && (universe.population(), universe.bounds()) != start,
            "{}",
            named.name()
        );
    }
    assert!("pyroclastik".parse::<Rule>().unwrap_err().to_string().contains("try pyroclastic"));
}

proptest! {
    #![proptest_config(naive::seeded(40))]

    #[test]
    fn figures_and_ages_match_naive(
        rule in naive::any_rule(true), size in naive::awkward_size(), wraps: bool, seed: u64,
    ) {
        let mut naive = Naive::new(size, wraps);
        naive.sprinkle(&rule, [0; 3], 4, 40, seed);
        let sides = size.map(|side| side as u64);
        let space = if wraps { Space::Torus(sides) } else { Space::Sterile(sides) };
        let mut universe = Universe::new(rule, space, &Resources::default()).unwrap();
        for (at, state) in naive.cells() {
            universe.set_state(at, state).unwrap();
        }

        let live = |naive: &Naive| -> HashSet<Point> { naive.cells().iter().filter(|it| it.1 == 1).map(|it| it.0).collect() };
        let mut figures = Statistics::new(&universe).unwrap();
        let mut ages = Ages::new(&universe).unwrap();
        let mut expected_ages: HashMap<Point, u8> = naive.cells().iter().map(|it| (it.0, 1)).collect();
        for _ in 0..4 {
            let before = live(&naive);
            let foretold = |at: &Point| rule.survives(universe.live_neighbours(*at));
            let survivors = before.iter().filter(|at| foretold(at)).count();
            naive.step(&rule);
            universe = universe.snapshot();
            universe.step(1).unwrap();
            figures.update(&universe).unwrap();
            ages.update(&universe).unwrap();

            let after = live(&naive);
            let expected = [after.len(), after.difference(&before).count(), before.difference(&after).count()];
            prop_assert_eq!([figures.population(), figures.births(), figures.deaths()], expected.map(|n| n as u64));
            prop_assert_eq!((figures.bounds(), survivors), (universe.bounds(), before.intersection(&after).count()));
            expected_ages = naive.cells().iter().map(|it| (it.0, expected_ages.get(&it.0).unwrap_or(&0) + 1)).collect();
            prop_assert!(naive.places().all(|at| ages.get(at) == *expected_ages.get(&at).unwrap_or(&0)));
        }
    }
}
