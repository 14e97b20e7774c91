//! The ways in which other people write mazes as text. Most tests write one generated maze in a
//! dialect, and expect it back.

mod common;
mod naive;

use cellwright_maze::*;
use common::*;
use proptest::prelude::*;

const SIDES: [Point; 4] = [[0, -1], [1, 0], [0, 1], [-1, 0]];

fn text_of(maze: &Maze, sign: impl Fn(Point) -> String) -> String {
    let row = |y: i64| (0..maze.width() as i64).map(|x| sign([x, y])).collect::<String>() + "\n";
    (0..maze.height() as i64).map(row).collect()
}

/// A maze with no doors, from its top left cell to its bottom right.
fn closed(cells: [u64; 2], seed: u64) -> Maze {
    let mut maze = with_ends(perfect(cells.map(|side| 2 * side + 1), seed));
    for door in maze.ends().collect::<Vec<_>>() {
        maze.set_aisle(door, false).unwrap();
    }
    maze.set_start(Some([1, 1])).unwrap();
    maze.set_goals(&[cells.map(|side| 2 * side as i64 - 1)]).unwrap();
    maze
}

/// The rows of cells, each written from its walls in the order north, east, south and west.
fn cells_of(maze: &Maze, cell: impl Fn(Point, [bool; 4]) -> String) -> Vec<Vec<String>> {
    let walls =
        |[x, y]: Point| SIDES.map(|[dx, dy]| !maze.is_aisle([2 * x + 1 + dx, 2 * y + 1 + dy]));
    let row = |y| (0..maze.width() as i64 / 2).map(|x| cell([x, y], walls([x, y]))).collect();
    (0..maze.height() as i64 / 2).map(row).collect()
}

fn joined(rows: &[Vec<String>], between_cells: &str, between_rows: &str) -> String {
    rows.iter().map(|row| row.join(between_cells)).collect::<Vec<_>>().join(between_rows)
}

fn bits(walls: [bool; 4], values: [u8; 4]) -> u8 {
    walls.iter().zip(values).map(|(&stands, value)| u8::from(stands) * value).sum()
}

#[track_caller]
fn assert_reads_as(text: &str, maze: &Maze) {
    assert_eq!(native(&with_ends(read(text))), native(maze), "\n{text}");
}

#[track_caller]
fn assert_refused(text: &str, cause: &str) {
    let error = refusal(text);
    assert!(error.contains(cause), "{error}\n{text}");
}

fn layers(text: &str) -> Maze3 {
    let options = ReadOptions::default();
    match MazeFile::read(text.as_bytes(), "in", &options, &Resources::default(), &mut Vec::new()) {
        Ok(MazeFile::Layers(maze)) => maze,
        other => panic!("{other:?}\n{text}"),
    }
}

proptest! {
    #![proptest_config(naive::seeded(40))]

    #[test]
    fn block_text_is_read_in_any_symbols(across in 4..12u64, down in 4..9u64, seed: u64) {
        for maze in [closed([across, down], seed), with_ends(perfect([2 * across + 1, 2 * down + 1], seed))] {
            let text = native(&maze);
            let [width, height] = [maze.width(), maze.height()];
            let signs = |signs: [&str; 4]| -> String {
                text.chars().map(|c| "#.SG".find(c).map_or("\n", |index| signs[index])).collect()
            };
            for style in [
                ["0", "1", "S", "E"],
                ["0 ", "1 ", "2 ", "3 "],
                ["0,", "255,", "S,", "G,"],
                ["+", " ", "S", "E"],
                ["O", ".", "S", "E"],
                ["B", "O", "S", "G"],
                ["W", "E", "S", "G"],
                ["%", "-", "P", "."],
                ["X", " ", "P", "K"],
                ["#", ".", "M", "G"],
                ["#", " ", "@", "X"],
                ["#", " ", "I", "O"],
                ["██", "░░", "S ", "G "],
                ["▒▒", "  ", "S ", "G "],
                ["+", "-", "S", "E"],
                ["|", " ", "S", "E"],
                ["11", "00", "22", "33"],
                ["█", " ", "☻", "⚑"],
                ["██", "  ", "S ", "GG"],
                ["##", "..", "SS", ".G"],
                ["[]", "  ", " S", " G"],
                ["###", "   ", " S ", " G "],
            ] {
                assert_reads_as(&signs(style), &maze);
            }
            for size in [format!("{height}"), format!("{height} {width}"), format!("1\n{width}\n{height}"), format!("{across}x{down}"), format!("rows {height}\ncols {width}")] {
                assert_reads_as(&format!("{size}\n{text}"), &maze);
                assert_reads_as(&format!("{size}\n{}", signs(["1", "0", "S", "G"])), &maze);
            }
            let path: Vec<Point> = route(&maze).unwrap().points().collect();
            for (wall, step, every) in [('#', '*', 1), ('#', 'x', 1), ('X', 'x', 1), ('+', '*', 1), ('#', '*', 2)] {
                let sign = |at @ [x, y]: Point| match text.as_bytes()[(y * (width as i64 + 1) + x) as usize] {
                    b'#' => wall,
                    b'.' if path.contains(&at) && (every == 1 || x & y & 1 == 1) => step,
                    b'.' => ' ',
                    mark => mark.into(),
                };
                assert_reads_as(&text_of(&maze, |at| sign(at).into()), &maze);
            }
        }
    }

    #[test]
    fn walls_that_are_left_out_are_implied(across in 3..12u64, down in 3..9u64, seed: u64) {
        let maze = closed([across, down], seed);
        let text = native(&maze).replace(['S', 'G'], ".");
        let rows: Vec<&str> = text.lines().collect();
        let cut = |rows: &[&str], from: usize| -> String {
            rows.iter().flat_map(|row| [&row[from..from + row.len() - 1], "\n"]).collect()
        };
        assert_reads_as(&cut(&rows[..rows.len() - 1], 0), &maze);
        assert_reads_as(&cut(&rows[..rows.len() - 1], 0).replace('.', " "), &maze);
        assert_reads_as(&cut(&rows[..rows.len() - 1], 0).replace('.', "1").replace('#', "0"), &maze);
        assert_reads_as(&cut(&rows, 0), &maze);
        assert_reads_as(&cut(&rows[1..], 1), &maze);
        assert_reads_as(&cut(&rows[1..], 1).replace('#', "##").replace('.', "  "), &maze);
        let marked = native(&maze);
        assert_reads_as(&marked[..marked.len() - rows[0].len() - 1], &maze);
        let posts = String::from_utf8(write(Drawing::new(&maze), Format::Plus)).unwrap().replace(['S', 'G'], " ");
        let posts: Vec<&str> = posts.lines().collect();
        assert_reads_as(&cut(&posts[..posts.len() - 1], 0), &maze);
        assert_reads_as(&cut(&posts, 0), &maze);
    }

    #[test]
    fn a_margin_or_a_field_of_zeros_is_not_turned_inside_out(across in 3..12u64, down in 3..9u64, seed: u64) {
        for maze in [closed([across, down], seed), with_ends(perfect([2 * across + 1, 2 * down + 1], seed))] {
            let edge = ".".repeat(maze.width() as usize + 2);
            let rows: String = native(&maze).lines().map(|row| format!(".{row}.\n")).collect();
            let framed = format!("{edge}\n{rows}{edge}\n");
            prop_assert_eq!(&native(&read(framed.replace('#', "1").replace('.', "0"))), &framed);
        }
    }

    #[test]
    fn cells_are_read_from_numbers_in_any_code(across in 4..12u64, down in 4..9u64, seed: u64) {
        let maze = closed([across, down], seed);
        for values in [[1, 2, 4, 8], [8, 4, 2, 1], [1, 4, 2, 8], [2, 4, 8, 1]] {
            let hex = cells_of(&maze, |_, walls| format!("{:X}", bits(walls, values)));
            assert_reads_as(&joined(&hex, "", "\n"), &maze);
            let open = cells_of(&maze, |_, walls| (15 - bits(walls, values)).to_string());
            assert_reads_as(&format!("{down} {across}\n{}", joined(&open, " ", "\n")), &maze);
            let source = cells_of(&maze, |_, walls| format!("{:#04x}", bits(walls, values)));
            assert_reads_as(&format!("int maze[] = {{{{{}}}}};", joined(&source, ", ", "},\n{")), &maze);
        }
        let [east, south] = [1, 2].map(|side| cells_of(&maze, |_, walls| u8::from(walls[side]).to_string()));
        assert_reads_as(&format!("{down} {across}\n{}\n\n{}", joined(&east, " ", "\n"), joined(&south, " ", "\n")), &maze);
    }

    #[test]
    fn cells_are_read_from_underscores(across in 4..12u64, down in 3..9u64, seed: u64) {
        let maze = closed([across, down], seed);
        for (floor, post) in [("_", " "), ("_", "_"), ("__", " "), ("___", ".")] {
            let rows = cells_of(&maze, |[x, _], [_, east, south, _]| {
                let floor = if south { floor.into() } else { " ".repeat(floor.len()) };
                format!("{}{floor}{}", if x == 0 { "|" } else { "" }, if east { "|" } else { post })
            });
            let top = format!("{post}{floor}").repeat(across as usize);
            assert_reads_as(&format!("My maze\n{top}\n{}\n", joined(&rows, "", "\n")), &maze);
        }
        for [floor, gap, door] in [["__", "..", "."], ["---", "   ", " "]] {
            let sign = |at @ [x, y]: Point| match (x % 2, y % 2, maze.is_aisle(at)) {
                (0, 0, _) => " ".into(),
                (0, _, is_open) => if is_open { door } else { "|" }.into(),
                (_, 0, is_open) => if is_open { gap } else { floor }.into(),
                _ if maze.start() == Some(at) => format!("{:>1$}", "S", gap.len()),
                _ => format!("{:>1$}", if maze.goals() == [at] { "G" } else { "" }, gap.len()),
            };
            assert_reads_as(&text_of(&maze, sign), &maze);
        }
    }

    #[test]
    fn json_is_read_in_any_shape(across in 4..9u64, down in 3..4u64, seed: u64) {
        let maze = closed([across, down], seed);
        let [x, y] = [across - 1, down - 1];
        let named = |[n, e, s, w]: [bool; 4]| format!(r#""top": {n}, "right": {e}, "bottom": {s}, "left": {w}"#);
        let nested = |cell: &dyn Fn([bool; 4]) -> String| format!("[[{}]]", joined(&cells_of(&maze, |_, walls| cell(walls)), ",", "],["));
        let listed = cells_of(&maze, |[x, y], walls| format!(r#"{{"x": {x}, "y": {y}, "walls": {{{}}}}}"#, named(walls)));
        let columns: Vec<Vec<String>> = (0..across as usize).map(|x| listed.iter().map(|row| row[x].clone()).collect()).collect();
        let open = |walls: [bool; 4]| ["N", "E", "S", "W"].into_iter().zip(walls).filter(|it| !it.1).map(|it| it.0).collect::<Vec<_>>();
        for grid in [
            nested(&|walls| format!("{{{}}}", named(walls))),
            nested(&|walls| format!("{{{}}}", named(walls.map(|stands| !stands)))),
            nested(&|walls| format!(r#"{{"walls": {walls:?}, "visited": true}}"#)),
            nested(&|walls| format!("{:?}", walls.map(u8::from))),
            nested(&|walls| format!(r#"{{"open": {:?}}}"#, open(walls))),
            nested(&|[_, e, s, _]| format!(r#"{{"rightWall": {e}, "bottomWall": {s}}}"#)),
            nested(&|walls| bits(walls, [1, 2, 4, 8]).to_string()),
            format!("[{}]", joined(&columns, ",", ",")),
            format!("[[{}]]", joined(&columns, ",", "],[")),
        ] {
            assert_reads_as(&grid, &maze);
            assert_reads_as(&format!(r#"{{"cells": {grid}, "start": [0, 0], "end": {{"x": {x}, "y": {y}}}}}"#), &maze);
        }
        let text = native(&maze).replace(['S', 'G'], ".");
        let strings: Vec<&str> = text.lines().collect();
        let numbers: Vec<Vec<u8>> = strings.iter().map(|row| row.bytes().map(|sign| u8::from(sign == b'#')).collect()).collect();
        let words: Vec<Vec<&str>> = numbers.iter().map(|row| row.iter().map(|&n| ["path", "wall"][usize::from(n)]).collect()).collect();
        let walls: Vec<Point> = naive::blocks(&maze).filter(|&at| !maze.is_aisle(at)).collect();
        let [x, y] = maze.goals()[0];
        let size = format!(r#""width": {}, "height": {}"#, maze.width(), maze.height());
        for grid in [
            format!(r#""maze": {strings:?}"#),
            format!(r#""layout": {text:?}"#),
            format!(r#""solution": [[1, 1], [1, 2]], "level_1": {{"grid": {numbers:?}}}"#),
            format!(r#""tiles": {words:?}"#),
            format!(r#"{size}, "data": {:?}"#, numbers.concat()),
            format!(r#"{size}, "walls": {walls:?}"#),
        ] {
            for goal in [format!(r#""exit": [{y}, {x}]"#), format!(r#""goals": [[{x}, {y}]]"#), format!(r#""endX": {x}, "endY": {y}"#)] {
                assert_reads_as(&format!(r#"{{"startPos": [1, 1], {goal}, {grid}}}"#), &maze);
            }
        }
    }

    #[test]
    fn a_file_that_is_cut_inside_a_row_of_cells_is_refused(seed: u64, row in 2..6usize, column in 1..14usize) {
        let text = native(&with_ends(perfect([21, 13], seed)));
        let cut = &text[..22 * (2 * row + 1) + column];
        assert_refused(cut, "cut short");
        assert_refused(&cut.replace('.', " "), "cut short");
        assert_refused(&text[..22 * 2 * row], "cut short");
    }

    #[test]
    fn any_text_of_the_new_dialects_is_a_maze_or_is_refused_by_name(
        text in "( _ _\n\\||[+]-[+]\n|9D53\nC556\n|\\{\"maze\":|3 3\n)[_| \n\nSGK.,#*>9A3\\[\\]{}:\"-]{0,40}"
    ) {
        match read_with(&text, &ReadOptions::default()) {
            Ok((maze, _)) => prop_assert!(maze.ends().all(|at| maze.is_aisle(at))),
            Err(error) => prop_assert!(error.to_string().starts_with("in"), "{error}"),
        }
    }
}

#[test]
fn hex_digits_take_their_ends_in_the_order_that_fits_their_route() {
    let expected = read("#######\n#S....#\n#.###.#\n#...#G#\n#######");
    assert_reads_as("953\nC7E\n\n0,0\n2,1\nEES\n", &expected);
    assert_reads_as("953\nC7E\n\n(0, 0)\n(1, 2)\n", &expected);
    assert_reads_as("953\nC7E\nentry: 0,0\nexit: 2,1\n", &expected);
    assert_refused("953\nC7E\n\n0,0\n7,7\n", "outside the 3x2 cells");
    assert_refused("9553\n8556\nC5\n", "line 3: `C5` is not like the rows");
    assert_refused("9553\n8D52\nA97A\n", "leave the border open");
}

#[test]
fn a_side_above_columns_of_open_sides_is_a_contest() {
    let expected = "#######\n#.....#\n#.#.#.#\n#.#G#.#\n#.###.#\n#S#...#\n#######\n";
    assert_reads_as("3\n1,5,6\n2,1,14\n9,5,12\n", &read(expected));
}

#[test]
fn a_wall_that_a_mouse_has_not_seen_is_closed_unless_told_otherwise() {
    let text = "+---+---+\n| S . G |\n+   +   +\n|       |\n+---+---+";
    assert_eq!(route(&read(text)).unwrap().length(), 6);
    let mut options = ReadOptions::default();
    options.unknown = UnknownSpace::Free;
    assert_eq!(route(&read_with(text, &options).unwrap().0).unwrap().length(), 2);
    let drawn_path = "+---+---+\n| S | G |\n+ . + . +\n| . . . |\n+---+---+";
    assert_eq!(route(&read(drawn_path)).unwrap().length(), 6);
}

#[test]
fn arrows_show_which_door_is_the_way_in() {
    let expected = read("#G###\n#...#\n###.#\n#...S\n#####");
    for text in [
        "+ ^ +---+\n|       |\n+---+   +\n|       <\n+---+---+",
        "+ ↑ +---+\n|       |\n+---+   +\n|         <-\n+---+---+",
        "╷⇧╶─┐\n│   │\n├─╴ ╵\n│   ⇦\n└───╴",
        " ^\n# ###\n#   #\n### #\n#    <\n#####",
        "#^###\n#   #\n### #\n#   <\n#####",
    ] {
        assert_reads_as(text, &expected);
    }
    assert_reads_as("+--+--+\n|S  K |\n+--+--+", &read("#####\n#S.G#\n#####"));
}

#[test]
fn equal_layers_are_a_3d_maze() {
    let maze = layers("S.#\n##.\n\n#..\n##G\n");
    assert_eq!(maze.size(), [3, 2, 2]);
    assert_eq!((maze.start(), maze.goals()), (Some([0, 0, 0]), &[[2, 1, 1]][..]));
    assert!(maze.is_aisle([1, 0, 1]) && !maze.is_aisle([1, 1, 1]));
    for text in [
        "2 2 3\nS.#\n##.\n\n#..\n##E\n\n0 0 0\n",
        "Level 0\nS.#\n##.\nLevel 1\n#..\n##G",
        "2,0,1\n1,1,0\n,,\n1,0,0\n1,1,3",
        r#"{"maze": [[[2, 0, 1], [1, 1, 0]], [[1, 0, 0], [1, 1, 3]]]}"#,
    ] {
        assert_eq!(layers(text), maze, "{text}");
    }
    assert_refused("S.#\n##.\n\n#..\n##G\n", "3D maze");
}

#[test]
fn what_could_mean_two_things_is_refused_with_its_cause() {
    let maze = native(&perfect([9, 9], 1)).replace(['S', 'G'], ".");
    for (text, cause) in [
        (&*format!("{maze}\n{maze}"), "several mazes"),
        (&format!("11 9\n{maze}"), "line 1: `11 9` is not the size of the 9x9"),
        (&format!("9 9\n1 1\n7 3\n{maze}"), "line 3: `7 3` may say where the ends are"),
        (&format!("Start at 1,3\n{maze}"), "line 1: `Start at 1,3` may say"),
        ("S.#\n##.\n\n#..\n##.\n\n..G", "differ in size"),
        ("######\n#S*#.#\n#..*G#\n######", "`*` could be wall or a drawn path"),
        ("#######\n#S*   #\n#  *  #\n#   *G#\n#######", "`*` could be wall or a drawn path"),
        ("00000000\n0S110110\n00010100\n01110110\n01000010\n01110G10\n00000000", "either number"),
        ("---------\n|S  |   |\n| - | - |\n|      G|\n---------", "line 3: the wall at column 3"),
        ("cell,E,W,S\n\"(1, 1)\",1,0,0", "line 1: the header has no column `N`"),
        ("x,y,n,e,w\n0,0,1,1,1", "no column `south`"),
        ("######\n#SK.G#\n######", "line 2: `K` in column 3"),
        (" _ _ _ _\n|  _ _  |\n| |   | |\n", "cut short"),
        (" _______\n|  _ _  |\n|_|   | |\n|_ _|", "cut short"),
        (" _________\n|  _   _  |\n|_ _|_  | |\n", "cut short"),
        ("+-+ +-+-+\n|       |\n+-+-+-+ +\n|       |\n+-+ + +-+\n", "cut short"),
        ("D5153\nD5692\n", "cut short"),
        ("0000000\n0S10110\n0110110\n0100010\n01011G0\n0000000", "either number"),
        (
            r#"{"maze": [[0, 0], [0, 0]], "start": [0, 0], "end": [0, 1]}"#,
            "row and column, or x and y",
        ),
        (r#"{"maze": [[1, 0], [0]]}"#, "row 1 has 1 items"),
        (r#"{"maze": [[1, 0], [0, 1]"#, "cut short"),
        (r#"{"name": "x"}"#, "no grid"),
    ] {
        assert_refused(text, cause);
    }
}

#[test]
fn json_ends_on_ones_show_that_ones_are_open() {
    let text = r#"{"grid": [[1, 0, 0], [1, 1, 0], [0, 1, 1]], "start": [0, 0], "end": [2, 2]}"#;
    assert_reads_as(text, &read("S##\n..#\n#.G"));
}

#[test]
fn the_only_other_place_in_json_is_the_end_that_is_missing() {
    let text = r#"{"grid": [[1, 1, 1, 1, 1], [0, 0, 0, 0, 0], [1, 1, 1, 1, 1]], "size": [3, 5],
        "player": {"row": 1, "col": 0}, "treasure": {"row": 1, "col": 2}}"#;
    assert_reads_as(text, &read("#####\nS.G..\n#####"));
}

#[test]
fn water_is_crossed_only_from_water() {
    let solve = |start: Point, goal: Point| {
        let mut options = ReadOptions::default();
        options.start = Some(start);
        options.goals = vec![goal];
        let map = "type tile\nheight 3\nwidth 5\nmap\n.W.W.\n.W.W.\n.WWW@\n";
        read_with(map, &options).map(|(maze, _)| route(&maze).map(|route| route.length()))
    };
    assert_eq!(solve([0, 0], [2, 0]), Ok(None));
    assert_eq!(solve([1, 0], [3, 0]), Ok(Some(6)));
    assert_eq!(solve([1, 2], [4, 1]), Ok(Some(4)));
    assert!(solve([0, 0], [1, 0]).unwrap_err().to_string().contains("is on water"));
    assert!(solve([1, 0], [4, 0]).unwrap_err().to_string().contains("enter it again"));
}

#[test]
fn zero_is_wall_in_a_closed_room_in_layers_and_beside_a_drawn_path() {
    let inverted = |text: &str| text.replace('#', "0").replace('.', "1");
    let room = "########\n#S.....#\n#..#...#\n#...#..#\n#.....G#\n########\n";
    assert_reads_as(&inverted(room), &read(room));
    let maze = "#######\n#S#...#\n#.#.#.#\n#...#G#\n#######\n";
    assert_reads_as("0000000\n0S0***0\n0*0*0*0\n0***0G0\n0000000\n", &read(maze));

    let floor = "#######\n#######\n#######\n#####.#\n#######\n";
    let tower = format!("{}\n{floor}\n{}", maze.replace('G', "."), maze.replace(['S', 'G'], "."));
    assert_eq!(layers(&inverted(&tower)), layers(&tower));
    let rooms =
        "######\n#S.#.#\n#....#\n##.#.#\n######\n\n######\n##.#.#\n#.#..#\n#.#.G#\n######\n";
    assert_eq!(layers(&inverted(rooms)), layers(rooms));
}

#[test]
fn a_field_with_a_few_obstacles_keeps_one_for_wall() {
    let usual = |text: &str| text.replace('#', "1").replace('.', "0");
    let field = ".......\n.S.#...\n...#...\n.#...G.\n.......\n";
    assert_reads_as(&usual(field), &read(field));
    let space = format!("{}\n{}", field.replace('G', "."), field.replace('S', "."));
    assert_eq!(layers(&usual(&space)), layers(&space));
}

#[test]
fn layers_of_cells_are_one_maze_if_the_ends_are_on_different_layers() {
    let maze = native(&closed([3, 3], 1));
    let text = format!("{},,,,\n{}", maze.replace('G', "."), maze.replace('S', "."));
    assert_eq!(layers(&text).goals(), [[5, 5, 1]]);
}

#[test]
fn underscores_may_leave_out_the_right_wall() {
    let whole = read(" _____\n|_  | |\n| |_  |\n|_____|\n");
    assert_reads_as(" _____\n|_  |\n| |_\n|_____\n", &whole);
}

#[test]
fn our_own_drawings_keep_doors_that_would_look_like_a_cut() {
    let maze = read("#.#######\n#.......#\n#.#.###.#\n#.#...#.#\n#.#.#####\n");
    assert_eq!(read(write(Drawing::new(&maze), Format::Plus)), maze);
}
