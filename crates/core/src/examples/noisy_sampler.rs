//! Drawing noisy examples by the label that the learner sees.

use rand::SeedableRng;

use super::batch::Examples;
use super::coin::Coin;
use super::noise::Noise;
use super::sampler::Sampler;
use super::source::{Class, Source, SourceError};
use crate::{Probability, Stream};

/// Draws noisy training examples whose label, after the noise, belongs to a [`Class`].
///
/// Without noise it draws just what a [`Sampler`] does. With [`Class::All`], every level of noise
/// corrupts those same examples.
#[derive(Clone, Debug)]
pub struct NoisySampler<'a> {
    clean: Sampler<'a>,
    /// Where one class is drawn: the other, and the chance that an example is really of that one.
    mislabelled: Option<(Sampler<'a>, Coin)>,
    /// What is still to be flipped once the examples are chosen.
    noise: Noise,
}

impl<'a> NoisySampler<'a> {
    /// Prepares to draw from `source`. It fails if no noisy example can belong to `class`.
    pub fn new(source: &'a Source, class: Class, noise: &Noise) -> Result<Self, SourceError> {
        let flip = noise.label();
        if class == Class::All || flip.is_zero() {
            let clean = Sampler::new(source, class)?;
            return Ok(Self { clean, mislabelled: None, noise: noise.clone() });
        }
        let own = Sampler::new(source, class).ok().filter(|_| !flip.is_one());
        let (clean, mislabelled, label_noise) = match (own, Sampler::new(source, class.dual())) {
            (Some(own), Ok(other)) => {
                // Bayes' rule, in logarithms because a class may be rarer than the smallest float.
                let kept = own.ln_chance() + libm::log(flip.complement().to_f64());
                let flipped = other.ln_chance() + libm::log(flip.to_f64());
                let chance = 1.0 / (1.0 + libm::exp(kept - flipped));
                (own, Some((other, Coin::new(chance))), Probability::zero())
            }
            (Some(own), Err(_)) => (own, None, Probability::zero()),
            (None, Ok(other)) => (other, None, Probability::zero().complement()),
            (None, Err(_)) => return Err(SourceError::EmptyClass(class)),
        };
        Ok(Self { clean, mislabelled, noise: Noise::new(label_noise, noise.attribute().clone()) })
    }

    /// `count` independent examples. A longer draw from the same streams starts with the same ones.
    ///
    /// `examples` is the stream that a [`Sampler`] would get. The other two serve only the noise.
    pub fn draw(
        &self,
        count: usize,
        examples: &mut Stream,
        labels: &mut Stream,
        attributes: &mut Stream,
    ) -> Examples {
        let mut chosen = self.clean.draw(count, examples);
        if let Some((other, is_mislabelled)) = &self.mislabelled {
            let others = other.draw(count, &mut Stream::from_rng(labels));
            chosen = Examples::by_words(chosen.features(), count, |word, values| {
                let replaced = is_mislabelled.toss_nested(labels);
                for (feature, value) in values.iter_mut().enumerate() {
                    *value = (chosen.values(feature)[word] & !replaced)
                        | (others.values(feature)[word] & replaced);
                }
                chosen.labels()[word]
            });
        }
        if self.noise.is_zero() { chosen } else { self.noise.corrupt(&chosen, labels, attributes) }
    }
}
