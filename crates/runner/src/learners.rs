//! The learners that a config may name.

use boolearn_core::Stream;
use boolearn_core::examples::Class;
use boolearn_core::learner::example::ExampleLearner;
use boolearn_core::learner::query::Outcome;
use boolearn_core::oracle::Oracle;

use crate::Result;
use crate::experiment::curve;
use crate::experiment::queries::{self, QueryLearner, QueryTeacher};

/// The learners that a config may name. The default holds the shipped ones.
///
/// ```
/// use runner::boolearn_core::learner::query::learn_mdnf;
/// let learners = runner::Learners::default()
///     .with("one-deeper", |oracle, depth, _stream| learn_mdnf(oracle, depth + 1));
/// ```
#[derive(Clone, Default)]
pub struct Learners {
    pub(crate) from_examples: curve::Learners,
    pub(crate) from_queries: queries::Registry,
}

impl Learners {
    /// Adds a learner from examples, for `kind = "curve"`, in place of any other of that name.
    ///
    /// It trains and tests on all examples unless the config says otherwise.
    #[must_use]
    pub fn with_example_learner(
        mut self,
        name: &str,
        learner: impl ExampleLearner + 'static,
    ) -> Self {
        self.from_examples.add(name, curve::Entry::new(learner, Class::All));
        self
    }

    /// Adds a learner from queries, in place of any other of that name.
    #[must_use]
    pub fn with_query_learner(mut self, name: &str, learner: QueryLearner) -> Self {
        self.from_queries.learners.add(name, learner);
        self
    }

    /// Short for [`with_query_learner`](Self::with_query_learner) of [`QueryLearner::with_depth`].
    #[must_use]
    pub fn with(
        self,
        name: &str,
        learn: impl Fn(&mut dyn Oracle, usize, &mut Stream) -> Outcome + Send + Sync + 'static,
    ) -> Self {
        self.with_query_learner(name, QueryLearner::with_depth(learn))
    }

    /// Adds a teacher, in place of any other of that name.
    #[must_use]
    pub fn with_teacher(mut self, name: &str, teacher: QueryTeacher) -> Self {
        self.from_queries.teachers.add(name, teacher);
        self
    }

    /// Runs the [conformance checks](boolearn_core::learner::query::conformance) of the teacher of
    /// that name, and of the learner under it.
    pub fn check_query_learner(&self, learner: &str, teacher: &str) -> Result<()> {
        self.from_queries.check(learner, teacher)
    }
}
