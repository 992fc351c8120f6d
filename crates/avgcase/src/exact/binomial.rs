//! Means over a binomial count, in floats.

/// The least and the most successes in `n` tries, but for a chance of e to the minus `exponent` on
/// either side, by Bernstein's inequality.
pub(super) fn window(n: u64, chance: f64, exponent: f64) -> (u64, u64) {
    if chance == 0.0 || chance == 1.0 {
        let count = if chance == 0.0 { 0 } else { n };
        return (count, count);
    }
    let mean = n as f64 * chance;
    let reach = (2.0 * exponent * mean * (1.0 - chance)).sqrt() + exponent * 2.0 / 3.0;
    (((mean - reach) as u64).min(n), ((mean + reach) as u64).min(n))
}

/// The mean of `value` over the successes in `n` tries, within their [`window`].
pub(super) fn binomial_mean(
    n: u64,
    chance: f64,
    (first, last): (u64, u64),
    value: impl Fn(u64) -> f64,
) -> f64 {
    let odds = chance / (1.0 - chance);
    let growth = |count: u64| odds * (n - count) as f64 / (count + 1) as f64;
    // Weights are relative to the middle one, which is about the largest.
    let middle = ((n as f64 * chance) as u64).clamp(first, last);
    let (mut sum, mut total) = (value(middle), 1.0);
    let up = (middle..last).map(|count| (count + 1, growth(count)));
    let down = (first..middle).rev().map(|count| (count, 1.0 / growth(count)));
    for side in [&mut { up } as &mut dyn Iterator<Item = _>, &mut { down }] {
        let mut weight = 1.0;
        for (count, step) in side {
            weight *= step;
            sum += weight * value(count);
            total += weight;
        }
    }
    sum / total
}
