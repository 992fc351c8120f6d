//! What `boolearn find` puts around the search of `core`: items, processes, state and words.

pub(crate) mod items;
pub(crate) mod outcome;
pub(crate) mod process;
pub(crate) mod report;
pub(crate) mod state;
