//! A biased coin, tossed 64 times at once.

use rand::{Rng, SeedableRng};

use crate::Stream;

/// The digits of ½.
const HALF: u64 = 1 << 63;

#[derive(Clone, Copy, Debug)]
pub(super) enum Coin {
    Certain,
    /// The first 64 binary digits of the chance of heads.
    Digits(u64),
}

impl Coin {
    pub fn new(chance: f64) -> Self {
        if chance >= 1.0 { Self::Certain } else { Self::Digits((chance * 2f64.powi(64)) as u64) }
    }

    /// Those of `lanes` that come up heads.
    ///
    /// Each lane compares a uniform number with the chance, digit by digit, and is settled at
    /// the first digit where they differ. That takes one random word at ½ and about eight at worst.
    #[inline]
    pub fn toss(self, lanes: u64, stream: &mut Stream) -> u64 {
        if matches!(self, Self::Digits(HALF)) && lanes != 0 {
            return lanes & stream.next_u64();
        }
        let Self::Digits(mut digits) = self else { return lanes };
        let (mut heads, mut unsettled) = (0, lanes);
        while digits != 0 && unsettled != 0 {
            let differs = stream.next_u64();
            let digit = (digits.cast_signed() >> 63).cast_unsigned();
            heads |= unsettled & differs & digit;
            unsettled &= !differs;
            digits <<= 1;
        }
        heads
    }

    /// Which of 64 lanes come up heads, such that a likelier coin on the same stream has all these
    /// heads too.
    ///
    /// The lanes' uniform numbers come from a stream of their own, so `stream` moves on by the
    /// same amount for every coin.
    pub fn toss_nested(self, stream: &mut Stream) -> u64 {
        let mut uniform = Stream::from_rng(stream);
        let Self::Digits(mut digits) = self else { return u64::MAX };
        let (mut heads, mut unsettled) = (0, u64::MAX);
        while digits != 0 && unsettled != 0 {
            let digit = (digits.cast_signed() >> 63).cast_unsigned();
            let differs = uniform.next_u64() ^ digit;
            heads |= unsettled & differs & digit;
            unsettled &= !differs;
            digits <<= 1;
        }
        heads
    }
}
