use std::fs;

use super::ledger::Entry;
use super::*;
use crate::config::Config;
use crate::experiment::Experiment;
use crate::experiment::curve::Curves;
use crate::results::file_names;

fn config(settings: &str) -> Config {
    let common = "target = 'x1 & x2'\nk = 2\ntest_examples = 'exact'";
    Config::parse("test", &format!("{common}\n{settings}")).unwrap()
}

#[test]
fn a_journal_may_be_cut_at_any_byte_of_its_last_record() {
    let config = config("trials = 20\nsweep = { p = 0.3, m = [4, 5], n = [1, 4] }");
    let sweep = Sweep::new(&config, Curves::default()).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let options = || Options::default().threads(1);
    // Returns the trials that the journal held, and the table after the rest.
    let resume = |room| {
        let journal = Journal::open(folder.path(), &config, None, &options()).unwrap();
        let (mut journal, mut kept) = (journal.with_room(room), 0);
        let count = |entry: Entry<Curves>| {
            kept += entry.trials.count();
            Ok(())
        };
        journal.replay(count).unwrap();
        (kept, sweep.run(options(), Some(&mut journal)).unwrap().table)
    };
    // With little room, the journal is written afresh along the way.
    let (_, table) = resume(1);
    assert_eq!(table, sweep.run(options(), None).unwrap().table);
    assert_eq!(resume(1), (40, table.clone()));
    let path = folder.path().join(&file_names(folder.path()).unwrap()[0]);
    let whole = fs::read(&path).unwrap();
    let last = whole[..whole.len() - 1].iter().rposition(|&byte| byte == b'\n').unwrap() + 1;
    for cut in last..whole.len() {
        fs::write(&path, &whole[..cut]).unwrap();
        let (kept, resumed) = resume(1 << 20);
        assert_eq!(resumed, table, "{cut}");
        let only_the_line_end_is_lost = cut == whole.len() - 1;
        assert!(kept >= 20 && (kept == 40) == only_the_line_end_is_lost, "{cut}: {kept}");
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
