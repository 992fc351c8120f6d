//! `kind = "lattice"`.

use crate::support::Sandbox;

/// Runs a shipped config as `lattice.toml`.
fn shipped(name: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("lattice.toml", sandbox.succeeds(&["example", name])).succeeds(&["lattice.toml"]);
    sandbox
}

/// The vectors whose `column` is neither 0 nor empty, sorted, each with any other value than 1.
fn marked(sandbox: &Sandbox, column: &str) -> String {
    let rows = sandbox.rows("results/lattice/results.csv");
    let marks = rows.iter().filter_map(|row| match row[column].as_str() {
        "" | "0" => None,
        "1" => Some(row["vector"].clone()),
        value => Some(format!("{}:{value}", row["vector"])),
    });
    Vec::from_iter(std::collections::BTreeSet::from_iter(marks)).join(" ")
}

#[test]
fn figure_1_encloses_the_vectors_that_satisfy_the_target() {
    let sandbox = shipped("mdnf-fig1");
    let satisfies = |bits: &u8| [0b1001, 0b1100, 0b0010].iter().any(|term| bits & term == *term);
    let positive: Vec<_> = (0..16).filter(satisfies).map(|bits| format!("{bits:04b}")).collect();
    assert_eq!(marked(&sandbox, "positive"), positive.join(" "));
    assert_eq!(marked(&sandbox, "term"), "0010 1001 1100");
    let svg = sandbox.read("results/lattice/figure.svg");
    assert!((0..16).all(|bits| svg.contains(&format!(">{bits:04b}<"))));
}

#[test]
fn figure_2_marks_the_descendants_that_the_paper_lists() {
    assert_eq!(marked(&shipped("mdnf-fig2"), "descendant"), "0001 0010 0011 0100 0101 0110 0111");
}

#[test]
fn figure_3_has_the_queries_of_the_paper_and_follows_the_learner() {
    let sandbox = shipped("mdnf-fig3");
    assert_eq!(marked(&sandbox, "counterexample"), "110");
    assert_eq!(marked(&sandbox, "query"), "000:3 010 100:2");
    assert_eq!(marked(&sandbox, "answer"), "000:no 010:unknown 100:yes");

    let set = ["--set", "unknown=[]", "--set", "counterexamples=['110','101']"];
    sandbox.succeeds(&[&["lattice.toml", "--out", "results"], &set[..]].concat());
    assert_eq!(marked(&sandbox, "answer"), "000:no 001:no 010:yes 100:yes");
}

#[test]
fn the_trace_of_figure_3_has_the_steps_of_the_paper_in_order() {
    let trace = shipped("mdnf-fig3").succeeds(&["lattice.toml", "--trace"]);
    let mut rest = trace.as_str();
    for step in [
        "h = false: positive counterexample 110 [1]",
        "010: I don't know [?]",
        "the term x2.",
        "100: yes [+]",
        "000: no [−]",
        "below 100, so h takes it as the term x1.",
        "5  equivalence h = x1 | x2: accepted",
    ] {
        rest = rest.split_once(step).unwrap_or_else(|| panic!("{step} in {trace}")).1;
    }
    shipped("mdnf-fig1").refuses(&["lattice.toml", "--trace"], &["`counterexamples`"]);
}

#[test]
fn a_trace_tells_of_a_wrong_term_and_of_a_script_that_ends_early() {
    let sandbox = Sandbox::new();
    let script = "target = 'a & b | c'\nunknown = ['010']\ncounterexamples = ['110', '010']";
    sandbox.write("l.toml", format!("kind = 'lattice'\nvariables = 3\n{script}"));
    let trace = sandbox.succeeds(&["l.toml", "--trace"]);
    for step in ["negative counterexample 010 [2]", "accepts it: b.", "h = a & b, which is not"] {
        assert!(trace.contains(step), "{step} in {trace}");
    }
}

#[test]
fn a_wrong_lattice_is_refused_with_its_line() {
    let sandbox = Sandbox::new();
    let script = "variables = 3\ntarget = 'x1 | x2'\nunknown = ['010']";
    for (settings, cause) in [
        ("variables = 40", "too large to read"),
        ("variables = 0", "from 1"),
        ("variables = 3\ntarget = 'x1 & !x2'", "negation"),
        ("variables = 3\ntarget = 'x4'", "needs 4 variables"),
        ("variables = 3\ndescendants = { of = '0111', depth = 1 }", "each of the 3 variables"),
        ("variables = 3\ncounterexamples = ['110']", "need a `target`"),
        ("variables = 3\n[sweep]", "has no `sweep`"),
        (script, "no use without `counterexamples`"),
        // Reduce1 has made a term of 010, which is the point of the paper's example.
        (&format!("{script}\ncounterexamples = ['110', '011']"), "the hypothesis is x1 | x2"),
    ] {
        sandbox.write("bad.toml", format!("kind = 'lattice'\n{settings}\n"));
        sandbox.refuses(&["bad.toml"], &["bad.toml", cause, settings.lines().last().unwrap()]);
    }
    assert!(!sandbox.path("results").exists());
}
