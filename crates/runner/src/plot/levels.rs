//! The distinct values of columns, found with a few bytes for each row.

use std::hash::{BuildHasher, Hash, RandomState};

use hashbrown::HashTable;

use crate::table::{Table, Value};

/// Distinct values, numbered in order of appearance.
#[derive(Clone)]
pub(super) struct Levels {
    /// Empty if there is only one value.
    of_row: Vec<u32>,
    pub count: usize,
}

impl Levels {
    pub const ONE: Self = Self { of_row: Vec::new(), count: 1 };

    fn new<K: Hash + Eq>(rows: usize, key: impl Fn(usize) -> K) -> Self {
        // Each value is kept as the number of its first row, as there may be millions.
        let (mut first_rows, hasher) = (HashTable::<u32>::new(), RandomState::new());
        let hash = |&row: &u32| hasher.hash_one(key(row as usize));
        let mut of_row: Vec<u32> = Vec::with_capacity(rows);
        for row in 0..rows {
            let (own, next) = (key(row), first_rows.len() as u32);
            let same = if row > 0 && key(row - 1) == own {
                row - 1
            } else {
                let is_same = |&first: &u32| key(first as usize) == own;
                let entry = first_rows.entry(hasher.hash_one(&own), is_same, hash);
                *entry.or_insert(row as u32).get() as usize
            };
            of_row.push(of_row.get(same).copied().unwrap_or(next));
        }
        match first_rows.len() {
            count @ (0 | 1) => Self { count, ..Self::ONE },
            count => Self { of_row, count },
        }
    }

    pub fn of_column(table: &Table, column: usize) -> Self {
        Self::new(table.rows.len(), |row| match &table.rows[row][column] {
            Value::Empty => (None, ""),
            Value::Number(number) => (Some(number.to_bits()), ""),
            Value::Text(text) => (None, text.as_str()),
        })
    }

    /// The distinct pairs of these values and those of `other`.
    pub fn with(self, other: &Self) -> Self {
        match (self.count, other.count) {
            (_, 0 | 1) => self,
            (0 | 1, _) => other.clone(),
            _ => Self::new(self.of_row.len(), |row| (self.of_row[row], other.of_row[row])),
        }
    }

    pub fn of(&self, row: usize) -> usize {
        self.of_row.get(row).map_or(0, |&level| level as usize)
    }

    /// The first row with each value, among so many `rows`.
    pub fn first_rows(&self, rows: usize) -> Vec<u32> {
        let mut first_rows = Vec::with_capacity(self.count);
        for row in 0..rows {
            if self.of(row) == first_rows.len() {
                first_rows.push(row as u32);
            }
        }
        first_rows
    }
}
