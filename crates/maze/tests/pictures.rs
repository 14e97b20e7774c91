//! Pictures: other people's, Cellwright's own, and damaged ones.

mod common;
mod naive;

use std::io::Cursor;

use cellwright_maze::*;
use common::*;
use image::{DynamicImage, ImageFormat, Rgba, RgbaImage};
use proptest::prelude::*;

const SAMPLE: &str =
    "#S#######\n#.....#.#\n#.###.#.#\n#.#.....#\n#.#.#####\n#.#.....#\n#######G#\n";
const BLACK: [u8; 4] = [0, 0, 0, 255];
const WHITE: [u8; 4] = [255; 4];

fn paint(wall: [u8; 4], aisle: [u8; 4], margin: u32) -> RgbaImage {
    let maze = read(SAMPLE);
    RgbaImage::from_fn(9 + 2 * margin, 7 + 2 * margin, |x, y| {
        let [x, y] = [x, y].map(|n| i64::from(n) - i64::from(margin));
        let is_inside = (0..9).contains(&x) && (0..7).contains(&y);
        Rgba(if is_inside && !maze.is_aisle([x, y]) { wall } else { aisle })
    })
}

fn encode(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

#[test]
fn pictures_of_every_kind_give_the_same_maze() {
    use ImageFormat::*;
    let plain = DynamicImage::from(paint(BLACK, WHITE, 0));
    let bits = SAMPLE.replace('#', "1 ").replace(['.', 'S', 'G'], "0 ");
    let grey = plain.to_luma8();
    let mut smudged = paint([160, 160, 160, 255], WHITE, 0);
    smudged.put_pixel(0, 0, Rgba(BLACK));
    let files = [
        encode(plain.to_luma16(), Png),
        encode(plain.to_rgb8(), Bmp),
        encode(plain.to_rgb8(), Jpeg),
        encode(plain.clone(), Gif),
        [b"P5 9 7 255\n", &grey.as_raw()[..]].concat(),
        format!("P1\n# by hand\n9 7\n{bits}").into_bytes(),
        encode(paint(BLACK, [0; 4], 0), Png),
        encode(paint([170, 170, 170, 255], WHITE, 70), Png),
        encode(paint([200, 0, 0, 255], WHITE, 1), Png),
        encode(paint([0, 0, 200, 255], [255, 255, 200, 255], 1), Png),
        encode(paint(WHITE, BLACK, 0), Png),
        encode(paint(WHITE, BLACK, 3), Png),
        encode(paint([255, 255, 0, 255], WHITE, 0), Png),
        encode(paint(BLACK, [1, 1, 1, 255], 0), Png),
        encode(DynamicImage::from(paint([0, 128, 0, 255], WHITE, 0)).to_rgb8(), Jpeg),
        encode(smudged, Png),
    ];
    for (index, file) in files.iter().enumerate() {
        let mut maze = read(file);
        maze.find_ends().unwrap();
        assert_eq!(maze, read(SAMPLE), "file {index}");
    }
}

#[test]
fn guesses_are_reported_and_can_be_overruled() {
    let file = encode(paint(BLACK, WHITE, 2), ImageFormat::Png);
    let mut options = ReadOptions::default();
    assert!(read_with(&file, &options).unwrap().1[0].to_string().contains("pixel 2,2"));
    options.keep_margin = true;
    assert_eq!(read_with(&file, &options).unwrap().0.width(), 13);

    let mut options = ReadOptions::default();
    options.walls = Some(Shade::Light);
    let file = encode(paint(WHITE, BLACK, 2), ImageFormat::Png);
    let maze = read_with(&file, &options).unwrap().0;
    assert_eq!(naive::aisles(&maze), naive::aisles(&read(SAMPLE)));
}

#[test]
fn spots_are_marks_and_a_red_line_is_not() {
    let mut image = paint(BLACK, WHITE, 1);
    image.put_pixel(2, 6, Rgba([20, 160, 40, 255]));
    image.put_pixel(8, 2, Rgba([220, 20, 20, 255]));
    let maze = read(encode(image.clone(), ImageFormat::Png));
    assert_eq!((maze.start(), maze.goals()), (Some([1, 5]), &[[7, 1]][..]));
    for x in 2..7 {
        image.put_pixel(x, 2, Rgba([255, 0, 0, 255]));
    }
    let maze = read(encode(image, ImageFormat::Png));
    assert!(maze.goals().is_empty() && maze.is_aisle([3, 1]));
}

#[test]
fn a_solved_picture_has_four_colours_that_differ_in_lightness() {
    let maze = read(b"S...G\n#.#.#\n#...#\n#.###\n");
    let resources = Resources::default();
    let control = Control::new();
    let filled = Filling::new(&maze, Rules::Both, &resources).unwrap().finish(&control).unwrap();
    let route = filled.shortest_path(&resources, &control).unwrap();
    let file = write(Drawing::new(&maze).with_solution(&filled, route.as_ref()), Format::Png);
    let grey = image::load_from_memory(&file).unwrap().to_luma8();
    let [wall, path, fill, survivor] = [(0, 1), (2, 0), (1, 3), (2, 2)].map(|at| grey[at].0[0]);
    assert!(wall + 60 < path && path + 60 < fill && fill + 60 < survivor);
    assert!(grey.pixels().all(|pixel| [wall, path, fill, survivor].contains(&pixel.0[0])));
    assert_eq!(read(&file), maze);
}

/// Version 1 of the label. This file must open, whole, in every later release.
#[test]
fn a_labelled_picture_is_not_guessed_at() {
    let file = b"P4\n# Cellwright maze version=1 size=3x1 scale=2 view=plain start=0,0 goal=2,0\n6 2\n\x30\x30";
    assert_eq!(read(file), read(b"S#G"));
}

#[test]
fn lying_and_short_files_are_refused() {
    let whole = paint(BLACK, WHITE, 30);
    let rgb = DynamicImage::from(whole.clone()).to_rgb8();
    let mut files =
        vec![b"P4 90000 90000\n\0".to_vec(), b"P5 4000000000 4000000000 255\n".to_vec()];
    for file in [
        encode(whole, ImageFormat::Png),
        encode(rgb.clone(), ImageFormat::Jpeg),
        encode(rgb, ImageFormat::Bmp),
    ] {
        files.push(file[..file.len() * 3 / 4].to_vec());
    }
    for file in files {
        let error = read_with(&file, &ReadOptions::default()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Input, "{error}");
    }
}

proptest! {
    #![proptest_config(naive::seeded(150))]

    #[test]
    fn own_pictures_round_trip(mut maze in naive::any_maze(), scale in 1..4u64, is_marked: bool) {
        let mut goals = maze.goals().to_vec();
        goals.retain(|&goal| is_marked && Some(goal) != maze.start());
        goals.sort_by_key(|&[x, y]| [y, x]);
        maze.set_goals(&goals).unwrap();
        maze.set_start(maze.start().filter(|_| is_marked)).unwrap();
        for format in [Format::Png, Format::Pbm] {
            let file = write(Drawing::new(&maze).with_scale(scale), format);
            prop_assert!(read_with(&file, &ReadOptions::default()) == Ok((maze.clone(), vec![])));

            let image = image::load_from_memory(&file).unwrap().to_luma8();
            let is_light = |[x, y]: Point| image[(x as u32 * scale as u32, y as u32 * scale as u32)].0[0] > 0;
            prop_assert!(naive::blocks(&maze).all(|at| is_light(at) == maze.is_aisle(at)));
        }
    }
}

proptest! {
    #![proptest_config(naive::seeded(2000))]

    #[test]
    fn damaged_pictures_are_read_or_refused_by_name(kind in 0..5usize, at: prop::sample::Index, byte: u8) {
        let maze = read(SAMPLE);
        let rgb = DynamicImage::from(paint(BLACK, WHITE, 0)).to_rgb8();
        let mut file = match kind {
            0 | 1 => write(Drawing::new(&maze), [Format::Png, Format::Pbm][kind]),
            _ => encode(rgb, [ImageFormat::Bmp, ImageFormat::Gif, ImageFormat::Jpeg][kind - 2]),
        };
        *at.get_mut(&mut file) = byte;
        if let Err(error) = read_with(&file, &ReadOptions::default()) {
            prop_assert!(error.to_string().starts_with("in"), "{error}");
        }
    }
}
