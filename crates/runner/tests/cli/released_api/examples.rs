//! Examples, and the learners from them.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;

use boolearn_core::boolean::{ClauseSpace, Cnf, Diagram, DiagramTooLarge, Formula, Literal, Point};
use boolearn_core::examples::{
    Class, Examples, Independent, RandomCnf, Rows, Sampler, Source, SourceError, TestSet,
};
use boolearn_core::learner::decision_list::{Decision, DecisionList};
use boolearn_core::learner::{elimination, fit};
use boolearn_core::{Probability, Stream};

fn signatures_and_traits<'a>() {
    has_type! {
        TestSet::MAX_LISTED_FEATURES: usize;
        Class::admits: fn(Class, bool) -> bool;
        Class::dual: fn(Class) -> Class;
        Source::features: fn(&Source) -> usize;
        Source::require: fn(&Source, Class) -> Result<(), SourceError>;
        Source::dual: fn(&Source) -> Source;
        Examples::len: fn(&Examples) -> usize;
        Examples::is_empty: fn(&Examples) -> bool;
        Examples::features: fn(&Examples) -> usize;
        Examples::words: fn(&Examples) -> usize;
        Examples::present: fn(&Examples, usize) -> u64;
        Examples::labels: fn(&Examples) -> &[u64];
        Examples::falsifying: fn(&Examples, Literal) -> &[u64];
        Examples::dual: fn(&Examples) -> Examples;
        Independent::new: fn(Formula, Vec<Probability>) -> Result<Independent, SourceError>;
        Independent::target: fn(&Independent) -> &Formula;
        Independent::diagram: fn(&Independent) -> &Diagram;
        Independent::probabilities: fn(&Independent) -> &[Probability];
        RandomCnf::new: fn(ClauseSpace, usize) -> Option<RandomCnf>;
        RandomCnf::draw: fn(&RandomCnf, &mut Stream) -> Cnf;
        Rows::new: fn(Vec<(Point, bool)>) -> Result<Rows, SourceError>;
        Rows::features: fn(&Rows) -> usize;
        Rows::dual: fn(&Rows) -> Rows;
        Sampler::new: fn(&'a Source, Class) -> Result<Sampler<'a>, SourceError>;
        Sampler::draw: fn(&Sampler<'a>, usize, &mut Stream) -> Examples;
        TestSet::whole: fn(&Source, Class) -> Result<TestSet, SourceError>;
        TestSet::examples: fn(&TestSet) -> &Examples;
        TestSet::total: fn(&TestSet) -> f64;
        TestSet::mistakes: fn(&TestSet, &[u64]) -> f64;
        TestSet::dual: fn(TestSet) -> TestSet;
        Decision::condition: fn(&Decision) -> Formula;
        DecisionList::learn: fn(&ClauseSpace, &Examples, usize) -> DecisionList;
        DecisionList::decisions: fn(&DecisionList) -> &[Decision];
        DecisionList::otherwise: fn(&DecisionList) -> bool;
        DecisionList::accepts: fn(&DecisionList, &Point) -> bool;
        DecisionList::accepted: fn(&DecisionList, &Examples) -> Vec<u64>;
        DecisionList::to_formula: fn(&DecisionList) -> Formula;
        elimination::mistake_curve: fn(&ClauseSpace, &Examples, &[usize], &TestSet) -> Vec<f64>;
        fit::readable: fn(&ClauseSpace, &Examples, usize) -> Cnf;
        fit::reduced: fn(&ClauseSpace, &Examples, usize) -> Option<Cnf>;
    }
    implements! {
        Class: [Debug + Display + Hash + Copy + Eq];
        Source: [Clone + Debug];
        SourceError: [Clone + Error + From<DiagramTooLarge> + Eq];
        Examples: [Clone + Debug + for<'b> From<&'b Rows> + Eq];
        Independent: [Clone + Debug];
        RandomCnf: [Debug + Copy + Eq];
        Rows: [Clone + Debug + Eq];
        Sampler<'a>: [Clone + Debug];
        TestSet: [Clone + Debug + From<Examples>];
        Decision: [Clone + Debug + Eq];
        DecisionList: [Clone + Debug + Eq];
    }
}

fn learn(space: &ClauseSpace, examples: impl IntoIterator<Item = (Point, bool)>) -> Cnf {
    elimination::learn(space, examples)
}

fn examples(examples: &Examples) -> impl Iterator<Item = (Point, bool)> + Send + Sync {
    examples.iter()
}

fn rows(rows: &Rows) -> impl ExactSizeIterator<Item = (&Point, bool)> + Clone + Send + Sync {
    rows.iter()
}

fn fields(decision: Decision) -> (Vec<Literal>, bool) {
    (decision.term, decision.class)
}

fn variants(class: Class, source: Source, size: usize) {
    let (Class::Positive | Class::Negative | Class::All) = class;
    match source {
        Source::Independent(source) => drop::<Independent>(source),
        Source::Rows(rows) => drop::<Rows>(rows),
    }
    let _ = [
        SourceError::FeatureBeyond { needed: size, available: size },
        SourceError::EmptyClass(class),
        SourceError::MisshapenRows,
        SourceError::TooManyToList,
        SourceError::TooRareToList,
        SourceError::TooLarge(DiagramTooLarge),
    ];
}
