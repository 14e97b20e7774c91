//! Files of cells are opened by their content, whatever they are called.

use cellwright_base::Resources;
use cellwright_life::{Format, Rule, Space, Universe};
use cellwright_tasks::{Context, Document, Memory, Observer, OpenPlan, Source, open};

struct Silent;

impl Observer for Silent {}

fn population(bytes: &[u8]) -> u64 {
    let storage = Memory::new(0);
    let mut observer = Silent;
    let mut context = Context::new(Resources::default(), &storage, &mut observer);
    match open(&OpenPlan::new(Source::Bytes(bytes.into())), &mut context).unwrap().document {
        Document::Universe(started) => started.universe.population(),
        other => panic!("{other:?}"),
    }
}

#[test]
fn every_kind_opens_as_a_universe_though_it_may_look_like_a_maze() {
    let mut universe =
        Universe::new(Rule::default(), Space::Unbounded, &Resources::default()).unwrap();
    universe.set_state([1, 2, 3], 1).unwrap();
    let mut schematic = Vec::new();
    universe.write(Format::Schem, &mut schematic, &mut Vec::new()).unwrap();
    let files: [(&[u8], u64); 9] = [
        (b"x,y,z,alive\n0,0,0,1\n1,0,0,0\n1,1,0,1\n1,1,1,1\n", 3),
        (&schematic, 1),
        (b"#binvox 1\ndim 2 2 2\ndata\n\x01\x03\x00\x05", 3),
        (b"#P 0 0 0\n********\n*......*\n********\n", 18),
        (b"#Life 1.05\n*****\n*...*\n*****\n", 24),
        (b"#Life 1.06\n0 1\n1 1\n1 0\n", 6),
        (b"x = 3, y = 1\n3o!", 6),
        (b"x = 2, y = 1, z = 2\n2A/A!", 3),
        (b"9\n1 1 1\n1 2 1\n2 1 1\n", 3),
    ];
    for (bytes, expected) in files {
        assert_eq!(population(bytes), expected, "{}", String::from_utf8_lossy(bytes));
    }
}
