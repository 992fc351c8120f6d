//! An oracle that tells each query with its answer.

use boolearn_core::boolean::{Formula, NamedFormula, Names, Point};
use boolearn_core::monotone::MonotoneDnf;
use boolearn_core::oracle::{Answer, Equivalence, Membership, Stop};

use crate::Result;
use crate::experiment::Lines;

/// A longer formula is shown by this many terms and the number of the others.
const MAX_TERMS_SHOWN: usize = 16;

pub(in crate::experiment) struct Tracer<'a, O> {
    pub oracle: O,
    target: &'a MonotoneDnf,
    names: &'a Names,
    out: Lines<'a>,
    queries: u64,
    /// A query has no way to fail with an error of printing, so the first one waits here.
    printed: Result<()>,
}

impl<'a, O> Tracer<'a, O> {
    /// Tells `heading` and the target.
    pub fn start(
        oracle: O,
        target: &'a MonotoneDnf,
        names: &'a Names,
        heading: &str,
        out: Lines<'a>,
    ) -> Result<Self> {
        let tracer = Self { oracle, target, names, out, queries: 0, printed: Ok(()) };
        let n = target.variables();
        let bits = match *names == Names::default() {
            true if n > 2 => format!("x1 to x{n}"),
            _ => Vec::from_iter((0..n).map(|variable| names.spelling(variable))).join(" "),
        };
        let text =
            format!("{heading}\nTarget: {}\nBits, from the left: {bits}\n", tracer.spell(target));
        (tracer.out)(&text)?;
        Ok(tracer)
    }

    pub fn finish(self, summary: &str) -> Result<()> {
        self.printed?;
        (self.out)(&format!("\n{summary}"))
    }

    pub fn spell(&self, dnf: &MonotoneDnf) -> String {
        let shown = dnf.terms().take(MAX_TERMS_SHOWN);
        let formula =
            Formula::any(shown.map(|term| Formula::all(term.ones().map(Formula::Feature))));
        let formula = NamedFormula { formula, names: self.names.clone() };
        match dnf.len().saturating_sub(MAX_TERMS_SHOWN) {
            0 => formula.to_string(),
            more => format!("{formula} | … ({more} more)"),
        }
    }

    fn log(&mut self, line: &str) {
        self.queries += 1;
        self.tell(&format!("{:>5}  {line}", self.queries));
    }

    fn tell(&mut self, line: &str) {
        if self.printed.is_ok() {
            self.printed = (self.out)(line);
        }
    }
}

impl<O: Membership> Membership for Tracer<'_, O> {
    fn variables(&self) -> usize {
        self.oracle.variables()
    }

    fn membership(&mut self, vector: &Point) -> Result<Answer, Stop> {
        let answer = self.oracle.membership(vector)?;
        let words = match (answer, self.target.accepts(vector)) {
            (Answer::Yes, true) => "yes",
            (Answer::No, false) => "no",
            (Answer::Yes, false) => "yes (but it is negative)",
            (Answer::No, true) => "no (but it is positive)",
            (Answer::Unknown, true) => "I don't know (it is positive)",
            (Answer::Unknown, false) => "I don't know (it is negative)",
        };
        self.log(&format!("  membership {vector}: {words}"));
        Ok(answer)
    }

    fn remark(&mut self, words: &str, variables: &Point) {
        let names = variables.ones().map(|variable| format!(" {}", self.names.spelling(variable)));
        self.tell(&format!("{:11}{words}{}", "", String::from_iter(names)));
    }
}

impl<O: Equivalence> Equivalence for Tracer<'_, O> {
    fn equivalence(&mut self, hypothesis: &MonotoneDnf) -> Result<Option<Point>, Stop> {
        let counterexample = self.oracle.equivalence(hypothesis)?;
        let words = counterexample.as_ref().map_or("accepted".to_owned(), |v| {
            let accepted = hypothesis.accepts(v);
            let class = if accepted { "negative" } else { "positive" };
            let noise = if accepted == self.target.accepts(v) { " (a wrong label)" } else { "" };
            format!("{class} counterexample {v}{noise}")
        });
        self.log(&format!("equivalence h = {}: {words}", self.spell(hypothesis)));
        Ok(counterexample)
    }
}
