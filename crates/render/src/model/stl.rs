//! Binary STL, in which every edge belongs to exactly two triangles.
//!
//! Where two cubes meet only along an edge, four faces would share it, and slicers would call the
//! model broken. So one of the two cubes gets a vertex in the middle of that edge. The shape does
//! not change, but each cube then has edges of its own.

use std::io::{self, Write};

use cellwright_base::Result;
use cellwright_life::Point;

use super::{Cube, Mesh, Side, add, too_large, unwritten, write_floats};

/// A face's vertices, doubled so that they are whole. It starts at the middle of an edge if it has
/// one, so that a fan from there has no flat triangle.
fn outline(mesh: &Mesh<'_>, cube: &Cube, side: Side, vertices: &mut Vec<Point>) {
    vertices.clear();
    let corners = side.corners();
    let mut first = 0;
    for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        vertices.push(mesh.vertex(cube, from).map(|n| 2 * n));
        let across = add(add(from, to), [-1; 3]);
        let beside = add(across, side.normal().map(|n| -n));
        if across > [0; 3]
            && mesh.volume.get(add(cube.place, across))
            && !mesh.volume.get(add(cube.place, beside))
        {
            first = vertices.len();
            vertices.push(add(mesh.vertex(cube, from), mesh.vertex(cube, to)));
        }
    }
    vertices.rotate_left(first);
}

fn count_triangles(mesh: &Mesh<'_>) -> u64 {
    let mut vertices = Vec::new();
    let mut count = 0;
    for cube in mesh.cubes() {
        for side in cube.sides() {
            outline(mesh, &cube, side, &mut vertices);
            count += vertices.len() as u64 - 2;
        }
    }
    count
}

pub(super) fn write(mesh: &Mesh<'_>, out: &mut impl Write) -> Result<()> {
    let count = count_triangles(mesh);
    let count = u32::try_from(count)
        .map_err(|_| too_large(format!("STL cannot hold {count} triangles")))?;
    write_triangles(mesh, count, out).map_err(unwritten)
}

fn write_triangles(mesh: &Mesh<'_>, count: u32, out: &mut impl Write) -> io::Result<()> {
    write!(out, "{:<80}", "Cellwright: one unit is one cell, and y is up")?;
    out.write_all(&count.to_le_bytes())?;
    let mut vertices = Vec::new();
    for cube in mesh.cubes() {
        for side in cube.sides() {
            outline(mesh, &cube, side, &mut vertices);
            for pair in vertices[1..].windows(2) {
                write_floats(out, side.normal().map(|n| n as f32))?;
                for vertex in [vertices[0], pair[0], pair[1]] {
                    write_floats(out, vertex.map(|n| n as f32 / 2.0))?;
                }
                out.write_all(&[0; 2])?;
            }
        }
    }
    Ok(())
}
