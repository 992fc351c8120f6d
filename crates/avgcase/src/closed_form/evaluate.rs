//! The value of a closed form.
//!
//! Floats lose it, since the coefficients are huge and alternate in sign, and exact powers grow
//! with n. So the sum is taken in fixed point, with a bound on its error, and taken again with
//! twice the bits until that bound is far below a float's last digit.

use dashu_base::{BitTest, Sign, UnsignedAbs};
use dashu_int::{IBig, UBig};
use dashu_ratio::Relaxed;
use rayon::prelude::*;

/// The bits of a result that are certain. A float holds 53.
const CERTAIN_BITS: usize = 64;
/// An error under 2 to the minus this cannot be seen in any float.
const INVISIBLE_BITS: usize = 1090;
/// The terms in one thread's task.
const CHUNK: usize = 4096;

/// The numerators of each rate over `base` and of its coefficient over `scale`.
pub(super) struct Numerators<'a> {
    pub terms: &'a [(UBig, IBig)],
    pub base: &'a UBig,
    pub scale: &'a UBig,
}

impl Numerators<'_> {
    /// The value at each of `ns`.
    pub fn values(&self, ns: &[u64]) -> Vec<f64> {
        // Every coefficient is below 2^size.
        let widest = self.terms.iter().map(|(_, c)| c.bit_len() + 1).max().unwrap_or(0);
        let size = (widest + 1).saturating_sub(self.scale.bit_len());
        let mut values = vec![0.0; ns.len()];
        if self.terms.is_empty() {
            return values;
        }
        let mut open: Vec<usize> = (0..ns.len()).collect();
        open.sort_by_key(|&index| ns[index]);
        let mut bits = u128::BITS as usize;
        while !open.is_empty() {
            let asked: Vec<u64> = open.iter().map(|&index| ns[index]).collect();
            let sums = if bits == u128::BITS as usize {
                self.sums::<u128>(&asked, size, bits)
            } else {
                self.sums::<UBig>(&asked, size, bits)
            };
            let unsettled = open.into_iter().zip(sums).filter_map(|(index, sum)| {
                // Each term is off by at most 3n + 1 units in the last place.
                let doubt = (self.terms.len() as u128 * (3 * u128::from(ns[index]) + 1)).bit_len();
                let settled = sum.bit_len() > doubt + CERTAIN_BITS;
                if settled || bits > size + doubt + INVISIBLE_BITS {
                    // Adding 0 turns −0 into 0.
                    values[index] =
                        Relaxed::from_parts(sum << size, UBig::ONE << bits).to_f64().value() + 0.0;
                    return None;
                }
                Some(index)
            });
            open = unsettled.collect();
            bits *= 2;
        }
        values
    }

    /// The values at the ascending `ns`, in units of 2^(`size` − `bits`).
    fn sums<F: Fraction>(&self, ns: &[u64], size: usize, bits: usize) -> Vec<IBig> {
        let scale = self.scale << size;
        let sum_chunk = |terms: &[(UBig, IBig)]| {
            let mut sums = vec![[F::Sum::default(), F::Sum::default()]; ns.len()];
            for (rate, coefficient) in terms {
                let side = usize::from(coefficient.sign() == Sign::Negative);
                let mut term = F::new(&coefficient.unsigned_abs(), &scale, bits);
                let rate = (rate != self.base).then(|| F::new(rate, self.base, bits));
                let mut reached = 0;
                for (&n, sum) in ns.iter().zip(&mut sums) {
                    if let Some(rate) = &rate {
                        term = term.times_power(rate, n - reached, bits);
                    }
                    if term.is_zero() {
                        break;
                    }
                    term.add_to(&mut sum[side]);
                    reached = n;
                }
            }
            sums.into_iter().map(|[up, down]| F::total(up) - F::total(down)).collect()
        };
        let add = |a: Vec<IBig>, b: Vec<IBig>| a.into_iter().zip(b).map(|(a, b)| a + b).collect();
        if self.terms.len() <= CHUNK {
            return sum_chunk(self.terms);
        }
        self.terms.par_chunks(CHUNK).map(sum_chunk).reduce(|| vec![IBig::ZERO; ns.len()], add)
    }
}

/// A number in [0, 1) with `bits` binary places, rounded down.
trait Fraction: Clone {
    type Sum: Clone + Default;

    fn new(above: &UBig, below: &UBig, bits: usize) -> Self;
    fn times(&self, other: &Self, bits: usize) -> Self;
    fn is_zero(&self) -> bool;
    fn add_to(&self, sum: &mut Self::Sum);
    fn total(sum: Self::Sum) -> IBig;

    fn times_power(mut self, base: &Self, mut exponent: u64, bits: usize) -> Self {
        let mut square = base.clone();
        loop {
            if exponent & 1 == 1 {
                self = self.times(&square, bits);
            }
            exponent >>= 1;
            if exponent == 0 {
                return self;
            }
            square = square.times(&square, bits);
            if square.is_zero() {
                return square;
            }
        }
    }
}

impl Fraction for UBig {
    type Sum = Self;

    fn new(above: &UBig, below: &UBig, bits: usize) -> Self {
        (above << bits) / below
    }

    fn times(&self, other: &Self, bits: usize) -> Self {
        (self * other) >> bits
    }

    fn is_zero(&self) -> bool {
        UBig::is_zero(self)
    }

    fn add_to(&self, sum: &mut Self) {
        *sum += self;
    }

    fn total(sum: Self) -> IBig {
        sum.into()
    }
}

/// The first attempt, which settles most values and allocates nothing as n grows.
impl Fraction for u128 {
    /// The sums of the low and of the high halves.
    type Sum = (u128, u128);

    fn new(above: &UBig, below: &UBig, bits: usize) -> Self {
        Self::try_from((above << bits) / below).unwrap_or(Self::MAX)
    }

    fn times(&self, other: &Self, _: usize) -> Self {
        let ((a, high_a), (b, high_b)) = (halves(*self), halves(*other));
        let first = high_a * b + halves(a * b).1;
        let second = a * high_b + halves(first).0;
        high_a * high_b + halves(first).1 + halves(second).1
    }

    fn is_zero(&self) -> bool {
        *self == 0
    }

    fn add_to(&self, sum: &mut Self::Sum) {
        let (low, high) = halves(*self);
        *sum = (sum.0 + low, sum.1 + high);
    }

    fn total((low, high): Self::Sum) -> IBig {
        (IBig::from(high) << 64) + low
    }
}

fn halves(number: u128) -> (u128, u128) {
    (u128::from(number as u64), number >> 64)
}
