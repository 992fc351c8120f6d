use std::fs;

use super::*;
use crate::experiment::curve::Curves;
use crate::results::file_names;

fn config(settings: &str) -> Config {
    Config::from_text(&format!("target = 'x1 & x2'\nk = 2\ntest_examples = 'exact'\n{settings}"))
}

#[test]
fn a_journal_may_be_cut_at_any_byte_of_its_last_record() {
    let config = config("trials = 20\nsweep = { p = 0.3, m = [4, 5], n = [1, 4] }");
    let sweep = Sweep::new(&config, Curves::default()).unwrap();
    let crew = Crew {
        pool: rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap(),
        quiet: true,
        keeps_journal: true,
    };
    let folder = tempfile::tempdir().unwrap();
    // Returns the trials that the journal held, and the table after the rest.
    let resume = || {
        let mut ledger = Ledger::<Curves>::new(2);
        let mut journal = Journal::open(folder.path(), &config, None, &mut ledger).unwrap();
        let kept: u64 = ledger.entries().iter().map(|entry| entry.trials.count()).sum();
        let shares = shard::deal::<Curves>(&sweep.cells, None);
        workers::work("", &sweep.cells, shares, &mut ledger, Some(&mut journal), &crew).unwrap();
        (kept, tabulate::table(&sweep.grid, &sweep.cells, &ledger))
    };
    let (_, table) = resume();
    // Opening it again leaves one record for each cell.
    assert_eq!(resume(), (40, table.clone()));
    let path = folder.path().join(&file_names(folder.path()).unwrap()[0]);
    let whole = fs::read(&path).unwrap();
    let last = whole.len() - ledger::lines(&whole).last().unwrap().len();
    for cut in last..whole.len() {
        fs::write(&path, &whole[..cut]).unwrap();
        let only_the_line_end_is_lost = cut == whole.len() - 1;
        assert_eq!(
            resume(),
            (if only_the_line_end_is_lost { 40 } else { 20 }, table.clone()),
            "{cut}"
        );
    }
}

#[test]
fn shards_cover_every_trial_once_and_cost_the_same() {
    for (trials, count) in [(100, 3), (1, 2), (7, 4), (1000, 64)] {
        // In turn, the cells differ more than a thousandfold in cost.
        let config = config(&format!(
            "model = 'none'\ntrials = {trials}\nsweep = {{ seed = {{ from = 1, to = 8 }}, m = [2, 20], n = 5 }}"
        ));
        let cells = Sweep::new(&config, Curves::default()).unwrap().cells;
        let (mut dealt, mut predicted) = (vec![Vec::new(); cells.len()], vec![0; cells.len()]);
        let mut costs = vec![0.0; count as usize];
        for index in 0..count {
            for share in shard::deal::<Curves>(&cells, Some(Shard { index, count })) {
                costs[index as usize] +=
                    Curves::cost(&cells[share.cell]) * share.trials.clone().count() as f64;
                dealt[share.cell].extend(share.trials);
                predicted[share.cell] += u32::from(share.predicts);
            }
        }
        dealt.iter_mut().for_each(|trials| trials.sort_unstable());
        assert!(dealt.iter().all(|dealt| dealt.iter().copied().eq(0..trials)));
        assert!(predicted.iter().all(|&times| times == 1));
        assert!(costs.iter().all(|cost| (cost / costs[0] - 1.0).abs() < 0.01), "{costs:?}");
    }
}
