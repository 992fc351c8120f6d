//! The words for outcomes, in state files and reports.

use boolearn_core::learner::find::Outcome;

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
