//! `boolearn predict`.

mod answer;
mod form;

use std::ops::RangeInclusive;

use avgcase::{Method, Model, Problem};
use boolearn_core::boolean::MAX_FEATURES;
use boolearn_core::examples::{Class, Source};
use boolearn_core::{Probability, Stream};
use clap::builder::RangedU64ValueParser;
use rand::SeedableRng;

use self::answer::{Answer, Needed};
use super::target::Target;
use crate::{Diagnostic, Error, Result, console};

/// The most values of n in one call.
const MAX_POINTS: usize = 10_000;

/// Predict a learner's expected error: its closed form, its value, and the examples needed
#[derive(clap::Args)]
#[command(after_help = "Examples:
  boolearn predict 'x1 & x2' -m 5 -k 2 -n 10 --error 0.01
  boolearn predict 'a & (b | c) & (b | d | e)' -k 5 --latex
  boolearn predict 'x1 & x2' -m 64 -k 3 -n 60,120,300
  boolearn predict 'a & !b | c' -m 6 -k 2 --learner k-dnf --negations -n 0..20")]
pub(super) struct Args {
    #[command(flatten)]
    target: Target,
    /// The number of features [default: as many as the target needs]
    #[arg(short, value_parser = RangedU64ValueParser::<usize>::new().range(..=MAX_FEATURES as u64))]
    m: Option<usize>,
    /// The most literals in a clause, or in a term of a k-DNF
    #[arg(short)]
    k: usize,
    /// Show the error after N training examples; also a list or a range, as in 5,10 or 0..30
    #[arg(short, value_delimiter = ',', value_parser = counts, allow_negative_numbers = true)]
    n: Vec<RangeInclusive<u64>>,
    /// Show the examples needed for an expected error of at most E
    #[arg(long, value_name = "E", allow_negative_numbers = true)]
    error: Option<Probability>,
    /// What is learned
    #[arg(long, value_enum, default_value = "k-cnf")]
    learner: Learner,
    /// Let the learner use negated literals
    #[arg(long)]
    negations: bool,
    /// The training examples [default: positive, or negative for k-dnf]
    #[arg(long, value_enum, value_name = "CLASS")]
    train: Option<Examples>,
    /// The test examples [default: positive, or negative for k-dnf]
    #[arg(long, value_enum, value_name = "CLASS")]
    test: Option<Examples>,
    /// How to predict
    #[arg(long, value_enum, default_value = "auto")]
    model: ModelName,
    /// With the paper's method, stop after the first sum below this
    #[arg(long, requires = "n")]
    threshold: Option<Probability>,
    /// Show the paper's inclusion–exclusion sums at each N
    #[arg(long, requires = "n")]
    sums: bool,
    /// The chance that the PAC bound may fail
    #[arg(long, default_value = "0.05")]
    delta: Probability,
    /// The seed of an estimate
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Write the closed form in LaTeX
    #[arg(long)]
    latex: bool,
    /// List at most this many terms [default: 50, or 10000 with --json]
    #[arg(long, value_name = "TERMS")]
    limit: Option<usize>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Learner {
    KCnf,
    KDnf,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Examples {
    Positive,
    Negative,
    All,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ModelName {
    Auto,
    HirschbergPazzani,
    Exact,
    Estimate,
}

pub(super) fn run(args: Args) -> Result<()> {
    if args.delta.is_zero() || args.delta.is_one() {
        return Err(Error::input("--delta must lie strictly between 0 and 1"));
    }
    let (ns, (train, test)) = (args.ns()?, args.classes());
    let problem = args.problem(train, test)?;
    let model = args.model(&problem, &ns)?;
    let answer = answer(&args, &problem, &model, ns).map_err(Error::failed)?;
    if args.json {
        console::print_json(&answer.json(&args))
    } else {
        console::print(answer.text(&args).join("\n"))
    }
}

fn answer<'a>(
    args: &Args,
    problem: &'a Problem,
    model: &Model,
    ns: Vec<u64>,
) -> Result<Answer<'a>, avgcase::Error> {
    let stream = &mut Stream::seed_from_u64(args.seed);
    // Whatever is out of reach is refused before any work.
    let method = problem.method(model, if ns.is_empty() { &[0] } else { &ns })?;
    if args.error.is_some() {
        problem.method(model, &[])?;
    }
    let sums =
        ns.iter().filter(|_| args.sums).map(|&n| problem.sums(n)).collect::<Result<_, _>>()?;
    let form = problem.closed_form(model)?;
    let errors = match &form {
        // This saves finding the form again, except at k = 1, where values come quicker without it.
        Some(form) if args.k > 1 => {
            form.values(&ns).into_iter().map(|value| (value, None)).collect()
        }
        _ if ns.is_empty() => Vec::new(),
        _ => {
            let points = problem.errors(model, &ns, stream)?.points;
            points.iter().map(|point| (point.value, point.interval)).collect()
        }
    };
    let needed = args.error.as_ref().map(Probability::to_f64).map(|error| {
        let examples = problem.examples_needed(model, &[error], stream)?.1[0];
        Ok::<_, avgcase::Error>(Needed { error, examples })
    });
    Ok(Answer { problem, method, form, ns, errors, sums, needed: needed.transpose()? })
}

impl Args {
    fn ns(&self) -> Result<Vec<u64>> {
        let mut ns: Vec<u64> = self.n.iter().cloned().flatten().take(MAX_POINTS + 1).collect();
        if ns.len() > MAX_POINTS {
            return Err(Error::input(format!("-n is past the limit of {MAX_POINTS} values")));
        }
        ns.sort_unstable();
        ns.dedup();
        Ok(ns)
    }

    /// The classes of the training and of the test examples.
    fn classes(&self) -> (Class, Class) {
        let class = |flag| match (flag, self.learner) {
            (Some(Examples::All), _) => Class::All,
            (Some(Examples::Positive), _) | (None, Learner::KCnf) => Class::Positive,
            (Some(Examples::Negative), _) | (None, Learner::KDnf) => Class::Negative,
        };
        (class(self.train), class(self.test))
    }

    fn problem(&self, train: Class, test: Class) -> Result<Problem> {
        let source = Source::Independent(self.target.source(self.m)?.0);
        // Asked here, because the dual would name the wrong class.
        source.require(train).and(source.require(test)).map_err(Error::failed)?;
        let problem = match self.learner {
            Learner::KCnf => Problem::new(source, self.k, self.negations, train, test),
            Learner::KDnf => {
                Problem::new(source.dual(), self.k, self.negations, train.dual(), test.dual())
            }
        };
        problem.map_err(Error::failed)
    }

    /// The model of the flags, with `auto` settled so that one method gives every answer.
    fn model(&self, problem: &Problem, ns: &[u64]) -> Result<Model> {
        let threshold = self.threshold.clone();
        Ok(match self.model {
            ModelName::HirschbergPazzani => Model::HirschbergPazzani { threshold },
            _ if threshold.is_some() => {
                let error = Diagnostic::new("only the paper's method takes a threshold");
                return Err(error.help("add --model hirschberg-pazzani").into());
            }
            ModelName::Exact => Model::Exact,
            ModelName::Estimate => Model::Estimate,
            ModelName::Auto => {
                let is_exact = |model, ns| problem.method(&model, ns) == Ok(Method::Exact);
                let exact = match (ns, &self.error) {
                    // Only the closed form is asked for, and an estimate has none.
                    ([], None) => is_exact(Model::Exact, &[0]),
                    (_, None) => is_exact(Model::Auto, ns),
                    _ => is_exact(Model::Auto, ns) && is_exact(Model::Auto, &[]),
                };
                if exact { Model::Exact } else { Model::Estimate }
            }
        })
    }
}

/// A number of examples, or a range that includes its end.
fn counts(text: &str) -> Result<RangeInclusive<u64>, &'static str> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    match (first.trim().parse(), last.trim().parse()) {
        (Ok(first), Ok(last)) if first <= last => Ok(first..=last),
        _ => Err("expected a whole number of examples, or a rising range such as 0..30"),
    }
}
