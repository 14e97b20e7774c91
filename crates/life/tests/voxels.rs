//! `.vox` and `.npy`.

mod files;
mod naive;

use cellwright_life::*;
use files::{bytes as save, is_read_whole, load_with, refusal, under_rule};
use naive::{Cells, Naive};
use proptest::prelude::*;

fn cells(bytes: &[u8]) -> Cells {
    files::cells(&load_with(bytes, &under_rule("4/4/256/M")).unwrap().0)
}

fn numbers(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn chunk(id: &str, content: &[u8]) -> Vec<u8> {
    [id.as_bytes(), &numbers(&[content.len() as i32, 0]), content].concat()
}

fn dict(pairs: &[(&str, &str)]) -> Vec<u8> {
    let text = |text: &str| [numbers(&[text.len() as i32]), text.into()].concat();
    [
        numbers(&[pairs.len() as i32]),
        pairs.iter().flat_map(|(key, value)| [text(key), text(value)].concat()).collect(),
    ]
    .concat()
}

fn transform(id: i32, child: i32, attributes: &[(&str, &str)], frame: &[(&str, &str)]) -> Vec<u8> {
    chunk(
        "nTRN",
        &[numbers(&[id]), dict(attributes), numbers(&[child, -1, -1, 1]), dict(frame)].concat(),
    )
}

/// A 4 x 2 x 2 model with one voxel of colour 9 at 3,0,1, and then `nodes`.
fn vox(nodes: &[Vec<u8>]) -> Vec<u8> {
    let body = [
        chunk("SIZE", &numbers(&[4, 2, 2])),
        chunk("XYZI", &[1, 0, 0, 0, 3, 0, 1, 9]),
        nodes.concat(),
    ]
    .concat();
    [b"VOX ", &numbers(&[150])[..], b"MAIN", &numbers(&[0, body.len() as i32]), &body].concat()
}

fn shape(id: i32) -> Vec<u8> {
    chunk("nSHP", &numbers(&[id, 0, 1, 0, 0]))
}

fn npy(descr: &str, fortran: &str, shape: &str, data: &[u8]) -> Vec<u8> {
    let header =
        format!("{{'descr': '{descr}', 'fortran_order': {fortran}, 'shape': ({shape}), }}\n");
    [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), data]
        .concat()
}

#[test]
fn z_up_becomes_y_up_without_a_mirror() {
    assert_eq!(cells(&vox(&[])), [([3, 1, 1], 1)]);
}

#[test]
fn a_scene_moves_turns_and_hides_its_models() {
    // From the model's middle, the voxel's centre is at 1.5, -0.5, 0.5. Turn 17 is a quarter turn
    // about z, which takes that to 0.5, 1.5, 0.5.
    let scene = vox(&[
        transform(0, 1, &[], &[("_t", "0 0 100")]),
        chunk("nGRP", &numbers(&[1, 0, 3, 2, 3, 4])),
        transform(2, 5, &[], &[("_t", "10 0 0")]),
        transform(3, 5, &[], &[("_r", "17")]),
        transform(4, 5, &[("_hidden", "1")], &[]),
        shape(5),
    ]);
    assert_eq!(cells(&scene), [([0, 100, -2], 1), ([11, 100, 0], 1)]);
    assert!(load_with(&scene, &Setup::default()).unwrap().1[0].to_string().contains("hidden"));
}

#[test]
fn nodes_and_layers_are_found_by_their_ids() {
    let on_layer = |id: i32, layer: i32, shift: &str| {
        let content = [numbers(&[id, 0, 70, -1, layer, 1]), dict(&[("_t", shift)])];
        chunk("nTRN", &content.concat())
    };
    let layer = |id: i32, hidden: &str| {
        chunk("LAYR", &[numbers(&[id]), dict(&[("_hidden", hidden)]), numbers(&[-1])].concat())
    };
    let scene = vox(&[
        shape(70),
        on_layer(31, 0, "20 0 0"),
        on_layer(30, 6, "10 0 0"),
        on_layer(32, 1, "30 0 0"),
        chunk("nGRP", &numbers(&[2, 0, 4, 30, 31, 32, 3])),
        chunk("nGRP", &[numbers(&[3]), dict(&[("_hidden", "1")]), numbers(&[1, 70])].concat()),
        transform(9, 2, &[], &[]),
        layer(6, "1"),
        layer(0, "0"),
    ]);
    assert_eq!(cells(&scene), [([21, 0, 0], 1), ([31, 0, 0], 1)]);
    assert!(refusal(vox(&[transform(0, 1, &[], &[]), shape(1), shape(1)])).contains("one id"));
}

#[test]
fn a_parent_turns_its_children_and_their_moves() {
    // Turn 105 takes x, y, z to y, -z, -x. The child puts the voxel's centre at 11.5, 19.5, 30.5,
    // so it ends at 19.5, -30.5, -11.5.
    let scene = vox(&[
        transform(0, 1, &[], &[("_r", "105")]),
        transform(1, 2, &[], &[("_t", "10 20 30")]),
        shape(2),
    ]);
    assert_eq!(cells(&scene), [([19, -12, 30], 1)]);
}

#[test]
fn only_a_file_with_nothing_more_is_read_whole() {
    let ours = save(&files::load("1 2 3"), Format::Vox);
    assert!(is_read_whole(&ours) && !is_read_whole(vox(&[])));
    let mut repainted = ours.clone();
    repainted[ours.windows(4).position(|name| name == b"RGBA").unwrap() + 12] ^= 1;
    assert!(!is_read_whole(repainted));
    let array = npy("|u1", "False", "1, 1, 1", &[1]);
    assert!(is_read_whole(&array) && !is_read_whole(array.repeat(2)));
}

/// Our own settings, version 1. This file must open, whole, in every later release.
#[test]
fn our_own_scene_keeps_its_rule_states_and_place() {
    let settings = "version 1\nrule 4/4/12/M\nuniverse 9 9 9 torus\ngeneration 3\n4 4 4\n";
    let file = vox(&[transform(0, 1, &[("_cellwright", settings)], &[]), shape(1)]);
    let universe = load_with(&file, &Setup::default()).unwrap().0;
    assert_eq!((universe.space(), universe.generation()), (Space::Torus([9; 3]), 3));
    assert_eq!(cells(&file), [([5, 4, 4], 9)]);
}

#[test]
fn arrays_of_any_plain_type_and_order_are_read() {
    let expected = [([1, 0, 0], 1), ([0, 0, 2], 1)];
    assert_eq!(cells(&npy("|b1", "False", "2, 1, 3", &[0, 0, 1, 1, 0, 0])), expected);
    assert_eq!(cells(&npy("|u1", "True", "2, 1, 3", &[0, 255, 0, 0, 255, 0])), expected);
    let ones: [(&str, &[u8]); 4] = [
        (">i2", &[0, 1]),
        ("<f2", &[0, 0x3C]),
        ("<f4", &1f32.to_le_bytes()),
        (">f8", &1f64.to_be_bytes()),
    ];
    for (descr, one) in ones {
        let zero = &vec![0; one.len()][..];
        assert_eq!(
            cells(&npy(descr, "False", "2, 1, 3", &[zero, zero, one, one, zero, zero].concat())),
            expected
        );
    }
}

#[test]
fn bad_files_are_refused_with_their_cause() {
    let whole = vox(&[]);
    let cases = [
        (whole[..whole.len() - 1].to_vec(), "cut short"),
        (vox(&[chunk("XYZI", &numbers(&[999]))]), "unreadable"),
        (vox(&[transform(0, 0, &[], &[])]), "loops"),
        (vox(&[transform(0, 7, &[], &[])]), "no node 7"),
        (vox(&[transform(0, 1, &[], &[("_r", "0")]), shape(1)]), "`0`"),
        (npy("|u1", "False", "99999, 99999, 99999", &[1]), "cannot hold"),
        (npy("|u1", "False", "1, 1", &[1]), "2 axes"),
        (npy("|O", "False", "1, 1, 1", &[1]), "`|O`"),
        (npy("|i1", "False", "1, 1, 2", &[0, 255]), "[0,0,1] is -1"),
        (npy("<f4", "False", "1, 1, 1", &0.5f32.to_le_bytes()), "0.5"),
        (npy("|u1", "False", "1, 1, 1", &[7]), "state 7"),
    ];
    for (file, cause) in cases {
        assert!(refusal(&file).contains(cause), "{cause}: {}", refusal(&file));
    }
}

proptest! {
    #![proptest_config(naive::seeded(60))]

    #[test]
    fn both_formats_round_trip(
        rule in naive::any_rule(false), size in naive::awkward_size(), wraps: bool,
        percent in prop::sample::select(vec![0, 2, 60]), seed: u64,
    ) {
        let mut naive = Naive::new(size, wraps);
        naive.sprinkle(&rule, [0; 3], i64::MAX, percent, seed);
        let sides = size.map(|side| side as u64);
        let space = if wraps { Space::Torus(sides) } else { Space::Sterile(sides) };
        let mut universe = Universe::new(rule, space, &Resources::default()).unwrap();
        for (at, state) in naive.cells() {
            universe.set_state(at, state).unwrap();
        }

        let mut for_array = Setup::default();
        for_array.rule = Some(rule);
        for_array.boundary = Some(space.boundary());
        for (format, setup) in [(Format::Vox, Setup::default()), (Format::Npy, for_array)] {
            let back = load_with(save(&universe, format), &setup).unwrap().0;
            prop_assert!(save(&back, Format::Life3) == save(&universe, Format::Life3), "{format:?}");
        }
    }
}

proptest! {
    #![proptest_config(naive::seeded(3000))]

    #[test]
    fn damaged_files_are_read_or_refused_by_name(is_vox: bool, at: prop::sample::Index, byte: u8) {
        let pattern = load_with(b"-70 2 3\n-69 4 3", &Setup::default()).unwrap().0;
        let mut file = save(&pattern, if is_vox { Format::Vox } else { Format::Npy });
        let head = file.len().min(400);
        *at.get_mut(&mut file[..head]) = byte;
        if let Err(error) = load_with(&file, &Setup::default()) {
            prop_assert!(error.to_string().starts_with("in"), "{error}");
        }
    }
}
