//! Running a census on other threads, with news of it a few times a second.

use std::sync::Arc;
use std::time::Duration;

use cellwright_base::{Error, ErrorKind};
use cellwright_life::{Census, Kind, Result, Tally};
use web_time::Instant;

use crate::context::AppContext;
use crate::host;
use crate::work::Latest;

const NEWS_GAP: Duration = Duration::from_millis(250);
/// For how long it searches at a time, where nothing else can happen meanwhile.
const TURN: Duration = Duration::from_millis(30);
/// No machine will get this far.
const ENDLESS: u64 = 1 << 52;

/// A census, sorted for showing.
pub struct Count {
    pub census: Arc<Census>,
    /// The spaceships, and then the rest, each with the most frequent first.
    pub tallies: Vec<Tally>,
    pub spaceships: usize,
}

/// A census and the count of soups to reach, or nothing to stop.
type Order = Option<(Census, u64)>;

pub struct Searcher {
    pub count: Count,
    /// An answer says whether it is the last of its run.
    thread: Latest<Order, (Count, bool)>,
    is_running: bool,
}

impl Count {
    fn new(census: Arc<Census>) -> Self {
        let mut tallies: Vec<Tally> = census.objects().into_iter().cloned().collect();
        tallies.sort_by_key(|tally| tally.object.kind() != Kind::Spaceship);
        let spaceships = tallies.partition_point(|tally| tally.object.kind() == Kind::Spaceship);
        Self { census, tallies, spaceships }
    }
}

impl Searcher {
    pub fn new(census: Arc<Census>, context: &AppContext) -> Result<Self> {
        let (own_context, mut due) = (context.clone(), Instant::now());
        let thread = Latest::new(&context.ctx, move |order: Order, reply| {
            let Some((mut census, target)) = order else {
                return own_context.ctx.request_repaint();
            };
            // A shard from the command line goes on from its own end.
            let next = census.ranges().last().map_or(0, |range| range.end);
            let numbers = next..next + target.saturating_sub(census.soups()).min(ENDLESS);
            let turn_end = (!host::can_interrupt()).then(|| Instant::now() + TURN);
            let outcome =
                census.run(numbers, &own_context.resources, &reply.superseded, |so_far| {
                    let began = Instant::now();
                    if began >= due {
                        reply.send((Count::new(so_far.clone().into()), false));
                        due = Instant::now() + NEWS_GAP.max(10 * began.elapsed());
                    }
                    match turn_end.filter(|&end| began >= end) {
                        Some(_) => {
                            Err(Error::new(ErrorKind::Cancelled, "the turn is over", "go on"))
                        }
                        None => Ok(()),
                    }
                });
            if outcome.as_ref().is_err_and(|error| error.kind() == ErrorKind::Cancelled) {
                return reply.postpone(Some((census, target)), Instant::now());
            }
            own_context.report(outcome);
            reply.send((Count::new(census.into()), true));
        })?;
        Ok(Self { count: Count::new(census), thread, is_running: false })
    }

    pub fn start(&mut self, census: Census, target: Option<u64>) {
        self.thread.ask(Some((census, target.unwrap_or(ENDLESS))));
        self.is_running = true;
    }

    pub fn stop(&self) {
        self.thread.ask(None);
    }

    pub fn poll(&mut self) {
        if let Some((count, is_last)) = self.thread.take() {
            (self.count, self.is_running) = (count, !is_last);
        }
        // A run that was stopped before it began gives no last answer.
        self.is_running &= self.thread.is_busy();
    }

    pub fn is_running(&self) -> bool {
        self.is_running
    }
}
