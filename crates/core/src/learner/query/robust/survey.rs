//! Cheap questions, for when searches have long been of no use.

use rand::seq::index;

use crate::Stream;
use crate::boolean::Point;
use crate::lies::Channel;
use crate::oracle::{Answer, Membership, Stop};

/// Finds out whether answers say anything at all, by asking about vectors with few variables,
/// which are mostly negative, and their complements, which are mostly positive.
///
/// It counts through the subsets of some variables, so it repeats no vector and stores none.
pub(super) struct Survey {
    /// The variable for each bit of `pairs`. One is left out, so no subset is a complement.
    digits: Vec<usize>,
    pairs: u64,
    pub channel: Channel,
}

impl Survey {
    pub fn new(variables: usize, stream: &mut Stream) -> Self {
        let digits = variables.saturating_sub(1).min(u64::BITS as usize - 1);
        let digits = index::sample(stream, variables, digits).into_vec();
        Self { digits, pairs: 0, channel: Channel::default() }
    }

    /// Asks about `pairs` more pairs of vectors, or as many as are left.
    pub fn ask(&mut self, oracle: &mut dyn Membership, pairs: u64) -> Result<(), Stop> {
        let end = (self.pairs + pairs).min(1 << self.digits.len());
        for subset in self.pairs..end {
            let mut few = Point::zeros(oracle.variables());
            let digits = &self.digits[..(u64::BITS - subset.leading_zeros()) as usize];
            (digits.iter().enumerate()).for_each(|(bit, &at)| few.set(at, subset >> bit & 1 == 1));
            for (vector, is_likely_positive) in [(&few, false), (&few.complement(), true)] {
                match oracle.membership(vector)? {
                    Answer::Unknown => {}
                    answer => self.channel.observe(is_likely_positive, answer == Answer::Yes),
                }
            }
        }
        self.pairs = end;
        Ok(())
    }
}
