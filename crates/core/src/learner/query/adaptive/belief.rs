//! What one search knows of its term, and what it suspects.

use rand::RngExt;

use super::prior::Prior;
use crate::Stream;
use crate::boolean::Point;

/// Rounds of belief propagation. More than two save no queries.
const ROUNDS: usize = 2;

/// The term lies between `needed` and `vector`, and has a variable from each of `clues`.
pub(super) struct Belief {
    vector: Point,
    needed: Point,
    /// Each is what a negative vector lacks of `vector`.
    clues: Vec<Point>,
    /// The variables of `vector` that are not known to be needed.
    open: Vec<usize>,
    /// For each open variable, the odds that the term has it.
    odds: Vec<f64>,
    /// The number of variables at the start, and the sum of their prior weights.
    start: (f64, f64),
    /// The expected size of the term.
    size: f64,
}

impl Belief {
    pub fn new(start: &Point, prior: &Prior) -> Self {
        Self {
            vector: start.clone(),
            needed: Point::zeros(start.features()),
            clues: Vec::new(),
            open: Vec::new(),
            odds: vec![0.0; start.features()],
            start: (start.count_ones() as f64, start.ones().map(|i| prior.weight(i)).sum()),
            size: prior.size(None),
        }
    }

    pub fn vector(&self) -> &Point {
        &self.vector
    }

    /// Learns that the term lies below `positive`.
    pub fn confine(&mut self, positive: &Point) {
        self.vector.intersect(positive);
    }

    /// Learns that the term does not lie below `negative`.
    pub fn exclude(&mut self, negative: &Point) {
        self.clues.push(negative.complement());
    }

    /// Learns that the term has all of `variables`.
    pub fn require(&mut self, variables: &Point) {
        self.needed.include(variables);
    }

    /// Draws the conclusions from what has been learned. The methods below rely on them.
    pub fn update(&mut self, prior: &Prior) {
        self.simplify_clues();
        self.open = self.vector.ones_outside(&self.needed).collect();
        // A term of this size, placed in the first vector by the prior's weights.
        let (length, weight) = self.start;
        let scale = self.size / weight / (1.0 - self.size / (length + 1.0)).max(0.1);
        self.open.iter().for_each(|&i| self.odds[i] = scale * prior.weight(i));
        self.propagate();
        let doubt: f64 = self.open.iter().map(|&i| self.chance_of_spare(i)).sum();
        self.size = prior.size(Some(self.vector.count_ones() as f64 - doubt));
    }

    /// Turns clues of one variable into needs, and drops those that say nothing new.
    fn simplify_clues(&mut self) {
        let mut clues = std::mem::take(&mut self.clues);
        clues.iter_mut().for_each(|clue| clue.intersect(&self.vector));
        clues.sort_by_key(Point::count_ones);
        for clue in clues {
            let is_met = clue.ones().any(|i| self.needed.get(i));
            if clue.count_ones() == 1 {
                self.needed.include(&clue);
            } else if !is_met && !self.clues.iter().any(|sharper| sharper.is_below(&clue)) {
                self.clues.push(clue);
            }
        }
    }

    /// Belief propagation: a clue divides a variable's odds by the chance that the others meet it.
    fn propagate(&mut self) {
        let unit_messages = |clue: &Point| Vec::from_iter(clue.ones().map(|i| (i, 1.0)));
        let mut messages: Vec<_> = self.clues.iter().map(unit_messages).collect();
        for _ in 0..ROUNDS {
            for clue in &mut messages {
                clue.iter().for_each(|&(i, message)| self.odds[i] /= message);
                let unmet: f64 = clue.iter().map(|&(i, _)| self.chance_of_spare(i)).product();
                for (i, message) in clue {
                    *message = 1.0 / (1.0 - unmet / self.chance_of_spare(*i)).max(1e-6);
                    self.odds[*i] *= *message;
                }
            }
        }
    }

    fn chance_of_spare(&self, variable: usize) -> f64 {
        1.0 / (1.0 + self.odds[variable])
    }

    /// The variables that the term more likely has than lacks.
    pub fn likely(&self) -> impl Iterator<Item = usize> {
        self.vector.ones().filter(|&i| self.needed.get(i) || self.odds[i] >= 1.0)
    }

    /// Every vector that the term may be, unless there could be more than `most`.
    pub fn candidates(&self, most: usize) -> Option<impl Iterator<Item = Point>> {
        let dropping = |dropped: Point| {
            let mut y = self.vector.clone();
            dropped.ones().for_each(|place| y.set(self.open[place], false));
            y
        };
        let meets_clues = |y: &Point| self.clues.iter().all(|clue| clue.meets(y));
        (self.open.len() <= most.ilog2() as usize)
            .then(|| Point::cube(self.open.len()).map(dropping).filter(meets_clues))
    }

    /// The vector without a random group of open variables, chosen so that it is about as likely
    /// positive as not. The group favours unlikely variables, and never holds a whole clue, so
    /// either answer is news.
    pub fn test(&self, stream: &mut Stream) -> Point {
        let keyed = |&i: &usize| (self.odds[i] * stream.random::<f64>(), i);
        let mut order: Vec<_> = self.open.iter().map(keyed).collect();
        order.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        let (mut y, mut chance_of_yes) = (self.vector.clone(), 1.0);
        for (rank, (_, i)) in order.into_iter().enumerate() {
            let without = chance_of_yes * self.chance_of_spare(i);
            if rank > 0 && chance_of_yes - 0.5 < 0.5 - without {
                break;
            }
            y.set(i, false);
            if self.clues.iter().all(|clue| !clue.get(i) || clue.meets(&y)) {
                chance_of_yes = without;
            } else {
                y.set(i, true);
            }
        }
        y
    }
}
