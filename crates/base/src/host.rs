//! What the libraries ask of a web page, which has one thread and no files.
//!
//! Anywhere else none of this is called, and it costs nothing.

use std::path::Path;
use std::sync::OnceLock;

use crate::Result;

/// Between two of the items that [`giving_way`] passes on, there is too little work to stop for.
const ITEMS_A_TURN: u32 = 1024;

/// The services of a page.
pub struct Host {
    /// Lets the page draw, and other work go on, if this work has had its share of time.
    pub give_way: fn(),
    /// The bytes of a file that was uploaded or stored.
    pub read: fn(&Path) -> Result<Vec<u8>>,
}

static HOST: OnceLock<Host> = OnceLock::new();

impl Host {
    /// Only the first call has an effect.
    pub fn install(self) {
        HOST.get_or_init(|| self);
    }

    #[inline]
    pub(crate) fn get() -> Option<&'static Self> {
        if cfg!(target_family = "wasm") { HOST.get() } else { None }
    }
}

/// Marks a place where long work may be set aside for a moment, as every look at a `Control` does.
/// No lock may be held there, and no `static` be half made.
#[inline]
pub fn give_way() {
    if let Some(host) = Host::get() {
        (host.give_way)();
    }
}

/// For `inspect`: gives way now and then in a long sequence, and never in a short one.
#[inline]
pub fn giving_way<T>() -> impl FnMut(&T) + Clone {
    let mut count = 0u32;
    move |_| {
        count = count.wrapping_add(1);
        if count.is_multiple_of(ITEMS_A_TURN) {
            give_way();
        }
    }
}
