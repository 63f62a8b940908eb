//! When a call is sent again, and what its error then says.

use futures_util::future::join_all;
use infobip::{Pacing, Retry};

use super::fake::{Answer, Fake};
use super::{PACED, READ, WRITE, call, millis, seconds};

#[tokio::test(start_paused = true)]
async fn the_delay_doubles_up_to_its_maximum() {
    let fake = Fake::script([Answer::status(503)]);
    let retry = Retry::default().with_backoff(seconds(1), seconds(4));
    let client = fake.builder().retry(retry).build().unwrap();
    let error = call(&client, &READ).send().await.unwrap_err();
    assert_eq!((error.attempts(), fake.count()), (5, 5));
    for (pair, delay) in fake.times().windows(2).zip([1, 2, 4, 4].map(seconds)) {
        let waited = pair[1] - pair[0];
        assert!(
            (delay / 2..=delay + millis(1)).contains(&waited),
            "{pair:?}"
        );
    }
}

#[tokio::test(start_paused = true)]
async fn only_a_repeatable_call_is_sent_again_when_the_outcome_is_in_doubt() {
    let doubtful = [408, 500, 503].map(Answer::status);
    for answer in doubtful
        .into_iter()
        .chain([Answer::never(), Answer::lost()])
    {
        let fake = Fake::script([answer.clone(), Answer::ok()]);
        let error = call(&fake.client(), &WRITE).send().await.unwrap_err();
        assert!(error.may_have_been_carried_out(), "{error}");
        assert_eq!(fake.count(), 1, "{answer:?}");

        let fake = Fake::script([answer.clone(), Answer::ok()]);
        call(&fake.client(), &READ).send().await.unwrap();
        assert_eq!(fake.count(), 2, "{answer:?}");
    }
}

#[tokio::test(start_paused = true)]
async fn a_retry_waits_for_retry_after() {
    let fake = Fake::script([Answer::ban(40), Answer::ok()]);
    call(&fake.client(), &WRITE).send().await.unwrap();
    assert!((seconds(40)..seconds(41)).contains(&fake.times()[1]));
}

#[tokio::test(start_paused = true)]
async fn no_retry_begins_after_the_most_elapsed_time_even_behind_a_queue() {
    let fake = Fake::script([Answer::status(429), Answer::ok()]);
    let retry = Retry::default().with_max_elapsed(seconds(2));
    let client = fake.builder().retry(retry).build().unwrap();
    let outcomes = join_all((0..100).map(|_| call(&client, &PACED).send())).await;
    let error = outcomes[0].as_ref().unwrap_err();
    assert_eq!(error.status().unwrap(), 429);
    assert!(!error.may_have_been_carried_out());
    // Time in the queue before the first attempt does not count.
    assert!(outcomes[1..].iter().all(Result::is_ok));
    assert!(fake.arrivals().iter().all(|it| it.attempt.number() == 1));
}

#[tokio::test(start_paused = true)]
async fn a_call_with_no_time_is_not_sent() {
    let fake = Fake::script([Answer::ok()]);
    let write = || call(&fake.client(), &WRITE);
    for call in [write().deadline(seconds(0)), write().timeout(seconds(0))] {
        let error = call.send().await.unwrap_err();
        assert!(error.is_timeout() && !error.may_have_been_carried_out());
    }
    assert_eq!(fake.count(), 0);
}

#[tokio::test(start_paused = true)]
async fn a_dropped_call_is_not_sent_again() {
    let fake = Fake::script([Answer::status(503).after(seconds(1))]);
    let client = fake.builder().pacing(Pacing::off()).build().unwrap();
    let sending = call(&client, &READ).send();
    (tokio::time::timeout(millis(10), sending).await).unwrap_err();
    tokio::time::sleep(seconds(600)).await;
    assert_eq!(fake.count(), 1);
}

#[tokio::test(start_paused = true)]
async fn a_reply_that_came_in_time_is_kept_for_a_call_that_is_polled_late() {
    let fake = Fake::script([Answer::ok().body("kept").after(seconds(1))]);
    let mut sending = call(&fake.client(), &WRITE).send();
    (tokio::time::timeout(millis(10), &mut sending).await).unwrap_err();
    tokio::time::sleep(seconds(600)).await;
    assert_eq!(*sending.await.unwrap(), "kept");
}
