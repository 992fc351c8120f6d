//! One cell of a curve's sweep, read and validated.

use std::borrow::Cow;
use std::sync::{Arc, Mutex, Weak};

use avgcase::{Method, Model};
use boolearn_core::Probability;
use boolearn_core::boolean::{ClauseSpace, MAX_FEATURES};
use boolearn_core::examples::{Class, Noise, Source, SourceError, TestSet};

use super::holdout;
use super::learners::{Learner, Learners};
use super::population::{Origin, Population};
use super::task::{CLASSES, Task, models};
use crate::Result;
use crate::config::{Item, Settings};
use crate::experiment::draws::Draws;
use crate::experiment::kind::{seed, trials};

/// The most clauses that a trial walks.
const MAX_CLAUSES: u64 = 1_000_000_000;
/// The most feature values among a trial's training examples, and among its test examples.
const MAX_VALUES: u64 = 1 << 29;
/// The most examples that a prediction is made for.
const MAX_PREDICTED_N: u64 = 1_000_000_000_000_000;
const MAX_SEARCHED_N: u64 = 1_000_000;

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

/// What a trial is scored on.
#[derive(Clone, Copy)]
pub(super) enum Testing {
    /// This many fresh examples.
    Sample(usize),
    /// Every example, which gives the true error.
    Whole,
    /// This many rows, which it does not train on.
    Holdout(usize),
}

pub(crate) struct Cell {
    pub(super) population: Arc<Population>,
    pub(super) learner: Arc<Learner>,
    pub(super) baseline: Option<Arc<Learner>>,
    pub(super) task: Task,
    /// Whether the config gives `k`, and whether it gives `train` and `test`.
    pub(super) gives_k: bool,
    pub(super) gives_classes: [bool; 2],
    pub(super) testing: Testing,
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
    pub(super) fn read(
        settings: Settings,
        population: Arc<Population>,
        learners: &Learners,
    ) -> Result<Self> {
        let learner = learners.choose(&settings.or("learner", "k-cnf"))?;
        let baseline = settings.get("baseline").map(|name| learners.choose(name)).transpose()?;
        let uses_k = [&learner].into_iter().chain(&baseline).any(|it| it.algorithm.uses_k());
        let task = task(settings, &population, learner.usual_class, uses_k)?;
        let (trials, seed) = (trials(settings)?, seed(settings)?);
        let most_examples = if trials > 0 {
            MAX_VALUES / population.features.max(1) as u64
        } else {
            MAX_PREDICTED_N
        };
        let mut cell = Self {
            testing: testing(settings, &population, task.test, most_examples)?,
            whole_test: Mutex::default(),
            question: question(settings, most_examples)?,
            model: model(settings, &learner)?,
            method: None,
            delta: settings.or("delta", 0.05).open_probability()?,
            gives_k: settings.get("k").is_some(),
            gives_classes: ["train", "test"].map(|key| settings.get(key).is_some()),
            cost: 0.0,
            targets: population.targets(seed),
            population,
            learner,
            baseline,
            task,
            trials,
            seed,
        };
        let each =
            [&*cell.learner].into_iter().chain(cell.rival()).map(|it| cell.weigh(it, settings));
        cell.cost = each.sum::<Result<_>>()?;
        Ok(cell)
    }

    /// The baseline, unless that is the cell's own learner.
    pub(super) fn rival(&self) -> Option<&Learner> {
        self.baseline.as_deref().filter(|baseline| baseline.name != self.learner.name)
    }

    /// The source of the examples in `trial`.
    pub(super) fn source(&self, trial: u64) -> Result<Cow<'_, Source>, SourceError> {
        self.population.source(&self.task, &mut self.targets.trial(trial))
    }

    /// The score of a trial that gets every test example wrong.
    pub(super) fn worst_score(&self) -> f64 {
        match self.testing {
            Testing::Sample(size) | Testing::Holdout(size) => size as f64,
            Testing::Whole => 1.0,
        }
    }

    /// The cost of a trial of `learner`, unless it is past the limit.
    fn weigh(&self, learner: &Learner, settings: Settings) -> Result<f64> {
        let (space, algorithm) = (&self.task.space, &learner.algorithm);
        let count = if algorithm.uses_k() { space.count() } else { space.features.into() };
        let limit = algorithm.max_clauses().unwrap_or(MAX_CLAUSES).min(MAX_CLAUSES);
        if self.trials > 0 && count > limit.into() {
            let count = Some(count.to_string()).filter(|digits| digits.len() <= 100);
            let (m, k, name) = (space.features, space.k, &learner.name);
            let message = format!(
                "m = {m} and k = {k} make {} clauses, past the limit of {limit} for {name}",
                count.as_deref().unwrap_or("over 1e100"),
            );
            return Err(settings.require("k")?.error(message).into());
        }
        let tested = match self.testing {
            Testing::Whole => f64::from(1 << space.features.min(20)),
            _ => self.worst_score(),
        };
        let trained = match &self.question {
            Question::Errors(ns) => ns.last().copied().unwrap_or(0),
            Question::Examples { most, .. } => *most.min(&1000),
        } as f64;
        let passes = if algorithm.is_incremental() { 1.0 } else { trained };
        Ok(count.to_f64().value().min(1e100) * (tested / 1000.0 + passes)
            + (trained + tested) * space.features as f64 / 64.0
            + 500.0)
    }
}

/// The word of the settings for `class`.
pub(super) fn word(class: Class) -> &'static str {
    CLASSES.iter().find(|(_, known)| *known == class).map_or("all", |(word, _)| word)
}

fn task(settings: Settings, population: &Population, usual: Class, uses_k: bool) -> Result<Task> {
    let usual = word(if population.is_data() { Class::All } else { usual });
    let k = if uses_k { Some(settings.require("k")?) } else { settings.get("k") };
    let chance = |key| settings.get(key).map_or(Ok(Probability::zero()), Item::probability);
    Ok(Task {
        space: ClauseSpace {
            features: population.features,
            k: k.map_or(Ok(population.features), |k| k.count(1..=MAX_FEATURES))?,
            negations: settings.or("negations", population.is_data()).flag()?,
        },
        train: settings.or("train", usual).choice(CLASSES)?,
        test: settings.or("test", usual).choice(CLASSES)?,
        noise: Noise::new(chance("label_noise")?, chance("attribute_noise")?),
    })
}

fn testing(settings: Settings, population: &Population, test: Class, most: u64) -> Result<Testing> {
    let holdout = settings.get("data").and_then(|data| data.get("holdout"));
    if let (Some(holdout), Origin::Fixed(Source::Rows(rows))) = (holdout, &population.origin) {
        if settings.get("test_examples").is_some_and(|it| !it.is("exact")) {
            settings
                .config()
                .note("`test_examples` has no effect with `holdout`, whose rows are the test");
        }
        return holdout::size(holdout, rows, test).map(Testing::Holdout);
    }
    let item = settings.or("test_examples", 1000);
    if item.text().is_err() {
        return item.count(1..=most as usize).map(Testing::Sample);
    }
    if !population.is_data()
        && population.features > TestSet::MAX_LISTED_FEATURES
        && item.is("exact")
    {
        return Err(item.error(SourceError::TooManyToList).into());
    }
    item.choice(&[("exact", Testing::Whole)])
}

fn question(settings: Settings, most_examples: u64) -> Result<Question> {
    let help = "add `n = { from = 0, to = 30 }` under `[sweep]`";
    let axis = settings.one_of(&["n", "error"])?;
    let axis =
        axis.ok_or_else(|| settings.error("a curve needs an axis `n` or `error`").help(help))?;
    let values = settings.all(&axis.key).iter();
    if &*axis.key == "error" {
        settings
            .forbid(&["baseline", "precision"], "with an axis `error`, which has no interval")?;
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

fn model(settings: Settings, learner: &Learner) -> Result<Option<Model>> {
    let threshold = settings.get("threshold").map(Item::probability).transpose()?;
    let models = models(threshold).map(|(word, model)| (word, Some(model)));
    let model = settings.or("model", "auto").choice(&[&models[..], &[("none", None)]].concat())?;
    if !matches!(model, Some(Model::HirschbergPazzani { .. })) && !settings.varies("model") {
        settings.forbid(&["threshold"], "without `model = \"hirschberg-pazzani\"`")?;
    }
    if learner.algorithm.theory().is_some() {
        return Ok(model);
    }
    for given in ["model", "threshold"]
        .into_iter()
        .filter(|key| settings.get(key).is_some_and(|it| !it.is("none")))
    {
        let name = &learner.name;
        settings
            .config()
            .note(format!("`{given}` has no effect on {name}, which has no prediction"));
    }
    Ok(None)
}
