//! Wavefront OBJ, with an sRGB colour after each vertex, as Blender and MeshLab read it.

use std::io::{self, Write};

use super::Mesh;
use crate::colour::to_srgb;

pub(super) fn write(mesh: &Mesh<'_>, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "# Cellwright: one unit is one cell, and y is up\no cells")?;
    let mut vertices = 0u64;
    for cube in mesh.cubes() {
        let [red, green, blue] = to_srgb(mesh.colour(&cube)).map(|level| f32::from(level) / 255.0);
        let colour = format!("{red:.3} {green:.3} {blue:.3}");
        // Cubes share no vertices, because their colours differ.
        let mut numbers = [0; 8];
        for side in cube.sides() {
            let mut face = [0; 4];
            for (entry, corner) in face.iter_mut().zip(side.corners()) {
                let number = &mut numbers[(corner[0] + 2 * corner[1] + 4 * corner[2]) as usize];
                if *number == 0 {
                    let [x, y, z] = mesh.vertex(&cube, corner);
                    writeln!(out, "v {x} {y} {z} {colour}")?;
                    vertices += 1;
                    *number = vertices;
                }
                *entry = *number;
            }
            writeln!(out, "f {} {} {} {}", face[0], face[1], face[2], face[3])?;
        }
    }
    Ok(())
}
