//! A distribution over the place and the channel.

use libm::pow;

use super::channel::{Channel, entropy};

/// A place with less chance than this has no say in the choice of a question.
const NEGLIGIBLE: f64 = 1e-9;
/// No answer takes a possible place below this, so none is lost to underflow.
const LEAST_CHANCE: f64 = 1e-100;

/// One place, and what the answers would say of the channel if it were the true one.
#[derive(Clone, Copy, Debug)]
struct Place {
    chance: f64,
    channel: Channel,
}

/// A place whose chance was handed on to those before it.
#[derive(Clone, Debug)]
struct Handover {
    from: usize,
    /// For each earlier place, the share of its chance that came this way.
    shares: Vec<f64>,
}

/// What the answers so far say of the place and the channel.
///
/// Items count from 1. The place is the last needed item that is not kept, or 0 if there is none.
/// So the question `prefix`, which holds that many first items and all kept ones, is positive
/// exactly when the place is at most `prefix`.
///
/// Given the place, the truth of every question is known, and the channel's distribution is a
/// pair of Betas. So the belief needs no grid of rates, and until an item is kept it is exact.
///
/// Answers must be independent given the truth. "I don't know" and "cannot test" are no answers:
/// observe nothing, and if they would persist, stop allowing that question.
#[derive(Clone, Debug)]
pub struct Belief {
    places: Vec<Place>,
    handovers: Vec<Handover>,
}

impl Belief {
    /// A belief over the places 0, 1, …, with chances in proportion to `prior`.
    ///
    /// For n items that is n + 1 weights. Where the whole list may be negative too, add a place
    /// n + 1 for that, and never allow the question n + 1.
    ///
    /// # Panics
    /// If a weight is negative, or their sum is not positive and finite.
    pub fn new(prior: impl IntoIterator<Item = f64>, channel: Channel) -> Self {
        let chances = normalised(prior.into_iter().collect());
        let places = chances.into_iter().map(|chance| Place { chance, channel }).collect();
        Self { places, handovers: Vec::new() }
    }

    /// The chance that `place` is the true one.
    pub fn chance(&self, place: usize) -> f64 {
        self.places.get(place).map_or(0.0, |place| place.chance)
    }

    /// The chance that the question `prefix` is positive.
    pub fn chance_of_positive(&self, prefix: usize) -> f64 {
        self.places.iter().take(prefix.saturating_add(1)).map(|place| place.chance).sum()
    }

    /// The first of the likeliest places, with its chance.
    pub fn likeliest(&self) -> (usize, f64) {
        let chances = self.places.iter().map(|place| place.chance).enumerate();
        chances.fold((0, 0.0), |best, next| if next.1 > best.1 { next } else { best })
    }

    /// What is known of the channel, averaged over the places. The next search can start from it.
    pub fn channel(&self) -> Channel {
        let (mut mean, mut total) = (self.places[0].channel, 0.0);
        for place in self.places.iter().filter(|place| place.chance > 0.0) {
            total += place.chance;
            mean.blend(&place.channel, place.chance / total);
        }
        mean
    }

    /// What is known of the channel if `place` is the true one.
    ///
    /// # Panics
    /// If there is no such place.
    pub fn channel_if(&self, place: usize) -> Channel {
        self.places[place].channel
    }

    /// Of the `allowed` prefixes, the one whose answer says the most about the place, and the
    /// shortest of equals. `None` if none is allowed.
    ///
    /// That is their mutual information: the entropy of the answer, less what is left of it once
    /// the place is known. Lengthening the prefix turns one place from negative to positive, so
    /// one pass finds both terms for every prefix.
    pub fn question(&self, mut allowed: impl FnMut(usize) -> bool) -> Option<usize> {
        let is_live = |place: &&Place| place.chance > NEGLIGIBLE;
        let if_negative = |place: &Place| place.chance * place.channel.chance_of_yes(false);
        let mut yes: f64 = self.places.iter().filter(is_live).map(if_negative).sum();
        // Measured from its value with all places negative, which is the same for every prefix.
        let mut entropy_left = 0.0;
        // Neighbours that no question has parted share their channel, and so their entropies.
        let (mut rates, mut entropy_step) = ([0.0; 2], 0.0);
        let (mut best, mut has_changed) = (None, true);
        for (prefix, place) in self.places.iter().enumerate() {
            if is_live(&place) {
                let own = [false, true].map(|positive| place.channel.chance_of_yes(positive));
                if own != rates {
                    (rates, entropy_step) = (own, entropy(own[1]) - entropy(own[0]));
                }
                yes += place.chance * (rates[1] - rates[0]);
                entropy_left += place.chance * entropy_step;
                has_changed = true;
            }
            if has_changed && allowed(prefix) {
                has_changed = false;
                let information = entropy(yes) - entropy_left;
                if best.is_none_or(|(_, most)| information > most) {
                    best = Some((prefix, information));
                }
            }
        }
        best.map(|(prefix, _)| prefix)
    }

    /// `count` allowed questions to ask at once, which may repeat. None if none is allowed.
    ///
    /// Each is the best one after the average answers to those before it, supposing one place. The
    /// places supposed are the quantiles ½, ¼, ¾, ⅛, …, so the questions spread as far as the
    /// answers can be trusted.
    pub fn questions(&self, count: usize, mut allowed: impl FnMut(usize) -> bool) -> Vec<usize> {
        let mut questions = Vec::new();
        for number in 1..=count {
            let level = 1 << number.ilog2();
            let supposed = self.quantile(((number - level) as f64 + 0.5) / level as f64);
            let mut imagined = Self { places: self.places.clone(), handovers: Vec::new() };
            for &prefix in &questions {
                let yes = self.places[supposed].channel.chance_of_yes(supposed <= prefix);
                imagined.update(prefix, yes, |p| pow(p, yes) * pow(1.0 - p, 1.0 - yes));
            }
            questions.extend(imagined.question(&mut allowed));
        }
        questions
    }

    fn quantile(&self, mut share: f64) -> usize {
        let reaches = |place: &Place| {
            share -= place.chance;
            share <= 0.0
        };
        self.places.iter().position(reaches).unwrap_or(self.places.len() - 1)
    }

    /// Takes in an answer to the question `prefix`, asked with the items that are kept now.
    pub fn observe(&mut self, prefix: usize, yes: bool) {
        self.update(prefix, f64::from(yes), |p| if yes { p } else { 1.0 - p });
    }

    /// Bayes' rule, where `likelihood` turns a chance of "yes" into the chance of this answer.
    fn update(&mut self, prefix: usize, yes: f64, likelihood: impl Fn(f64) -> f64) {
        for (index, place) in self.places.iter_mut().enumerate() {
            place.chance *= likelihood(place.channel.chance_of_yes(index <= prefix));
            place.channel.count(index <= prefix, yes);
        }
        self.normalise();
    }

    /// Takes in that `place` is not the true one. It does nothing if no other is possible.
    pub fn rule_out(&mut self, place: usize) {
        let is_other = |(index, other): (usize, &Place)| index != place && other.chance > 0.0;
        if place < self.places.len() && self.places.iter().enumerate().any(is_other) {
            self.places[place].chance = 0.0;
            self.normalise();
        }
    }

    fn normalise(&mut self) {
        let scale = 1.0 / self.places.iter().map(|place| place.chance).sum::<f64>();
        for place in self.places.iter_mut().filter(|place| place.chance > 0.0) {
            place.chance = (place.chance * scale).max(LEAST_CHANCE);
        }
    }

    /// Puts `item` into every later question, and so turns to the needed item before it.
    ///
    /// The item need not be certain, for nothing is decided here. If it is the place, the new
    /// place is an earlier one, of which the answers have said nothing yet. So its chance is handed
    /// on to those by the prior, every other place keeps its own, and later answers put a wrong
    /// item right: see [`needed`](Self::needed).
    ///
    /// `prior(item, found)` gives weights for the places 0 to `item` − 1, if `item` is needed and
    /// is on average the `found`th needed one from the end. It is called too for each kept item
    /// before this one, to hand on what falls to that.
    ///
    /// # Panics
    /// If `item` is 0 or past the places, or the weights are not `item` many and as for
    /// [`new`](Self::new).
    pub fn keep(&mut self, item: usize, mut prior: impl FnMut(usize, f64) -> Vec<f64>) {
        let earlier = self.kept().into_iter().filter(|&kept| kept < item);
        for from in std::iter::once(item).chain(earlier) {
            let found = 1.0 + self.needed(from).iter().map(|(_, chance)| chance).sum::<f64>();
            let prior = normalised(prior(from, found));
            assert_eq!(prior.len(), from, "there must be a weight for each earlier place");
            let source = self.places[from];
            self.places[from].chance = 0.0;
            let receive = |(place, prior): (&mut Place, f64)| {
                let gift = source.chance * prior;
                place.chance += gift;
                let share = if gift > 0.0 { gift / place.chance } else { 0.0 };
                place.channel.blend(&source.channel, share);
                share
            };
            let shares = self.places.iter_mut().zip(prior).map(receive).collect();
            self.handovers.push(Handover { from, shares });
        }
    }

    /// Whether `item` is in every question.
    pub fn is_kept(&self, item: usize) -> bool {
        self.handovers.iter().any(|handover| handover.from == item)
    }

    /// The kept items, last first.
    pub fn kept(&self) -> Vec<usize> {
        let mut kept = Vec::from_iter(self.handovers.iter().map(|handover| handover.from));
        kept.sort_unstable_by(|a, b| b.cmp(a));
        kept.dedup();
        kept
    }

    /// Each kept item, last first, with the chance that it is needed and lies after `place`, if
    /// that is the true one. At place 0 those are the whole answer.
    ///
    /// It undoes the handovers, latest first. An item is needed as far as the chance of `place`
    /// came through it.
    pub fn needed(&self, place: usize) -> Vec<(usize, f64)> {
        let mut needed = Vec::from_iter(self.kept().into_iter().map(|item| (item, 0.0)));
        let mut origins = vec![(place, 1.0)];
        for Handover { from, shares } in self.handovers.iter().rev() {
            let mut through = 0.0;
            for (origin, chance) in &mut origins {
                let moved = *chance * shares.get(*origin).unwrap_or(&0.0);
                *chance -= moved;
                through += moved;
            }
            origins.push((*from, through));
            needed.iter_mut().filter(|(item, _)| item == from).for_each(|(_, sum)| *sum += through);
        }
        needed
    }
}

fn normalised(mut weights: Vec<f64>) -> Vec<f64> {
    let total: f64 = weights.iter().sum();
    let is_valid = total > 0.0 && total.is_finite() && weights.iter().all(|&w| w >= 0.0);
    assert!(is_valid, "weights must not be negative, and must have a positive, finite sum");
    weights.iter_mut().for_each(|weight| *weight /= total);
    weights
}
