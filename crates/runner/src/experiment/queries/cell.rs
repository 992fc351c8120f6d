//! The settings of one point of the sweep.

use std::sync::Arc;

use avgcase::queries::least_depth;
use boolearn_core::Probability;
use boolearn_core::oracle::{Policy, Sampling};

use super::learner::QueryLearner;
use super::registry::Registry;
use super::target::Target;
use super::teacher::QueryTeacher;
use crate::Result;
use crate::config::{Item, Settings};
use crate::experiment::{Named, guarded, seed, trials};

const ORDERS: &[(&str, bool)] = &[("index", false), ("random", true)];

const POLICIES: &[(&str, Policy)] = &[
    ("random", Policy::Random),
    ("minimal", Policy::Minimal),
    ("maximal", Policy::Maximal),
    ("adversarial", Policy::Adversarial),
];

const MAX_DEPTH: usize = 1000;
/// The most queries, or examples, of a trial.
const MAX_BUDGET: u64 = 1_000_000_000;

/// Who answers equivalence queries.
#[derive(Clone, Copy)]
pub(super) enum Judge {
    Exact(Policy),
    Sampled(Sampling),
    Online { examples: u64 },
}

pub(crate) struct Cell {
    pub(super) target: Arc<Target>,
    pub(super) p: Probability,
    /// `None` if it is left to "auto" and neither the learner nor the baseline takes one.
    pub(super) depth: Option<usize>,
    pub(super) least_depth: Option<usize>,
    pub(super) is_shuffled: bool,
    pub(super) learner: Arc<Named<QueryLearner>>,
    pub(super) baseline: Option<Arc<Named<QueryLearner>>>,
    pub(super) teacher: Arc<Named<QueryTeacher>>,
    pub(super) information_bound: Option<f64>,
    pub(super) judge: Judge,
    /// How many examples measure the final error, unless the judge is exact.
    pub(super) test_examples: Option<u64>,
    /// The values of the axis `s`.
    pub(super) tails: Vec<f64>,
    pub(super) max_queries: u64,
    pub(super) trials: u64,
    pub(super) seed: u64,
}

impl Cell {
    pub(super) fn read(
        settings: Settings,
        target: Arc<Target>,
        registry: &Registry,
    ) -> Result<Self> {
        let p = settings.or("p", 0.5).probability()?;
        let learner = registry.learners.choose(&settings.or("learner", "learn-mdnf"))?;
        let baseline =
            settings.get("baseline").map(|it| registry.learners.choose(it)).transpose()?;
        let teacher = registry.teachers.choose(&settings.or("teacher", "incomplete"))?;
        let capacity = || teacher.capacity.as_ref().map(|bits| bits(&p));
        let capacity = guarded(|| teacher.culprit(), capacity)?.filter(|&bits| bits > 0.0);
        let takes_depth = baseline.iter().chain([&learner]).any(|it| it.takes_depth);
        let has_depth = takes_depth || !settings.or("d", "auto").is("auto");
        let judge = judge(settings)?;
        let test_examples = (!matches!(judge, Judge::Exact(_)))
            .then(|| settings.or("test_examples", 1000).count(1..=MAX_BUDGET));
        Ok(Self {
            information_bound: target.bits().zip(capacity).map(|(all, each)| all / each),
            target,
            depth: has_depth.then(|| depth(settings, &p)).transpose()?,
            least_depth: least_depth(&p),
            p,
            learner,
            baseline,
            teacher,
            is_shuffled: settings.or("order", "index").choice(ORDERS)?,
            judge,
            test_examples: test_examples.transpose()?,
            tails: settings.all("s").iter().map(tail).collect::<Result<_>>()?,
            max_queries: settings.or("max_queries", 10_000_000).count(1..=MAX_BUDGET)?,
            trials: trials(settings)?,
            seed: seed(settings)?,
        })
    }

    /// The baseline, unless it is the cell's own learner.
    pub(super) fn rival(&self) -> Option<&Named<QueryLearner>> {
        self.baseline.as_deref().filter(|baseline| baseline.name != self.learner.name)
    }

    /// Whether a trial that is not cut short is meant to end with exactly the target.
    pub(super) fn must_identify(&self) -> bool {
        matches!(self.judge, Judge::Exact(_)) && self.has_own_teacher()
    }

    fn has_own_teacher(&self) -> bool {
        self.learner.teachers.contains(&self.teacher.name)
    }

    /// Examples with true labels are counterexamples like any other. They can only end a run
    /// early, so the theorem's bounds on the calls hold for them too.
    pub(super) fn obeys_theorem5(&self) -> bool {
        let is_noisy = matches!(self.judge, Judge::Sampled(sampling) if sampling.label_noise > 0.0);
        let is_deep_enough = self.least_depth.is_some() && self.depth >= self.least_depth;
        self.learner.has_theorem5 && self.has_own_teacher() && is_deep_enough && !is_noisy
    }
}

/// The setting `d`.
pub(in crate::experiment) fn depth(settings: Settings, p: &Probability) -> Result<usize> {
    let d = settings.or("d", "auto");
    if d.text().is_err() {
        return d.count(1..=MAX_DEPTH);
    }
    if !d.is("auto") {
        return Err(d.error("`d` must be \"auto\" or a whole number from 1").into());
    }
    let none = "`d = \"auto\"` has no value at p = 1, where no depth satisfies Lemma 4";
    let culprit = settings.get("d").or(settings.get("p")).unwrap_or(&d);
    Ok(least_depth(p).ok_or_else(|| culprit.error(none).help("set a depth, such as `d = 1`"))?)
}

fn tail(s: &Item) -> Result<f64> {
    Ok(Some(s.number()?).filter(|s| *s >= 0.0).ok_or_else(|| s.error("`s` cannot be negative"))?)
}

fn judge(settings: Settings) -> Result<Judge> {
    const SAMPLED: &[&str] = &["epsilon", "delta", "label_noise", "max_examples"];
    type Read = fn(Settings) -> Result<Judge>;
    let kinds: [(&str, Read); 3] = [("exact", exact), ("sampled", sampled), ("online", online)];
    let kind = settings.or("equivalence", "exact");
    let judge = kind.choice(&kinds)?(settings)?;
    if !settings.varies("equivalence") {
        let unless = |name: &str, keys: &[&str]| match kind.is(name) {
            true => Ok(()),
            false => settings.forbid(keys, &format!("unless `equivalence = \"{name}\"`")),
        };
        unless("sampled", SAMPLED)?;
        unless("online", &["examples"])?;
        if kind.is("exact") {
            settings.forbid(&["test_examples"], "with exact equivalence")?;
        } else if let Some(policy) = settings.get("counterexamples") {
            // Uniform examples are as near to "random" as a policy comes.
            if policy.choice(POLICIES)? != Policy::Random {
                settings.forbid(&["counterexamples"], "where they are drawn from examples")?;
            }
        }
    }
    Ok(judge)
}

fn exact(settings: Settings) -> Result<Judge> {
    Ok(Judge::Exact(settings.or("counterexamples", "random").choice(POLICIES)?))
}

fn sampled(settings: Settings) -> Result<Judge> {
    let noise = settings.or("label_noise", 0);
    let label_noise = noise.probability()?.to_f64();
    if label_noise >= 0.5 {
        return Err(noise.error("`label_noise` must be below 0.5, or labels tell nothing").into());
    }
    Ok(Judge::Sampled(Sampling {
        epsilon: settings.or("epsilon", 0.01).open_probability()?,
        delta: settings.or("delta", 0.05).open_probability()?,
        label_noise,
        max_examples: settings.or("max_examples", 10_000_000).count(1..=MAX_BUDGET)?,
    }))
}

fn online(settings: Settings) -> Result<Judge> {
    Ok(Judge::Online { examples: settings.or("examples", 10_000).count(0..=MAX_BUDGET)? })
}
