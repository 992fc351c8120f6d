//! Learners from examples. The shipped ones and yours implement [`ExampleLearner`].

mod decision_list;
mod dual;
mod elimination;
mod hypothesis;
mod learner;

pub use decision_list::DecisionListLearner;
pub use dual::Dual;
pub use elimination::Elimination;
pub use hypothesis::Hypothesis;
pub use learner::{ExampleLearner, Theory};
