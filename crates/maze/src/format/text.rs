//! Writing a maze with a character for each block.

use std::io::{self, Write};

use crate::Maze;

/// Calls `visit` with each row, in the symbols for wall, aisle, the start and a goal.
pub(super) fn each_row(
    maze: &Maze,
    [wall, aisle, start, goal]: [u8; 4],
    mut visit: impl FnMut(&[u8]) -> io::Result<()>,
) -> io::Result<()> {
    let goals = maze.goals.iter().map(|&at| (at, goal));
    let mut marks: Vec<_> = goals.chain(maze.start.map(|at| (at, start))).collect();
    marks.sort_by_key(|&([_, y], _)| y);
    let mut marks = marks.into_iter().peekable();
    let mut row = vec![wall; maze.aisles.width];
    for y in 0..maze.aisles.height {
        for (blocks, word) in row.chunks_mut(64).zip(maze.aisles.row(y)) {
            for (bit, block) in blocks.iter_mut().enumerate() {
                *block = if word >> bit & 1 == 1 { aisle } else { wall };
            }
        }
        while let Some(([x, _], mark)) = marks.next_if(|(at, _)| at[1] == y as i64) {
            row[x as usize] = mark;
        }
        visit(&row)?;
    }
    Ok(())
}

pub(super) fn write(maze: &Maze, out: &mut dyn Write) -> io::Result<()> {
    each_row(maze, *b"#.SG", |row| out.write_all(row).and_then(|()| out.write_all(b"\n")))
}

pub(super) fn write_csv(maze: &Maze, out: &mut dyn Write) -> io::Result<()> {
    let mut line = vec![b','; 2 * maze.aisles.width];
    line[2 * maze.aisles.width - 1] = b'\n';
    each_row(maze, *b"1023", |row| {
        for (to, from) in line.iter_mut().step_by(2).zip(row) {
            *to = *from;
        }
        out.write_all(&line)
    })
}
