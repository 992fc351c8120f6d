//! Distributions of labelled examples.

use std::fmt;

use crate::Probability;
use crate::boolean::{Diagram, DiagramTooLarge, Formula, Point};

/// The most independent features whose points can be listed.
pub(super) const MAX_LISTED_FEATURES: usize = 24;

/// Which examples are drawn, for training or for testing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Class {
    /// Those that the target accepts.
    Positive,
    /// Those that it rejects.
    Negative,
    /// Both, at their natural rates.
    All,
}

impl Class {
    /// Whether examples labelled `label` belong to the class.
    pub fn admits(self, label: bool) -> bool {
        self != if label { Self::Negative } else { Self::Positive }
    }

    /// The same examples, as [`Source::dual`] labels them.
    pub fn dual(self) -> Self {
        match self {
            Self::Positive => Self::Negative,
            Self::Negative => Self::Positive,
            Self::All => Self::All,
        }
    }
}

impl fmt::Display for Class {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Positive => "positive",
            Self::Negative => "negative",
            Self::All => "all",
        })
    }
}

/// Why examples cannot be drawn.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SourceError {
    /// The target names a feature that the examples lack.
    #[error("the target needs {needed} features, but m is {available}")]
    FeatureBeyond {
        /// The target's last feature, from 1.
        needed: usize,
        /// The number of features.
        available: usize,
    },
    /// The class that was asked for has probability 0.
    #[error("the target has no {0} example")]
    EmptyClass(Class),
    /// A table with no rows, or with rows of different lengths.
    #[error("a table needs at least one row, and the same features in every row")]
    MisshapenRows,
    /// Too many features for [`TestSet::whole`](super::TestSet::whole).
    #[error(
        "the true error sums over all points, so it takes at most {MAX_LISTED_FEATURES} features"
    )]
    TooManyToList,
    /// The class is too rare for [`TestSet::whole`](super::TestSet::whole).
    #[error("the true error cannot be summed: every test example has a chance below 1e-308")]
    TooRareToList,
    /// The target cannot be compiled.
    #[error(transparent)]
    TooLarge(#[from] DiagramTooLarge),
}

/// A distribution of labelled examples.
#[derive(Clone, Debug)]
pub enum Source {
    /// Independent features, labelled by a target.
    Independent(Independent),
    /// The rows of a table, drawn uniformly with replacement.
    Rows(Rows),
}

impl Source {
    /// The number of features, m.
    pub fn features(&self) -> usize {
        match self {
            Self::Independent(source) => source.probabilities.len(),
            Self::Rows(rows) => rows.features(),
        }
    }

    /// Fails unless examples of `class` have a chance above 0.
    pub fn require(&self, class: Class) -> Result<(), SourceError> {
        let exists = match self {
            Self::Independent(source) => {
                let leaves = [class.admits(false), class.admits(true)];
                let reachable = source.diagram.fold(leaves, |feature, &low, &high| {
                    let p = &source.probabilities[feature];
                    (low && !p.is_one()) || (high && !p.is_zero())
                });
                reachable[source.diagram.root()]
            }
            Self::Rows(rows) => rows.iter().any(|(_, label)| class.admits(label)),
        };
        if exists { Ok(()) } else { Err(SourceError::EmptyClass(class)) }
    }

    /// The same examples with every feature and every label flipped.
    ///
    /// Learning a k-DNF from a source is learning a k-CNF from its dual.
    pub fn dual(&self) -> Self {
        match self {
            Self::Independent(source) => Self::Independent(Independent {
                target: source.target.dual(),
                diagram: source.diagram.dual(),
                probabilities: source.probabilities.iter().map(Probability::complement).collect(),
            }),
            Self::Rows(rows) => Self::Rows(rows.dual()),
        }
    }
}

/// The model of Hirschberg and Pazzani (§2): feature j is true with probability pⱼ,
/// independently of the others, and a target labels the example.
#[derive(Clone, Debug)]
pub struct Independent {
    target: Formula,
    diagram: Diagram,
    probabilities: Vec<Probability>,
}

impl Independent {
    /// Examples with one feature for each of `probabilities`, labelled by `target`.
    pub fn new(target: Formula, probabilities: Vec<Probability>) -> Result<Self, SourceError> {
        let (needed, available) = (target.features(), probabilities.len());
        if needed > available {
            return Err(SourceError::FeatureBeyond { needed, available });
        }
        Ok(Self { diagram: Diagram::compile(&target)?, target, probabilities })
    }

    /// The target as it was written.
    pub fn target(&self) -> &Formula {
        &self.target
    }

    /// The target's decision diagram.
    pub fn diagram(&self) -> &Diagram {
        &self.diagram
    }

    /// The chance that each feature is true.
    pub fn probabilities(&self) -> &[Probability] {
        &self.probabilities
    }
}

/// Labelled points, at least one, all with the same features. Equal points may differ in label.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rows(Vec<(Point, bool)>);

impl Rows {
    /// The table of `rows`, each a point and its label.
    pub fn new(rows: Vec<(Point, bool)>) -> Result<Self, SourceError> {
        let features = rows.first().ok_or(SourceError::MisshapenRows)?.0.features();
        if rows.iter().any(|(point, _)| point.features() != features) {
            return Err(SourceError::MisshapenRows);
        }
        Ok(Self(rows))
    }

    /// The number of features.
    pub fn features(&self) -> usize {
        self.0[0].0.features()
    }

    /// Each point with its label.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&Point, bool)> + Clone {
        self.0.iter().map(|(point, label)| (point, *label))
    }

    /// The rows with every feature and every label flipped.
    pub fn dual(&self) -> Self {
        Self(self.iter().map(|(point, label)| (point.complement(), !label)).collect())
    }
}
