//! What a picture must show, by measuring it.

mod common;

use cellwright_life::{Ages, Control, Point, Resources, Universe};
use cellwright_render::{Background, Colouring, Framing, Look, Picture, Renderer};
use common::{clear, draw, renderer, soup, universe};

const FRONT: [f64; 3] = [0.0, 0.0, 20.0];

fn seen_from(eye: [f64; 3], cells: &[Point]) -> Universe {
    let mut universe = universe(cells);
    universe.set_eye(Some(eye)).unwrap();
    universe
}

fn area(picture: &Picture) -> f64 {
    picture.pixels().iter().map(|pixel| f64::from(pixel[3]) / 255.0).sum()
}

/// The middle of what is drawn, in pixels right of and above the picture's middle.
fn centre(picture: &Picture) -> [i64; 2] {
    let [width, height] = picture.size().map(f64::from);
    let mean = |place: &dyn Fn(f64) -> f64| {
        let moments = (0..)
            .zip(picture.pixels())
            .map(|(n, it)| place(f64::from(n)) * f64::from(it[3]) / 255.0);
        (moments.sum::<f64>() / area(picture)).round() as i64
    };
    [mean(&|n| n % width + 0.5 - width / 2.0), mean(&|n| height / 2.0 - (n / width).floor() - 0.5)]
}

/// The empty pixels to the left, right, top and bottom.
fn margins(picture: &Picture) -> [u32; 4] {
    let [width, height] = picture.size();
    let drawn = (0..).zip(picture.pixels()).filter(|(_, pixel)| pixel[3] > 0);
    drawn
        .map(|(n, _)| [n % width, width - 1 - n % width, n / width, height - 1 - n / width])
        .fold([u32::MAX; 4], |least, each| [0, 1, 2, 3].map(|side| least[side].min(each[side])))
}

fn middle(picture: &Picture) -> [u8; 4] {
    picture.pixels()[80 * 200 + 100]
}

fn brightness(pixel: [u8; 4]) -> u32 {
    pixel[..3].iter().map(|&level| u32::from(level)).sum()
}

#[test]
fn x_is_to_the_right_and_y_is_up() {
    // Five cells at a depth of 20, across a 50-degree field of 160 pixels.
    let place = |eye, cell| centre(&draw(&seen_from(eye, &[cell]), &clear()));
    assert_eq!(place(FRONT, [0, 0, 0]), [0, 0]);
    assert_eq!(place(FRONT, [5, 0, 0]), [43, 0]);
    assert_eq!(place(FRONT, [0, 5, 0]), [0, 43]);
    assert_eq!(place([0.0, 0.0, -20.0], [5, 0, 0]), [-43, 0]);
    assert_eq!(place([20.0, 0.0, 0.0], [0, 0, 5]), [-43, 0]);
}

#[test]
fn from_straight_above_or_below_x_is_still_to_the_right() {
    let place = |height, cell| centre(&draw(&seen_from([0.0, height, 0.0], &[cell]), &clear()));
    assert_eq!([place(20.0, [5, 0, 0]), place(-20.0, [5, 0, 0])], [[43, 0]; 2]);
    assert_eq!([place(20.0, [0, 0, 5]), place(-20.0, [0, 0, 5])], [[0, -43], [0, 43]]);
}

#[test]
fn nearer_is_larger_except_in_an_orthographic_view() {
    let mut look = clear();
    let ratio = |look: &Look| {
        let [near, far] = [15, 10].map(|z| area(&draw(&seen_from(FRONT, &[[0, 0, z]]), look)));
        near / far
    };
    assert!((ratio(&look) / (9.5f64 / 4.5).powi(2) - 1.0).abs() < 0.03);
    look.orthographic = true;
    assert_eq!(ratio(&look), 1.0);
}

#[test]
fn nearer_hides_farther() {
    let near = [0, 0, 10];
    let far = [0, 0, -1];
    let both = seen_from(FRONT, &[near, far]);
    let mut renderer = renderer(&both, &clear());
    let mut draw = |cells: &[Point]| {
        renderer.picture(&universe(cells), None, [200, 160], 0.0, &Control::new()).unwrap()
    };
    assert_eq!(draw(&[near, far]), draw(&[near]));
    assert_ne!(middle(&draw(&[far])), middle(&draw(&[near])));
}

#[test]
fn cells_behind_the_eye_and_round_it_are_clipped() {
    let mut look = clear();
    for orthographic in [false, true] {
        look.orthographic = orthographic;
        assert_eq!(
            area(&draw(&seen_from(FRONT, &[[0, 0, 20], [0, 0, 25], [2, 1, 30]]), &look)),
            0.0
        );
    }
}

#[test]
fn an_eye_inside_a_cloud_sees_lit_cubes_all_round() {
    let mut cloud = soup([80; 3], 0.2, 1);
    cloud.set_eye(Some([44.0, 42.0, 50.0])).unwrap();
    let picture = draw(&cloud, &clear());
    assert!(area(&picture) > 0.99 * 200.0 * 160.0);
    let levels: std::collections::BTreeSet<u32> =
        picture.pixels().iter().map(|&it| brightness(it)).collect();
    assert!(levels.len() > 50 && levels.last() > Some(&100), "{levels:?}");
}

#[test]
fn an_eye_inside_a_solid_sees_out_of_it() {
    let mut cells: Vec<Point> = (0..27).map(|n| [n % 3 - 1, n / 3 % 3 - 1, 19 + n / 9]).collect();
    cells.push([5, 0, 0]);
    assert_eq!(centre(&draw(&seen_from(FRONT, &cells), &clear())), [43, 0]);
}

#[test]
fn a_pattern_is_framed_wherever_it_is() {
    let cells = [[0, 0, 0], [9, 1, 0], [2, 7, -4]];
    let mut look = clear();
    for orthographic in [false, true] {
        look.orthographic = orthographic;
        look.colouring = Some(Colouring::Position);
        let home = draw(&universe(&cells), &look);
        let least = margins(&home).into_iter().min().unwrap();
        assert!((4..24).contains(&least), "{:?}", margins(&home));
        assert_eq!(draw(&universe(&cells.map(|at| at.map(|n| n + (1 << 49)))), &look), home);
    }
}

#[test]
fn an_animation_keeps_every_frame_in_view_round_its_orbit() {
    let generations = [universe(&[[0, 0, 0]]), universe(&[[30, 5, 0], [0, 0, -12]])];
    let mut framing = Framing::new(&generations[0]);
    framing.include(&generations[1]);
    let mut look = clear();
    look.orbit = 360.0;
    let mut renderer = Renderer::new(&look, &framing, &Resources::default()).unwrap();
    let mut places = std::collections::BTreeSet::new();
    for (step, shown) in (0..24).zip(generations.iter().cycle()) {
        let picture = renderer
            .picture(shown, None, [200, 160], f64::from(step) / 24.0, &Control::new())
            .unwrap();
        assert!(area(&picture) > 4.0 && !margins(&picture).contains(&0), "{step}");
        places.insert(centre(&picture));
    }
    assert!(places.len() > 20);
}

#[test]
fn edges_are_smooth_and_corners_are_shaded() {
    let picture = draw(&universe(&[[0, 0, 0]]), &clear());
    assert!(picture.pixels().iter().filter(|pixel| (1..255).contains(&pixel[3])).count() > 200);

    // These cubes are neither in front of the middle one nor between it and the sun.
    let mut look = clear();
    look.colouring = Some(Colouring::State);
    let lit =
        |cells: &[Point]| brightness(middle(&draw(&seen_from([0.0, 0.0, 8.0], cells), &look)));
    assert!(lit(&[[0, 0, 0], [1, 0, 1], [0, -1, 1], [1, -1, 1]]) + 15 < lit(&[[0, 0, 0]]));
}

#[test]
fn a_cut_removes_the_side_that_faces_the_eye() {
    let cells = [[-3, 0, -3], [0, 0, 0], [3, 0, 3]];
    let mut look = clear();
    look.colouring = Some(Colouring::State);
    for (eye, kept) in [(FRONT, &cells[..2]), ([0.0, 0.0, -20.0], &cells[1..])] {
        look.cuts.clear();
        let expected = draw(&seen_from(eye, kept), &look);
        look.cuts = vec!["z=0".parse().unwrap()];
        assert_eq!(draw(&seen_from(eye, &cells), &look), expected);
    }
}

#[test]
fn guides_are_drawn_on_request_and_hidden_behind_cubes() {
    let cube = seen_from([0.0, 0.0, 9.0], &[[0, 0, 3], [1, 1, 0]]);
    let mut look = clear();
    let plain = draw(&cube, &look);
    look.axes = true;
    let with_axes = draw(&cube, &look);
    let [red, green, blue, _] = with_axes.pixels()[80 * 200 + 130];
    assert!(red > green && red > blue && plain.pixels()[80 * 200 + 130][3] == 0);
    assert_eq!(with_axes.pixels()[80 * 200 + 108], plain.pixels()[80 * 200 + 108]);

    let empty = soup([9; 3], 0.0, 0);
    let mut look = clear();
    assert_eq!(area(&draw(&empty, &look)), 0.0);
    look.outline = true;
    assert!(area(&draw(&empty, &look)) > 500.0 && !margins(&draw(&empty, &look)).contains(&0));
}

#[test]
fn each_colouring_and_background_gives_another_picture() {
    let mut setup = cellwright_life::Setup::default();
    setup.rule = Some("pyroclastic".parse().unwrap());
    let mut cloud =
        Universe::from_soup(&cellwright_life::Soup::new(0.2, 1), &setup, &Resources::default())
            .unwrap();
    let mut ages = Ages::new(&cloud).unwrap();
    for _ in 0..6 {
        cloud.step(1).unwrap();
        ages.update(&cloud).unwrap();
    }
    let mut pictures = Vec::new();
    for name in ["position", "distance", "age", "state", "neighbours"] {
        let mut look = Look::default();
        look.colouring = Some(name.parse().unwrap());
        let picture = renderer(&cloud, &look)
            .picture(&cloud, Some(&ages), [64, 64], 0.0, &Control::new())
            .unwrap();
        assert!(!pictures.contains(&picture), "{name}");
        pictures.push(picture);
    }
    let mut look = Look::default();
    assert!(brightness(draw(&cloud, &look).pixels()[0]) < 60);
    look.background = Background::Light;
    assert_eq!(draw(&cloud, &look).pixels()[0], [255; 4]);
}

#[test]
fn threads_change_no_pixel() {
    let cloud = soup([40; 3], 0.1, 2);
    let [one, four] = [1, 4].map(|threads| {
        let resources = Resources::default().with_threads(threads).unwrap();
        let mut renderer = Renderer::new(&clear(), &Framing::new(&cloud), &resources).unwrap();
        renderer.picture(&cloud, None, [150, 150], 0.0, &Control::new()).unwrap()
    });
    assert_eq!(one, four);
}

#[test]
fn extreme_views_end_without_a_panic() {
    let far = 1_000_000_000_000_000;
    let mut scattered = universe(&[[-far; 3], [0; 3], [far, 0, far]]);
    let mut look = clear();
    look.axes = true;
    look.outline = true;
    for eye in [None, Some([1e15, -1e15, 3.0]), Some([1e-5, 0.0, 0.0]), Some([0.5; 3])] {
        scattered.set_eye(eye).unwrap();
        for size in [[1, 1], [300, 1], [40, 30]] {
            let picture =
                renderer(&scattered, &look).picture(&scattered, None, size, 0.0, &Control::new());
            assert_eq!(picture.unwrap().size(), size);
        }
    }
}
