//! The built-in objects.

use super::*;

#[test]
fn every_library_entry_replays_under_the_naive_reference_and_is_one_object() {
    let lines = include_str!("../../src/library/objects.txt").lines().count();
    assert_eq!(Entry::all().len(), lines, "the two gliders stand for their own lines");
    for entry in Entry::all() {
        let object = entry.object();
        let name = entry.name();
        let (phases, displacement) =
            plain::cycle(&cells_of(object), &object.rule(), object.period()).expect(name);
        assert_eq!(
            (phases.len() as u64, displacement),
            (object.period(), object.displacement()),
            "{name}"
        );
        assert_eq!(plain::halves(&phases[..], &object.rule(), 3), None, "{name}");
        let again = recurrence(&named(name), object.rule());
        assert_eq!((&again.object, again.parts), (object, vec![]));
    }
    let ships =
        Entry::all().iter().map(Entry::object).filter(|object| object.kind() == Kind::Spaceship);
    assert!(ships.map(Object::code).collect::<HashSet<_>>().len() >= 500);
}
