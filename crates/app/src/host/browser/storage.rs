//! Files that outlast the page, in the browser's storage. `web/storage.js` is the other half.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};

use wasm_bindgen::prelude::wasm_bindgen;

use super::page::with_context;

/// The name of an upload or a download has no folder, so it never starts with this.
const ROOT: &str = "recovery/";

thread_local! {
    /// The files of pages that are gone, until they are read.
    static RECOVERED: RefCell<BTreeMap<PathBuf, Vec<u8>>> = const { RefCell::new(BTreeMap::new()) };
}

#[wasm_bindgen(raw_module = "./storage.js")]
extern "C" {
    #[wasm_bindgen(js_name = canStore)]
    fn can_store() -> bool;

    #[wasm_bindgen(js_name = newFolder)]
    fn new_folder(root: &str) -> String;

    #[wasm_bindgen(js_name = removeFolder)]
    fn remove_folder(folder: &str);

    pub fn store(path: &str, bytes: &[u8]);
}

/// Called by the page before it starts the app, with each file of a folder that it has taken over.
#[wasm_bindgen(js_name = addRecoveredFile)]
pub fn add_recovered_file(path: String, bytes: Vec<u8>) {
    RECOVERED.with_borrow_mut(|files| files.insert(path.into(), bytes));
}

/// Called by the page the first time that it cannot store a file.
#[wasm_bindgen(js_name = reportFailedCopy)]
pub fn report_failed_copy(cause: &str) {
    with_context(|context| {
        context.warn(format!(
            "Unsaved work could not be copied for recovery ({cause}). Save it before you leave."
        ))
    });
}

pub fn recovery_folder() -> Option<PathBuf> {
    can_store().then(|| ROOT.into())
}

pub fn holds(path: &Path) -> bool {
    path.to_string_lossy().starts_with(ROOT)
}

/// Each file can be read once.
pub fn take(path: &Path) -> Option<Vec<u8>> {
    RECOVERED.with_borrow_mut(|files| files.remove(path))
}

/// A folder whose lock the page holds for as long as it lives.
pub struct LockedFolder(PathBuf);

impl LockedFolder {
    pub fn create(root: &Path) -> io::Result<Self> {
        Ok(Self(new_folder(&root.to_string_lossy()).into()))
    }

    /// Those whose pages are gone, oldest first.
    pub fn abandoned(_root: &Path) -> Vec<Self> {
        RECOVERED.with_borrow(|files| {
            let folders: BTreeSet<&Path> = files.keys().filter_map(|it| it.parent()).collect();
            folders.into_iter().map(|folder| Self(folder.into())).collect()
        })
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn has(&self, name: &str) -> bool {
        RECOVERED.with_borrow(|files| files.contains_key(&self.0.join(name)))
    }

    /// All of its files go at once.
    pub fn remove(self, _first: &[&str]) {
        remove_folder(&self.0.to_string_lossy());
    }
}
