//! A set of equally likely rows.

use boolearn_core::boolean::Literal;

use crate::count::members;

/// Rows, held both as rows and as one bit set for each feature.
#[derive(Clone, Debug)]
pub(crate) struct RowSet {
    pub rows: Vec<Vec<bool>>,
    columns: Vec<Vec<u64>>,
    /// The rows that have not been excluded.
    members: Vec<u64>,
}

impl RowSet {
    pub fn new(rows: Vec<Vec<bool>>, features: usize) -> Self {
        let bits = |holds: &dyn Fn(&[bool]) -> bool| -> Vec<u64> {
            let word = |rows: &[Vec<bool>]| {
                rows.iter().rfold(0, |word, row| word << 1 | u64::from(holds(row)))
            };
            rows.chunks(u64::BITS as usize).map(word).collect()
        };
        let columns = (0..features).map(|feature| bits(&|row| row[feature])).collect();
        Self { columns, members: bits(&|_| true), rows }
    }

    /// The number of rows at which all of `given` hold.
    pub fn count(&self, given: &[Literal]) -> usize {
        self.words(given).map(|word| word.count_ones() as usize).sum()
    }

    /// The places of the rows at which all of `given` hold.
    pub fn matching<'a>(&'a self, given: &'a [Literal]) -> impl Iterator<Item = usize> + 'a {
        self.words(given).enumerate().flat_map(|(index, word)| {
            members(word).map(move |bit| index * u64::BITS as usize + bit)
        })
    }

    /// Each row, with the number of `literals` that do not hold at it.
    pub fn differences<'a>(
        &'a self,
        literals: &[Literal],
    ) -> impl Iterator<Item = (&'a [bool], usize)> {
        self.matching(&[])
            .map(|place| &self.rows[place][..])
            .map(move |row| (row, literals.iter().filter(|l| row[l.feature] == l.negated).count()))
    }

    /// Excludes the rows at which all of `literals` hold.
    pub fn exclude(&mut self, literals: &[Literal]) {
        self.members =
            self.words(literals).zip(&self.members).map(|(out, all)| all ^ out).collect();
    }

    /// A row at which `given` holds, and that breaks the fewest of `wanted`.
    pub fn nearest(&self, given: &[Literal], wanted: &[Literal]) -> Option<Vec<bool>> {
        let broken =
            |row: &&Vec<bool>| wanted.iter().filter(|l| row[l.feature] == l.negated).count();
        self.matching(given).map(|place| &self.rows[place]).min_by_key(broken).cloned()
    }

    fn words<'a>(&'a self, given: &'a [Literal]) -> impl Iterator<Item = u64> + 'a {
        self.members.iter().enumerate().map(move |(index, &members)| {
            given.iter().fold(members, |word, literal| {
                let column = self.columns[literal.feature][index];
                word & if literal.negated { !column } else { column }
            })
        })
    }
}
