//! The files that the user has chosen or dropped, which the libraries then read by name.

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use cellwright_base::{Budget, Error, ErrorKind, Resources, Result};
use wasm_bindgen::prelude::wasm_bindgen;

use super::page::with_context;
use crate::files::file_name;

/// In place of a field's label, for files that are to open in tabs.
pub const TO_OPEN: &str = "";

struct Upload {
    /// The label of the field that asked for it.
    field: String,
    name: String,
    bytes: Vec<u8>,
    is_new: bool,
}

thread_local! {
    static UPLOADS: RefCell<Vec<Upload>> = const { RefCell::new(Vec::new()) };
}

/// Called by the page before it reads a file. A refusal is shown to the user.
#[wasm_bindgen(js_name = admitUpload)]
pub fn admit_upload(name: &str, size: f64) -> bool {
    let admitted = with_context(|context| {
        let taken = Budget::new(&context.resources).take(size as u64, "reading it");
        context.report(taken.map_err(|error| error.in_file(name)))
    });
    admitted.flatten().is_some()
}

/// Called by the page if it could not read a file.
#[wasm_bindgen(js_name = reportFailedUpload)]
pub fn report_failed_upload(name: &str, cause: &str) {
    let problem = format!("the browser cannot read it ({cause})");
    let error = Error::new(ErrorKind::Io, problem, "choose a file, not a folder, and try again");
    with_context(|context| context.report::<()>(Err(error.in_file(name))));
}

/// Called by the page with a file's content. A field holds one file.
#[wasm_bindgen]
pub fn upload(field: String, name: String, bytes: Vec<u8>) {
    UPLOADS.with_borrow_mut(|uploads| {
        uploads.retain(|old| old.field == TO_OPEN || old.field != field);
        uploads.push(Upload { field, name, bytes, is_new: true });
    });
    with_context(|context| context.ctx.request_repaint());
}

/// The files that have come for a field since it last asked.
pub fn take_new(field: &str) -> Vec<PathBuf> {
    UPLOADS.with_borrow_mut(|uploads| {
        let new = uploads.iter_mut().filter(|it| it.field == field && it.is_new);
        new.map(|upload| {
            upload.is_new = false;
            PathBuf::from(&upload.name)
        })
        .collect()
    })
}

/// For when no work is left that could read them.
pub fn forget_opened() {
    UPLOADS.with_borrow_mut(|uploads| uploads.retain(|it| it.field != TO_OPEN || it.is_new));
}

/// Folders are ignored, as an upload has none. A map's picture may be named with one.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let name = file_name(path);
    let bytes = UPLOADS.with_borrow(|uploads| {
        let Some(Upload { bytes, .. }) = uploads.iter().rfind(|it| it.name == name) else {
            let remedy = "choose or drop it together with the file that names it";
            return Err(Error::new(ErrorKind::Io, "it was not uploaded", remedy));
        };
        let mut copy = Vec::new();
        Budget::new(&Resources::default()).reserve(&mut copy, bytes.len(), "reading it")?;
        copy.extend_from_slice(bytes);
        Ok(copy)
    });
    bytes.map_err(|error| error.in_file(path))
}
