//! OAuth 2 client credentials.

use futures_util::future::join_all;
use serde_json::{Value, json};
use tokio::time::sleep;

use super::fake::{Answer, Arrival, Fake};
use super::{PACED, READ, WRITE, call, millis, seconds};
use crate::{Auth, Client, Pacing};

fn is_fetch(arrival: &Arrival) -> bool {
    arrival.attempt.operation_id() == "oauth2-token"
}

fn grant(token: &str, expires_in: impl Into<Value>) -> Answer {
    let reply = json!({"access_token": token, "expires_in": expires_in.into()});
    Answer::ok().body(reply.to_string())
}

/// The token URL gives these answers in order, and the last one from then on. Other calls succeed
/// unless their token is `revoked`.
fn issuing<const N: usize>(answers: [Answer; N]) -> (Fake, Client) {
    let mut fetches = 0..;
    let fake = Fake::new(move |arrival| {
        if is_fetch(arrival) {
            answers[fetches.next().unwrap().min(N - 1)].clone()
        } else if arrival.headers["authorization"] == "Bearer revoked" {
            // Some refusals arrive long after the new token.
            Answer::status(401).after(seconds(arrival.number as u64 % 4))
        } else {
            Answer::ok()
        }
    });
    let client = fake.builder().auth(Auth::oauth2("me", "s&cret")).build();
    (fake, client.unwrap())
}

fn fetches(fake: &Fake) -> usize {
    fake.arrivals().into_iter().filter(is_fetch).count()
}

async fn token_of_next_call(fake: &Fake, client: &Client) -> String {
    call(client, &WRITE).send().await.unwrap();
    let sent = fake
        .arrivals()
        .into_iter()
        .rfind(|arrival| !is_fetch(arrival));
    sent.unwrap().headers["authorization"]
        .to_str()
        .unwrap()
        .replace("Bearer ", "")
}

#[tokio::test(start_paused = true)]
async fn a_token_that_is_revoked_under_100_calls_is_renewed_once() {
    let (fake, client) =
        issuing(["revoked", "new"].map(|token| grant(token, 3600).after(millis(20))));
    for outcome in join_all((0..100).map(|_| call(&client, &WRITE).send())).await {
        outcome.unwrap();
    }
    assert_eq!((fetches(&fake), fake.count()), (2, 202));
}

#[tokio::test(start_paused = true)]
async fn a_second_401_is_final() {
    let (fake, client) = issuing([grant("revoked", 3600)]);
    let error = call(&client, &READ).send().await.unwrap_err();
    assert!(error.is_unauthorized());
    assert_eq!((fetches(&fake), fake.count()), (2, 4));
}

#[tokio::test(start_paused = true)]
async fn a_token_is_renewed_before_it_expires() {
    for expires_in in [json!(100), json!("100")] {
        let (fake, client) = issuing([grant("old", expires_in), grant("new", 100)]);
        for (pause, token) in [(0, "old"), (74, "old"), (2, "new")] {
            sleep(seconds(pause)).await;
            assert_eq!(token_of_next_call(&fake, &client).await, token);
        }
    }
}

#[tokio::test(start_paused = true)]
async fn calls_use_the_old_token_while_its_early_renewal_fails() {
    for failure in [
        Answer::status(400),
        Answer::status(503),
        Answer::ban(600),
        Answer::never(),
    ] {
        let (fake, client) = issuing([grant("old", 3600), failure]);
        token_of_next_call(&fake, &client).await;
        sleep(seconds(3545)).await;
        for _ in 0..20 {
            assert_eq!(token_of_next_call(&fake, &client).await, "old");
        }
        assert!(fake.now() < seconds(3546) && fetches(&fake) <= 3);
        sleep(seconds(60)).await;
        call(&client, &WRITE).send().await.unwrap_err();
    }
}

#[tokio::test(start_paused = true)]
async fn a_token_that_expires_while_a_call_is_queued_is_not_sent() {
    let (fake, _) = issuing([grant("old", 5), grant("new", 3600)]);
    let builder = fake.builder().auth(Auth::oauth2("me", "s&cret"));
    let client = builder.pacing(Pacing::share(0.01)).build().unwrap();
    join_all((0..2).map(|_| call(&client, &PACED).send())).await;
    assert_eq!(fake.arrivals()[3].headers["authorization"], "Bearer new");
}

#[tokio::test(start_paused = true)]
async fn any_lifetime_gives_a_usable_token() {
    for expires_in in [
        json!(0),
        json!(-5),
        json!(u64::MAX),
        json!(1e300),
        json!("soon"),
    ] {
        let (fake, client) = issuing([grant("t", expires_in)]);
        call(&client, &READ).send().await.unwrap();
        assert_eq!(fake.count(), 2);
    }
}

#[tokio::test(start_paused = true)]
async fn waiting_calls_share_a_refusal_and_later_ones_try_again() {
    let refusal = r#"{"error": "invalid_client", "error_description": "s&cret is wrong"}"#;
    let refusal = Answer::status(401).body(refusal).after(millis(50));
    let (fake, client) = issuing([refusal, grant("t", 3600)]);
    for outcome in join_all((0..100).map(|_| call(&client, &WRITE).send())).await {
        assert_eq!(
            outcome.unwrap_err().to_string(),
            "POST /write: cannot fetch an OAuth 2 token: 401 Unauthorized: [hidden] is wrong"
        );
    }
    assert_eq!(fake.count(), 1);
    call(&client, &WRITE).send().await.unwrap();
}

#[tokio::test(start_paused = true)]
async fn a_failing_fetch_is_retried_and_the_call_was_not_sent() {
    let (fake, client) = issuing([Answer::lost(), Answer::status(503)]);
    let error = call(&client, &WRITE).send().await.unwrap_err();
    assert!(!error.may_have_been_carried_out());
    assert_eq!((fetches(&fake), fake.count()), (5, 5));
}

#[tokio::test(start_paused = true)]
async fn a_ban_by_the_token_url_holds_for_every_call() {
    let (fake, client) = issuing([Answer::ban(600), grant("t", 3600)]);
    for _ in 0..10 {
        let error = call(&client, &WRITE).send().await.unwrap_err();
        assert!(error.is_rate_limited() && !error.may_have_been_carried_out());
        assert_eq!(error.retry_after(), Some(seconds(600)));
    }
    sleep(seconds(550)).await;
    call(&client, &WRITE).send().await.unwrap();
    assert_eq!((fetches(&fake), fake.now().as_secs()), (2, 600));
}

#[tokio::test(start_paused = true)]
async fn a_slow_fetch_finishes_though_every_call_has_given_up() {
    let (fake, client) = issuing([grant("t", 3600).after(seconds(20))]);
    let write = || call(&client, &WRITE);
    for hasty in [write().deadline(seconds(1)), write().timeout(seconds(1))] {
        let error = hasty.send().await.unwrap_err();
        assert!(error.is_timeout() && !error.may_have_been_carried_out());
    }
    sleep(seconds(20)).await;
    write().deadline(seconds(1)).send().await.unwrap();
    assert_eq!(fetches(&fake), 1);
}

#[tokio::test(start_paused = true)]
async fn a_reply_without_a_usable_token_is_no_success_and_is_not_shown() {
    let too_long = json!({"access_token": "hush", "more": " ".repeat(200)});
    for body in [json!({"token": "hush"}), json!(["hush"]), too_long] {
        let (fake, _) = issuing([Answer::ok().body(body.to_string())]);
        let builder = fake.builder().auth(Auth::oauth2("me", "s&cret"));
        let client = builder.max_reply_size(100).build().unwrap();
        let error = call(&client, &WRITE).send().await.unwrap_err();
        assert!(!error.was_carried_out() && !error.may_have_been_carried_out());
        assert!(!format!("{error:?}").contains("hush") && error.body().is_empty());
    }
}

#[tokio::test(start_paused = true)]
async fn a_token_url_that_is_not_found_says_nothing_of_the_resource() {
    for status in [404, 409] {
        let (_, client) = issuing([Answer::status(status)]);
        let error = call(&client, &WRITE).send().await.unwrap_err();
        assert_eq!(error.status().unwrap(), status);
        assert!(!error.is_not_found() && !error.is_conflict());
    }
}

#[test]
fn a_token_reply_of_many_small_values_costs_about_its_size() {
    const SIZE: usize = 2 << 20;
    let values = "[0],".repeat(SIZE / 4);
    let body = format!(r#"{{"more": [{values}0], "access_token": "t"}}"#);
    let (_, client) = issuing([Answer::ok().body(body)]);
    let mut runtime = tokio::runtime::Builder::new_current_thread();
    let runtime = runtime.enable_time().build().unwrap();
    let memory = allocation_counter::measure(|| {
        runtime.block_on(call(&client, &WRITE).send()).unwrap();
    });
    assert!(memory.bytes_max < 3 * SIZE as u64, "{memory:?}");
}
