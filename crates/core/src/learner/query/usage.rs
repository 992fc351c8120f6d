//! What the terms found so far suggest of the next one.

/// The size expected of the first term, and that guess's weight beside a real term's 1.
const FIRST_SIZE: f64 = 3.0;
const FIRST_WEIGHT: f64 = 0.3;

/// How often each variable has been in a term.
pub(super) struct Usage {
    terms: f64,
    /// For each variable, the number of terms that have it.
    uses: Vec<u32>,
    /// The sum of `uses`.
    total: f64,
    unused: f64,
    used_once: f64,
}

impl Usage {
    pub fn new(variables: usize) -> Self {
        let uses = vec![0; variables];
        Self { terms: 0.0, uses, total: 0.0, unused: variables as f64, used_once: 0.0 }
    }

    pub fn note_term(&mut self, variables: impl Iterator<Item = usize>) {
        self.terms += 1.0;
        for variable in variables {
            match self.uses[variable] {
                0 => (self.unused, self.used_once) = (self.unused - 1.0, self.used_once + 1.0),
                1 => self.used_once -= 1.0,
                _ => {}
            }
            self.uses[variable] += 1;
            self.total += 1.0;
        }
    }

    /// The mean size of the terms, with the one of size `current` among them.
    pub fn size(&self, current: Option<f64>) -> f64 {
        let (size, count) = current.map_or((0.0, 0.0), |size| (size, 1.0));
        (self.total + size + FIRST_WEIGHT * FIRST_SIZE) / (self.terms + count + FIRST_WEIGHT)
    }

    /// The chance that a given variable of the next term is `variable`. The unused ones share
    /// Good and Turing's estimate of the chance of something new.
    pub fn weight(&self, variable: usize) -> f64 {
        let new = (self.used_once + 1.0) / (self.total + 2.0);
        match self.uses[variable] {
            0 => new / self.unused,
            uses => (1.0 - new) * f64::from(uses) / self.total,
        }
    }
}
