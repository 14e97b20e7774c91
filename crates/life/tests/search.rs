//! Identifying, censuses, scans and the library, against the plain census.

mod naive;
mod plain;

use std::collections::{BTreeMap, HashSet};

use cellwright_life::*;
use plain::{Cells, cells_of};
use proptest::prelude::*;

fn rule(text: &str) -> Rule {
    text.parse().unwrap()
}

fn universe(cells: &Cells, rule: Rule) -> Universe {
    let mut universe = Universe::new(rule, Space::Unbounded, &Resources::default()).unwrap();
    cells.iter().for_each(|(&at, &state)| universe.set_state(at, state).unwrap());
    universe
}

fn cells(pattern: &Pattern) -> Cells {
    let mut setup = Setup::default();
    setup.rule = pattern.rule().or(Some(rule("//256/M")));
    let universe =
        Universe::from_pattern(pattern, &setup, &Resources::default(), &mut Vec::new()).unwrap();
    universe.cells().map(|cell| (cell.at, cell.state)).collect()
}

fn named(name: &str) -> Cells {
    cells(&Pattern::named(name).unwrap())
}

fn mapped(cells: &Cells, map: impl Fn(Point) -> Point) -> Cells {
    cells.iter().map(|(&at, &state)| (map(at), state)).collect()
}

fn identify(cells: &Cells, rule: Rule) -> Identity {
    universe(cells, rule).identify(200, &Control::new()).unwrap()
}

fn recurrence(cells: &Cells, rule: Rule) -> Recurrence {
    match identify(cells, rule) {
        Identity::Recurs(recurrence) => recurrence,
        other => panic!("{other:?}"),
    }
}

fn soups(text: &str, symmetry: &str) -> Soups {
    let mut soups = Soups::new(rule(text), 7);
    soups.symmetry = symmetry.parse().unwrap();
    soups
}

fn census_with(soups: Soups, numbers: std::ops::Range<u64>, resources: &Resources) -> Census {
    let mut census = Census::new(soups).unwrap();
    census.run(numbers, resources, &Control::new(), |_| Ok(())).unwrap();
    census
}

fn census(soups: Soups, numbers: std::ops::Range<u64>) -> Census {
    census_with(soups, numbers, &Resources::default())
}

#[test]
fn bays_glider_is_described_in_full() {
    let it = recurrence(&named("glider-4555"), rule("4555"));
    assert_eq!(
        (it.object.code(), it.object.kind(), it.object.period()),
        ("q4_4x3_pkpc", Kind::Spaceship, 4)
    );
    assert_eq!((it.object.speed().unwrap().as_str(), it.symmetry), ("c/4 diagonal", "Cs"));
    assert_eq!((it.displacement, it.populations, it.parts), ([1, 0, 1], vec![10; 4], vec![]));
}

#[test]
fn an_object_is_the_same_in_just_the_rules_from_its_least_to_its_greatest() {
    for (name, text) in [("glider-4555", "4555"), ("glider-5766", "5766")] {
        let glider = named(name);
        let own = rule(text);
        let it = recurrence(&glider, own);
        let phases = plain::cycle(&glider, &own, 4);
        for (is_birth, count) in (0..=26).flat_map(|count| [(false, count), (true, count.max(1))]) {
            let survive = (0..=26).filter(|&n| own.survives(n) != (!is_birth && n == count));
            let birth = (0..=26).filter(|&n| own.is_born(n) != (is_birth && n == count));
            let other = Rule::new(survive, birth, 2, Neighbourhood::Moore).unwrap();
            let has =
                |rule: Rule| if is_birth { rule.is_born(count) } else { rule.survives(count) };
            assert_eq!(
                plain::cycle(&glider, &other, 4) == phases,
                has(it.least_rule) != has(it.greatest_rule),
                "{other}"
            );
        }
    }
}

#[test]
fn symmetries_have_their_names() {
    let frozen = rule("3D0..26/");
    let cube = (0..8).map(|n| [n & 1, n >> 1 & 1, n >> 2]).collect();
    let cases: [(Vec<Point>, &str); 8] = [
        (cube, "Oh"),
        (vec![[0, 0, 0], [1, 0, 0]], "D4h"),
        (vec![[0, 0, 0], [1, 1, 0]], "D2h"),
        (vec![[0, 0, 0], [1, 1, 1]], "D3d"),
        (vec![[0, 0, 0], [1, 2, 3]], "Ci"),
        (vec![[0, 0, 0], [1, 0, 0], [0, 1, 0]], "C2v"),
        (vec![[0, 0, 0], [1, 1, 0], [1, 0, 1], [0, 1, 1]], "Td"),
        (vec![[2, 1, 0], [-1, 2, 0], [-2, -1, 0], [1, -2, 0], [0, 0, 1]], "C4"),
    ];
    for (points, name) in cases {
        assert_eq!(
            recurrence(&points.into_iter().map(|at| (at, 1)).collect(), frozen).symmetry,
            name
        );
    }
}

#[test]
fn what_does_not_recur_dies_settles_or_grows() {
    let lone: Cells = [([0; 3], 1)].into();
    assert_eq!(
        [identify(&Cells::new(), rule("4555")), identify(&lone, rule("4/4/5/M"))],
        [Identity::Dies(0), Identity::Dies(4)]
    );
    assert!(matches!(identify(&lone, rule("3D0..26/1..26")), Identity::Other(Outcome::Grows(23))));
    let mut flawed = named("glider-5766");
    flawed.insert([500, 0, 0], 1);
    let Identity::Other(Outcome::Settles(_, objects)) = identify(&flawed, rule("5766")) else {
        panic!()
    };
    assert_eq!(
        objects.iter().map(|(object, count)| (object.code(), *count)).collect::<Vec<_>>(),
        [("q4_3x3_fk72", 1)]
    );
}

#[test]
fn objects_that_sit_or_fly_side_by_side_are_two() {
    for (name, by) in
        [("s8_2x2_v7", [3, 0, 0]), ("glider-5766", [0, 0, 4]), ("glider-5766", [90, 0, 0])]
    {
        let one = named(name);
        let pair: Cells = mapped(&one, |[x, y, z]| [x + by[0], y + by[1], z + by[2]])
            .into_iter()
            .chain(one.clone())
            .collect();
        assert_eq!(
            recurrence(&pair, rule("5766")).parts,
            [(recurrence(&one, rule("5766")).object, 2)],
            "{name}"
        );
    }
}

#[test]
fn pieces_that_need_each_other_are_one() {
    let touches = |gap: Point| gap.iter().all(|n| n.abs() < 2);
    let objects = Entry::all().iter().map(Entry::object);
    let in_pieces: Vec<_> =
        objects.filter(|it| plain::groups(&cells_of(it), touches).len() > 1).collect();
    assert!(in_pieces.len() > 20);
    for object in in_pieces {
        assert_eq!(recurrence(&cells_of(object), object.rule()).parts, []);
    }
}

#[test]
fn gliders_that_will_collide_long_after_each_recurs_are_not_counted_as_settled() {
    let glider = named("glider-4555");
    let laws = rule("4555");
    let facing: Cells =
        mapped(&glider, |[x, y, z]| [30 - x, y, 30 - z]).into_iter().chain(glider).collect();
    let crashed = (0..120).fold(facing.clone(), |cells, _| plain::step(&cells, &laws));
    assert_ne!(crashed.len(), 20);
    let left = match universe(&facing, laws).identify(1, &Control::new()).unwrap() {
        Identity::Other(Outcome::Settles(_, objects)) => objects.iter().map(|it| it.1).sum(),
        Identity::Dies(_) => 0,
        other => panic!("{other:?}"),
    };
    assert_eq!(left, plain::objects(&crashed, &laws, 0).unwrap().len() as u64);
}

#[test]
fn a_spaceship_that_sheds_a_spark_in_every_period_is_seen_to_settle() {
    let mut soups = Soups::new(rule("3D4,7/5,8"), 1);
    soups.symmetry = Symmetry::MIXED;
    let found = census(soups, 250..251);
    let [ship] = found.objects()[..] else { panic!("{found:?}") };
    assert_eq!((ship.object.kind(), ship.count), (Kind::Spaceship, 2));
    let (_, moved) =
        plain::cycle(&cells_of(&ship.object), &soups.rule, ship.object.period()).unwrap();
    assert_eq!(moved, ship.object.displacement());
}

#[test]
fn so_is_one_with_a_long_period_whose_sparks_lie_far_behind() {
    for (text, number, period) in [("3D6,7/5,8", 281, 90), ("3D8,9/5,8,10,12", 222, 144)] {
        let mut soups = Soups::new(rule(text), 1);
        soups.symmetry = Symmetry::MIXED;
        let found = census(soups, number..number + 1);
        assert!(found.objects().iter().any(|it| it.object.period() == period), "{found:?}");
        soups.max_generations = 5000;
        assert_eq!(codes_of(&found), codes_of(&census(soups, number..number + 1)));
    }
}

fn in_space(cells: &Cells, rule: Rule, space: Space) -> Universe {
    let mut universe = Universe::new(rule, space, &Resources::default()).unwrap();
    for (&at, &state) in cells {
        universe.set_state(at, state).unwrap();
    }
    universe
}

#[test]
fn a_glider_is_a_glider_anywhere_on_a_torus_and_before_it_reaches_a_wall() {
    let glider = named("glider-4555");
    let free = recurrence(&glider, rule("4555"));
    let mut torus = in_space(&glider, rule("4555"), Space::Torus([8; 3]));
    for _ in 0..40 {
        let Identity::Recurs(it) = torus.identify(100, &Control::new()).unwrap() else { panic!() };
        assert_eq!((&it.object, it.displacement), (&free.object, free.displacement));
        torus.step(1).unwrap();
    }
    let inside = mapped(&glider, |at| at.map(|n| n + 5));
    let boxed = in_space(&inside, rule("4555"), Space::Sterile([16; 3]));
    assert_eq!(boxed.identify(100, &Control::new()).unwrap(), Identity::Recurs(free));
}

#[test]
fn what_needs_its_walls_or_its_wrap_is_identified_in_its_box() {
    // On a torus the row has no ends. In the box, the cube's births would all be on the walls.
    let ring: Cells = (0..6).map(|x| ([x, 2, 2], 1)).collect();
    let full: Cells = (0..8).map(|n| ([1 + n % 2, 1 + n / 2 % 2, 1 + n / 4], 1)).collect();
    for (cells, text, space) in
        [(ring, "3D2/", Space::Torus([6; 3])), (full, "3D7/4", Space::Sterile([4; 3]))]
    {
        let identity = in_space(&cells, rule(text), space).identify(50, &Control::new()).unwrap();
        let Identity::RecursInBox(it) = identity else { panic!("{identity:?}") };
        assert_eq!((it.kind(), it.populations), (Kind::Still, vec![cells.len() as u64]));
        assert!(!matches!(identify(&cells, rule(text)), Identity::Recurs(_)));
    }
}

#[test]
fn a_spaceship_that_a_pattern_leaves_is_followed_to_the_wall() {
    let laws = rule("5766");
    let mut start = mapped(&named("glider-5766"), |at| at.map(|n| n + 8));
    start.insert([1, 1, 1], 1);
    assert_eq!(identify(&start, laws).objects()[0].0.kind(), Kind::Spaceship);

    let mut boxed = in_space(&start, laws, Space::Sterile([20; 3]));
    let identity = boxed.identify(200, &Control::new()).unwrap();
    assert!(identity.objects().iter().all(|(object, _)| object.kind() != Kind::Spaceship));
    boxed.step(200).unwrap();
    assert_eq!(matches!(identity, Identity::Dies(_)), boxed.population() == 0, "{identity:?}");
}

#[test]
fn a_spaceship_of_2d_life_flies_between_its_planes() {
    let lightweight = [[1, 0], [4, 0], [0, 1], [0, 2], [4, 2], [0, 3], [1, 3], [2, 3], [3, 3]];
    let doubled: Cells =
        lightweight.iter().flat_map(|&[x, y]| [1, 2].map(|z| ([x + 20, y + 20, z], 1))).collect();
    let slab = in_space(&doubled, rule("5766"), Space::Sterile([50, 50, 4]));
    let identity = slab.identify(50, &Control::new()).unwrap();
    let Identity::RecursInBox(it) = identity else { panic!("{identity:?}") };
    assert_eq!((it.kind(), it.period, it.displacement), (Kind::Spaceship, 4, [-2, 0, 0]));
}

#[test]
fn a_spaceship_that_comes_round_a_torus_hits_what_it_left_behind() {
    let laws = rule("5766");
    let glider = mapped(&named("glider-5766"), |at| at.map(|n| n + 8));
    let heading = recurrence(&glider, laws).displacement;
    let behind = mapped(&named("s8_2x2_v7"), |at| [0, 1, 2].map(|i| at[i] + 8 - 6 * heading[i]));
    let both: Cells = glider.into_iter().chain(behind).collect();
    let in_open_space = identify(&both, laws);
    assert_eq!(in_open_space.objects().len(), 2);

    let mut torus = in_space(&both, laws, Space::Torus([20; 3]));
    let on_torus = torus.identify(500, &Control::new()).unwrap();
    torus.step(500).unwrap();
    let left: u64 = on_torus.objects().iter().map(|(it, count)| it.population() * count).sum();
    assert_ne!(on_torus.objects(), in_open_space.objects());
    assert_eq!(left, torus.population());
}

#[test]
fn a_total_takes_the_missing_soups_first_and_then_goes_on_from_the_last() {
    let mut shard = census(soups("5766", "none"), 100..110);
    shard.set_target(90..120).unwrap();
    shard.set_total(45).unwrap();
    assert_eq!(shard.missing(), [90..100, 110..135]);
    shard.set_total(15).unwrap();
    assert!(shard.missing().into_iter().flatten().eq(90..95));
}

#[test]
fn a_search_keeps_within_its_memory() {
    let little = Resources::default().with_max_memory(2 << 20);
    let mut census = Census::new(Soups::new(rule("3D1..26/"), 1)).unwrap();
    let refusal = census.run(0..2000, &little, &Control::new(), |_| Ok(())).unwrap_err();
    assert_eq!(refusal.kind(), ErrorKind::Memory);

    let mut block = Universe::new(rule("3D0..26/"), Space::Unbounded, &little).unwrap();
    for n in 0..8000 {
        block.set_state([n % 20, n / 20 % 20, n / 400], 1).unwrap();
    }
    assert_eq!(block.identify(5, &Control::new()).unwrap_err().kind(), ErrorKind::Memory);
}

/// How many there are of each code.
fn count_codes(objects: &[Cells], rule: Rule) -> BTreeMap<String, u64> {
    let mut counts = BTreeMap::new();
    for cells in objects {
        *counts.entry(recurrence(cells, rule).object.code().to_string()).or_default() += 1;
    }
    counts
}

fn codes_of(census: &Census) -> BTreeMap<String, u64> {
    census.objects().iter().map(|it| (it.object.code().into(), it.count)).collect()
}

/// Returns how many of the soups the plain census settled, and how many spaceships those left.
fn compare_with_plain(soups: Soups, numbers: impl Iterator<Item = u64>) -> [u64; 2] {
    let one_thread = Resources::default().with_threads(1).unwrap();
    let mut compared = 0;
    let mut spaceships = 0;
    for number in numbers {
        let ours = census_with(soups, number..number + 1, &one_thread);
        let soup = cells(&soups.pattern(number).unwrap());
        let Some(objects) = plain::objects(&soup, &soups.rule, 150) else { continue };
        let theirs = count_codes(&objects, soups.rule);
        assert_eq!(
            (&codes_of(&ours), ours.unsettled()),
            (&theirs, 0),
            "soup {number} of {soups:?}"
        );
        compared += 1;
        spaceships += theirs.iter().filter(|it| it.0.starts_with('q')).map(|it| it.1).sum::<u64>();
    }
    [compared, spaceships]
}

#[test]
fn the_census_equals_the_plain_one() {
    let kinds = [
        ("4555", "none"),
        ("5766", "none"),
        ("4555", "mixed"),
        ("3D3,6/5", "mixed"),
        ("3D5,8/5,8", "mixed"),
        ("3D3/3H", "mixed"),
        ("4/4/5/M", "mixed"),
        ("3D2,3/3E", "mixed"),
    ];
    let mut spaceships = 0;
    for (text, symmetry) in kinds {
        let soups = soups(text, symmetry);
        // The first soups, and those that first left something rare.
        let found = census(soups, 0..if text.ends_with(['H', 'M', 'E']) { 100 } else { 6000 });
        let rare = found.objects().into_iter().rev().take(8).map(|it| it.first_soup);
        let ships = found
            .objects()
            .into_iter()
            .filter(|it| it.object.kind() == Kind::Spaceship)
            .take(4)
            .map(|it| it.first_soup);
        let [compared, ships] = compare_with_plain(soups, (0..40).chain(rare).chain(ships));
        assert!(compared >= 10, "{text}: {compared}");
        spaceships += ships;
    }
    assert!(spaceships >= 10, "{spaceships}");
}

#[test]
fn the_usual_soups_give_the_usual_objects_and_gliders() {
    for (text, commonest, gliders) in [("4555", 6, 25), ("5766", 8, 200)] {
        let census = census(soups(text, "none"), 0..300_000);
        let objects = census.objects();
        assert_eq!(
            (objects[0].object.kind(), objects[0].object.population()),
            (Kind::Still, commonest)
        );
        let glider = objects
            .iter()
            .find(|it| (it.object.kind(), it.object.population()) == (Kind::Spaceship, 10));
        assert!(glider.unwrap().count >= gliders);
    }
}

#[test]
fn threads_back_ends_and_shards_change_nothing() {
    for soups in [soups("3D3,6/5", "mixed"), soups("3D5,8/5,8", "mixed")] {
        let whole = census(soups, 0..3000);
        for (backend, threads) in Backend::available().into_iter().zip([1, 3, 5]) {
            let resources =
                Resources::default().with_backend(backend).unwrap().with_threads(threads).unwrap();
            let mut merged = census_with(soups, 2000..3000, &resources);
            merged.merge(&census_with(soups, 0..777, &resources)).unwrap();
            merged.run(0..3000, &resources, &Control::new(), |_| Ok(())).unwrap();
            assert_eq!(merged, whole);
        }
    }
}

#[test]
fn shards_that_overlap_or_differ_are_refused_and_change_nothing() {
    let mut first = census(soups("4555", "none"), 0..100);
    let before = first.clone();
    for (other, words) in [
        (census(soups("4555", "none"), 90..200), "soups 90 to 99"),
        (census(soups("4555", "mirror"), 100..200), "`symmetry` is mirror"),
    ] {
        assert!(first.merge(&other).unwrap_err().to_string().contains(words));
    }
    assert_eq!(first, before);
}

#[test]
fn soups_have_their_symmetry_and_density_with_odd_and_even_sides() {
    let orders = [1, 2, 4, 8, 2, 4, 4, 2, 3, 4, 2, 6, 8, 16, 48, 2];
    let names = [
        "C1", "Cs", "C2v", "D2h", "Cs", "C2v", "C2v", "C2", "C3", "C4", "C2", "C3v", "C4v", "D4h",
        "Oh", "Ci",
    ];
    for ((symmetry, name), order) in Symmetry::all().zip(names).zip(orders) {
        for side in [15u64, 16] {
            let mut soups = soups("3D0..26/", symmetry.name());
            soups.region = [side; 3];
            let soup = cells(&soups.pattern(3).unwrap());
            assert_eq!(recurrence(&soup, soups.rule).symmetry, name, "{symmetry}");
            let expected = side.pow(3) as f64 / 4.0;
            let spread = 4.0 * (f64::from(order) * 768.0).sqrt();
            assert!((soup.len() as f64 - expected).abs() < spread, "{symmetry}: {}", soup.len());
        }
    }
}

#[test]
fn what_a_seed_gives_never_changes() {
    let summary = |symmetry: &str| {
        let census = census(soups("4555", symmetry), 0..2000);
        (census.died(), census.objects().len(), census.objects()[0].count)
    };
    assert_eq!([summary("none"), summary("mixed")], [(1708, 17, 147), (1830, 28, 93)]);
}

#[test]
fn version_1_of_a_census_and_a_scan_still_opens() {
    let ship = r#"{"code":"q4_4x3_pkpc","displacement":[0,-1,1],"count":2,"first_soup":11}"#;
    let census = format!(
        r#"{{"format":"cellwright census","version":1,"rule":"3D4,5/5","seed":3,"region":[10,10,10],"density":0.25,"symmetry":"none",
        "max_generations":1000,"ranges":[{{"first":10,"soups":5}}],"soups":5,"died":3,"unsettled":1,"objects":[{ship}]}}"#
    );
    let read = |text: &str| Census::read(text.as_bytes(), "a.json", &Resources::default());
    let old = read(&census).unwrap();
    assert_eq!(
        (old.source(), old.soups(), old.objects()[0].object.population()),
        (&Soups::new(rule("4555"), 3), 5, 10)
    );
    for (good, bad, words) in [
        ("\"version\":1", "\"version\":2", "later Cellwright"),
        ("\"version\":1", "\"version\":\"1\"", "\"version\" is wrong"),
        ("pkpc", "pk!c", "\"code\" cannot be"),
        ("\"died\":3", "\"died\":9", "\"died\""),
        ("]}", "]", "not whole JSON"),
        (
            "\"count\":2",
            "\"count\":-2",
            "\"objects[0].count\" is wrong (invalid value: integer `-2`",
        ),
        ("\"seed\":3,", "", "missing field `seed`"),
        ("\"first\":10", "\"first\":18446744073709551615", "\"ranges\" cannot be"),
        ("3D4,5/5", "toad", "\"rule\" cannot be \"toad\""),
        ("cellwright census", "cellwright scan", "not a census"),
    ] {
        assert!(
            read(&census.replace(good, bad)).unwrap_err().to_string().contains(words),
            "{words}"
        );
    }
    let scan = format!(
        r#"{{"format":"cellwright scan","version":1,"seed":3,"soups":50,"waiting":["3D5..7/6"],"current":null,
        "rules":[{{"rule":"3D4,5/5","behaviour":"settling","soups":50,"unsettled":0,"spaceships":[{ship}]}}]}}"#
    );
    let old = Scan::read(scan.as_bytes(), "a.json", &Resources::default()).unwrap();
    assert_eq!(
        (old.rules(), old.surveys()[0].spaceships[0].count),
        (&[rule("4555"), rule("5766")][..], 2)
    );
}

fn written_and_read(census: &Census) -> Census {
    let mut bytes = Vec::new();
    census.write(&mut bytes).unwrap();
    Census::read(&bytes, "census", &Resources::default()).unwrap()
}

#[test]
fn a_census_is_complete_only_once_every_soup_that_was_asked_for_is_counted() {
    let soups = soups("5766", "none");
    let mut unfinished = census(soups, 0..100);
    assert!(unfinished.is_complete());
    unfinished.set_target(0..300).unwrap();
    assert_eq!(written_and_read(&unfinished), unfinished);

    let mut merged = census(soups, 200..400);
    merged.merge(&unfinished).unwrap();
    assert!(!merged.is_complete() && merged.missing().into_iter().flatten().eq(100..200));
    merged.merge(&census(soups, 100..200)).unwrap();
    assert_eq!(written_and_read(&merged), census(soups, 0..400));
}

#[test]
fn an_unfinished_census_that_states_no_target_stays_unfinished_until_it_is_given_one() {
    let soups = soups("5766", "none");
    let mut bytes = Vec::new();
    census(soups, 0..100).write(&mut bytes).unwrap();
    let text = String::from_utf8(bytes).unwrap().replace("\"complete\":true", "\"complete\":false");
    let old = Census::read(text.as_bytes(), "old", &Resources::default()).unwrap();

    let mut merged = census(soups, 100..200);
    merged.merge(&written_and_read(&old)).unwrap();
    assert!(!merged.is_complete() && merged.target().is_none());
    merged.run(0..300, &Resources::default(), &Control::new(), |_| Ok(())).unwrap();
    assert_eq!(merged, census(soups, 0..300));
}

#[test]
fn a_stored_census_that_counted_a_hexahedral_object_under_two_codes_opens_with_one() {
    // Two neighbours along x, and two along (1,-1,0).
    let pair = |code: &str, soup: u64| {
        format!(r#"{{"code":"{code}","displacement":[0,0,0],"count":2,"first_soup":{soup}}}"#)
    };
    let text = format!(
        r#"{{"format":"cellwright census","version":1,"rule":"3D1/H","seed":3,"symmetry":"mixed",
        "max_generations":1000,"ranges":[{{"first":0,"soups":5}}],"soups":5,"died":0,"unsettled":0,"objects":[{},{}]}}"#,
        pair("s2_2x1_3", 4),
        pair("s2_2x2_6", 1),
    );
    let old = Census::read(text.as_bytes(), "old", &Resources::default()).unwrap();
    let [tally] = old.objects()[..] else { panic!("{old:?}") };
    assert_eq!((tally.object.code(), tally.count, tally.first_soup), ("s2_2x1_3", 4, 1));
    assert_eq!(recurrence(&named("s2_2x2_6"), rule("3D1/H")).object, tally.object);
}

#[test]
fn a_scan_classes_rules_spends_little_on_explosive_ones_and_can_be_taken_up_again() {
    let rules: Vec<Rule> = ["3D/20", "4555", "3D2..6/3", "3D4/0"].map(rule).into();
    let resources = Resources::default();
    let mut whole = Scan::new(rules.clone(), 5000, 1);
    whole.run(&resources, &Control::new(), |_| Ok(())).unwrap();
    let found: Vec<_> = whole
        .surveys()
        .iter()
        .map(|it| (it.behaviour, it.soups, !it.spaceships.is_empty()))
        .collect();
    assert_eq!(
        found,
        [
            (Behaviour::Dying, 5000, false),
            (Behaviour::Settling, 5000, true),
            (Behaviour::Growing, 32, false),
            (Behaviour::Growing, 0, false)
        ]
    );

    let mut scan = Scan::new(rules, 5000, 1);
    while !scan.is_complete() {
        let control = Control::new();
        let mut bytes = Vec::new();
        scan.run(&resources, &control, |_| {
            control.cancel();
            Ok(())
        })
        .unwrap();
        scan.write(&mut bytes).unwrap();
        scan = Scan::read(&bytes, "scan", &resources).unwrap();
    }
    assert_eq!(scan, whole);
}

#[test]
fn families_and_lists_of_rules() {
    let names = |rules: Vec<Rule>| rules.iter().map(Rule::to_string).collect::<Vec<_>>().join(" ");
    assert_eq!(
        names(rule_family("4..5,4-5, 5 5..6").unwrap()),
        "3D4/5 3D4/5,6 3D4,5/5 3D4,5/5,6 3D5/5 3D5/5,6"
    );
    assert_eq!(names(rule_family("3D4/5:3D4,7/5,8").unwrap()), "3D4/5 3D4,7/5 3D4/5,8 3D4,7/5,8");
    assert!(
        ["4 5 5", "5 4 5 5", "4555:5766", "3D/:3D0..26/1", "1..99 5 5 5"]
            .iter()
            .all(|text| rule_family(text).is_err())
    );
    let family = rule_family("3D/5:3D2..9/5").unwrap();
    assert!(sample_rules(family.clone(), 20, 1).starts_with(&sample_rules(family, 5, 1)));

    let read = |text: &str| {
        read_rules(text.as_bytes(), "rules.txt", &Resources::default(), &mut Vec::new())
    };
    assert_eq!(
        names(read("\u{FEFF}Rule\r\n4555 # Bays\r\n\r\n\"3D4,5/5\",,\r\n5 7 6 6\r\n").unwrap()),
        "3D4,5/5 3D5..7/6"
    );
    assert!(read("4555\n45x5\n").unwrap_err().to_string().starts_with("rules.txt, line 2"));
}

#[test]
fn every_library_entry_replays_under_the_naive_reference_and_is_one_object() {
    let lines = include_str!("../src/library/objects.txt").lines().count();
    assert_eq!(Entry::all().len(), lines, "the two gliders stand for their own lines");
    for entry in Entry::all() {
        let object = entry.object();
        let name = entry.name();
        let (phases, displacement) =
            plain::cycle(&cells_of(object), &object.rule(), object.period()).expect(name);
        assert_eq!(
            (phases.len() as u64, displacement),
            (object.period(), object.displacement()),
            "{name}"
        );
        assert_eq!(plain::halves(&phases[..], &object.rule(), 3), None, "{name}");
        let again = recurrence(&named(name), object.rule());
        assert_eq!((&again.object, again.parts), (object, vec![]));
    }
    let ships =
        Entry::all().iter().map(Entry::object).filter(|object| object.kind() == Kind::Spaceship);
    assert!(ships.map(Object::code).collect::<HashSet<_>>().len() >= 500);
}

proptest! {
    #![proptest_config(naive::seeded(200))]

    #[test]
    fn a_code_is_the_same_in_any_phase_place_and_orientation(
        nth in 0..10_000usize, steps in 0..7u64, axes in Just([0, 1, 2]).prop_shuffle(), flips in any::<[bool; 3]>(), far in -1i64 << 40..1 << 40,
    ) {
        let object = Entry::all()[nth % Entry::all().len()].object();
        let phase = (0..steps).fold(cells_of(object), |cells, _| plain::step(&cells, &object.rule()));
        let turned = mapped(&phase, |at| [0, 1, 2].map(|axis: usize| far + if flips[axis] { -at[axes[axis]] } else { at[axes[axis]] }));
        prop_assert_eq!(&recurrence(&turned, object.rule()).object, object);
    }

    #[test]
    fn a_code_holds_its_cells_and_mirrors_count_only_where_the_neighbourhood_has_them(
        points in prop::collection::btree_set(prop::array::uniform3(0..6i64), 1..12), stretch in prop::sample::select(vec![1, 1, 7, 1_000_000]),
    ) {
        let shape: Cells = points.into_iter().map(|[x, y, z]| ([x * stretch, y, z * stretch], 1)).collect();
        for text in ["3D0..26/", "3D0..12/H"] {
            let object = recurrence(&shape, rule(text)).object;
            prop_assert_eq!(named(object.code()), cells_of(&object));
            let inverted = recurrence(&mapped(&shape, |[x, y, z]| [-y, -z, -x]), rule(text)).object;
            prop_assert_eq!(inverted, object);
        }
        // This mirror of the hexahedral lattice shears the grid.
        let sheared = mapped(&shape, |[x, y, z]| [-x - y - z, y, z]);
        prop_assert_eq!(recurrence(&sheared, rule("3D0..12/H")).object, recurrence(&shape, rule("3D0..12/H")).object);
        let (along, against): (Cells, Cells) = ([([0; 3], 1), ([1, 1, 0], 1)].into(), [([0; 3], 1), ([1, -1, 0], 1)].into());
        prop_assert_ne!(recurrence(&along, rule("3D0..12/H")).object, recurrence(&against, rule("3D0..12/H")).object);
    }

    #[test]
    fn any_rule_settles_a_small_soup_into_what_the_plain_census_finds(rule in naive::any_rule(false), number in 0..1000u64) {
        // There cells that meet at an edge do not touch, and a chequered patch parts in several ways.
        prop_assume!(!(rule.neighbourhood() == Neighbourhood::Faces && rule.is_born(2)));
        let mut soups = Soups::new(rule, 1);
        soups.region = [4, 3, 5];
        soups.density = 0.3;
        // A short trial keeps to rules that the plain census can afford.
        soups.max_generations = 40;
        let ours = census(soups, number..number + 1);
        let soup = cells(&soups.pattern(number).unwrap());
        if ours.unsettled() == 0 {
            let objects = plain::objects(&soup, &rule, soups.max_generations);
            prop_assume!(objects.is_some(), "it is too large for the plain census");
            prop_assert_eq!(codes_of(&ours), count_codes(&objects.unwrap(), rule));
        } else {
            // A soup that has died, or has been still or blinking for long, must have been seen to.
            prop_assert!(ours.objects().is_empty());
            let early = plain::run(&soup, &rule, 10);
            let is_at_rest = early.is_some_and(|it| it.is_empty() || plain::cycle(&it, &rule, 2).is_some());
            prop_assert!(!is_at_rest);
        }
    }

    #[test]
    fn a_soup_in_a_small_box_does_what_identify_says(
        text in prop::sample::select(vec!["4555", "5766", "3D4..7/5", "3D2,3/3H", "4/4/3/M", "3D3..9/0,5"]),
        is_torus: bool, side in 5..9u64, number in 0..1000u64,
    ) {
        let mut soups = Soups::new(rule("4555"), 1);
        soups.region = [side - 2; 3];
        let soup = mapped(&cells(&soups.pattern(number).unwrap()), |at| at.map(|n| n + 1));
        let space = if is_torus { Space::Torus([side; 3]) } else { Space::Sterile([side; 3]) };
        let identity = in_space(&soup, rule(text), space).identify(24, &Control::new()).unwrap();

        let mut naive = naive::Naive::new([side as i64; 3], is_torus);
        for (&at, &state) in &soup {
            naive.set(at, state);
        }
        let mut history: Vec<Cells> = Vec::new();
        for _ in 0..=identity.generation().unwrap_or(0).max(24) {
            history.push(naive.cells().into_iter().collect());
            naive.step(&rule(text));
        }
        let at = |generation: u64| &history[generation as usize];
        let moved = |cells: &Cells, by: Point| {
            mapped(cells, |at| [0, 1, 2].map(|axis| (at[axis] + by[axis]).rem_euclid(side as i64)))
        };
        match identity {
            Identity::Recurs(it) => prop_assert_eq!(&moved(&soup, it.displacement), at(it.object.period())),
            Identity::RecursInBox(it) => prop_assert_eq!(&moved(&soup, it.displacement), at(it.period)),
            Identity::Dies(generation) => {
                prop_assert_eq!(history.iter().position(Cells::is_empty), Some(generation as usize));
            }
            Identity::Other(Outcome::SettlesInBox(generation, it)) => {
                prop_assert_eq!(&moved(at(generation), it.displacement), at(generation + it.period));
            }
            Identity::Other(Outcome::Settles(generation, objects)) => {
                let least: u64 = objects.iter().map(|(it, count)| it.cells().len() as u64 * count).sum();
                prop_assert!(least > 0 && at(generation).len() as u64 >= least);
            }
            _ => prop_assert!(!history[1..].contains(&soup) && (text.contains("/0") || !at(24).is_empty())),
        }
    }
}
