//! Both jobs at full size, against a stand-in that misbehaves.

use std::collections::HashSet;

use infobip::batch::{Batch, Outcome, Summary};
use infobip_tests::stand_in::{Fault, StandIn};

use super::{AUDIENCE, builder, counts, hash, kind, name, person, start, user};

/// Of the next `requests`, about a quarter meet a fault. Each kind occurs.
fn misbehave(server: &StandIn, seed: u64, requests: usize) {
    use Fault::{ErrorAfter, ErrorBefore, Refuse, ResetAfter, ResetBefore, Throttle};
    let faults = [
        Throttle,
        ErrorBefore,
        ErrorAfter,
        ResetBefore,
        ResetAfter,
        Refuse,
    ];
    let faults = faults.into_iter().cycle().map(Some).take(requests / 4);
    let mut script: Vec<_> = faults.collect();
    script.resize(requests, None);
    fastrand::Rng::with_seed(seed).shuffle(&mut script);
    server.state().gate.script = script.into();
}

/// The outcome of every position, each recorded exactly once.
#[derive(Default)]
struct Ledger {
    outcomes: Vec<Outcome>,
    summary: Summary,
}

impl Ledger {
    fn record<T, R>(&mut self, batch: Batch<T, R>, is_at: impl Fn(&T, usize) -> bool) {
        assert_eq!(batch.range().start, self.outcomes.len());
        assert_eq!(batch.summary().total(), batch.range().len());
        self.summary += batch.summary();
        for entry in batch.into_entries() {
            assert_eq!(entry.position, self.outcomes.len());
            assert!(is_at(&entry.value, entry.position));
            self.outcomes.push(entry.outcome);
        }
    }

    fn unfinished(&self) -> Vec<usize> {
        (0..self.outcomes.len())
            .filter(|&at| !self.outcomes[at].is_success())
            .collect()
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_quarter_of_a_million_people_are_each_accounted_for() {
    const LISTED: usize = 250_000;
    const BYSTANDERS: usize = 100;
    let is_absent = |number: &usize| number.is_multiple_of(97) && *number < LISTED;
    let is_locked = |number: &usize| number % 1_009 == 5 && !is_absent(number);
    let (server, client) = start(LISTED + BYSTANDERS);
    {
        let account = &mut server.state().account;
        (0..LISTED)
            .filter(is_absent)
            .for_each(|it| _ = account.people.remove(&name(it)));
        account.faulty = (0..LISTED).filter(is_locked).map(name).collect();
    }
    misbehave(&server, 1, 250);

    // The first run is dropped with calls under way, as in a crash.
    let mut ledger = Ledger::default();
    let batcher = || client.people().batch_people_delete_in_batches();
    let mut resume_point = 0;
    for end in [100_000, LISTED] {
        let mut batches = batcher()
            .resume_from(resume_point)
            .send((0..LISTED).map(person));
        while batches.resume_point() < end {
            let batch = batches.next().await.unwrap();
            ledger.record(batch, |entry, at| entry.query == Some(person(at)));
        }
        resume_point = batches.resume_point();
    }

    assert_eq!(ledger.summary.total(), LISTED);
    assert!(server.state().gate.script.is_empty());
    let left = server.state().account.people.clone();
    for (number, outcome) in ledger.outcomes.iter().enumerate() {
        let is_left = left.contains(&name(number));
        // A call of the dropped run may have erased those of a batch that was later refused.
        let was_in_doubt = (100_000..108_000).contains(&number);
        match kind(outcome) {
            "done" => assert!(!is_left && !is_absent(&number), "{number}"),
            "not found" => assert!(!is_left, "{number}"),
            "failed" => assert!(is_left || is_absent(&number) || was_in_doubt, "{number}"),
            other => assert_eq!(other, "unknown"),
        }
        assert!(!(is_locked(&number) && outcome.is_success()), "{number}");
    }

    // Feeding the failures back ends where an untroubled run would have.
    server.state().account.faulty.clear();
    let report = batcher()
        .send(ledger.unfinished().into_iter().map(person))
        .finish()
        .await;
    assert!(
        report.summary.is_success() && report.summary.done > 0,
        "{}",
        report.summary
    );
    let bystanders: HashSet<_> = (LISTED..LISTED + BYSTANDERS).map(name).collect();
    assert_eq!(server.state().account.people, bystanders);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_million_audience_users_are_each_accounted_for() {
    const USERS: usize = 1_000_000;
    const INVALID: [usize; 3] = [7, 8, 654_321];
    let (server, _) = start(0);
    // Unoptimised, matching each hash against its pattern would double the time of this test.
    let client = builder(&server).check_limits(false).build().unwrap();
    server.state().account.faulty = INVALID.map(hash).into();
    misbehave(&server, 2, 48);

    // The first run is stopped in good order.
    let mut ledger = Ledger::default();
    let batcher = || {
        client
            .messenger()
            .upload_audience_users_in_batches(AUDIENCE)
    };
    let mut resume_point = 0;
    for stop_at in [300_000, USERS] {
        let numbered = batcher().convert_with(|&number: &usize| Ok::<_, String>(user(number)));
        let mut batches = numbered.resume_from(resume_point).send(0..USERS);
        while let Some(batch) = batches.next().await {
            ledger.record(batch, |&number, at| number == at);
            if batches.resume_point() >= stop_at {
                batches.stop();
            }
        }
        assert!(batches.resume_point() <= stop_at + 80_000);
        resume_point = batches.resume_point();
    }

    assert_eq!(ledger.summary.total(), USERS);
    {
        let state = server.state();
        // An upload is repeated only after a 429, and two of those were injected.
        assert_eq!(state.gate.requests, 100 + 2);
        let audience = &state.account.audiences[AUDIENCE];
        for (number, outcome) in ledger.outcomes.iter().enumerate() {
            match outcome {
                Outcome::Done => assert!(audience.contains(&hash(number)), "{number}"),
                Outcome::Failed(_) => assert!(!audience.contains(&hash(number)), "{number}"),
                _ => {}
            }
        }
        // Of eight batches that met a 500 or a reset, four were carried out.
        let [done, _, _, unknown] = counts(ledger.summary);
        assert_eq!(unknown, 80_000);
        assert!((done + 40_000 - INVALID.len()..=done + 40_000).contains(&audience.len()));
    }

    let report = batcher()
        .send(ledger.unfinished().into_iter().map(user))
        .finish()
        .await;
    assert_eq!(counts(report.summary)[2..], [INVALID.len(), 0]);
    let state = server.state();
    let audience = &state.account.audiences[AUDIENCE];
    assert_eq!(audience.len(), USERS - INVALID.len());
    assert!(
        INVALID
            .iter()
            .all(|&number| !audience.contains(&hash(number)))
    );
}
