//! Solving mazes, against the baseline and against sweeping every word.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use cellwright_maze::{Maze, ReadOptions, Resources};

use crate::measure::{cellwright, compile, figure, process_seconds, seconds};
use crate::print_row;

fn solve(file: &Path) -> Command {
    let mut command = cellwright("maze solve --threads 1");
    command.arg(file);
    command
}

fn generate(flags: &str, file: &Path) {
    let made = cellwright(&format!("maze generate --seed 1 {flags}")).arg("-o").arg(file).output();
    assert!(made.expect("it starts").status.success());
}

/// One loop with no branch, which the compiler turns into vectors.
fn sweep<const NTH: usize>(grid: &[u64], next: &mut [u64], stride: usize) {
    let first = stride + 1;
    let len = next.len();
    let words = |from: usize| &grid[from..][..len];
    let north = words(first - stride);
    let row = words(first);
    let south = words(first + stride);
    let before = words(first - 1);
    let after = words(first + 1);
    let line = if NTH < 3 { first + stride } else { first - stride };
    let line_before = words(line - 1);
    let line_after = words(line + 1);
    let line = words(line);
    for at in 0..len {
        let n = north[at];
        let s = south[at];
        let w = row[at] << 1 | before[at] >> 63;
        let e = row[at] >> 1 | after[at] << 63;
        let fill = match NTH {
            0 => !((n & s) | (w & e) | ((n | s) & (w | e))),
            1 => !n & !w & s & e & (line[at] >> 1 | line_after[at] << 63),
            2 => !n & !e & s & w & (line[at] << 1 | line_before[at] >> 63),
            3 => !s & !e & n & w & (line[at] << 1 | line_before[at] >> 63),
            _ => !s & !w & n & e & (line[at] >> 1 | line_after[at] << 63),
        };
        next[at] = row[at] & !fill;
    }
}

/// Both rules over the whole bit grid, until an iteration fills nothing. Returns the seconds that
/// took and the aisles that are left.
fn sweep_everything(file: &Path) -> (f64, u64) {
    let options = ReadOptions::default();
    let resources = Resources::default();
    let mut maze = Maze::open(file, &options, &resources, &mut Vec::new()).expect("it opens");
    maze.find_ends().expect("it has doors");
    let stride = maze.width().div_ceil(64) as usize + 1;
    let first = stride + 1;
    let len = stride * maze.height() as usize;
    let place = |[x, y]: [i64; 2]| (first + y as usize * stride + x as usize / 64, 1 << (x % 64));
    let mut grid = vec![0u64; len + 2 * first];
    let blocks =
        (0..maze.height() as i64).flat_map(|y| (0..maze.width() as i64).map(move |x| [x, y]));
    for (at, bit) in blocks.filter(|&at| maze.is_aisle(at)).map(place) {
        grid[at] |= bit;
    }
    let ends: Vec<_> = maze.start().iter().chain(maze.goals()).copied().map(place).collect();

    let began = Instant::now();
    let mut next = grid.clone();
    let mut before = Vec::new();
    while grid != before {
        before.clone_from(&grid);
        for sweep in [sweep::<0>, sweep::<1>, sweep::<2>, sweep::<3>, sweep::<4>] {
            sweep(&grid, &mut next[first..][..len], stride);
            for &(at, bit) in &ends {
                next[at] |= bit;
            }
            std::mem::swap(&mut grid, &mut next);
        }
    }
    (began.elapsed().as_secs_f64(), grid.iter().map(|word| u64::from(word.count_ones())).sum())
}

pub fn print(baselines: Option<&Path>, scratch: &Path) {
    let program = baselines.map(|folder| compile(folder, "maze", scratch));
    let file = scratch.join("maze.pbm");
    for (kind, algorithm) in [("long", "backtracker"), ("bushy", "prim")] {
        let theirs = program
            .as_ref()
            .map(|program| figure(Command::new(program).args(["8001", kind]).arg(&file), "fill_s"));
        if theirs.is_none() {
            generate(&format!("--size 8001 --algorithm {algorithm}"), &file);
        }
        let ours = process_seconds(solve(&file));
        let against = theirs.map_or("`maze.c`: not measured".into(), |it| {
            format!("`fill_s` of `maze.c`, {it:.3} s")
        });
        let work = format!("A `{kind}` maze of side 8,001, the whole process");
        print_row(&work, &format!("{ours:.3} s"), &against, theirs.map(|it| it / ours));
    }
    for algorithm in ["backtracker", "prim"] {
        generate(&format!("--size 2001 --aisle 10 --algorithm {algorithm}"), &file);
        let ours = seconds(solve(&file));
        let (theirs, aisles) = sweep_everything(&file);
        assert_eq!(figure(&mut solve(&file), "aisles"), aisles as f64);
        let against = format!("sweeping every word, {theirs:.2} s");
        let work = format!("A `{algorithm}` maze of side 2,001, aisles 10 wide");
        print_row(&work, &format!("{ours:.3} s"), &against, Some(theirs / ours));
    }
}
