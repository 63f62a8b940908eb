//! The queue before a rate limit, and bans.

use crate::Pacing;
use crate::runtime::describe::{Operation, Rate};
use futures_util::future::join_all;
use futures_util::{FutureExt, StreamExt, stream};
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
    let pacing = Pacing::share(0.5);
    let client = fake.builder().pacing(pacing).build().unwrap();
    let calls = stream::iter(0..20).map(|_| call(&client, &PACED).send());
    let mut replies = calls.buffer_unordered(10);
    while let Some(reply) = replies.next().await {
        reply.unwrap();
        call(&client, &PACED).send().await.unwrap();
    }
    assert_eq!(fake.count(), 40);
    assert!(fake.now() <= seconds(8), "{:?}", fake.now());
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
        let fake = Fake::script([Answer::ban(90), Answer::ok()]);
        let client = fake.builder().pacing(pacing).build().unwrap();
        let error = call(&client, &PACED).send().await.unwrap_err();
        assert_eq!(error.retry_after(), Some(seconds(90)));

        call(&client, &READ).send().await.unwrap();
        assert_eq!(fake.now(), seconds(0));
        for outcome in join_all((0..100).map(|_| call(&client, &PACED).send())).await {
            outcome.unwrap();
        }
        assert!((seconds(90)..seconds(91)).contains(&fake.times()[2]));
    }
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
async fn a_call_that_cannot_outlast_a_ban_fails_at_once() {
    let fake = Fake::script([Answer::ban(600), Answer::ok()]);
    let client = fake.client();
    call(&client, &WRITE).send().await.unwrap_err();
    let error = call(&client, &WRITE).send().await.unwrap_err();
    assert!(error.is_rate_limited() && !error.may_have_been_carried_out());
    assert_eq!(error.retry_after(), Some(seconds(600)));
    assert_eq!((fake.count(), fake.now()), (1, seconds(0)));
}

#[tokio::test(start_paused = true)]
async fn one_recipients_limit_fails_only_that_call() {
    static SEND_PIN: Operation = Operation {
        limited_per_recipient: true,
        ..PACED
    };
    let fake = Fake::script([Answer::ban(600), Answer::ok()]);
    let client = fake.client();
    let error = call(&client, &SEND_PIN).send().await.unwrap_err();
    assert_eq!(error.retry_after(), Some(seconds(600)));
    call(&client, &SEND_PIN).send().await.unwrap();
    assert_eq!((fake.count(), fake.now()), (2, seconds(0)));
}

#[tokio::test(start_paused = true)]
async fn a_batchs_call_waits_out_a_ban_of_up_to_15_minutes_unless_it_has_a_deadline() {
    for (ban, deadline, waits) in [
        (600, None, true),
        (600, Some(120), false),
        (901, None, false),
    ] {
        let fake = Fake::script([Answer::ban(ban), Answer::ok()]);
        let client = fake.client();
        call(&client, &WRITE).send().await.unwrap_err();
        let mut patient = call(&client, &WRITE);
        patient.request.waits_out_bans = true;
        patient.request.deadline = deadline.map(seconds);
        assert_eq!(patient.send().await.is_ok(), waits);
        assert_eq!(fake.now().as_secs(), if waits { ban } else { 0 });
    }
}

#[tokio::test(start_paused = true)]
async fn a_ban_until_a_unix_time_ends_then() {
    for until in ["1798700090", "1798700090000"] {
        let ban = Answer::status(429).header("retry-after", until);
        // This is 1798700000.
        let ban = ban.header("date", "Thu, 31 Dec 2026 06:53:20 GMT");
        let fake = Fake::script([ban, Answer::ok()]);
        let client = fake.client();
        let error = call(&client, &WRITE).send().await.unwrap_err();
        assert_eq!(error.retry_after(), Some(seconds(90)));
        call(&client, &WRITE).send().await.unwrap();
        assert_eq!(fake.now().as_secs(), 90);
    }
}

static TWICE_AN_HOUR: Operation = Operation {
    id: "raw",
    method: "GET",
    path: "/rare",
    repeatable: true,
    rates: &[Rate::Window {
        requests: 2,
        seconds: 3600,
    }],
    ..Operation::DEFAULT
};

#[tokio::test(start_paused = true)]
async fn a_limit_can_be_shared_overridden_or_turned_off() {
    let day = seconds(86_400);
    for (pacing, count) in [
        (Pacing::default(), 2),
        (Pacing::share(0.5), 1),
        (Pacing::share(0.9), 1),
        (Pacing::share(1e-300), 1),
        (Pacing::off(), 10),
        (Pacing::default().without_limit("raw"), 10),
        (Pacing::default().without_limit("list_people"), 2),
        (Pacing::share(0.5).with_limit("raw", 4, day), 4),
        (
            Pacing::off().with_limit("raw", 3, std::time::Duration::MAX),
            3,
        ),
    ] {
        let fake = Fake::script([Answer::ok()]);
        let client = fake.builder().pacing(pacing.clone()).build().unwrap();
        join_all((0..10).map(|_| call(&client.clone(), &TWICE_AN_HOUR).send())).await;
        assert_eq!(fake.count(), count, "{pacing:?}");
    }
}

#[tokio::test(start_paused = true)]
async fn a_call_that_is_dropped_in_the_queue_uses_up_nothing() {
    let fake = Fake::script([Answer::ok()]);
    let client = fake.builder().pacing(Pacing::share(0.5)).build().unwrap();
    let rare = || call(&client, &TWICE_AN_HOUR);
    rare().send().await.unwrap();
    let patient = rare().deadline(std::time::Duration::MAX).send();
    timeout(seconds(20), patient).await.unwrap_err();
    let error = rare().send().await.unwrap_err();
    assert!(error.is_rate_limited() && !error.may_have_been_carried_out());
    assert_eq!(error.retry_after(), Some(seconds(3580)));
}

#[tokio::test(start_paused = true)]
async fn retries_are_paced_too() {
    let fake = Fake::script([Answer::status(503)]);
    let error = call(&fake.client(), &TWICE_AN_HOUR).send().await;
    assert!(error.unwrap_err().is_server_error());
    assert_eq!(fake.count(), 2);
}

#[tokio::test(start_paused = true)]
async fn slow_replies_cost_less_than_a_tenth_of_the_rate() {
    static BUCKET: Operation = Operation {
        method: "POST",
        rates: &[Rate::Bucket {
            capacity: 5,
            per_second: 10.0,
        }],
        ..Operation::DEFAULT
    };
    for (operation, burst) in [(&PACED, 10), (&BUCKET, 5)] {
        let fake = Fake::script([Answer::never()]);
        let client = fake.client();
        join_all((0..burst + 200).map(|_| call(&client, operation).send())).await;
        let times = fake.times();
        assert_eq!(times[burst - 1], seconds(0));
        assert!(
            (seconds(20)..seconds(22)).contains(&times[burst + 199]),
            "{times:?}"
        );
    }
}
