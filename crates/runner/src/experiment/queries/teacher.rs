//! A teacher, with what a run must know of it.

use std::sync::Arc;

use boolearn_core::monotone::MonotoneDnf;
use boolearn_core::oracle::Membership;
use boolearn_core::{Probability, Stream};

type Make = dyn for<'a> Fn(&'a MonotoneDnf, &Probability, &mut Stream) -> Box<dyn Membership + 'a>
    + Send
    + Sync;
type Capacity = dyn Fn(&Probability) -> f64 + Send + Sync;

/// Who answers membership queries, for [`Learners::with_teacher`](crate::Learners::with_teacher).
#[derive(Clone)]
pub struct QueryTeacher {
    pub(super) make: Arc<Make>,
    pub(super) capacity: Option<Arc<Capacity>>,
}

impl QueryTeacher {
    /// A teacher that `make` builds for each trial, from the target, p and a random stream. All
    /// teachers and values of p get the same stream, and so can have the same coins.
    pub fn new(
        make: impl for<'a> Fn(&'a MonotoneDnf, &Probability, &mut Stream) -> Box<dyn Membership + 'a>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        Self { make: Arc::new(make), capacity: None }
    }

    /// States the most bits that an answer yields at each p, which gives `information_bound`.
    #[must_use]
    pub fn with_capacity(self, bits: impl Fn(&Probability) -> f64 + Send + Sync + 'static) -> Self {
        Self { capacity: Some(Arc::new(bits)), ..self }
    }
}
