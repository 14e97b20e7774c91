//! Saving never damages what was there.

use std::fs;
use std::io::Write;

use cellwright_base::{Error, Output, Result};

fn new_text(out: &mut dyn Write) -> Result<()> {
    out.write_all(b"new").map_err(|cause| Error::io("write", &cause))
}

#[test]
fn a_file_changes_only_on_commit_and_nothing_is_left_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.txt");
    fs::write(&path, "old").unwrap();
    let output = Output::new(&path).unwrap();

    let failed = output.save(|out| new_text(out).and(Err(Error::input("broken", "mend it"))));
    assert!(failed.unwrap_err().to_string().ends_with("a.txt: broken; mend it"));
    let staged = output.stage(new_text).unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");

    staged.commit().unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), "new");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn unwritable_places_are_found_at_once() {
    let folder = tempfile::tempdir().unwrap();
    let long = "x".repeat(5000);
    for name in ["missing/a.txt", "", "b.txt/", &long] {
        assert!(Output::new(folder.path().join(name)).is_err(), "{name}");
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[cfg(unix)]
#[test]
fn links_and_permissions_survive() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let real = folder.path().join("real");
    let link = folder.path().join("link");
    fs::write(&real, "old").unwrap();
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    symlink("real", &link).unwrap();

    Output::new(&link).unwrap().save(new_text).unwrap();
    assert!(link.is_symlink());
    assert_eq!(fs::read_to_string(&real).unwrap(), "new");
    assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o777, 0o640);
}
