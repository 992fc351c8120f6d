//! Binary search through answers that may be wrong, at rates that nobody knows.
//!
//! Put some items in order, so that the prefixes are negative up to a *place* and positive from
//! there on. A question names a prefix by its length. A [`Belief`] says which question tells the
//! most, takes each answer in by Bayes' rule, and learns the [`Channel`] on the way. It asks nobody
//! itself, so a lying teacher and a flaky command are served alike.
//!
//! The last item of the first positive prefix is needed. [`Belief::keep`] puts it into every later
//! question, and the search goes on for the next, until the kept items are positive by themselves.
//!
//! ```
//! use boolearn_core::lies::{Belief, Channel};
//! use boolearn_core::{Stream, rand::{RngExt, SeedableRng}};
//!
//! // Items 17 and 60 of 100 fail together, but only half the time.
//! let mut stream = Stream::seed_from_u64(1);
//! let mut belief = Belief::new([1.0; 101], Channel::default());
//! while belief.chance(0) < 0.999 {
//!     match belief.likeliest() {
//!         (place @ 1.., 0.99..) => belief.keep(place, |place, _| vec![1.0; place]),
//!         _ => {
//!             let prefix = belief.question(|_| true).expect("some question is allowed");
//!             let has = |item| item <= prefix || belief.is_kept(item);
//!             let fails = has(17) && has(60) && stream.random_bool(0.5);
//!             belief.observe(prefix, fails);
//!         }
//!     }
//! }
//! // In a few searches of a hundred, a needless item comes along, so callers test their set again.
//! let needed = belief.needed(0).into_iter().filter(|&(_, chance)| chance > 0.5);
//! let needed = Vec::from_iter(needed.map(|(item, _)| item));
//! assert!(needed.contains(&17) && needed.contains(&60) && needed.len() < 6);
//! ```

mod belief;
mod channel;
#[cfg(test)]
mod tests;

pub use belief::Belief;
pub use channel::Channel;
