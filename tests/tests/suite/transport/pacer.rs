//! The queue before a rate limit, and bans.

use futures_util::future::join_all;
use futures_util::{FutureExt, StreamExt, stream};
use infobip::Pacing;
use infobip::people::IdentityQuery;
use tokio::time::{sleep, timeout};

use super::fake::{Answer, Fake};
use super::{PACED, READ, WRITE, call, millis, seconds};

#[tokio::test(start_paused = true)]
async fn calls_go_in_the_order_that_they_came() {
    let fake = Fake::script([Answer::ok().after(millis(20))]);
    let client = fake.client();
    let send = |number: usize| (call(&client, &PACED).header("x-call", &number.to_string())).send();
    for task in (0..100)
        .map(|number| tokio::spawn(send(number)))
        .collect::<Vec<_>>()
    {
        task.await.unwrap().unwrap();
    }
    for arrival in fake.arrivals() {
        assert_eq!(arrival.headers["x-call"], arrival.number.to_string());
    }
}

#[tokio::test(start_paused = true)]
async fn a_loop_body_may_call_the_operation_that_its_stream_is_waiting_for() {
    let fake = Fake::script([Answer::ok().after(millis(10))]);
    let pacing = Pacing::default().with_limit("write", 5, seconds(1));
    let client = fake.builder().pacing(pacing).build().unwrap();
    let calls = stream::iter(0..20).map(|_| call(&client, &WRITE).send());
    let mut replies = calls.buffer_unordered(10);
    while let Some(reply) = replies.next().await {
        reply.unwrap();
        call(&client, &WRITE).send().await.unwrap();
    }
    assert_eq!(fake.count(), 40);
    assert!(fake.now() <= seconds(8), "{:?}", fake.now());
}

#[tokio::test(start_paused = true)]
async fn a_list_whose_wait_was_given_up_goes_on_and_so_does_a_look_up() {
    let fake = Fake::script([Answer::ok().body(r#"{"persons": [{"id": 1}]}"#)]);
    let people = fake.client().people();
    let list = || people.get_a_single_person_or_a_list_of_people();
    for _ in 0..5 {
        list().await.unwrap();
    }
    let mut items = list().items();
    timeout(millis(200), items.next()).await.unwrap_err();
    list().await.unwrap();
    assert_eq!(items.next().await.unwrap().unwrap().id, Some(1));
    assert!(fake.now() < millis(1100), "{:?}", fake.now());
}

#[tokio::test(start_paused = true)]
async fn thousands_of_unpolled_calls_hold_up_no_other() {
    let fake = Fake::script([Answer::ok()]);
    let client = fake.builder().deadline(seconds(3600)).build().unwrap();
    let mut unpolled: Vec<_> = (0..5000).map(|_| call(&client, &PACED).send()).collect();
    unpolled.retain_mut(|it| tokio::task::unconstrained(it).now_or_never().is_none());
    call(&client, &PACED).send().await.unwrap();
    assert!(fake.now() < millis(1100), "{:?}", fake.now());
}

#[tokio::test(start_paused = true)]
async fn a_call_whose_turn_comes_too_late_is_not_sent() {
    let fake = Fake::script([Answer::ok().after(millis(50))]);
    let client = fake.client();
    let outcomes = join_all((0..2000).map(|_| call(&client, &PACED).send())).await;
    let errors: Vec<_> = outcomes.into_iter().filter_map(Result::err).collect();
    assert_eq!(fake.count(), 2000 - errors.len());
    assert!(fake.count() > 1100, "{}", fake.count());
    for error in errors {
        assert!(error.is_transient() && !error.may_have_been_carried_out());
        assert_eq!(error.attempts(), 0, "{error}");
    }
}

#[tokio::test(start_paused = true)]
async fn a_ban_holds_the_calls_of_its_operation_and_no_others() {
    for pacing in [Pacing::default(), Pacing::off()] {
        let fake = Fake::script([Answer::ban(120), Answer::ok()]);
        let client = fake.builder().pacing(pacing).build().unwrap();
        let error = call(&client, &PACED).send().await.unwrap_err();
        assert_eq!(error.retry_after(), Some(seconds(120)));

        call(&client, &READ).send().await.unwrap();
        assert_eq!(fake.now(), seconds(0));
        for outcome in join_all((0..100).map(|_| call(&client, &PACED).send())).await {
            outcome.unwrap();
        }
        assert!((seconds(120)..seconds(121)).contains(&fake.times()[2]));
    }
}

#[tokio::test(start_paused = true)]
async fn a_call_that_cannot_outlast_a_ban_fails_at_once() {
    let fake = Fake::script([Answer::ban(120), Answer::ok()]);
    let client = fake.builder().deadline(seconds(100)).build().unwrap();
    call(&client, &WRITE).send().await.unwrap_err();
    let error = call(&client, &WRITE).send().await.unwrap_err();
    assert!(error.is_rate_limited() && !error.may_have_been_carried_out());
    assert_eq!(error.retry_after(), Some(seconds(120)));
    assert_eq!((fake.count(), fake.now()), (1, seconds(0)));
}

#[tokio::test(start_paused = true)]
async fn a_ban_is_heeded_though_the_call_that_met_it_is_not_polled() {
    let fake = Fake::script([Answer::ban(30).after(millis(10)), Answer::ok()]);
    let client = fake.client();
    let mut unpolled = call(&client, &WRITE).send();
    assert!((&mut unpolled).now_or_never().is_none());
    sleep(seconds(1)).await;
    call(&client, &WRITE).send().await.unwrap();
    assert!(fake.times()[1] >= seconds(30));
}

#[tokio::test(start_paused = true)]
async fn a_senseless_ban_ends_after_an_hour() {
    let fake = Fake::script([Answer::ban(u64::MAX), Answer::ok()]);
    let client = fake.client();
    call(&client, &WRITE).send().await.unwrap_err();
    sleep(seconds(3600)).await;
    call(&client, &WRITE).send().await.unwrap();
}

#[tokio::test(start_paused = true)]
async fn an_erasure_sends_nothing_into_a_ban() {
    let done = Answer::ok().body(r#"{"results": []}"#).after(millis(20));
    let fake = Fake::script([done.clone(), Answer::ban(120), done]);
    let batches = fake.client().people().batch_people_delete_in_batches();
    let entries = (1..=10_000).map(IdentityQuery::id);
    let summary = batches.send(entries).finish().await.summary;
    let arrivals = fake.arrivals();
    assert!(arrivals[2].at - arrivals[1].at >= seconds(120));
    // Only the batch that met the ban fails, since the wait is past its bounds on retries.
    assert_eq!((summary.done, summary.failed), (9000, 1000));
}
