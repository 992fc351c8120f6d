//! What a config asks to be marked in the lattice, and the table of those marks.

use std::collections::BTreeSet;

use boolearn_core::boolean::{Names, Point};
use boolearn_core::monotone::{MonotoneDnf, proper_descendants};
use boolearn_core::oracle::Answer;

use super::notation::{MAX_VARIABLES, vector};
use super::script::Run;
use crate::Result;
use crate::config::Item;
use crate::table::{Column, Role, Table, Value};

const KEYS: &[&str] =
    &["kind", "title", "variables", "target", "descendants", "counterexamples", "unknown", "d"];

/// What is to be marked.
pub(super) struct Lattice {
    pub variables: usize,
    pub names: Names,
    pub target: Option<MonotoneDnf>,
    pub descendants: Option<Descendants>,
    pub run: Option<Run>,
}

/// The d-descendants of a vector, which is one of them (§2).
pub(super) struct Descendants {
    pub of: Point,
    pub depth: usize,
    members: BTreeSet<Point>,
}

impl Lattice {
    pub fn read(root: &Item) -> Result<Self> {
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
    pub fn levels(&self) -> Vec<Vec<Point>> {
        let mut levels = vec![Vec::new(); self.variables + 1];
        for vector in Point::cube(self.variables) {
            levels[self.variables - vector.count_ones()].push(vector);
        }
        for level in &mut levels {
            level.sort_by_key(|vector| (!self.is_positive(vector), Vec::from_iter(vector.ones())));
        }
        levels
    }

    pub fn is_positive(&self, vector: &Point) -> bool {
        self.target.as_ref().is_some_and(|target| target.accepts(vector))
    }

    pub fn is_term(&self, vector: &Point) -> bool {
        self.target.iter().flat_map(MonotoneDnf::terms).any(|term| term == vector)
    }

    pub fn is_descendant(&self, vector: &Point) -> bool {
        self.descendants.as_ref().is_some_and(|set| set.members.contains(vector))
    }

    /// One row for each vector. A mark that the config does not ask for leaves its column empty.
    pub fn table(&self) -> Table {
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

fn word(answer: Answer) -> &'static str {
    match answer {
        Answer::Yes => "yes",
        Answer::No => "no",
        Answer::Unknown => "unknown",
    }
}
