//! How often an answer is "yes", for each truth.

use libm::log2;

/// A Beta distribution over the chance of "yes", as counts of answers.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Counts {
    yes: f64,
    no: f64,
}

/// What is known of how answers depend on the truth.
///
/// A positive question gets "yes" at one rate and a negative one at another, independently each
/// time. Each rate has a Beta distribution, which an answer updates by adding 1 to a count.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Channel {
    /// For negative questions, then for positive ones.
    counts: [Counts; 2],
}

/// Knows next to nothing: any rates are possible, and those of a truthful answerer the likeliest.
impl Default for Channel {
    fn default() -> Self {
        Self { counts: [Counts { yes: 0.2, no: 1.5 }, Counts { yes: 1.0, no: 0.4 }] }
    }
}

impl Channel {
    /// The chance that the next answer is "yes", if the truth is `positive`.
    pub fn chance_of_yes(&self, positive: bool) -> f64 {
        let Counts { yes, no } = self.counts[usize::from(positive)];
        yes / (yes + no)
    }

    /// The chance that the next `times` answers are all "no", if the truth is `positive`. It is
    /// more than a power of the chance of one, since the rate may be lower than it seems.
    pub fn chance_of_only_no(&self, positive: bool, times: u64) -> f64 {
        let Counts { yes, no } = self.counts[usize::from(positive)];
        (0..times).map(|earlier| (no + earlier as f64) / (yes + no + earlier as f64)).product()
    }

    /// Learns from the answer to a question whose truth is known.
    pub fn observe(&mut self, positive: bool, yes: bool) {
        self.count(positive, f64::from(yes));
    }

    /// Whether the two rates are known to differ: by five standard deviations or more.
    pub fn is_clear(&self) -> bool {
        let variance = |Counts { yes, no }| yes * no / ((yes + no) * (yes + no) * (yes + no + 1.0));
        let gap = self.chance_of_yes(true) - self.chance_of_yes(false);
        gap * gap >= 25.0 * self.counts.map(variance).iter().sum::<f64>()
    }

    /// Forgets `share` of what the answers have taught, as is wise when they may have been
    /// counted under the wrong truth.
    pub fn forget(&mut self, share: f64) {
        self.blend(&Self::default(), share);
    }

    /// Counts one answer, of which the share `yes` was "yes".
    pub(super) fn count(&mut self, positive: bool, yes: f64) {
        let counts = &mut self.counts[usize::from(positive)];
        counts.yes += yes;
        counts.no += 1.0 - yes;
    }

    /// Moves the counts by `share` of the way to those of `other`. This stands in for a mixture of
    /// the two, and is close to it when they differ by a few answers among many.
    pub(super) fn blend(&mut self, other: &Self, share: f64) {
        for (own, other) in self.counts.iter_mut().zip(other.counts) {
            own.yes = own.yes * (1.0 - share) + other.yes * share;
            own.no = own.no * (1.0 - share) + other.no * share;
        }
    }
}

/// The bits in an answer that is "yes" with this chance.
pub(super) fn entropy(yes: f64) -> f64 {
    [yes, 1.0 - yes].into_iter().filter(|&p| p > 0.0).map(|p| -p * log2(p)).sum()
}
