//! What a release stored must open whole in every later one.
//!
//! `tests/stored/N/` holds configs, results and shards of format N. Never change or remake them:
//! a new format gets a new folder.

use std::fs;
use std::path::Path;

use crate::support::Sandbox;

const NAMES: [&str; 4] = ["curve", "needed", "queries", "reduce"];

/// A copy of the files of format 1.
fn stored() -> Sandbox {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored/1");
    let sandbox = Sandbox::new();
    let mut pending = vec![root.clone()];
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            pending.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else {
            let name = path.strip_prefix(&root).unwrap().to_str().unwrap();
            sandbox.write(name, fs::read(&path).unwrap());
        }
    }
    sandbox
}

/// The stems of columns whose stored values are wrong: intervals of fractions that do not cover.
const CORRECTED: [&str; 3] = ["observed", "tail", "final_error"];

/// Asserts that the table in `folder` has every stored value. It may have more columns.
fn assert_holds_stored_table(sandbox: &Sandbox, folder: &str, name: &str) {
    let [fresh, kept] =
        [folder, "results"].map(|out| sandbox.rows(&format!("{out}/{name}/results.csv")));
    assert_eq!(fresh.len(), kept.len(), "{name}");
    for (fresh, kept) in fresh.iter().zip(&kept) {
        for (column, value) in kept {
            let stem = column.strip_suffix("_low").or(column.strip_suffix("_high"));
            if stem.is_some_and(|stem| CORRECTED.contains(&stem)) {
                assert_eq!(fresh[column].is_empty(), value.is_empty(), "{name}: {column}");
                continue;
            }
            match (fresh[column].parse::<f64>(), value.parse::<f64>()) {
                (Ok(fresh), Ok(kept)) => {
                    assert!((fresh - kept).abs() <= 1e-9 * kept, "{name}: {column}")
                }
                _ => assert_eq!(&fresh[column], value, "{name}: {column}"),
            }
        }
    }
}

#[test]
fn stored_shards_merge_into_the_stored_tables() {
    let sandbox = stored();
    for name in NAMES {
        sandbox.succeeds(&["merge", &format!("{name}.toml"), "--out", "shards"]);
        assert_holds_stored_table(&sandbox, "shards", name);
    }
}

/// This also pins the random streams, which a new version of `rand` could change.
#[test]
fn stored_configs_give_the_stored_tables() {
    let sandbox = stored();
    for name in ["curve", "queries", "reduce"] {
        sandbox.succeeds(&[&format!("{name}.toml"), "--out", "again"]);
        assert_holds_stored_table(&sandbox, "again", name);
    }
}

#[test]
fn stored_results_are_drawn_and_reported() {
    let sandbox = stored();
    sandbox.succeeds(&["report"]);
    assert!(sandbox.read("results/index.html").contains("A stored curve"));
    for name in NAMES {
        let said = sandbox.exits(0, &["plot", &format!("{name}.toml")]);
        assert!(said.stderr.is_empty(), "{said:?}");
        assert!(sandbox.path(&format!("results/{name}/figure.pdf")).exists());
    }
}

#[test]
fn shards_of_differing_builds_are_refused() {
    let sandbox = stored();
    sandbox.succeeds(&["curve.toml", "--out", "shards", "--shard", "1/2"]);
    let merge = ["merge", "curve.toml", "--out", "shards"];
    sandbox.refuses(&merge, &["differing builds", "0/2 by", "1/2 by"]);
    assert_eq!(sandbox.succeeds(&[&merge[..], &["--missing", "2"]].concat()), "0\n");
}
