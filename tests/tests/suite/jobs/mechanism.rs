//! What holds for every operation that is sent in batches.

use std::cell::Cell;
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use futures_util::{FutureExt, StreamExt, stream};
use infobip::Auth;
use infobip::people::IdentityQuery;
use infobip_tests::stand_in::Fault;

use super::{builder, counts, kind, kinds, person, start};

const MOMENT: Duration = Duration::from_millis(100);

#[tokio::test]
async fn batches_fill_the_limit_and_arrive_in_order_though_the_first_is_slow() {
    let (server, client) = start(2_500);
    server.state().gate.script = [Some(Fault::Delay(MOMENT * 3))].into();
    let batcher = client.people().batch_people_delete_in_batches();
    let batches = batcher.send((0..2_500).map(person));
    let ranges: Vec<_> = batches.map(|batch| batch.range()).collect().await;
    assert_eq!(ranges, [0..1_000, 1_000..2_000, 2_000..2_500]);
    assert_eq!(server.state().gate.requests, 3);
    assert!(server.state().account.people.is_empty());
}

#[tokio::test]
async fn settings_out_of_range_are_brought_into_it() {
    let (server, client) = start(1_003);
    let batcher = || client.people().batch_people_delete_in_batches();
    let huge = batcher().batch_size(usize::MAX).concurrency(usize::MAX);
    let report = huge.send((0..1_001).map(person)).finish().await;
    assert_eq!(
        (report.summary.done, server.state().gate.requests),
        (1_001, 2)
    );
    let none = batcher().batch_size(0).concurrency(0);
    let report = none.send((1_001..1_003).map(person)).finish().await;
    assert_eq!((report.summary.done, server.state().gate.requests), (2, 4));
}

#[tokio::test]
async fn no_entries_make_no_call() {
    let (server, client) = start(0);
    let batcher = client.people().batch_people_delete_in_batches();
    let report = batcher.send((0..0).map(person)).finish().await;
    assert_eq!(counts(report.summary), [0; 4]);
    assert_eq!(server.state().gate.requests, 0);
}

#[tokio::test]
async fn an_endless_input_is_read_no_further_than_the_batches_under_way() {
    let (server, client) = start(0);
    server.state().gate.latency = MOMENT / 2;
    let read = Cell::new(0);
    let endless = (0..).inspect(|_| read.set(read.get() + 1)).map(person);
    let batcher = client.people().batch_people_delete_in_batches();
    let mut batches = batcher.batch_size(10).concurrency(3).send(endless);
    for taken in 0..5 {
        let batch = batches.next().await.unwrap();
        assert_eq!(batch.range().start, taken * 10);
        assert!((30..=(taken + 3) * 10).contains(&read.get()), "{read:?}");
    }
}

#[tokio::test]
async fn a_stream_that_stalls_holds_back_no_result_and_a_cancelled_wait_loses_nothing() {
    let (_server, client) = start(4);
    let (sender, mut receiver) = tokio::sync::mpsc::unbounded_channel();
    let input = stream::poll_fn(move |cx| receiver.poll_recv(cx));
    let batcher = client.people().batch_people_delete_in_batches();
    let mut batches = batcher.batch_size(2).send_stream(input);
    (0..3).for_each(|number| sender.send(person(number)).unwrap());
    assert_eq!(batches.next().await.unwrap().range(), 0..2);
    assert!(tokio::time::timeout(MOMENT, batches.next()).await.is_err());
    drop(sender);
    // On another task, which proves that a run is `Send`.
    let report = tokio::spawn(batches.finish()).await.unwrap();
    assert_eq!(counts(report.summary), [3, 0, 0, 0]);
}

#[tokio::test]
async fn a_failed_batch_keeps_its_entries_and_hides_no_other() {
    let (server, client) = start(6);
    server.state().gate.script = [None, Some(Fault::Refuse)].into();
    let batcher = client.people().batch_people_delete_in_batches();
    let batches = batcher
        .batch_size(2)
        .concurrency(1)
        .send((0..6).map(person));
    let mut batches: Vec<_> = batches.collect().await;
    let outcomes: Vec<_> = batches.iter().map(kinds).collect();
    assert_eq!(outcomes, [["done"; 2], ["failed"; 2], ["done"; 2]]);
    assert_eq!(batches[0].reply().unwrap().status(), 200);
    assert_eq!(batches[1].error().unwrap().message(), Some("Refused"));

    let entries = batches.remove(1).into_entries();
    assert_eq!(entries[1].position, 3);
    assert_eq!(entries[1].outcome.reason().unwrap().status().unwrap(), 400);
    let again = entries.into_iter().map(|entry| entry.value);
    let batcher = client.people().batch_people_delete_in_batches();
    assert_eq!(batcher.send(again).finish().await.summary.done, 2);
    assert!(server.state().account.people.is_empty());
}

#[tokio::test]
async fn a_wrong_key_fails_every_entry() {
    let (server, _) = start(3);
    let client = builder(&server)
        .auth(Auth::ibsso("expired"))
        .build()
        .unwrap();
    let batcher = client.people().batch_people_delete_in_batches();
    let report = batcher.send((0..3).map(person)).finish().await;
    assert_eq!(counts(report.summary), [0, 0, 3, 0]);
    assert_eq!(
        report.failures[2]
            .outcome
            .reason()
            .unwrap()
            .status()
            .unwrap(),
        401
    );
}

#[tokio::test]
async fn an_item_that_cannot_be_converted_fails_alone_and_shifts_no_outcome() {
    let (server, client) = start(0);
    server.state().account.people = ["1", "3"].map(String::from).into();
    let batcher = client.people().batch_people_delete_in_batches();
    let batcher = batcher.convert_with(|id: &&str| id.parse().map(IdentityQuery::id));
    let batch = batcher
        .send(["x", "1", "2", "y", "3"])
        .next()
        .await
        .unwrap();
    assert_eq!(
        kinds(&batch),
        ["failed", "done", "not found", "failed", "done"]
    );
    let failure = batch.failures().last().unwrap();
    assert_eq!((failure.position, failure.value), (3, "y"));
    assert_eq!(
        failure.outcome.to_string(),
        "failed: invalid digit found in string"
    );
}

#[tokio::test]
async fn a_stopped_run_accounts_for_all_that_it_sent_and_resumes_after_it() {
    let (server, client) = start(100);
    let batcher = || {
        client
            .people()
            .batch_people_delete_in_batches()
            .batch_size(7)
    };
    let mut batches = batcher().concurrency(3).send((0..100).map(person));
    assert_eq!(batches.next().await.unwrap().range(), 0..7);
    assert_eq!(batches.resume_point(), 7);
    batches.stop();
    let stopped = batches.finish().await;
    assert!((7..=21).contains(&stopped.resume_point), "{stopped:?}");
    assert_eq!(
        server.state().account.people.len(),
        100 - stopped.resume_point
    );

    let mut batches = batcher()
        .resume_from(stopped.resume_point)
        .send((0..100).map(person));
    assert_eq!(
        batches.next().await.unwrap().range().start,
        stopped.resume_point
    );
    let resumed = batches.finish().await;
    assert_eq!(
        counts(resumed.summary),
        [100 - stopped.resume_point, 0, 0, 0]
    );
    assert_eq!(resumed.resume_point, 100);
}

#[tokio::test]
async fn calls_go_on_while_the_caller_is_busy() {
    let (server, client) = start(4);
    server.state().gate.latency = MOMENT;
    let batcher = client.people().batch_people_delete_in_batches();
    let mut batches = batcher.batch_size(1).send((0..4).map(person));
    // The first turn starts one call, and nothing polls the run after it.
    assert!(batches.next().now_or_never().is_none());
    let erased = async {
        while server.state().account.people.len() == 4 {
            tokio::time::sleep(MOMENT / 10).await;
        }
    };
    tokio::time::timeout(MOMENT * 100, erased).await.unwrap();
}

#[tokio::test]
async fn a_batch_that_times_out_is_unknown() {
    let (server, client) = start(1);
    server.state().gate.latency = MOMENT * 600;
    let batcher = client.people().batch_people_delete_in_batches();
    let report = batcher
        .deadline(MOMENT * 10)
        .send([person(0)])
        .finish()
        .await;
    assert_eq!(kind(&report.failures[0].outcome), "unknown");
}

#[test]
fn a_run_can_block() {
    let (server, client) = start(30);
    let batcher = client.people().batch_people_delete_in_batches();
    let mut batches = batcher.batch_size(10).send((0..35).map(person));
    assert_eq!(batches.next_blocking().unwrap().unwrap().range(), 0..10);
    assert_eq!(
        counts(batches.finish_blocking().unwrap().summary),
        [30, 5, 0, 0]
    );
    assert!(server.state().account.people.is_empty());
}

#[test]
fn outside_a_runtime_entries_fail_and_nothing_panics() {
    let (_server, client) = start(1);
    let batcher = client.people().batch_people_delete_in_batches();
    let mut run = Box::pin(batcher.send([person(0)]).finish());
    let report = loop {
        if let Poll::Ready(report) = run.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            break report;
        }
    };
    assert_eq!(counts(report.summary), [0, 0, 1, 0]);
    assert!(
        report.failures[0]
            .outcome
            .to_string()
            .contains("Tokio runtime")
    );
}
