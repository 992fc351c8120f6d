//! The findings in plain words, and as JSON.

use boolearn_core::boolean::Point;
use boolearn_core::learner::find::{FailingSet, Findings, Outcome, Stop};
use serde_json::{Value, json};

use super::items::Items;
use super::outcome::word;
use crate::console::counted;

/// What to do about a command that fails with no items.
const NEEDS_ARGUMENT: &str = "The command may need at least one argument. If so, let it pass \
                              without: sh -c '[ $# = 0 ] || COMMAND \"$@\"' sh {}";

pub(crate) struct Report<'a> {
    pub findings: &'a Findings,
    pub items: &'a Items,
}

impl Report<'_> {
    pub fn json(&self) -> Value {
        let Self { findings, items } = *self;
        let set = |set: &FailingSet| json!({ "items": items.of(&set.items), "confirmed": set.is_confirmed() });
        let contradiction = |(fail, pass): &(Point, Point)| json!({ "fails": items.of(fail), "passes": items.of(pass) });
        let outcomes = findings.outcomes.iter().copied();
        json!({
                    "sets": findings.sets.iter().map(set).collect::<Value>(),
                    "complete": findings.is_complete(),
                    "runs": findings.runs,
                    "earlier_runs": self.earlier_runs(),
                    "outcomes": outcomes.map(|(o, count)| (word(o), count)).collect::<Value>(),
                    "stopped": findings.stop.map(|stop| match stop {
         Stop::MaxRuns => "max-runs",
        Stop::Interrupted => "interrupted",
        _ => "contradictions",
        }),
                    "contradictions": findings.contradictions.iter().map(contradiction).collect::<Value>(),
                    "unproved": self.unproved(),
                })
    }

    pub fn text(&self) -> String {
        let findings = self.findings;
        let mut lines = vec![self.headline()];
        lines.extend(findings.sets.iter().map(|set| {
            let mark = if set.is_confirmed() { "confirmed  " } else { "unconfirmed" };
            format!("  {mark}  {}", self.items.spell(&set.items))
        }));
        if findings.sets.iter().any(|set| set.items.count_ones() == 0) {
            lines.push(NEEDS_ARGUMENT.into());
        }
        if findings.is_complete() {
            lines.push(
                "The search is complete, provided that adding items never mends a failure.".into(),
            );
        } else {
            lines.push("The search is incomplete:".into());
            lines.extend(
                self.unproved().iter().map(|s| format!("  - {}", s.replace('\n', "\n      "))),
            );
        }
        lines.push(self.tally());
        lines.join("\n")
    }

    fn headline(&self) -> String {
        match &self.findings.sets[..] {
            [] if self.count(Outcome::Fail) > 0 => "No minimal failing set was found.".into(),
            [] if self.count(Outcome::Pass) > 0 => "Nothing failed.".into(),
            [] if self.findings.stop.is_some() => "Nothing has been tested yet.".into(),
            [] => "Nothing could be tested.".into(),
            [set] if set.items.count_ones() == 0 && set.is_confirmed() => {
                "The command fails with no items at all (`--verbose` shows its output):".into()
            }
            sets => format!("{}:", counted(sets.len(), "minimal failing set")),
        }
    }

    /// What keeps the search from being complete, and why.
    fn unproved(&self) -> Vec<String> {
        let Self { findings, items } = *self;
        let stop = findings.stop.filter(|_| !findings.is_complete()).map(|stop| match stop {
            Stop::MaxRuns => "It stopped at the limit of `--max-runs`.".to_owned(),
            Stop::Interrupted => "It was interrupted.".to_owned(),
            _ => "It gave up after several contradictions.".to_owned(),
        });
        let contradictions = findings.contradictions.iter().map(|(fail, pass)| {
            if fail.count_ones() == 0 {
                let pass = self.brief(pass);
                return format!(
                    "The run with no items fails, but one with {pass} passes.\n{NEEDS_ARGUMENT}"
                );
            }
            format!(
                "Two runs contradict monotonicity, so the command is flaky or one item mends \
                 another's failure.\nfails:   {}\npasses:  {}",
                items.spell(fail),
                items.spell(pass)
            )
        });
        let unexplained = findings.unexplained.iter().map(|run| {
            format!("A failing run holds a further set, not yet narrowed down: {}", self.brief(run))
        });
        let sets = findings.sets.iter().flat_map(|set| self.doubts(set));
        stop.into_iter()
            .chain(contradictions)
            .chain(unexplained)
            .chain(sets)
            .chain(self.open())
            .collect()
    }

    fn doubts(&self, set: &FailingSet) -> impl Iterator<Item = String> {
        let name = self.items.spell(&set.items);
        let untested = set.witnesses.map(|count| {
            format!(
                "{name}: this set cannot be tested itself. With one more item it failed \
                 {count} times, and never passed."
            )
        });
        let doubtful = (set.doubtful.count_ones() > 0).then(|| {
            let which = if set.doubtful.count_ones() > 1 { "any one of " } else { "" };
            let items = self.items.spell(&set.doubtful);
            format!("{name}: this set may be too large. No run shows that it passes without {which}{items}.")
        });
        untested.into_iter().chain(doubtful)
    }

    fn open(&self) -> Option<String> {
        let open = Some(&self.findings.open).filter(|open| !open.is_empty())?;
        let at_least = if open.is_partial { "at least " } else { "" };
        let reasons =
            [(open.untestable, "could not be tested"), (open.others, "got no passing run")];
        let reasons = reasons.iter().filter(|(count, _)| *count > 0);
        let reasons: Vec<_> =
            reasons.map(|(count, why)| format!("{at_least}{count} {why}")).collect();
        Some(match &open.example {
            Some(example) => format!(
                "A set may be missing. Of the largest subsets that contain no known set, {}.\n\
                 One is: {}",
                reasons.join(" and "),
                self.brief(example),
            ),
            None => "A set may be missing: the subsets to rule out are too many to list.".into(),
        })
    }

    /// `subset` by its items, or by those that it lacks if that is shorter.
    fn brief(&self, subset: &Point) -> String {
        let lacking = subset.complement();
        match lacking.count_ones() {
            0 => "all items".to_owned(),
            count if count < subset.count_ones() => {
                format!("all but {}", self.items.spell(&lacking))
            }
            _ => self.items.spell(subset),
        }
    }

    fn tally(&self) -> String {
        let earlier = match self.earlier_runs() {
            0 => String::new(),
            count => format!(", and {count} from the state file"),
        };
        let outcomes = self.findings.outcomes.iter().filter(|(_, count)| *count > 0);
        let outcomes =
            Vec::from_iter(outcomes.map(|(outcome, count)| format!("{count} {}", word(*outcome))));
        let outcomes =
            if outcomes.is_empty() { String::new() } else { format!(" ({})", outcomes.join(", ")) };
        format!("{}{earlier}{outcomes}", counted(self.findings.runs, "run"))
    }

    fn earlier_runs(&self) -> usize {
        self.findings.outcomes.iter().map(|(_, count)| count).sum::<usize>() - self.findings.runs
    }

    fn count(&self, outcome: Outcome) -> usize {
        self.findings.outcomes.iter().find(|(o, _)| *o == outcome).map_or(0, |(_, count)| *count)
    }
}
