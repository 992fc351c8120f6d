//! `scripts/slurm-submit.sh` against stand-ins for Slurm. `scripts/test-slurm.sh` has a real one.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Output};

use crate::support::Sandbox;

/// Numbers jobs from 1, and picks the last of several clusters.
const SBATCH: &str = r#"echo "$*" >>sbatch.log
cluster=''
for option; do
    case $option in
        --clusters=*) cluster=";${option##*[=,]}" ;;
        --test-only) exit ;;
    esac
done
echo "Welcome to the cluster"
echo "$(grep -c '' sbatch.log)$cluster""#;

/// Every partition is hidden, and only the cluster `west` has a queue.
const SQUEUE: &str = r#"case "$* ${SQUEUE_NAMES-}" in
    *--all*--clusters=west\ ) echo "CLUSTER: west"; cat queue ;;
esac"#;

/// A cluster on which the `missing` shards are not finished.
fn cluster(missing: impl Iterator<Item = u32>) -> Sandbox {
    let sandbox = Sandbox::new();
    let missing = Vec::from_iter(missing.map(|index| index.to_string())).join(",");
    for (name, body) in [
        ("bin/sbatch", SBATCH),
        ("bin/squeue", SQUEUE),
        ("bin/scancel", r#"echo "$*" >>scancel.log"#),
        ("bin/boolearn", &format!("echo {missing}")),
    ] {
        sandbox.write(name, format!("#!/bin/sh\n{body}\n"));
        fs::set_permissions(sandbox.path(name), fs::Permissions::from_mode(0o755)).unwrap();
    }
    sandbox
}

fn submit(sandbox: &Sandbox, args: &str) -> Output {
    let path = format!("{}:{}", sandbox.path("bin").display(), std::env::var("PATH").unwrap());
    Command::new("bash")
        .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/../../scripts/slurm-submit.sh"))
        .args(args.split(' '))
        .envs([("PATH", &*path), ("BOOLEARN", "boolearn"), ("SQUEUE_NAMES", "other")])
        .current_dir(sandbox.path(""))
        .output()
        .unwrap()
}

/// The last value of `option` in each call to sbatch.
fn given(sandbox: &Sandbox, option: &str) -> Vec<String> {
    let last =
        |call: &str| call.rsplit(' ').find_map(|word| word.strip_prefix(option).map(Into::into));
    sandbox.read("sbatch.log").lines().map(|call| last(call).unwrap_or_default()).collect()
}

#[test]
fn shards_are_listed_as_ranges() {
    let sandbox = cluster((0..1042).filter(|index| ![3, 5].contains(index)));
    assert!(submit(&sandbox, "c.toml 1042").status.success());
    assert_eq!(given(&sandbox, "--array="), ["0-2,4,6-1041", ""]);
}

#[test]
fn scattered_shards_make_several_arrays_that_slurm_takes() {
    let sandbox = cluster((0..3000).step_by(2));
    assert!(submit(&sandbox, "c.toml 3000 --at-once 7").status.success());
    let arrays = given(&sandbox, "--array=");
    assert!(arrays.iter().all(|list| list.len() <= 4096));
    let indices =
        arrays.iter().filter_map(|list| list.strip_suffix("%7")).flat_map(|list| list.split(','));
    assert!(indices.map(|index| index.parse::<u32>().unwrap()).eq((0..3000).step_by(2)));
    assert_eq!(given(&sandbox, "--dependency="), ["", "afterany:1", "afterany:1:2"]);
}

#[test]
fn no_option_loses_the_number_of_a_job() {
    let sandbox = cluster(0..4);
    let refuses = |option: &str, cause: &str| {
        let output = submit(&sandbox, &format!("c.toml 4 -- {option}"));
        assert_eq!(output.status.code(), Some(2), "{option}");
        assert!(String::from_utf8(output.stderr).unwrap().contains(cause), "{option}");
    };
    for option in ["--quiet", "--qui", "-Q", "-HQ", "--arr=1", "-Ha1"] {
        refuses(option, "cannot be passed on");
    }
    assert!(!sandbox.path("sbatch.log").exists());
    refuses("--test-only", "no number for the shard job");
    assert_eq!(given(&sandbox, "--array="), ["0-3"], "no merge follows");
}

#[test]
fn a_second_call_finds_its_jobs_on_another_cluster_and_joins_them() {
    let sandbox = cluster(0..4);
    assert!(submit(&sandbox, "c.toml 4 -- --clusters=east,west").status.success());
    sandbox.write("queue", "1 0\n1 1\n2 N/A\n99 2\n");
    assert!(submit(&sandbox, "c.toml 4 -- --clusters=west,east").status.success());
    assert_eq!(given(&sandbox, "--clusters="), ["east,west", "west", "west", "west"]);
    assert_eq!(given(&sandbox, "--array="), ["0-3", "", "2-3", ""]);
    assert_eq!(given(&sandbox, "--dependency=")[3], "afterany:1:3");
    assert_eq!(sandbox.read("scancel.log"), "--state=PENDING --clusters=west 2\n");
}
