//! All that differs between the desktop and a web page. The two modules export the same names.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod desktop;

#[cfg(target_family = "wasm")]
pub use browser::*;
#[cfg(not(target_family = "wasm"))]
pub use desktop::*;
use web_time::Instant;

/// For differences of wording, and of which keys and commands there are.
pub const IS_BROWSER: bool = cfg!(target_family = "wasm");

/// When work that was given to [`spawn`] wants its next turn. It may be called sooner.
pub enum Next {
    /// When its [`Waker`] is woken or dropped.
    Wait,
    /// At this time, or when it is woken.
    At(Instant),
    End,
}
