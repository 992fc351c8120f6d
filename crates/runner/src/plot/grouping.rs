//! The axes of a sweep: which vary, which only follow others, and how they split the rows.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use super::options::with_role;
use super::{number, text};
use crate::table::{Role, Table, Value};

/// The distinct values of a column, numbered in order of appearance.
struct Levels {
    of_row: Vec<u32>,
    count: usize,
}

impl Levels {
    fn new<K: std::hash::Hash + Eq>(keys: impl Iterator<Item = K>) -> Self {
        let mut seen = HashMap::new();
        let of_row = keys
            .map(|key| {
                let next = seen.len() as u32;
                *seen.entry(key).or_insert(next)
            })
            .collect();
        Self { of_row, count: seen.len() }
    }

    fn of_column(table: &Table, column: usize) -> Self {
        Self::new(table.rows.iter().map(|row| match &row[column] {
            Value::Empty => (None, ""),
            Value::Number(number) => (Some(number.to_bits()), ""),
            Value::Text(text) => (None, text.as_str()),
        }))
    }
}

/// Rows that agree on some axes: a series, a panel, or a line of a heat map.
pub(super) struct Groups {
    /// The first row of each group that is shown.
    pub first_rows: Vec<usize>,
    /// For each row, the index of its group among those shown.
    pub of_row: Vec<Option<usize>>,
    total: usize,
}

impl Groups {
    pub fn len(&self) -> usize {
        self.first_rows.len()
    }

    pub fn reverse(&mut self) {
        let last = self.len().saturating_sub(1);
        self.first_rows.reverse();
        self.of_row.iter_mut().flatten().for_each(|index| *index = last - *index);
    }

    /// Words for the groups that are not shown, such as "12 of 40 series".
    pub fn shortfall(&self, what: &str) -> Option<String> {
        let total = number::short(self.total as f64);
        (self.len() < self.total).then(|| format!("{} of {total} {what}", self.len()))
    }
}

pub(super) struct Sweep<'a> {
    pub table: &'a Table,
    levels: BTreeMap<usize, Levels>,
}

impl<'a> Sweep<'a> {
    pub fn new(table: &'a Table) -> Self {
        let levels =
            with_role(table, Role::Axis).map(|axis| (axis, Levels::of_column(table, axis)));
        Self { table, levels: levels.collect() }
    }

    /// The axes with several values.
    pub fn varying(&self) -> impl Iterator<Item = usize> {
        self.levels.iter().filter(|(_, levels)| levels.count > 1).map(|(&axis, _)| axis)
    }

    /// The varying axes that it takes, beside `used`, to tell the rows apart.
    pub fn free(&self, used: &[usize]) -> Vec<usize> {
        let mut free: Vec<_> = self.varying().filter(|axis| !used.contains(axis)).collect();
        // An axis that follows others is one with empty cells, or that is crossed with the fewest.
        let has_gaps = |axis: usize| self.table.rows.iter().any(|row| row[axis] == Value::Empty);
        let suspicion = |&axis: &usize| (has_gaps(axis), self.ties(axis), axis);
        let mut suspects: Vec<_> = free.iter().map(suspicion).collect();
        suspects.retain(|&(_, ties, _)| ties > 0);
        suspects.sort_by_key(|&suspect| Reverse(suspect));
        for (.., suspect) in suspects {
            let others: Vec<_> = free.iter().copied().filter(|&axis| axis != suspect).collect();
            if self.follows(suspect, &[used, &others].concat()) {
                free = others;
            }
        }
        free
    }

    /// How many other axes `axis` does not meet in every combination.
    fn ties(&self, axis: usize) -> usize {
        let product = |other| self.levels[&axis].count * self.levels[&other].count;
        self.varying()
            .filter(|&other| other != axis && self.joint(&[axis, other]).count < product(other))
            .count()
    }

    fn follows(&self, axis: usize, leaders: &[usize]) -> bool {
        self.joint(leaders).count == self.joint(&[leaders, &[axis]].concat()).count
    }

    fn joint(&self, axes: &[usize]) -> Levels {
        let whole = Levels { of_row: vec![0; self.table.rows.len()], count: 1 };
        axes.iter().filter_map(|axis| self.levels.get(axis)).fold(whole, |joint, levels| {
            let pairs = joint.of_row.iter().zip(&levels.of_row);
            Levels::new(pairs.map(|(&a, &b)| u64::from(a) << 32 | u64::from(b)))
        })
    }

    /// Whether some rows that agree on `axes` differ in `column`.
    pub fn changes_within(&self, column: usize, axes: &[usize]) -> bool {
        let groups = self.joint(axes);
        let mut firsts = vec![None; groups.count];
        self.table
            .rows
            .iter()
            .zip(groups.of_row)
            .any(|(row, group)| *firsts[group as usize].get_or_insert(&row[column]) != &row[column])
    }

    /// The varying axes outside `used` whose value `leaders` settle.
    pub fn followers(&self, leaders: &[usize], used: &[usize]) -> Vec<usize> {
        self.varying().filter(|axis| !used.contains(axis) && self.follows(*axis, leaders)).collect()
    }

    /// Splits the rows by `axes`, and keeps at most `limit` groups, evenly spread. Groups that one
    /// numeric axis makes are in its order.
    pub fn groups(&self, axes: &[usize], limit: usize) -> Groups {
        let joint = self.joint(axes);
        let mut first_rows = Vec::new();
        for (row, &level) in joint.of_row.iter().enumerate() {
            if level as usize == first_rows.len() {
                first_rows.push(row);
            }
        }
        if let &[axis] = axes {
            let key = |row: usize| self.table.rows[row][axis].number().unwrap_or(f64::INFINITY);
            first_rows.sort_by(|&a, &b| key(a).total_cmp(&key(b)));
        }
        let total = first_rows.len();
        let first_rows = spread(&first_rows, limit);
        let mut shown = vec![None; total];
        for (index, &row) in first_rows.iter().enumerate() {
            shown[joint.of_row[row] as usize] = Some(index);
        }
        let of_row = joint.of_row.iter().map(|&level| shown[level as usize]).collect();
        Groups { first_rows, of_row, total }
    }

    /// What `axis` holds in `row`. Paths lose the folder that they all share.
    pub fn word(&self, axis: usize, row: usize) -> String {
        let value = &self.table.rows[row][axis];
        let is_in = |folder: &str, row: &Vec<Value>| matches!(&row[axis], Value::Text(path) if path.starts_with(folder));
        if let Value::Text(path) = value
            && let Some((folder, file)) = path.rsplit_once('/')
            && folder.contains(char::is_alphabetic)
            && !path.contains('"')
            && self.table.rows.iter().all(|row| is_in(&path[..=folder.len()], row))
        {
            return text::clean(file);
        }
        word(value)
    }

    /// What `axes` hold in `row`, such as "m = 3, k = 2".
    pub fn describe(&self, axes: &[usize], row: usize) -> String {
        let settings = axes.iter().filter_map(|&axis| {
            let value = &self.table.rows[row][axis];
            let name = &self.table.columns[axis].name;
            let text = self.word(axis, row);
            // A table of settings names its own parts.
            let parts = text.strip_prefix("{ ").and_then(|text| text.strip_suffix(" }"));
            (*value != Value::Empty)
                .then(|| parts.map_or(format!("{name} = {text}"), str::to_owned))
        });
        settings.collect::<Vec<_>>().join(", ")
    }

    /// The settings that every row shares, but for `used`.
    pub fn constants(&self, used: &[usize]) -> String {
        let constant = |axis: &usize| self.levels[axis].count == 1 && !used.contains(axis);
        self.describe(&self.levels.keys().copied().filter(constant).collect::<Vec<_>>(), 0)
    }

    /// A sentence for each axis that varies although the figure does not show it.
    pub fn unseen(&self, shown: &[usize], along: &[usize]) -> Vec<String> {
        let name = |axis: usize| &self.table.columns[axis].name;
        let sentence = |axis: usize| {
            let rows = self.groups(&[axis], usize::MAX).first_rows;
            let values = rows.iter().map(|&row| &self.table.rows[row][axis]);
            let values: Vec<_> = values.filter(|&value| *value != Value::Empty).collect();
            let leader = along.iter().find(|&&leader| self.follows(axis, &[leader]));
            let leader = leader.map_or("the other settings", |&leader| name(leader));
            match Vec::from_iter(spread(&values, 2).into_iter().map(word)).as_slice() {
                [only] => format!("{} = {only} where it applies.", name(axis)),
                ends => format!("{} moves with {leader}, from {}.", name(axis), ends.join(" to ")),
            }
        };
        self.varying().filter(|axis| !shown.contains(axis)).map(sentence).collect()
    }
}

/// A setting's value, as a figure shows it.
pub(super) fn word(value: &Value) -> String {
    match value {
        Value::Empty => "none".to_owned(),
        Value::Number(number) => number::setting(*number),
        Value::Text(words) => text::clean(words),
    }
}

/// At most `limit` of `items`, evenly spread, with the first and the last among them.
fn spread<T: Clone>(items: &[T], limit: usize) -> Vec<T> {
    if items.len() <= limit {
        return items.to_vec();
    }
    let (last, steps) = (items.len() - 1, (limit - 1).max(1));
    (0..limit).map(|step| items[(step * last + steps / 2) / steps].clone()).collect()
}
