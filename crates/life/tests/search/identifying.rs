//! Naming one pattern, in unbounded space or in its box.

use super::*;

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
