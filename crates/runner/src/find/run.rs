//! What one run showed, and the words for it in state files and reports.

use boolearn_core::learner::find::Outcome;

/// What one run of the test showed. It is made from an [`Outcome`].
#[derive(Clone, Debug)]
pub struct Run {
    pub(crate) outcome: Outcome,
    /// The end of its output, if its status was a shell's for a program that did not start.
    pub(crate) not_started: Option<String>,
}

impl From<Outcome> for Run {
    fn from(outcome: Outcome) -> Self {
        Self { outcome, not_started: None }
    }
}

pub(crate) fn word(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Pass => "pass",
        Outcome::Fail => "fail",
        Outcome::Untestable => "untestable",
        Outcome::Timeout => "timeout",
    }
}

pub(super) fn from_word(text: &str) -> Option<Outcome> {
    Outcome::ALL.into_iter().find(|&outcome| word(outcome) == text)
}
