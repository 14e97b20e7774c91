//! Reading, solving and writing a maze, whether it is flat or 3D.

mod canvas;
mod making;
mod solid;
mod solution;
mod subject;

pub use canvas::Canvas;
pub use making::{Sides, book_json, check_book_name, sides};
pub use solution::{Method, Solution};
pub use subject::{Place, Reading, Subject, place};
