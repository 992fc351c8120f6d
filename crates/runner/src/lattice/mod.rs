//! `kind = "lattice"`: the lattice of vectors, as in Angluin and Slonim's three figures.

mod diagram;
mod script;

use std::collections::BTreeSet;

use boolearn_core::boolean::{Formula, Names, Point};
use boolearn_core::monotone::{MonotoneDnf, proper_descendants};
use boolearn_core::oracle::Answer;

use self::script::Run;
use crate::Result;
use crate::check::Check;
use crate::config::{Config, Item};
use crate::experiment::Lines;
use crate::results::{Figure, Record, Results};
use crate::table::{Column, Role, Table, Value};

const KEYS: &[&str] =
    &["kind", "title", "variables", "target", "descendants", "counterexamples", "unknown", "d"];

/// One more would put 35 vectors side by side.
const MAX_VARIABLES: usize = 6;

/// What is to be marked.
struct Lattice {
    variables: usize,
    names: Names,
    target: Option<MonotoneDnf>,
    descendants: Option<Descendants>,
    run: Option<Run>,
}

/// The d-descendants of a vector, which is one of them (§2).
struct Descendants {
    of: Point,
    depth: usize,
    members: BTreeSet<Point>,
}

/// The table of vectors and their marks, and the drawing in SVG.
pub(crate) fn draw(config: &Config) -> Result<Results> {
    let lattice = Lattice::read(config.root())?;
    let svg = diagram::draw(&config.title()?, &lattice)?;
    let table = lattice.table();
    let record = Record::new(config, &table, Check::empty(), None)?;
    Ok(Results::new(record, table, Figure::Drawn(svg)))
}

/// Tells the run that the lattice shows.
pub(crate) fn trace(config: &Config, _: Lines) -> Result<()> {
    Err(crate::Error::input(format!("--trace needs trials, and {} is a drawing", config.name())))
}

impl Lattice {
    fn read(root: &Item) -> Result<Self> {
        if let Some(item) = ["sweep", "paired", "plot"].iter().find_map(|key| root.get(key)) {
            return Err(item.key_error(format!("a lattice has no `{}`", item.key)).into());
        }
        root.allow_keys(KEYS)?;
        let variables = variables(root.require("variables")?)?;
        let mut names = Names::default();
        let mut target = None;
        if let Some(item) = root.get("target") {
            let written = item.formula()?;
            let terms = MonotoneDnf::from_formula(&written.formula, variables);
            target = Some(terms.map_err(|error| item.error(error))?);
            names = written.names;
        }
        let descendants = root.get("descendants").map(|item| Descendants::read(item, variables));
        let descendants = descendants.transpose()?;
        let run = Run::read(root, target.as_ref(), &names)?;
        Ok(Self { variables, names, target, descendants, run })
    }

    /// The vectors of each level, from the top, in the order of the drawing. The positive ones
    /// come first, so that one outline can enclose them all and no other.
    fn levels(&self) -> Vec<Vec<Point>> {
        let mut levels = vec![Vec::new(); self.variables + 1];
        for vector in Point::cube(self.variables) {
            levels[self.variables - vector.count_ones()].push(vector);
        }
        for level in &mut levels {
            level.sort_by_key(|vector| (!self.is_positive(vector), Vec::from_iter(vector.ones())));
        }
        levels
    }

    fn is_positive(&self, vector: &Point) -> bool {
        self.target.as_ref().is_some_and(|target| target.accepts(vector))
    }

    fn is_term(&self, vector: &Point) -> bool {
        self.target.iter().flat_map(MonotoneDnf::terms).any(|term| term == vector)
    }

    fn is_descendant(&self, vector: &Point) -> bool {
        self.descendants.as_ref().is_some_and(|set| set.members.contains(vector))
    }

    /// One row for each vector. A mark that the config does not ask for leaves its column empty.
    fn table(&self) -> Table {
        let columns = [
            ("vector", Role::Axis, "Vector"),
            ("level", Role::Detail, "Number of ones"),
            ("positive", Role::Detail, "Satisfies the target"),
            ("term", Role::Detail, "Is a term of the target"),
            ("descendant", Role::Detail, "Is among the descendants"),
            ("counterexample", Role::Detail, "Place among the counterexamples"),
            ("query", Role::Detail, "Place among the membership queries"),
            ("answer", Role::Detail, "The teacher's answer"),
        ];
        let row = |vector: &Point| -> Vec<Value> {
            let query = self.run.as_ref().and_then(|run| run.query(vector));
            vec![
                vector.to_string().as_str().into(),
                vector.count_ones().into(),
                self.target.as_ref().map(|_| usize::from(self.is_positive(vector))).into(),
                self.target.as_ref().map(|_| usize::from(self.is_term(vector))).into(),
                self.descendants.as_ref().map(|_| usize::from(self.is_descendant(vector))).into(),
                self.run.as_ref().and_then(|run| run.counterexample(vector)).into(),
                query.map(|(place, _)| place).into(),
                query.map(|(_, answer)| word(answer)).into(),
            ]
        };
        Table {
            columns: columns.map(|(name, role, label)| Column::new(name, role, label)).into(),
            rows: self.levels().iter().flatten().map(row).collect(),
        }
    }
}

impl Descendants {
    fn read(item: &Item, variables: usize) -> Result<Self> {
        item.allow_keys(&["of", "depth"])?;
        let of = vector(item.require("of")?, variables)?;
        let depth = item.require("depth")?.count(0..=MAX_VARIABLES)?;
        let members = proper_descendants(&of, depth).chain([of.clone()]).collect();
        Ok(Self { of, depth, members })
    }
}

fn variables(item: &Item) -> Result<usize> {
    if item.number()? > MAX_VARIABLES as f64 {
        let message =
            format!("the lattice is too large to read: the limit is {MAX_VARIABLES} variables");
        return Err(item.error(message).into());
    }
    item.count(1..=MAX_VARIABLES)
}

/// A vector as the paper writes it, with x1 first.
fn vector(item: &Item, variables: usize) -> Result<Point> {
    let bits = item.word()?;
    if bits.len() == variables && bits.chars().all(|bit| "01".contains(bit)) {
        return Ok(bits.chars().map(|bit| bit == '1').collect());
    }
    let message = format!("a vector needs one 0 or 1 for each of the {variables} variables");
    Err(item.error(message).into())
}

/// `dnf` as a config would spell it.
fn spell(dnf: &MonotoneDnf, names: &Names) -> String {
    let mut terms: Vec<Vec<usize>> = dnf.terms().map(|term| term.ones().collect()).collect();
    terms.sort();
    let terms = terms.into_iter().map(|term| Formula::all(term.into_iter().map(Formula::Feature)));
    Formula::any(terms).display(names).to_string()
}

fn word(answer: Answer) -> &'static str {
    match answer {
        Answer::Yes => "yes",
        Answer::No => "no",
        Answer::Unknown => "unknown",
    }
}
