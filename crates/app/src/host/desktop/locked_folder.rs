//! Folders that belong to one window for as long as it lives, through a file named `lock`.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use directories::ProjectDirs;

/// Where the locked folders are.
pub fn recovery_folder() -> Option<PathBuf> {
    let folders = ProjectDirs::from("", "", "cellwright");
    folders.map(|folders| folders.data_local_dir().join("recovery"))
}

pub struct LockedFolder {
    path: PathBuf,
    lock: File,
}

impl LockedFolder {
    pub fn create(root: &Path) -> io::Result<Self> {
        fs::create_dir_all(root)?;
        let path = tempfile::Builder::new().prefix("tab-").tempdir_in(root)?.keep();
        let lock = File::create(path.join("lock"))?;
        lock.lock()?;
        Ok(Self { path, lock })
    }

    /// Takes over those whose windows are gone, oldest first.
    pub fn abandoned(root: &Path) -> Vec<Self> {
        let mut paths: Vec<PathBuf> =
            fs::read_dir(root).into_iter().flatten().flatten().map(|it| it.path()).collect();
        paths.sort_by_cached_key(|path| {
            fs::metadata(path.join("lock")).and_then(|it| it.modified()).ok()
        });
        paths.into_iter().filter_map(Self::adopt).collect()
    }

    fn adopt(path: PathBuf) -> Option<Self> {
        let lock = File::options().write(true).open(path.join("lock")).ok()?;
        lock.try_lock().ok().map(|()| Self { path, lock })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn has(&self, name: &str) -> bool {
        self.path.join(name).exists()
    }

    /// The files named `first` go while the lock is held, so no other window can take them up.
    /// At worst a copy that cannot be removed is offered once more.
    pub fn remove(self, first: &[&str]) {
        for name in first {
            let _ = fs::remove_file(self.path.join(name));
        }
        drop(self.lock);
        let _ = fs::remove_dir_all(self.path);
    }
}
