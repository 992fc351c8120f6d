//! `--flaky`. How often it is right is tested in `core`, where runs are cheap.

use serde_json::json;

use super::{arguments, runs, with_script};

/// Fails with b and e, by a coin that depends on the items and on how often they have run.
const HALF_THE_TIME: &str = r#"
    has b && has e || exit 0
    set -- $(grep -xF "<$*>" log | cksum); [ $(($1 / 1024 % 2)) = 0 ]"#;

#[test]
fn a_flaky_set_comes_with_its_rate_and_what_could_be_missed() {
    let sandbox = with_script(HALF_THE_TIME);
    let search = arguments(&["--json", "--flaky", "--state", "s"]);
    let result = sandbox.json(&search);
    let [set] = &result["sets"].as_array().unwrap()[..] else { panic!("{result}") };
    assert_eq!((&set["items"], &set["confirmed"]), (&json!(["b", "e"]), &json!(true)));
    assert!((0.25..0.75).contains(&set["failure_rate"].as_f64().unwrap()), "{result}");
    assert!(set["confidence"].as_f64().unwrap() > 0.95, "{result}");
    assert!((0.01..0.1).contains(&result["missed_rate"].as_f64().unwrap()), "{result}");
    assert_eq!((&result["runs"], &result["complete"]), (&json!(runs(&sandbox)), &json!(true)));

    let again = sandbox.json(&search);
    assert_eq!((&again["sets"], &again["runs"]), (&result["sets"], &json!(0)));
    let text = sandbox.succeeds(&arguments(&["--flaky", "--state", "s"]));
    assert!(text.contains("% sure") && text.contains("no set was missed that fails"), "{text}");
}

#[test]
fn it_goes_on_with_jobs_from_a_search_that_met_the_flakiness() {
    // Jobs would race for the coin, so here only the third run is lucky.
    let sandbox = with_script("has b && has e || exit 0; [ $(wc -l <log) -eq 3 ]");
    assert!(sandbox.succeeds(&arguments(&["--state", "s"])).contains("again with `--flaky`"));
    let search = arguments(&["--json", "--flaky", "--state", "s", "-j", "3", "--max-sets", "1"]);
    let result = sandbox.json(&search);
    assert_eq!(result["sets"][0]["items"], json!(["b", "e"]));
    assert_eq!(result["stopped"], "max-sets");
    assert_eq!(sandbox.json(&search)["runs"], 0);
}
