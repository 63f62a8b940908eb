//! When a call is sent again, and what its error then says.

use std::time::Duration;

use crate::{Pacing, Retry};
use futures_util::future::join_all;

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

#[tokio::test(start_paused = true)]
async fn by_default_there_are_five_attempts_with_growing_and_jittered_waits() {
    let mut first_waits = std::collections::BTreeSet::new();
    for _ in 0..20 {
        let fake = Fake::script([Answer::status(429)]);
        let error = call(&fake.client(), &WRITE).send().await.unwrap_err();
        assert!(error.is_rate_limited() && !error.may_have_been_carried_out());
        assert_eq!((error.attempts(), fake.count()), (5, 5));
        for (pair, least) in fake.times().windows(2).zip([125, 250, 500, 1000]) {
            assert!((millis(least)..=millis(least * 2 + 1)).contains(&(pair[1] - pair[0])));
        }
        first_waits.insert(fake.times()[1]);
    }
    assert!(first_waits.len() > 1);
}

#[tokio::test(start_paused = true)]
async fn retry_after_is_read_in_every_form() {
    // The wait before the retry, or `None` if it is beyond the bounds.
    for (value, wait) in [
        ("7", Some(7)),
        ("Sun, 06 Nov 1994 08:49:44 GMT", Some(7)),
        ("Sun, 06 Nov 1994 08:00:00 GMT", Some(0)),
        ("-1", Some(0)),
        ("NaN", Some(0)),
        ("soon", Some(0)),
        ("", Some(0)),
        ("3600", None),
        ("99999999999999999999999", None),
        ("Fri, 01 Jan 9999 00:00:00 GMT", None),
    ] {
        let refusal = Answer::status(429).header("date", "Sun, 06 Nov 1994 08:49:37 GMT");
        let fake = Fake::script([refusal.header("retry-after", value), Answer::ok()]);
        let outcome = call(&fake.client(), &WRITE).send().await;
        assert_eq!(fake.times().get(1).map(Duration::as_secs), wait, "{value}");
        assert!(
            outcome
                .err()
                .is_none_or(|error| error.retry_after() >= Some(seconds(3600)))
        );
    }
}

#[tokio::test(start_paused = true)]
async fn attempts_and_total_time_are_bounded() {
    let slow = Retry::default().with_backoff(seconds(20), Duration::MAX);
    let hasty = Retry::default().with_backoff(millis(0), millis(0));
    for (retry, deadline, count) in [
        (Retry::off(), Duration::MAX, 1),
        (hasty.with_max_attempts(40), Duration::MAX, 40),
        (slow.clone().with_max_elapsed(seconds(9)), Duration::MAX, 1),
        (slow, seconds(9), 1),
    ] {
        let fake = Fake::script([Answer::status(500)]);
        let client = fake.builder().retry(retry).deadline(deadline).build();
        let error = call(&client.unwrap(), &READ).send().await.unwrap_err();
        assert!(error.is_server_error());
        assert_eq!(fake.count(), count);
    }
}

#[tokio::test(start_paused = true)]
async fn the_deadline_cuts_an_attempt_short() {
    let fake = Fake::script([Answer::never()]);
    let call = call(&fake.client(), &READ).timeout(Duration::MAX);
    assert!(
        call.deadline(seconds(5))
            .send()
            .await
            .unwrap_err()
            .is_timeout()
    );
    assert_eq!((fake.count(), fake.now()), (1, seconds(5)));
}

#[tokio::test(start_paused = true)]
async fn doubt_about_one_attempt_outlives_the_refusal_of_the_next() {
    let fake = Fake::script([Answer::lost(), Answer::status(404)]);
    let error = call(&fake.client(), &READ).send().await.unwrap_err();
    assert_eq!(
        error.to_string(),
        "GET /read: 404 Not Found (after 2 attempts); the request may have been carried out"
    );
}

#[tokio::test(start_paused = true)]
async fn the_default_timeout_grows_with_an_upload_and_a_chosen_one_does_not() {
    let file = crate::Upload::from_bytes(vec![0; 20_000_000]);
    for (of_client, of_call, expected) in
        [(None, None, 230), (Some(30), None, 30), (None, Some(5), 5)]
    {
        let fake = Fake::script([Answer::never()]);
        let builder =
            of_client.map_or(fake.builder(), |time| fake.builder().timeout(seconds(time)));
        let mut upload = call(&builder.build().unwrap(), &WRITE).raw("*/*", Some(&file));
        if let Some(time) = of_call {
            upload = upload.timeout(seconds(time));
        }
        assert!(upload.send().await.unwrap_err().is_timeout());
        assert_eq!(fake.now().as_secs(), expected);
    }
}
