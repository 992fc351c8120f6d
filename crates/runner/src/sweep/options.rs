//! How a run goes about its work.

use std::ops::ControlFlow;

use crate::{Error, Result};

/// How to run a config. Nothing here changes its table.
#[derive(Default)]
pub struct Options<'a> {
    pub(super) threads: usize,
    pub(super) keeps_trials: bool,
    progress: Option<Box<dyn FnMut(f64) -> ControlFlow<()> + 'a>>,
}

impl<'a> Options<'a> {
    /// The most threads of a run.
    pub const MAX_THREADS: usize = 1024;

    /// Sets the number of threads. The default, 0, gives one for each core.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: threads.min(Self::MAX_THREADS), ..self }
    }

    /// Sets whether the results hold each trial's measures too.
    #[must_use]
    pub fn keep_trials(self, keeps_trials: bool) -> Self {
        Self { keeps_trials, ..self }
    }

    /// Has the calling thread call `progress` about twenty times a second, with the fraction of
    /// the work that is done. If it breaks, the run ends with [`Error::Cancelled`].
    #[must_use]
    pub fn progress(self, progress: impl FnMut(f64) -> ControlFlow<()> + 'a) -> Self {
        Self { progress: Some(Box::new(progress)), ..self }
    }

    pub(super) fn report(&mut self, fraction: f64) -> Result<()> {
        match self.progress.as_mut().map(|progress| progress(fraction)) {
            Some(ControlFlow::Break(())) => Err(Error::Cancelled),
            _ => Ok(()),
        }
    }
}
