//! The minimal sets of items that make a test fail: `boolearn find` as a function.
//!
//! ```
//! use runner::find::{Options, Outcome, find};
//!
//! let items = ["a", "b", "c", "d"].map(String::from);
//! let test = |chosen: &[usize]| {
//!     let fails = chosen.contains(&0) && chosen.contains(&2);
//!     Ok(Some(if fails { Outcome::Fail } else { Outcome::Pass }.into()))
//! };
//! let report = find::<runner::Error>(&items, &Options::default(), test, drop)?;
//! assert_eq!(report.json()["sets"][0]["items"], serde_json::json!(["a", "c"]));
//! # Ok::<(), runner::Error>(())
//! ```

mod call;
pub(crate) mod interrupt;
pub(crate) mod items;
pub(crate) mod logs;
mod output;
pub(crate) mod process;
mod reasons;
mod report;
pub(crate) mod run;
pub(crate) mod state;

pub use boolearn_core::learner::find::Outcome;
pub use call::{Notice, Options, find};
pub use logs::Logs;
pub use report::Report;
pub use run::Run;
