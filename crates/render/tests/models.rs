//! Meshes, read back and measured.

mod common;

use std::collections::HashMap;

use cellwright_base::Diagnostic;
use cellwright_life::Universe;
use cellwright_render::{Look, ModelFormat};
use common::{renderer, soup, universe};
use glam::DVec3;
use proptest::prelude::*;

type Triangle = [DVec3; 3];

fn write(universe: &Universe, format: ModelFormat) -> (Vec<u8>, Vec<Diagnostic>) {
    let mut bytes = Vec::new();
    let mut warnings = Vec::new();
    renderer(universe, &Look::default())
        .write_model(universe, None, format, &mut bytes, &mut warnings)
        .unwrap();
    (bytes, warnings)
}

fn number(bytes: &[u8], at: usize) -> u32 {
    u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap())
}

fn vector(bytes: &[u8], at: usize) -> DVec3 {
    DVec3::from([0, 4, 8].map(|offset| f32::from_bits(number(bytes, at + offset)).into()))
}

fn normal([a, b, c]: Triangle) -> DVec3 {
    (b - a).cross(c - a).normalize()
}

fn triangles(universe: &Universe, format: ModelFormat) -> Vec<Triangle> {
    let bytes = write(universe, format).0;
    match format {
        ModelFormat::Stl => {
            assert_eq!(bytes.len(), 84 + 50 * number(&bytes, 80) as usize);
            let read = |record: &[u8]| {
                let triangle = [12, 24, 36].map(|at| vector(record, at));
                assert_eq!(vector(record, 0), normal(triangle));
                triangle
            };
            bytes[84..].chunks(50).map(read).collect()
        }
        ModelFormat::Glb => {
            assert_eq!(number(&bytes, 8) as usize, bytes.len());
            let data = bytes.get(28 + number(&bytes, 12) as usize..).unwrap_or_default();
            let (vertices, indices) = data.split_at(data.len() / 136 * 112);
            let read = |three: &[u8]| {
                let triangle =
                    [0, 4, 8].map(|at| vector(vertices, 28 * number(three, at) as usize));
                assert_eq!(vector(vertices, 28 * number(three, 0) as usize + 12), normal(triangle));
                triangle
            };
            indices.chunks(12).map(read).collect()
        }
        _ => {
            let text = String::from_utf8(bytes).unwrap();
            let rows = |key: &'static str| {
                let lines = text.lines().filter_map(move |line| line.strip_prefix(key));
                lines.map(|line| {
                    line.split(' ').map(|word| word.parse().unwrap()).collect::<Vec<f64>>()
                })
            };
            let vertices: Vec<DVec3> =
                rows("v ").map(|numbers| DVec3::from_slice(&numbers)).collect();
            let halves = |quad: Vec<f64>| {
                [[0, 1, 2], [0, 2, 3]].map(|half| half.map(|n| vertices[quad[n] as usize - 1]))
            };
            rows("f ").flat_map(halves).collect()
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40,
        rng_seed: proptest::test_runner::RngSeed::Fixed(3),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn volume_is_the_population_and_area_is_the_exposed_faces(
        size in Just([3u64, 20, 70]).prop_shuffle(), thickness in 0..3u64,
        density in prop::sample::select(vec![0.0, 0.1, 0.5, 0.9, 1.0]), seed: u64,
    ) {
        let cloud = soup(size.map(|side| side + thickness), density, seed);
        let is_open = |[x, y, z]: [i64; 3], [a, b, c]: [i64; 3]| cloud.state([x + a, y + b, z + c]) == 0;
        let faces = || cellwright_life::Neighbourhood::Faces.offsets();
        let exposed: usize = cloud.cells().map(|cell| faces().filter(|&step| is_open(cell.at, step)).count()).sum();

        for format in [ModelFormat::Stl, ModelFormat::Glb, ModelFormat::Obj] {
            let triangles = triangles(&cloud, format);
            let volume: f64 = triangles.iter().map(|[a, b, c]| a.dot(b.cross(*c))).sum();
            let area: f64 = triangles.iter().map(|&[a, b, c]| (b - a).cross(c - a).length()).sum();
            prop_assert_eq!((volume / 6.0, area / 2.0), (cloud.population() as f64, exposed as f64));
            for &triangle @ [a, b, c] in &triangles {
                let inside = ((a + b + c) / 3.0 - 0.5 * normal(triangle)).floor();
                prop_assert_eq!(cloud.state(inside.as_i64vec3().to_array()), 1);
            }
        }

        let mut edges = HashMap::new();
        for triangle in triangles(&cloud, ModelFormat::Stl) {
            let [a, b, c] = triangle.map(|vertex| (2.0 * vertex).as_i64vec3());
            [(a, b), (b, c), (c, a)].into_iter().for_each(|edge| *edges.entry(edge).or_insert(0) += 1);
        }
        prop_assert!(edges.iter().all(|(&(a, b), &count)| count == 1 && edges.contains_key(&(b, a))));
    }
}

#[test]
fn a_far_pattern_is_brought_home_and_a_vast_one_is_refused() {
    let far = universe(&[[1 << 40, 0, 0]]);
    assert_eq!(
        triangles(&far, ModelFormat::Stl),
        triangles(&universe(&[[0; 3]]), ModelFormat::Stl)
    );
    assert!(write(&far, ModelFormat::Stl).1[0].to_string().contains("1099511627776,0,0"));

    let vast = universe(&[[0; 3], [1 << 40, 0, 0]]);
    let written = renderer(&vast, &Look::default()).write_model(
        &vast,
        None,
        ModelFormat::Glb,
        &mut vec![],
        &mut vec![],
    );
    assert!(written.unwrap_err().to_string().contains("across"));
}
