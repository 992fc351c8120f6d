//! Monotone DNF, oracles, and the learners from queries.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;

use boolearn_core::boolean::{Formula, Point};
use boolearn_core::learner::query::conformance::{self, Failure};
use boolearn_core::learner::query::{self, Outcome};
use boolearn_core::monotone::{
    MAX_TARGET_TERMS, MonotoneDnf, RandomTarget, TargetError, TooManyTerms, proper_descendants,
};
use boolearn_core::oracle::{
    Answer, Budget, Counting, Counts, Equivalence, Exact, Fault, Membership, Online, Oracle, Pair,
    Policy, Sampled, Sampling, Stop, Teacher,
};
use boolearn_core::{Probability, Stream};

fn signatures_and_traits<'a>() {
    has_type! {
        MAX_TARGET_TERMS: usize;
        Policy::ALL: [Policy; 4];
        conformance::monotone_functions: fn() -> Vec<MonotoneDnf>;
        query::adaptive: fn(&mut dyn Oracle, &mut Stream) -> Outcome;
        query::angluin_1988: fn(&mut dyn Oracle) -> Outcome;
        query::learn_mdnf: fn(&mut dyn Oracle, usize) -> Outcome;
        query::learn_mdnf_one_sided: fn(&mut dyn Oracle, usize) -> Outcome;
        query::reduce: fn(&mut dyn Membership, Point, usize) -> Result<Point, Stop>;
        query::reduce1: fn(&mut dyn Membership, Point, usize, &mut MonotoneDnf)
            -> Result<Point, Stop>;
        MonotoneDnf::empty: fn(usize) -> MonotoneDnf;
        MonotoneDnf::capacity: fn(usize) -> usize;
        MonotoneDnf::variables: fn(&MonotoneDnf) -> usize;
        MonotoneDnf::len: fn(&MonotoneDnf) -> usize;
        MonotoneDnf::is_empty: fn(&MonotoneDnf) -> bool;
        MonotoneDnf::accepts: fn(&MonotoneDnf, &Point) -> bool;
        MonotoneDnf::insert: fn(&mut MonotoneDnf, Point) -> Result<(), TooManyTerms>;
        MonotoneDnf::remove_terms_below: fn(&mut MonotoneDnf, &Point);
        MonotoneDnf::minimised: fn(&MonotoneDnf) -> MonotoneDnf;
        MonotoneDnf::is_equivalent: fn(&MonotoneDnf, &MonotoneDnf) -> bool;
        MonotoneDnf::from_formula: fn(&Formula, usize) -> Result<MonotoneDnf, TargetError>;
        RandomTarget::new: fn(usize, usize, usize, usize) -> Result<RandomTarget, TargetError>;
        RandomTarget::draw: fn(&RandomTarget, &mut Stream) -> MonotoneDnf;
        Exact::new: fn(&'a MonotoneDnf, Policy, Stream) -> Exact<'a>;
        Online::new: fn(&'a MonotoneDnf, u64, Stream) -> Online<'a>;
        Sampled::new: fn(&'a MonotoneDnf, Sampling, Stream) -> Sampled<'a>;
        Teacher::new: fn(&'a MonotoneDnf, Fault, &Probability, &mut Stream) -> Teacher<'a>;
    }
    implements! {
        Budget<Counting<Pair<Own, Box<Own>>>>: [Oracle];
        Own: [Oracle];
        Failure: [Clone + Error];
        Outcome: [Clone + Debug];
        TargetError: [Clone + Error + Eq];
        MonotoneDnf: [Clone + Debug + Display];
        RandomTarget: [Debug + Copy + Eq];
        TooManyTerms: [Error + Copy + Eq];
        Answer: [Debug + From<bool> + Hash + Copy + Eq];
        Fault: [Debug + Copy + Eq];
        Policy: [Debug + Copy + Eq];
        Stop: [Error + From<TooManyTerms> + Copy + Eq];
        Counts: [Debug + Default + Copy + Eq];
        Exact<'a>: [Equivalence];
        Online<'a>: [Equivalence];
        Sampled<'a>: [Equivalence];
        Sampling: [Debug + PartialEq + Copy];
        Teacher<'a>: [Clone + Debug + Membership];
    }
}

/// A user's oracle, with only the methods that were required.
struct Own;

impl Membership for Own {
    fn variables(&self) -> usize {
        0
    }

    fn membership(&mut self, _: &Point) -> Result<Answer, Stop> {
        Ok(Answer::No)
    }
}

impl Equivalence for Own {
    fn equivalence(&mut self, _: &MonotoneDnf) -> Result<Option<Point>, Stop> {
        Ok(None)
    }
}

fn wrappers<O>(inner: [O; 2], queries: u64) -> (Budget<O>, Counts) {
    let [first, second] = inner;
    (Budget::new(first, queries), Counting::new(second).counts())
}

fn wrappers_pass_each_trait_on<M: Membership, E: Equivalence + ?Sized, Other>(
    membership: Budget<Counting<Pair<M, Other>>>,
    equivalence: Budget<Counting<Pair<Other, Box<E>>>>,
) -> impl Oracle {
    Pair(membership, equivalence)
}

fn trait_objects(_: &dyn Membership, _: &dyn Equivalence, oracle: &mut dyn Oracle) {
    let _: &mut dyn Membership = oracle;
    let _: &mut dyn Equivalence = oracle;
}

fn generic_functions(
    learner: impl Fn(&mut dyn Oracle, usize, &mut Stream) -> Outcome,
    learn: impl FnOnce(&mut MonotoneDnf) -> Result<(), Stop>,
) -> (Result<(), Failure>, Outcome) {
    (conformance::check(Fault::Incomplete, learner), Outcome::of(MonotoneDnf::empty(0), learn))
}

fn terms<'a>(
    dnf: &'a MonotoneDnf,
    vector: &'a Point,
) -> impl Iterator<Item = &'a Point> + Send + Sync {
    dnf.terms().chain(dnf.terms_below(vector))
}

fn descendants(vector: &Point, depth: usize) -> Box<dyn Iterator<Item = Point> + Send + Sync> {
    Box::new(proper_descendants(vector, depth))
}

fn fields(outcome: Outcome, counts: Counts, real: f64) {
    let _: (MonotoneDnf, Option<Stop>) = (outcome.hypothesis, outcome.stop);
    let _: [u64; 4] = [
        counts.membership_queries,
        counts.equivalence_queries,
        counts.positive_counterexamples,
        counts.negative_counterexamples,
    ];
    let _ = Sampling { epsilon: real, delta: real, label_noise: real, max_examples: 0_u64 };
    let _ = TooManyTerms;
}

fn variants(answer: Answer, size: usize) {
    let (Answer::Yes | Answer::No | Answer::Unknown) = answer;
    let _ = [Fault::Incomplete, Fault::FalseNo, Fault::NoOrUnknown, Fault::FalseYes];
    let _ = [Fault::TwoSided, Fault::Boundary, Fault::Malicious];
    let _ = [Policy::Random, Policy::Minimal, Policy::Maximal, Policy::Adversarial];
    let _ = [Stop::OutOfQueries, Stop::OutOfExamples, Stop::OutOfRoom];
    let _ = [
        TargetError::Negation,
        TargetError::TooFewVariables { needed: size, variables: size },
        TargetError::TooFewTerms { wanted: size, possible: size },
        TargetError::TooManyShared { term_size: size, shared: size },
        TargetError::TooLarge(size),
    ];
}
