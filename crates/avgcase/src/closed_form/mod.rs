//! Sums of the form Σ cᵢ rᵢⁿ, in exact arithmetic.

mod evaluate;

use dashu_base::Gcd;
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use self::evaluate::Numerators;
use crate::fraction::magnitude;
use crate::model::ByClass;
use crate::search::ErrorParts;

/// A function Σ cᵢ rᵢⁿ of n, with rational coefficients cᵢ and distinct rational rates rᵢ in
/// [0, 1]. A term of rate 0 counts at n = 0 only.
#[derive(Clone, Debug)]
pub struct ClosedForm {
    /// The denominator of every coefficient. Sharing one saves reducing a fraction at each step.
    scale: UBig,
    /// The denominator of every rate.
    base: UBig,
    /// The numerators of each rate and its coefficient, by falling rate.
    terms: Vec<(UBig, IBig)>,
}

impl ClosedForm {
    /// Collects `terms`, the numerators of a rate over `base` and of a coefficient over `scale`.
    pub(crate) fn new(
        terms: impl IntoIterator<Item = (UBig, IBig)>,
        base: UBig,
        scale: UBig,
    ) -> Self {
        let mut terms: Vec<_> = terms.into_iter().collect();
        terms.sort_unstable_by(|a, b| b.0.cmp(&a.0));
        terms.dedup_by(|(rate, coefficient), (kept_rate, sum)| {
            let equal = rate == kept_rate;
            if equal {
                *sum += &*coefficient;
            }
            equal
        });
        terms.retain(|(_, coefficient)| !coefficient.is_zero());
        Self { scale, base, terms }
    }

    /// The single term `coefficient` · `rate`ⁿ.
    pub(crate) fn term(coefficient: &RBig, rate: &RBig) -> Self {
        let term = (magnitude(rate), coefficient.numerator().clone());
        Self::new([term], rate.denominator().clone(), coefficient.denominator().clone())
    }

    pub(crate) fn constant(value: &RBig) -> Self {
        Self::term(value, &RBig::ONE)
    }

    /// The number of terms.
    pub fn len(&self) -> usize {
        self.terms.len()
    }

    /// Whether the function is 0.
    pub fn is_empty(&self) -> bool {
        self.terms.is_empty()
    }

    /// Each coefficient with its rate, by falling rate.
    pub fn terms(&self) -> impl ExactSizeIterator<Item = (RBig, RBig)> + '_ {
        self.terms.iter().map(|(rate, coefficient)| {
            let rate = RBig::from_parts(rate.clone().into(), self.base.clone());
            (RBig::from_parts(coefficient.clone(), self.scale.clone()), rate)
        })
    }

    /// The value at `n`, right to the last digit of a float.
    pub fn at(&self, n: u64) -> f64 {
        self.values(&[n])[0]
    }

    /// The value at each of `ns`.
    pub fn values(&self, ns: &[u64]) -> Vec<f64> {
        Numerators { terms: &self.terms, base: &self.base, scale: &self.scale }.values(ns)
    }

    pub(crate) fn sum(forms: impl IntoIterator<Item = Self>) -> Self {
        let forms: Vec<Self> = forms.into_iter().filter(|form| !form.is_empty()).collect();
        let base = forms.iter().fold(UBig::ONE, |base, form| lcm(&base, &form.base));
        let scale = forms.iter().fold(UBig::ONE, |scale, form| lcm(&scale, &form.scale));
        let terms = forms.into_iter().flat_map(|form| {
            let (rates, coefficients) = (&base / form.base, &scale / form.scale);
            form.terms.into_iter().map(move |(r, c)| (r * &rates, c * &coefficients))
        });
        Self::new(terms, base.clone(), scale.clone())
    }

    pub(crate) fn times(&self, other: &Self) -> Self {
        let products = |(r, c): &(UBig, IBig)| {
            other.terms.iter().map(|(s, d)| (r * s, c * d)).collect::<Vec<_>>()
        };
        let terms = self.terms.iter().flat_map(products);
        Self::new(terms, &self.base * &other.base, &self.scale * &other.scale)
    }

    pub(crate) fn scaled(mut self, factor: &RBig) -> Self {
        self.terms.iter_mut().for_each(|(_, coefficient)| *coefficient *= factor.numerator());
        Self::new(self.terms, self.base, self.scale * factor.denominator())
    }

    /// The same error when each training example is positive only with chance P = `share`.
    ///
    /// The binomial sum of §2.3 is Σⱼ C(n, j) Pʲ (1 − P)ⁿ⁻ʲ rʲ = (1 − P + P·r)ⁿ for each rate r.
    pub(crate) fn diluted(self, share: &RBig) -> Self {
        if share.is_one() {
            return self;
        }
        let (positive, all) = (magnitude(share), share.denominator());
        let negative = (all - &positive) * &self.base;
        let terms = self.terms.into_iter().map(|(r, c)| (r * &positive + &negative, c));
        Self::new(terms, self.base * all, self.scale)
    }
}

impl ErrorParts for ByClass<ClosedForm> {
    fn at(&self, n: u64, label: bool) -> f64 {
        self.of(label).at(n)
    }

    fn at_each(&self, ns: &[u64], label: bool) -> Vec<f64> {
        self.of(label).values(ns)
    }
}

fn lcm(a: &UBig, b: &UBig) -> UBig {
    a / a.gcd(b) * b
}

#[cfg(test)]
mod tests {
    use super::*;

    /// (1 − 0.99ⁿ)²⁰⁰, multiplied out: the terms reach 10⁵⁸, and the value may be 10⁻²⁶⁰.
    fn cancelling() -> ClosedForm {
        let mut coefficient = IBig::ONE;
        let terms = (0..=200).map(|j| {
            let rate = UBig::from(99u8).pow(j) * UBig::from(100u8).pow(200 - j);
            let next = -&coefficient * (200 - j) / (j + 1);
            (rate, std::mem::replace(&mut coefficient, next))
        });
        ClosedForm::new(terms, UBig::from(100u8).pow(200), UBig::ONE)
    }

    #[test]
    fn values_survive_cancellation() {
        let rate = RBig::from_parts(99.into(), 100u8.into());
        let ns = [0, 1, 5, 6, 100, 700];
        let exact = ns.map(|n| (RBig::ONE - rate.pow(n as _)).pow(200).to_f64().value());
        assert_eq!(cancelling().values(&ns), exact);
    }

    #[test]
    fn a_huge_n_needs_no_huge_power() {
        assert_eq!(cancelling().at(u64::MAX), 1.0);
        let slow = RBig::ONE - RBig::from_parts(1.into(), UBig::from(10u8).pow(15));
        let value = ClosedForm::term(&RBig::ONE, &slow).at(10u64.pow(15));
        assert!((value - (-1f64).exp()).abs() < 1e-15);
    }
}
