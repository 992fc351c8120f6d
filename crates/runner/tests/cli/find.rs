//! `boolearn find`, on shell commands.
#![cfg(unix)]

use std::collections::HashSet;
use std::process::{Child, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use crate::support::Sandbox;

/// Logs the run, and defines `has ITEM`.
const PRELUDE: &str =
    r#"echo "<$*>" >>log; all=" $* "; has() { case $all in *" $1 "*) ;; *) return 1;; esac; };"#;
const TWO_SETS: &str = "! { has a && has c || has e; }";

/// The arguments of a search among a to f with the script `run.sh`.
fn arguments<'a>(flags: &[&'a str]) -> Vec<&'a str> {
    [&["find", "--items", "a,b,c,d,e,f"], flags, &["--", "sh", "run.sh", "{}"]].concat()
}

fn with_script(script: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("run.sh", format!("{PRELUDE}\n{script}\n"));
    sandbox
}

fn two_sets() -> Value {
    json!([{ "items": ["e"], "confirmed": true }, { "items": ["a", "c"], "confirmed": true }])
}

/// The number of runs, which must all differ.
#[track_caller]
fn runs(sandbox: &Sandbox) -> usize {
    let log = sandbox.read("log");
    assert_eq!(log.lines().collect::<HashSet<_>>().len(), log.lines().count(), "{log}");
    log.lines().count()
}

#[track_caller]
fn eventually(what: &str, condition: impl Fn() -> bool) {
    let after_a_pause = |_| {
        std::thread::sleep(Duration::from_millis(10));
        condition()
    };
    assert!((0..3000).any(after_a_pause), "{what} never happened");
}

/// Starts a search, and waits until its script has made the file `ready`.
fn start(sandbox: &Sandbox, flags: &[&str]) -> Child {
    let mut command = sandbox.command(&arguments(flags));
    let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    eventually("the run", || sandbox.path("ready").exists());
    child
}

/// Whether the process whose number is in the file `pid` has ended.
fn has_ended(sandbox: &Sandbox) -> bool {
    let pid = sandbox.read("pid");
    let stat = std::fs::read_to_string(format!("/proc/{}/stat", pid.trim()));
    let exists =
        rustix::process::test_kill_process(Pid::from_raw(pid.trim().parse().unwrap()).unwrap());
    exists.is_err() || stat.is_ok_and(|stat| stat.contains(") Z "))
}

#[test]
fn every_set_is_found_and_proved() {
    for jobs in ["1", "4"] {
        let sandbox = with_script(TWO_SETS);
        let result = sandbox.json(&arguments(&["--json", "--jobs", jobs]));
        assert_eq!((&result["sets"], &result["complete"]), (&two_sets(), &json!(true)));
        assert_eq!(result["runs"], runs(&sandbox));
    }
    let text = with_script(TWO_SETS).succeeds(&arguments(&[]));
    assert!(text.contains("found: a c\n") && text.contains("is complete"), "{text}");
}

#[test]
fn jobs_run_at_once() {
    // The first run ends only when a second has started.
    let sandbox = with_script("until [ $(wc -l <log) -ge 2 ]; do sleep 0.01; done");
    let result = sandbox.json(&arguments(&["--json", "--jobs", "2", "--timeout", "30"]));
    assert_eq!(result["outcomes"]["timeout"], 0);
}

#[test]
fn items_reach_the_command_as_they_are() {
    let sandbox = Sandbox::new();
    let odd = ["-x", "two words", "$(touch made)", "*", "it's", "#7", "-Wl,-z", "é"];
    let saved = "\u{feff}# flags\r\n-x\r\n\r\n  two words\t\r\n$(touch made)\r\n*\r\nit's\r\n#7\r\n\"-Wl,-z\"\r\né";
    sandbox.write("items.txt", saved);
    let script = r#"[ "$(printf '%s\n' "$@")" = "$BOOLEARN_ITEMS" ] || exit 125; [ $# -lt 8 ]"#;
    let search =
        ["find", "--json", "--items-file", "items.txt", "--", "sh", "-c", script, "sh", "{}"];
    assert_eq!(sandbox.json(&search)["sets"], json!([{ "items": odd, "confirmed": true }]));
    assert!(!sandbox.path("made").exists());
}

#[test]
fn a_set_that_cannot_be_tested_is_reported_unconfirmed() {
    let sandbox = with_script(&format!("[ \"$*\" = 'a c' ] && exit 125; {TWO_SETS}"));
    let result = sandbox.json(&arguments(&["--json"]));
    assert_eq!(result["sets"][1], json!({ "items": ["a", "c"], "confirmed": false }));
    assert_eq!(result["complete"], false);
    assert!(sandbox.succeeds(&arguments(&[])).contains("a c: this set cannot be tested itself"));
}

#[test]
fn items_that_clash_hide_no_set() {
    let sandbox =
        with_script(&format!("has a && has e && exit 125; has b && has d && exit 125; {TWO_SETS}"));
    let result = sandbox.json(&arguments(&["--json"]));
    assert_eq!((&result["sets"], &result["complete"]), (&two_sets(), &json!(false)));
    assert!(result["unproved"][0].as_str().unwrap().contains("2 could not be tested"), "{result}");
}

#[test]
fn the_extremes_are_put_in_words() {
    let cases = [
        ("exit 3", "fails with no items", true),
        ("kill -KILL $$", "fails with no items", true),
        ("exit 3", "may need at least one argument", true),
        ("[ $# != 0 ] && ! has b", "may need at least one argument", false),
        ("[ $# != 0 ] && ! has b", "  confirmed    b\n", false),
        ("exit 0", "Nothing failed", true),
        ("exit 125", "Nothing could be tested", false),
        ("! has b || has e", "contradict monotonicity", false),
    ];
    for (script, words, is_complete) in cases {
        let text = with_script(script).succeeds(&arguments(&[]));
        assert!(text.contains(words) && text.contains("is complete") == is_complete, "{text}");
    }
}

#[test]
fn a_timeout_ends_the_whole_group_and_a_longer_one_tries_again() {
    let hang = "[ $# = 6 ] && [ ! -e pid ] && { (trap '' TERM; sleep 600) & echo $! >pid; wait; }";
    let sandbox = with_script(&format!("{hang}; exit 0"));
    let with_timeout =
        |time| sandbox.json(&arguments(&["--json", "--state", "s", "--timeout", time]));
    let result = with_timeout("1s");
    assert!(result["outcomes"]["timeout"] != 0 && result["complete"] == false, "{result}");
    eventually("the end of the grandchild", || has_ended(&sandbox));
    assert_eq!(with_timeout("1000ms")["runs"], 0);
    assert_eq!(with_timeout("1m")["complete"], true);
}

#[test]
fn an_interrupt_ends_the_group_and_loses_nothing() {
    let hang = "[ $(wc -l <log) -eq 5 ] && { sleep 600 & echo $! >pid; touch ready; wait; }";
    let sandbox = with_script(&format!("{hang}; {TWO_SETS}"));
    let search = start(&sandbox, &["--state", "s"]);
    sandbox.refuses(&arguments(&["--state", "s"]), &["another search is using s"]);
    kill_process(Pid::from_child(&search), Signal::INT).unwrap();
    let output = search.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8(output.stdout).unwrap().contains("It was interrupted"));
    eventually("the end of the grandchild", || has_ended(&sandbox));
    let result = sandbox.json(&arguments(&["--json", "--state", "s"]));
    assert_eq!((&result["sets"], &result["earlier_runs"]), (&two_sets(), &json!(4)));
}

#[test]
fn a_killed_search_goes_on() {
    let sandbox = with_script(&format!("[ $(wc -l <log) -eq 9 ] && kill -KILL $PPID; {TWO_SETS}"));
    let search = arguments(&["--json", "--state", "s"]);
    assert_eq!(sandbox.command(&search).output().unwrap().status.code(), None);
    let result = sandbox.json(&search);
    assert_eq!((&result["sets"], &result["earlier_runs"]), (&two_sets(), &json!(8)));
}

#[test]
fn the_budget_bounds_each_call_and_no_subset_runs_twice() {
    let sandbox = with_script(TWO_SETS);
    let step =
        || sandbox.json(&arguments(&["--json", "--state", "s", "--max-runs", "5", "-j", "3"]));
    let first = step();
    assert_eq!((&first["stopped"], &first["complete"]), (&json!("max-runs"), &json!(false)));
    assert_eq!(runs(&sandbox), 5);
    let last = (0..20).map(|_| step()).find(|result| result["stopped"].is_null()).unwrap();
    assert_eq!((&last["sets"], &last["complete"]), (&two_sets(), &json!(true)));
    assert_eq!(step()["earlier_runs"], runs(&sandbox));
}

/// Version 1 of the format, which later releases must still read.
const STATE: &str = r#"{"format":"boolearn-find","version":1,"items":["é"],"command":["true"]}
{"outcome":"pass","subset":"0"}
{"outcome":"pass","subset":"1"}
"#;
const TINY: [&str; 8] = ["find", "--json", "--items", "é", "--state", "s", "--", "true"];

#[test]
fn a_state_that_is_cut_at_any_byte_is_mended() {
    let sandbox = Sandbox::new();
    for cut in 0..=STATE.len() {
        let kept = &STATE.as_bytes()[..cut];
        let whole_lines = kept.iter().filter(|&&byte| byte == b'}').count();
        assert_eq!(sandbox.write("s", kept).json(&TINY)["runs"], 3 - whole_lines.max(1), "{cut}");
        assert_eq!(sandbox.read("s"), STATE, "{cut}");
    }
}

#[test]
fn a_foreign_state_is_refused_and_left_alone() {
    let sandbox = Sandbox::new();
    let cases = [
        (STATE.replace("é", "b"), "another search, whose items"),
        (STATE.replace("true", "false"), "another search, whose command"),
        (STATE.replace(":1,", ":2,"), "format version 2"),
        (STATE.replace("\"0\"", "\"00\""), "s:2"),
        ("my notes".to_owned(), "not a state file"),
    ];
    for (content, cause) in cases {
        sandbox.write("s", &content).refuses(&TINY, &[cause]);
        assert_eq!(sandbox.read("s"), content);
    }
}

/// `tests/stored/find-1/` holds what release 0.1.0 wrote. Never change or remake it.
#[test]
fn a_state_of_the_first_release_goes_on() {
    let stored = |name: &str| {
        let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored/find-1");
        std::fs::read_to_string(folder.join(name)).unwrap()
    };
    let items = "a,b,c,d,e,f,g,h,i,j,k,l";
    let search = ["find", "--json", "--items", items, "--state", "s", "--", "sh", "try.sh"];
    let sets = json!([
        { "items": ["b", "g"], "confirmed": true },
        { "items": ["d", "e", "k"], "confirmed": true }
    ]);
    for (name, earlier) in [("finished.jsonl", 72), ("cut-short.jsonl", 45)] {
        let sandbox = Sandbox::new();
        let result =
            sandbox.write("try.sh", stored("try.sh")).write("s", stored(name)).json(&search);
        assert_eq!((&result["sets"], &result["earlier_runs"]), (&sets, &json!(earlier)));
        assert_eq!(result["runs"], 72 - earlier);
        assert!(result["stopped"].is_null() && sandbox.read("s").starts_with(&stored(name)));
        assert_eq!(sandbox.json(&search)["runs"], 0);
    }
}

#[test]
fn a_list_on_the_one_line_of_a_file_gets_a_note() {
    for (text, is_noted) in [("a,b,c\n", true), ("a;b", true), ("a", false), ("a,b\nc", false)] {
        let sandbox = Sandbox::new();
        let output =
            sandbox.write("f", text).exits(0, &["find", "--items-file", "f", "--", "true"]);
        let notes = String::from_utf8(output.stderr).unwrap();
        assert_eq!(notes.contains("is taken as one item"), is_noted, "{text}");
    }
}

#[test]
fn only_an_incomplete_search_is_told_how_to_go_on() {
    for (script, is_told) in [("exit 1", false), ("exit 0", true)] {
        let sandbox = with_script(script);
        let output = sandbox.command(&arguments(&["--max-runs", "1"])).output().unwrap();
        let notes = String::from_utf8(output.stderr).unwrap();
        assert_eq!((notes.contains("--state"), notes.contains("spot-check")), (is_told, !is_told));
    }
}

#[test]
fn a_missing_interpreter_is_named() {
    let cases = [("#!/absent/sh\n", "`#!/absent/sh`"), ("#!/bin/sh\r\n", "Windows line ends")];
    for (script, cause) in cases {
        let sandbox = Sandbox::new();
        // Another process writes it, since a file that a parallel test's fork holds cannot start.
        let mut install = std::process::Command::new("install");
        install.arg(sandbox.write("text", script).path("text")).arg(sandbox.path("try"));
        assert!(install.status().unwrap().success());
        sandbox.refuses(&["find", "--items", "a", "--", "./try"], &["interpreter", cause]);
    }
}

#[test]
fn bad_input_is_refused() {
    let sandbox = Sandbox::new();
    let refuses =
        |words: &str, cause: &[&str]| sandbox.refuses(&Vec::from_iter(words.split(' ')), cause);
    refuses("find --items a --state s -- ./absent {}", &["cannot start `./absent`"]);
    refuses("find --items a -- {}", &["must start with a program"]);
    refuses("find --items a,b,a -- true", &["listed twice"]);
    refuses("find --items , -- true", &["no items"]);
    refuses("find --items a --timeout 0 -- true", &["above 0"]);
    refuses("find --items a --jobs 0 -- true", &["--jobs"]);
    refuses("find -- true", &["--items-file"]);
    sandbox.write("many", (0..10_001).map(|item| format!("{item}\n")).collect::<String>());
    refuses("find --items-file many -- true", &["many:10001", "limit of 10000 items"]);
    // The mistyped command made no run, so its state does not stand in the way of the right one.
    sandbox.succeeds(&["find", "--items", "a", "--state", "s", "--", "true"]);
}
