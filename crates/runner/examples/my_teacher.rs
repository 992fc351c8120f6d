//! `boolearn` with one more teacher, which configs can name as `teacher = "shy"`.

use runner::boolearn_core::oracle::{Answer, Coins, Membership, Stop};
use runner::boolearn_core::{boolean::Point, monotone::MonotoneDnf};
use runner::{Learners, QueryTeacher};

/// On heads it says "I don't know" in place of "yes". It never holds back a "no".
struct Shy<'a> {
    target: &'a MonotoneDnf,
    coins: Coins,
}

impl Membership for Shy<'_> {
    fn variables(&self) -> usize {
        self.target.variables()
    }

    fn membership(&mut self, vector: &Point) -> Result<Answer, Stop> {
        let is_positive = self.target.accepts(vector);
        let is_shy = is_positive && self.coins.is_heads(vector);
        Ok(if is_shy { Answer::Unknown } else { is_positive.into() })
    }
}

fn learners() -> Learners {
    let shy = QueryTeacher::new(|target, p, stream| {
        Box::new(Shy { target, coins: Coins::new(p, stream) })
    });
    // Its silence gives the class away, so an answer is worth a whole bit at any p.
    Learners::default().with_teacher("shy", shy.with_capacity(|_| 1.0))
}

fn main() -> std::process::ExitCode {
    runner::run(std::env::args_os(), &learners())
}

#[test]
fn it_conforms_and_can_be_learned_from() {
    learners().check_query_learner("learn-mdnf", "shy").unwrap();
}
