//! One cell of a curve's sweep, read and validated.

use std::borrow::Cow;
use std::sync::{Arc, Mutex, Weak};

use avgcase::{Method, Model};
use boolearn_core::boolean::{ClauseSpace, MAX_FEATURES};
use boolearn_core::examples::{Class, Source, SourceError, TestSet};

use super::population::{self, Population};
use super::predict;
use crate::config::{Item, Settings};
use crate::experiment::draws::Draws;
use crate::experiment::{seed, trials};
use crate::{Error, Result};

/// The most clauses that a trial walks.
const MAX_CLAUSES: f64 = 1e9;
/// The most feature values among a trial's training examples, and among its test examples.
const MAX_VALUES: u64 = 1 << 29;
/// The most examples that a prediction is made for.
const MAX_PREDICTED_N: u64 = 1_000_000_000_000_000;
const MAX_SEARCHED_N: u64 = 1_000_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Learner {
    Cnf,
    Dnf,
    DecisionList,
}

pub(super) enum Question {
    /// The error after each of these ascending numbers of examples.
    Errors(Vec<u64>),
    /// The examples needed for each error in `goals`. A trial sees at most `most`.
    Examples { goals: Vec<f64>, most: u64 },
}

impl Question {
    /// The values of the axis `n`, if that is the question.
    pub fn ns(&self) -> &[u64] {
        if let Self::Errors(ns) = self { ns } else { &[] }
    }
}

pub(crate) struct Cell {
    pub(super) population: Arc<Population>,
    pub(super) learner: Learner,
    pub(super) space: ClauseSpace,
    pub(super) train: Class,
    pub(super) test: Class,
    /// `None` measures the true error.
    pub(super) test_examples: Option<usize>,
    /// All test examples, while any thread is using them.
    pub(super) whole_test: Mutex<Weak<TestSet>>,
    pub(super) question: Question,
    pub(super) model: Option<Model>,
    pub(super) method: Option<Method>,
    pub(super) delta: f64,
    pub(super) trials: u64,
    pub(super) seed: u64,
    pub(super) cost: f64,
    targets: Draws,
}

impl Cell {
    pub(super) fn read(settings: Settings, population: Arc<Population>) -> Result<Self> {
        let learners = [
            ("k-cnf", Learner::Cnf),
            ("k-dnf", Learner::Dnf),
            ("decision-list", Learner::DecisionList),
        ];
        let learner = settings.or("learner", "k-cnf").choice(&learners)?;
        let usual_class = match learner {
            Learner::Cnf if !population.is_data() => "positive",
            Learner::Dnf if !population.is_data() => "negative",
            _ => "all",
        };
        let classes =
            [("positive", Class::Positive), ("negative", Class::Negative), ("all", Class::All)];
        let space = ClauseSpace {
            features: population.features,
            k: settings.require("k")?.count(1..=MAX_FEATURES)?,
            negations: settings.or("negations", population.is_data()).flag()?,
        };
        let (trials, seed) = (trials(settings)?, seed(settings)?);
        let most_examples =
            if trials > 0 { MAX_VALUES / space.features.max(1) as u64 } else { MAX_PREDICTED_N };
        let mut cell = Self {
            learner,
            space,
            train: settings.or("train", usual_class).choice(&classes)?,
            test: settings.or("test", usual_class).choice(&classes)?,
            test_examples: test_examples(settings, &population, most_examples)?,
            whole_test: Mutex::default(),
            question: question(settings, most_examples)?,
            model: model(settings)?.filter(|_| learner != Learner::DecisionList),
            method: None,
            delta: settings.or("delta", 0.05).open_probability()?,
            trials,
            seed,
            cost: 0.0,
            targets: population.targets(seed),
            population,
        };
        cell.cost = cell.weigh(settings)?;
        Ok(cell)
    }

    /// The source of the examples in `trial`.
    pub(super) fn source(&self, trial: u64) -> Result<Cow<'_, Source>, SourceError> {
        self.population.source([self.train, self.test], &mut self.targets.trial(trial))
    }

    /// The cost of a trial, unless it is past the limit.
    fn weigh(&self, settings: Settings) -> Result<f64> {
        let count = self.space.count();
        let clauses = count.to_f64().value().min(1e100);
        if self.trials > 0 && clauses > MAX_CLAUSES {
            let count = Some(count.to_string()).filter(|digits| digits.len() <= 100);
            let (m, k) = (self.space.features, self.space.k);
            let message = format!(
                "m = {m} and k = {k} make {} clauses, past the limit of {MAX_CLAUSES}",
                count.as_deref().unwrap_or("over 1e100"),
            );
            return Err(settings.require("k")?.error(message).into());
        }
        let tested = self.test_examples.unwrap_or(1 << self.space.features.min(20)) as f64;
        let trained = match &self.question {
            Question::Errors(ns) => ns.last().copied().unwrap_or(0),
            Question::Examples { most, .. } => *most.min(&1000),
        } as f64;
        let passes = if self.learner == Learner::DecisionList { trained } else { 1.0 };
        Ok(clauses * (tested / 1000.0 + passes)
            + (trained + tested) * self.space.features as f64 / 64.0
            + 500.0)
    }

    /// Checks that the first trial has examples and a prediction.
    pub(super) fn first_method(&self, settings: Settings) -> Result<Option<Method>> {
        let origin = population::origin(settings)?;
        let source = self.source(0).map_err(|error| origin.error(error))?;
        let Some(model) = &self.model else { return Ok(None) };
        if self.trials == 0 && matches!(source, Cow::Owned(_)) {
            let message =
                "a `random_target` needs trials: the prediction is the mean over those drawn";
            return Err(settings.require("trials")?.error(message).into());
        }
        predict::method(self, model).map(Some).map_err(|error| {
            let help = "`model` chooses the method, and `model = \"none\"` only observes";
            Error::from(settings.get("model").unwrap_or(origin).error(error).help(help))
        })
    }
}

fn test_examples(settings: Settings, population: &Population, most: u64) -> Result<Option<usize>> {
    let item = settings.or("test_examples", 1000);
    if item.text().is_err() {
        return item.count(1..=most as usize).map(Some);
    }
    if !population.is_data()
        && population.features > TestSet::MAX_LISTED_FEATURES
        && item.is("exact")
    {
        return Err(item.error(SourceError::TooManyToList).into());
    }
    item.choice(&[("exact", None)])
}

fn question(settings: Settings, most_examples: u64) -> Result<Question> {
    let help = "add `n = { from = 0, to = 30 }` under `[sweep]`";
    let axis = settings.one_of(&["n", "error"])?;
    let axis =
        axis.ok_or_else(|| settings.error("a curve needs an axis `n` or `error`").help(help))?;
    let values = settings.all(&axis.key).iter();
    if &*axis.key == "error" {
        let goals = values.map(|goal| Ok(goal.probability()?.to_f64())).collect::<Result<_>>()?;
        let limit = most_examples.min(MAX_SEARCHED_N);
        let most = settings.or("max_examples", limit.min(100_000) as usize).count(0..=limit)?;
        return Ok(Question::Examples { goals, most });
    }
    settings.forbid(&["max_examples"], "without an axis `error`")?;
    let mut ns: Vec<_> = values.map(|n| n.count(0..=most_examples)).collect::<Result<_>>()?;
    ns.sort_unstable();
    ns.dedup();
    Ok(Question::Errors(ns))
}

fn model(settings: Settings) -> Result<Option<Model>> {
    let threshold = settings.get("threshold").map(Item::probability).transpose()?;
    let model = settings.or("model", "auto").choice(&[
        ("auto", Some(Model::Auto)),
        ("hirschberg-pazzani", Some(Model::HirschbergPazzani { threshold })),
        ("exact", Some(Model::Exact)),
        ("estimate", Some(Model::Estimate)),
        ("none", None),
    ])?;
    if !matches!(model, Some(Model::HirschbergPazzani { .. })) && !settings.varies("model") {
        settings.forbid(&["threshold"], "without `model = \"hirschberg-pazzani\"`")?;
    }
    Ok(model)
}
