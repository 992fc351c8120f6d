//! What `predict` has found, as text or as JSON.

use avgcase::{ClosedForm, Method, Problem, pac_error, pac_examples};
use boolearn_core::examples::Class;
use serde_json::{Value, json};

use super::{Args, Learner, form};
use crate::command::target::rounded;

const TEXT_TERMS: usize = 50;
const JSON_TERMS: usize = 10_000;
/// Text leaves out a closed form whose first term is longer than this, unless `--limit` is given.
const LONGEST_TERM: usize = 200;

pub(super) struct Answer<'a> {
    pub problem: &'a Problem,
    pub method: Method,
    pub form: Option<ClosedForm>,
    pub ns: Vec<u64>,
    /// The error at each of `ns`, with its interval.
    pub errors: Vec<(f64, Option<(f64, f64)>)>,
    /// The paper's sums at each of `ns`, if they were asked for.
    pub sums: Vec<Vec<f64>>,
    pub needed: Option<Needed>,
}

pub(super) struct Needed {
    pub error: f64,
    pub examples: Option<u64>,
}

impl Answer<'_> {
    pub fn text(&self, args: &Args) -> Vec<String> {
        let (space, (train, test)) = (self.problem.space(), args.classes());
        let class =
            format!("{}-{}", space.k, if args.learner == Learner::KCnf { "CNF" } else { "DNF" });
        let class = if space.negations {
            format!("{class} with negations")
        } else {
            format!("monotone {class}")
        };
        let mut lines = vec![
            format!(
                "learner: {class}, m = {}, trained on {train} and tested on {test} examples",
                space.features
            ),
            format!("method: {}", self.method),
        ];
        if !self.problem.target_in_class() {
            let advice =
                if test == Class::All { "" } else { " (--test all counts both kinds of error)" };
            lines.push(format!("found no {class} that equals the target{advice}"));
        }
        lines.extend(self.form_lines(args));
        for (place, (&n, &(error, interval))) in self.ns.iter().zip(&self.errors).enumerate() {
            let mut line = format!("e({n}) = {}", rounded(error));
            if let Some((low, high)) = interval {
                let kind =
                    if self.method == Method::Estimate { "95% interval" } else { "surely from" };
                line += &format!(", {kind} {} to {}", rounded(low), rounded(high));
            }
            if let Some(bound) = self.pac_error(args, n) {
                line += &format!(" (PAC bound: {})", rounded(bound));
            }
            lines.push(line);
            let sums = (1..).zip(self.sums.get(place).into_iter().flatten());
            lines.extend(sums.map(|(a, &sum)| format!("  sum {a}: {}", rounded(sum))));
        }
        if let Some(Needed { error, examples }) = self.needed {
            let examples = examples.map_or("none up to 2^52".to_owned(), |n| n.to_string());
            let pac =
                self.pac_examples(args).map_or(String::new(), |n| format!(" (PAC bound: {n})"));
            lines.push(format!(
                "examples needed for an error of at most {}: {examples}{pac}",
                rounded(error)
            ));
        }
        lines
    }

    fn form_lines(&self, args: &Args) -> Vec<String> {
        let Some(form) = &self.form else {
            let is_all = self.ns.is_empty() && self.needed.is_none();
            let advice = is_all
                .then_some("no closed form is within reach; ask for values with -n or --error");
            return advice.into_iter().map(str::to_owned).collect();
        };
        let is_long =
            form.terms().next().is_some_and(|(c, r)| format!("{c}{r}").len() > LONGEST_TERM);
        let limit = args.limit.unwrap_or(if is_long { 0 } else { TEXT_TERMS });
        let equation = (limit > 0).then(|| form::equation(form, limit, args.latex));
        let count = format!("the closed form has {} terms (--limit lists more)", form.len());
        equation.into_iter().chain((form.len() > limit).then_some(count)).collect()
    }

    pub fn json(&self, args: &Args) -> Value {
        // A part of a sum would be taken for the whole, so a form past the limit is left out.
        let listed =
            self.form.as_ref().filter(|form| form.len() <= args.limit.unwrap_or(JSON_TERMS));
        let terms = listed.map(|form| {
            let term =
                |(c, r): (_, _)| json!({"coefficient": format!("{c}"), "rate": format!("{r}")});
            form.terms().map(term).collect::<Vec<_>>()
        });
        let points = self.ns.iter().zip(&self.errors).enumerate().map(
            |(place, (&n, &(error, interval)))| {
                json!({
                    "n": n,
                    "error": error,
                    "error_low": interval.map(|interval| interval.0),
                    "error_high": interval.map(|interval| interval.1),
                    "pac_bound": self.pac_error(args, n),
                    "sums": self.sums.get(place),
                })
            },
        );
        let curve: Vec<Value> = points.collect();
        let last = |key: &str| curve.last().map(|point| &point[key]);
        json!({
            "method": self.method.to_string(),
            "target_in_class": self.problem.target_in_class(),
            "term_count": self.form.as_ref().map(ClosedForm::len),
            "terms": terms,
            "closed_form": listed.map(|form| form::equation(form, usize::MAX, args.latex)),
            "error": last("error"),
            "error_low": last("error_low"),
            "error_high": last("error_high"),
            "pac_bound": last("pac_bound"),
            "examples_needed": self.needed.as_ref().and_then(|needed| needed.examples),
            "examples_pac": self.pac_examples(args),
            "curve": curve,
        })
    }

    fn pac_error(&self, args: &Args, n: u64) -> Option<f64> {
        pac_error(self.problem.space(), self.pac_delta(args)?, n)
    }

    fn pac_examples(&self, args: &Args) -> Option<u64> {
        pac_examples(self.problem.space(), self.pac_delta(args)?, self.needed.as_ref()?.error)
    }

    /// δ, if the PAC bound applies.
    fn pac_delta(&self, args: &Args) -> Option<f64> {
        let (train, test) = args.classes();
        (train == test && self.problem.target_in_class()).then(|| args.delta.to_f64())
    }
}
