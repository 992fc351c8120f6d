//! The learners that a config may name.

use std::sync::Arc;

use boolearn_core::Stream;
use boolearn_core::learner::query::{
    Outcome, adaptive, angluin_1988, learn_mdnf, learn_mdnf_one_sided,
};
use boolearn_core::oracle::{Fault, Oracle};

use crate::Result;
use crate::config::Item;

/// The teachers of §5 who may say "no" in error, and the paper's own.
const ONE_SIDED: &[Fault] = &[Fault::Incomplete, Fault::FalseNo, Fault::NoOrUnknown];

type WithDepth = dyn Fn(&mut dyn Oracle, usize, &mut Stream) -> Outcome + Send + Sync;

#[derive(Clone)]
pub(super) enum Algorithm {
    WithDepth(Arc<WithDepth>),
    WithoutDepth(fn(&mut dyn Oracle, &mut Stream) -> Outcome),
}

#[derive(Clone)]
pub(super) struct Learner {
    pub name: Arc<str>,
    pub algorithm: Algorithm,
    /// The teachers from whom it is meant to identify every target.
    pub teachers: &'static [Fault],
    /// Whether Theorem 5 speaks of it, with those teachers.
    pub has_theorem5: bool,
}

/// The learners that a config of the kind `queries` may name.
#[derive(Clone)]
pub(crate) struct Learners(Vec<Learner>);

impl Default for Learners {
    fn default() -> Self {
        let of_paper = |name: &str, teachers, learn: fn(&mut dyn Oracle, usize) -> Outcome| {
            let algorithm = Algorithm::WithDepth(Arc::new(move |oracle, d, _| learn(oracle, d)));
            Learner { name: name.into(), algorithm, teachers, has_theorem5: true }
        };
        let other = |name, learn| Learner::new(name, Algorithm::WithoutDepth(learn));
        Self(vec![
            of_paper("learn-mdnf", &[Fault::Incomplete][..], learn_mdnf),
            of_paper("learn-mdnf-one-sided", ONE_SIDED, learn_mdnf_one_sided),
            other("angluin-1988", |oracle, _| angluin_1988(oracle)),
            other("adaptive", adaptive),
        ])
    }
}

impl Learner {
    fn new(name: &str, algorithm: Algorithm) -> Self {
        Self { name: name.into(), algorithm, teachers: &[Fault::Incomplete], has_theorem5: false }
    }
}

impl Learners {
    pub fn with(
        mut self,
        name: &str,
        learn: impl Fn(&mut dyn Oracle, usize, &mut Stream) -> Outcome + Send + Sync + 'static,
    ) -> Self {
        self.0.retain(|learner| *learner.name != *name);
        self.0.push(Learner::new(name, Algorithm::WithDepth(Arc::new(learn))));
        self
    }

    pub(super) fn choose(&self, item: &Item) -> Result<Learner> {
        let options = Vec::from_iter(self.0.iter().map(|learner| (&*learner.name, learner)));
        item.choice(&options).cloned()
    }
}
