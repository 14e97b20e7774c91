//! The jobs that name and find objects: identify, census, merge and scan, and the built-in lists.
//!
//! A census and a scan have their files in common. [`SearchFiles`] finds what those already hold,
//! refuses to lose it, goes on from it, keeps a checkpoint, and writes the reports at the end.

mod census;
mod earlier;
mod files;
mod identify;
mod lists;
mod merge;
mod reports;
mod scan;

pub use census::{CensusPlan, SoupsPlan, begin_census, census, count_soups};
pub(crate) use earlier::holds_results;
pub use files::{Ending, SearchFiles};
pub use identify::{IdentifyPlan, IdentifyReport, identify};
pub use lists::{PatternList, PatternRecord, RuleList, RuleRecord, list_patterns, list_rules};
pub use merge::{MergePlan, merge};
pub use reports::{ReportPlan, save_report};
pub use scan::{RuleSource, ScanPlan, begin_scan, scan};
