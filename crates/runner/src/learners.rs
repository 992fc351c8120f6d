//! The learners that a config may name.

use boolearn_core::Stream;
use boolearn_core::learner::query::Outcome;
use boolearn_core::oracle::Oracle;

use crate::experiment::queries;

/// The learners that a config may name. The default holds the shipped ones.
///
/// ```
/// use runner::boolearn_core::learner::query::learn_mdnf;
/// let learners = runner::Learners::default()
///     .with("one-deeper", |oracle, depth, _stream| learn_mdnf(oracle, depth + 1));
/// ```
#[derive(Clone, Default)]
pub struct Learners {
    pub(crate) from_queries: queries::Learners,
}

impl Learners {
    /// Adds a learner from queries, in place of any other of that name.
    ///
    /// It is called once for each trial, with the oracle, the depth `d` and a random stream of
    /// its own. Results can be reproduced as long as it depends on nothing else.
    #[must_use]
    pub fn with(
        mut self,
        name: &str,
        learn: impl Fn(&mut dyn Oracle, usize, &mut Stream) -> Outcome + Send + Sync + 'static,
    ) -> Self {
        self.from_queries = self.from_queries.with(name, learn);
        self
    }
}
