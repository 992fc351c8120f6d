//! How often Reduce stops short, when the target is one term.

use libm::pow;

/// A call of Reduce on a vector above the target's only term.
///
/// ```
/// use avgcase::queries::Descent;
/// // Both children that keep the term get "I don't know".
/// assert_eq!(Descent { p: 0.5, depth: 1, surplus: 2 }.failure(), 0.25);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Descent {
    /// The chance of "I don't know".
    pub p: f64,
    /// How many levels Reduce searches.
    pub depth: usize,
    /// How many variables the start has beyond those of the term.
    pub surplus: usize,
}

impl Descent {
    /// The exact chance that Reduce stops more than `depth` levels above the term.
    ///
    /// From j levels above it, level i has C(j, i) positive vectors, all with fresh coins. Reduce
    /// moves to the first level at which one is answered, and fails if it finds none and j > d.
    pub fn failure(&self) -> f64 {
        let mut failure = vec![0.0; self.surplus + 1];
        for j in self.depth + 1..=self.surplus {
            let mut all_silent = 1.0;
            for (i, positives) in (1..).zip(levels(j, self.depth)) {
                let silent = pow(self.p, positives);
                failure[j] += all_silent * (1.0 - silent) * failure[j - i];
                all_silent *= silent;
            }
            failure[j] += all_silent;
        }
        failure[self.surplus]
    }

    /// Lemma 3's bound on [`Self::failure`], or 1 if that is less: p^g + … + p^r, where
    /// g = 2^(d+1) − 2 and r counts the start's positive proper d-descendants.
    pub fn lemma3_bound(&self) -> f64 {
        if self.surplus <= self.depth {
            return 0.0;
        }
        if self.p == 1.0 {
            return 1.0;
        }
        let [g, r] = [self.depth + 1, self.surplus].map(|j| levels(j, self.depth).sum::<f64>());
        (pow(self.p, g) * ((1.0 - pow(self.p, r - g + 1.0)) / (1.0 - self.p))).min(1.0)
    }

    /// A bound on the expected queries, for a term of `term_size` variables.
    pub fn queries_bound(&self, term_size: usize) -> f64 {
        // Reduce stands at each height at most once, and searches a level only if those above it
        // were silent. It then meets at most every negative vector, and positives until a "yes".
        let at_height = |j: usize| {
            let positives = levels(j, self.depth).chain(std::iter::repeat(0.0));
            let (mut all_silent, mut queries) = (1.0, 0.0);
            for (all, positives) in levels(term_size + j, self.depth).zip(positives) {
                queries += all_silent * (all - positives + positives.min(1.0 / (1.0 - self.p)));
                all_silent *= pow(self.p, positives);
            }
            queries
        };
        (0..=self.surplus).map(at_height).sum()
    }
}

/// C(j, 1), C(j, 2) and so on, to `depth` or j. Past the range of floats they stay at its top.
fn levels(j: usize, depth: usize) -> impl Iterator<Item = f64> {
    (1..=depth.min(j)).scan(1.0, move |count: &mut f64, i| {
        *count = (*count * (j + 1 - i) as f64 / i as f64).min(1e300);
        Some(*count)
    })
}
