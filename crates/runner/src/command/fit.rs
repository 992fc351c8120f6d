//! `boolearn fit`.

use std::path::PathBuf;

use boolearn_core::boolean::{ClauseSpace, Formula};
use boolearn_core::examples::Examples;
use boolearn_core::learner::decision_list::DecisionList;
use boolearn_core::learner::fit::readable;
use dashu_int::UBig;
use serde::Serialize;

use crate::data::{self, DataSet};
use crate::{Diagnostic, Result, console};

/// The most clauses, or terms, that a search may have to try.
const MAX_CLAUSES: u64 = 1_000_000_000;
/// The limit on clauses times rows.
const MAX_WORK: u64 = 5_000_000_000_000;

/// Learn a readable rule from a CSV, TSV or ARFF file
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  boolearn fit builds.csv --label result --positive failed -k 2 --learner k-dnf
  boolearn fit house-votes-84.data --header false --label 1 --positive republican \\
      --missing drop -k 3")]
pub(super) struct Args {
    /// The data, with one example in each row
    file: PathBuf,
    /// The most literals in a clause or term
    #[arg(short, value_parser = clap::value_parser!(u32).range(1..))]
    k: u32,
    /// The form of the rule
    #[arg(long, value_enum, default_value_t = Learner::KCnf, ignore_case = true)]
    learner: Learner,
    /// Use no negated literals
    #[arg(long)]
    monotone: bool,
    /// Let a clause or term outlive up to N rows against it
    #[arg(long, value_name = "N", default_value_t = 0)]
    tolerate: usize,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten, next_help_heading = "Reading the data")]
    data: data::Options,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Learner {
    /// Clauses that must all hold
    KCnf,
    /// Terms of which one must hold
    KDnf,
    /// Terms of which the first that holds decides
    DecisionList,
}

/// A rule, and the same rule laid out for reading.
struct Rule {
    formula: Formula,
    lines: Vec<String>,
}

#[derive(Serialize)]
struct Report {
    rows: usize,
    positives: usize,
    features: usize,
    errors: usize,
    false_positives: usize,
    false_negatives: usize,
    majority_errors: usize,
    rule: String,
    lines: Vec<String>,
    notes: Vec<String>,
}

pub(super) fn run(args: Args) -> Result<()> {
    if args.learner == Learner::DecisionList && args.tolerate > 0 {
        let error = Diagnostic::new("a decision list takes only terms with no row against them");
        return Err(error
            .help("leave out `--tolerate`, or use `--learner k-cnf` or `k-dnf`")
            .into());
    }
    let data = data::read(&args.data.open(&args.file)?, &args.data)?;
    data.notes.iter().for_each(|note| console::remark(format_args!("note: {note}")));
    let features = data.rows.features();
    let space = ClauseSpace { features, k: args.k as usize, negations: !args.monotone };
    refuse_large(&space, data.rows.iter().len(), args.learner)?;

    let report = Report::new(learn(&args, &space, &data), data);
    if args.json {
        console::print_json(&report)?;
    } else {
        console::print(report.text(&args))?;
    }
    if let Some(warning) = report.warning(&args) {
        console::remark(format_args!("warning: {warning}"));
    }
    Ok(())
}

fn refuse_large(space: &ClauseSpace, rows: usize, learner: Learner) -> Result<()> {
    let limit = MAX_CLAUSES.min(MAX_WORK / rows as u64);
    let count = space.count();
    if count <= UBig::from(limit) {
        return Ok(());
    }
    let digits = count.to_string();
    let count = if digits.len() > 30 { format!("over 10^{}", digits.len() - 1) } else { digits };
    let parts = if learner == Learner::KCnf { "clauses" } else { "terms" };
    let ClauseSpace { features, k, negations } = *space;
    let fits = |k: &usize| ClauseSpace { k: *k, ..*space }.count() <= UBig::from(limit);
    let largest = (1..k).take_while(fits).last().unwrap_or(1);
    let fewer = if negations { "`--monotone` or `--ignore`" } else { "`--ignore`" };
    let message = format!(
        "k = {k} over {features} features needs {count} {parts}, \
         which is past the limit of {limit} for {rows} rows"
    );
    let help = format!("use `-k {largest}`, or make the {parts} fewer with {fewer}");
    Err(Diagnostic::new(message).help(help).into())
}

fn learn(args: &Args, space: &ClauseSpace, data: &DataSet) -> Rule {
    let examples = Examples::from(&data.rows);
    let formula = match args.learner {
        Learner::KCnf => Formula::from(&readable(space, &examples, args.tolerate)),
        Learner::KDnf => Formula::from(&readable(space, &examples.dual(), args.tolerate)).dual(),
        Learner::DecisionList => {
            let list = DecisionList::learn(space, &examples, examples.len());
            let answer = |class| if class { "yes" } else { "no " };
            let decisions = list.decisions().iter().map(|decision| {
                let condition = decision.condition();
                format!("{} if {}", answer(decision.class), condition.display(&data.names))
            });
            let last = format!("{} otherwise", answer(list.otherwise()));
            return Rule { lines: decisions.chain([last]).collect(), formula: list.to_formula() };
        }
    };
    let (parts, operator) = match (&formula, args.learner) {
        (Formula::And(clauses), Learner::KCnf) => (&clauses[..], "&"),
        (Formula::Or(terms), Learner::KDnf) => (&terms[..], "|"),
        _ => {
            let lines = vec![formula.display(&data.names).to_string()];
            return Rule { lines, formula };
        }
    };
    let line = |(index, part): (usize, &Formula)| {
        let (lead, text) = (if index == 0 { " " } else { operator }, part.display(&data.names));
        match part {
            Formula::And(_) | Formula::Or(_) => format!("{lead} ({text})"),
            _ => format!("{lead} {text}"),
        }
    };
    Rule { lines: parts.iter().enumerate().map(line).collect(), formula }
}

impl Report {
    /// Counts the errors of the formula that is printed, row by row.
    fn new(rule: Rule, data: DataSet) -> Self {
        let rows = data.rows.iter().len();
        let positives = data.rows.iter().filter(|(_, label)| *label).count();
        let wrong = |class: bool| {
            let of_class = data.rows.iter().filter(|(_, label)| *label == class);
            of_class.filter(|(point, _)| rule.formula.accepts(point) != class).count()
        };
        let (false_positives, false_negatives) = (wrong(false), wrong(true));
        Self {
            rows,
            positives,
            features: data.rows.features(),
            errors: false_positives + false_negatives,
            false_positives,
            false_negatives,
            majority_errors: positives.min(rows - positives),
            rule: rule.formula.display(&data.names).to_string(),
            lines: rule.lines,
            notes: data.notes,
        }
    }

    fn text(&self, args: &Args) -> String {
        let Self { rows, positives, features, false_positives, false_negatives, .. } = self;
        let share = |errors| format!("{errors} ({:.1}%)", 100.0 * errors as f64 / *rows as f64);
        let label = data::shown(args.data.positive.trim());
        let heading = match args.learner {
            Learner::DecisionList => {
                format!("Is a row {label}? The first line that holds decides:")
            }
            _ => format!("A row is {label} when:"),
        };
        format!(
            "{heading}\n  {}\n\n\
             rows             {rows} ({positives} positive)\n\
             features         {features}\n\
             errors           {}: {false_positives} accepted and {false_negatives} rejected wrongly\n\
             majority errors  {}",
            self.lines.join("\n  "),
            share(self.errors),
            share(self.majority_errors),
        )
    }

    fn warning(&self, args: &Args) -> Option<String> {
        let advice = match args.learner {
            _ if self.majority_errors == 0 => "every row has the same label",
            Learner::DecisionList => "try a larger -k",
            Learner::KCnf => "try a larger -k, `--tolerate` or `--learner k-dnf`",
            Learner::KDnf => "try a larger -k, `--tolerate` or `--learner k-cnf`",
        };
        (self.errors >= self.majority_errors)
            .then(|| format!("the rule is no better than always answering the majority; {advice}"))
    }
}
