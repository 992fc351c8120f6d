//! `--fails-with` and `--logs`.

use serde_json::json;

use super::{arguments, runs, with_script};

const TWO_FAULTS: &str = r#"
    has a && has c && { echo start; echo "error: boom" >&2; exit 3; }
    has e && { echo "another error: boom"; exit 1; }
    echo "error: boom""#;

#[test]
fn only_a_failure_that_matches_counts() {
    let sandbox = with_script(TWO_FAULTS);
    let result = sandbox.json(&arguments(&["--json", "--fails-with", "^error: bo+m$"]));
    assert_eq!(result["sets"], json!([{ "items": ["a", "c"], "confirmed": true }]));
    assert!(result["outcomes"]["untestable"] != 0 && result["complete"] == false, "{result}");
    let notes = sandbox.exits(0, &arguments(&["--fails-with", "absent"])).stderr;
    assert!(String::from_utf8(notes).unwrap().contains("no failure matched"));
}

#[test]
fn the_logs_keep_every_run_of_every_call() {
    let sandbox = with_script(TWO_FAULTS);
    for jobs in ["1", "3"] {
        sandbox.succeeds(&arguments(&["--logs", "out/logs", "--jobs", jobs]));
        assert_eq!(sandbox.path("out/logs").read_dir().unwrap().count(), runs(&sandbox));
    }
    let kept =
        |run| ["items", "status", "output"].map(|f| sandbox.read(&format!("out/logs/{run}/{f}")));
    assert_eq!(kept("00001"), ["", "pass, exit status: 0\n", "error: boom\n"]);
    let all = ["a\nb\nc\nd\ne\nf\n", "fail, exit status: 3\n", "start\nerror: boom\n"];
    assert_eq!(kept("00002"), all);
}
