//! One run of a learner, and the tally of many.

use avgcase::queries::{reduce_calls_bound, tail_calls};
use boolearn_core::Stream;
use boolearn_core::boolean::Point;
use boolearn_core::learner::query::Outcome;
use boolearn_core::monotone::MonotoneDnf;
use boolearn_core::oracle::{
    Budget, Counting, Equivalence, Exact, Online, Oracle, Pair, Sampled, Teacher,
};
use serde::{Deserialize, Serialize};

use super::cell::{Cell, Judge, TEACHERS};
use super::learners::Algorithm;
use super::trace::Tracer;
use crate::Result;
use crate::console::counted;
use crate::experiment::draws::Draws;
use crate::experiment::{Lines, guarded};
use crate::tally::{Kept, Mean, Share, Tally};

/// What one trial measures.
pub(super) const MEASURES: &[&str] = &[
    "queries",
    "membership_queries",
    "equivalence_queries",
    "reduce_calls",
    "identified",
    "out_of_budget",
    "final_error",
    "mistakes",
];

struct Trial<'a> {
    cell: &'a Cell,
    number: u64,
}

impl Trial<'_> {
    /// Only the target's settings shape a stream. So all learners, teachers, depths and values
    /// of p meet the same targets and the same coins.
    fn stream(&self, purpose: &str) -> Stream {
        Draws::new(self.cell.seed, purpose, &[&self.cell.target.shape]).trial(self.number)
    }

    fn oracle<'a>(&self, target: &'a MonotoneDnf) -> Counting<impl Oracle + use<'a>> {
        let teacher =
            Teacher::new(target, self.cell.teacher, &self.cell.p, &mut self.stream("coins"));
        let stream = self.stream("counterexamples");
        let judge: Box<dyn Equivalence> = match self.cell.judge {
            Judge::Exact(policy) => Box::new(Exact::new(target, policy, stream)),
            Judge::Sampled(sampling) => Box::new(Sampled::new(target, sampling, stream)),
            Judge::Online { examples } => Box::new(Online::new(target, examples, stream)),
        };
        Counting::new(Budget::new(Pair(teacher, judge), self.cell.max_queries))
    }

    fn learn(&self, oracle: &mut dyn Oracle) -> Result<Outcome> {
        let (learner, stream) = (&self.cell.learner, &mut self.stream("learner"));
        let learn = || match &learner.algorithm {
            Algorithm::WithDepth(learn) => learn(oracle, self.cell.depth.unwrap_or(1), stream),
            Algorithm::WithoutDepth(learn) => learn(oracle, stream),
        };
        guarded(|| format!("the learner `{}`", learner.name), learn)
    }

    /// The share of `examples` fresh uniform examples on which the two formulas differ.
    fn error(&self, hypothesis: &MonotoneDnf, target: &MonotoneDnf, examples: u64) -> f64 {
        let mut stream = self.stream("test");
        let points = (0..examples).map(|_| Point::random(target.variables(), &mut stream));
        let wrong = points.filter(|point| hypothesis.accepts(point) != target.accepts(point));
        wrong.count() as f64 / examples as f64
    }
}

/// The check needs a bounded number, so it cuts each trial's calls to Reduce1 off here. That can
/// only lower their mean.
pub(super) fn calls_ceiling(m: usize) -> f64 {
    3.0 * reduce_calls_bound(m.max(1))
}

/// A trial that is cut short counts in every mean, with what it had spent by then.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Costs {
    pub(super) identified: Share,
    pub(super) out_of_budget: Share,
    /// The trials in which the learner stopped by itself, with another function than the target.
    pub(super) misidentified: Share,
    pub(super) membership_queries: Mean,
    pub(super) equivalence_queries: Mean,
    pub(super) queries: Mean,
    pub(super) reduce_calls: Mean,
    pub(super) clipped_calls: Mean,
    pub(super) mistakes: Mean,
    pub(super) final_error: Mean,
    pub(super) tails: Vec<Share>,
}

impl Costs {
    pub(super) fn observe(&mut self, cell: &Cell, number: u64, kept: &mut Kept) -> Result<()> {
        let trial = Trial { cell, number };
        let target = cell.target.draw(&mut trial.stream("target"));
        let mut oracle = trial.oracle(&target);
        let Outcome { hypothesis, stop, .. } = trial.learn(&mut oracle)?;
        let (counts, is_right) = (oracle.counts(), hypothesis.is_equivalent(&target));

        self.identified.add(stop.is_none() && is_right);
        self.misidentified.add(stop.is_none() && !is_right);
        self.out_of_budget.add(stop.is_some());
        self.membership_queries.add(counts.membership_queries as f64);
        self.equivalence_queries.add(counts.equivalence_queries as f64);
        self.queries.add((counts.membership_queries + counts.equivalence_queries) as f64);
        let calls = counts.positive_counterexamples as f64;
        self.reduce_calls.add(calls);
        self.clipped_calls.add(calls.min(calls_ceiling(cell.target.m)));
        self.tails.resize_with(cell.tails.len(), Share::default);
        for (tail, &s) in self.tails.iter_mut().zip(&cell.tails) {
            tail.add(calls > tail_calls(cell.target.m, s));
        }
        let mistakes = matches!(cell.judge, Judge::Online { .. })
            .then_some(calls + counts.negative_counterexamples as f64);
        mistakes.inspect(|&mistakes| self.mistakes.add(mistakes));
        let error = cell.test_examples.map(|examples| {
            if is_right { 0.0 } else { trial.error(&hypothesis, &target, examples) }
        });
        error.inspect(|&error| self.final_error.add(error));

        let asked = [counts.membership_queries as f64, counts.equivalence_queries as f64];
        let ending = [stop.is_none() && is_right, stop.is_some()].map(f64::from);
        let always = [asked[0] + asked[1], asked[0], asked[1], calls, ending[0], ending[1]];
        let measures = always.map(Some).into_iter().chain([error, mistakes]);
        kept.add(number, measures.cycle().take(MEASURES.len() * cell.tails.len().max(1)));
        Ok(())
    }
}

impl Tally for Costs {
    fn merge(&mut self, other: &Self) {
        self.identified.merge(&other.identified);
        self.out_of_budget.merge(&other.out_of_budget);
        self.misidentified.merge(&other.misidentified);
        self.membership_queries.merge(&other.membership_queries);
        self.equivalence_queries.merge(&other.equivalence_queries);
        self.queries.merge(&other.queries);
        self.reduce_calls.merge(&other.reduce_calls);
        self.clipped_calls.merge(&other.clipped_calls);
        self.mistakes.merge(&other.mistakes);
        self.final_error.merge(&other.final_error);
        self.tails.merge(&other.tails);
    }
}

/// Tells the cell's first trial, query by query.
pub(super) fn trace(cell: &Cell, out: Lines) -> Result<()> {
    let trial = Trial { cell, number: 0 };
    let target = cell.target.draw(&mut trial.stream("target"));
    let teacher = TEACHERS.iter().find(|(_, fault)| *fault == cell.teacher).map_or("", |it| it.0);
    let depth = cell.depth.map_or(String::new(), |d| format!(", d = {d}"));
    let heading =
        format!("{} with the {teacher} teacher, p = {}{depth}", cell.learner.name, cell.p);
    let mut tracer =
        Tracer::start(trial.oracle(&target), &target, &cell.target.names, &heading, out)?;
    let Outcome { hypothesis, stop, .. } = trial.learn(&mut tracer)?;

    let ending = match stop {
        Some(stop) => format!("Stopped, because {stop}"),
        None if hypothesis.is_equivalent(&target) => "Identified the target".to_owned(),
        None => "Ended with another function than the target".to_owned(),
    };
    let counts = tracer.oracle.counts();
    let summary = format!(
        "{ending}: h = {}\nQueries: {} membership (distinct vectors) and {} equivalence, with {}",
        tracer.spell(&hypothesis),
        counts.membership_queries,
        counts.equivalence_queries,
        counted(counts.positive_counterexamples, "positive counterexample"),
    );
    tracer.finish(&summary)
}
