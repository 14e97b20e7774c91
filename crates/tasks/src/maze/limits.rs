//! What bounds the work on a maze: the memory that its goals leave, and the user's patience.

use cellwright_base::text::counted;
use cellwright_base::{Budget, Result};

use super::AnyMaze;
use crate::{Cancellation, Context};

/// The searches count the blocks that they hold, but not the goals. Each goal is also in the filled
/// maze, in a search's tables, in a picture's label and in the report.
const BYTES_FOR_A_GOAL: u64 = 128;
/// To find the doors of a flat maze, its border is listed.
const BYTES_FOR_A_BORDER_BLOCK: u64 = 32;

/// A context in which stopping the job abandons its outputs too.
pub(super) fn all_or_nothing<'a>(context: &'a mut Context<'_>) -> Context<'a> {
    let cancellation = Cancellation::all_at_once(&context.cancellation.stop);
    context.with_storage(context.storage).with_cancellation(cancellation)
}

/// Like [`all_or_nothing`], with the memory that is left beside a maze's goals and doors.
pub(super) fn beside<'a>(maze: &AnyMaze, context: &'a mut Context<'_>) -> Result<Context<'a>> {
    let mut budget = Budget::new(&context.resources);
    let before = budget.left();
    let goals = maze.goal_count() as u64;
    budget.take(BYTES_FOR_A_GOAL * goals, &format!("a maze with {}", counted(goals, "goal")))?;
    if let [width, height] = maze.sides() {
        budget.take(BYTES_FOR_A_BORDER_BLOCK * 2 * (width + height), "finding its doors")?;
    }
    let mut context = all_or_nothing(context);
    context.resources = context.resources.holding(before - budget.left());
    Ok(context)
}
