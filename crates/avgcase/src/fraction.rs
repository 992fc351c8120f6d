//! The parts of exact fractions.

use boolearn_core::Probability;
use dashu_base::EstimatedLog2;
use dashu_int::UBig;
use dashu_ratio::RBig;

/// The numerator of a number that is not negative.
pub(crate) fn magnitude(number: &RBig) -> UBig {
    number.numerator().clone().into_parts().1
}

pub(crate) fn ratio(above: UBig, below: UBig) -> RBig {
    RBig::from_parts(above.into(), below)
}

/// The numerators of 1 − `p` and of `p`, over the denominator of `p`.
pub(crate) fn odds(p: &Probability) -> [UBig; 2] {
    let above = magnitude(p.exact());
    [p.exact().denominator() - &above, above]
}

/// 1 − `p` and `p`, each as the nearest float.
pub(crate) fn chances(p: &Probability) -> [f64; 2] {
    [p.complement().to_f64(), p.to_f64()]
}

/// The length of the denominator of `p`.
pub(crate) fn bits(p: &Probability) -> f64 {
    p.exact().denominator().log2_bounds().1.into()
}

/// The chance that a bit is true, if it was with the chance `p` and is flipped with `flip`.
pub(crate) fn after_flip(p: &RBig, flip: &Probability) -> RBig {
    p * flip.complement().exact() + (RBig::ONE - p) * flip.exact()
}
