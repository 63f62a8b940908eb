//! Credentials from the caller's own function.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::{Auth, Client};
use futures_util::FutureExt;
use futures_util::future::join_all;
use tokio::time::sleep;

use super::fake::{Answer, Fake};
use super::{WRITE, call, millis, seconds};

/// A client whose function gives `answer(1)`, then `answer(2)` and so on, and a count of those.
fn asking(fake: &Fake, answer: fn(usize) -> io::Result<Auth>) -> (Client, impl Fn() -> usize) {
    let count = Arc::new(AtomicUsize::new(0));
    let asked = Arc::clone(&count);
    let auth = Auth::from_fn(move || {
        let number = asked.fetch_add(1, Ordering::SeqCst) + 1;
        sleep(millis(10)).map(move |()| answer(number))
    });
    let client = fake.builder().auth(auth).build().unwrap();
    (client, move || count.load(Ordering::SeqCst))
}

fn numbered_key(number: usize) -> io::Result<Auth> {
    Ok(Auth::api_key(format!("rotated-key-{number}")))
}

fn accepting(header: &'static str) -> Fake {
    Fake::new(move |arrival| {
        let sent = arrival.headers["authorization"].to_str().unwrap();
        let answer = Answer::status(if sent == header { 200 } else { 401 });
        answer.body(sent).after(millis(arrival.number as u64))
    })
}

#[tokio::test(start_paused = true)]
async fn calls_share_one_answer_and_one_more_after_a_401() {
    let fake = accepting("App rotated-key-2");
    let (client, asked) = asking(&fake, numbered_key);
    assert_eq!(asked(), 0);
    for outcome in join_all((0..50).map(|_| call(&client, &WRITE).send())).await {
        outcome.unwrap();
    }
    call(&client, &WRITE).send().await.unwrap();
    assert_eq!((asked(), fake.count()), (2, 101));
}

#[tokio::test(start_paused = true)]
async fn a_second_401_is_the_outcome_and_the_next_call_asks_again() {
    let fake = accepting("App rotated-key-3");
    let (client, asked) = asking(&fake, numbered_key);
    let error = call(&client, &WRITE).send().await.unwrap_err();
    assert!(error.is_unauthorized() && !error.may_have_been_carried_out());
    assert!(error.to_string().contains("App [hidden]"), "{error}");
    assert_eq!((asked(), fake.count()), (2, 2));
    call(&client, &WRITE).send().await.unwrap();
}

#[tokio::test(start_paused = true)]
async fn a_failure_of_the_function_sends_nothing_and_is_not_kept() {
    let fake = accepting("App rotated-key-2");
    let (client, _) = asking(&fake, |number| match number {
        1 => Err(io::Error::other("the vault is sealed")),
        _ => numbered_key(number),
    });
    let error = call(&client, &WRITE).send().await.unwrap_err();
    assert_eq!(
        error.to_string(),
        "POST /write: cannot fetch credentials: the vault is sealed"
    );
    assert!(!error.may_have_been_carried_out() && fake.count() == 0);
    call(&client, &WRITE).send().await.unwrap();
}

#[tokio::test(start_paused = true)]
async fn a_function_that_never_answers_times_out() {
    let fake = Fake::script([Answer::ok()]);
    let auth = Auth::from_fn(std::future::pending::<io::Result<Auth>>);
    let client = fake.builder().auth(auth).build().unwrap();
    let error = call(&client, &WRITE).send().await.unwrap_err();
    assert!(error.is_timeout() && !error.may_have_been_carried_out());
    assert_eq!((fake.now(), fake.count()), (seconds(30), 0));
}

#[tokio::test(start_paused = true)]
async fn an_unpolled_call_that_began_the_asking_holds_up_no_other() {
    let fake = accepting("App rotated-key-1");
    let (client, asked) = asking(&fake, numbered_key);
    let mut unpolled = call(&client, &WRITE).send();
    assert!((&mut unpolled).now_or_never().is_none());
    call(&client, &WRITE).send().await.unwrap();
    assert_eq!((asked(), fake.now()), (1, millis(10)));
}

#[tokio::test(start_paused = true)]
async fn a_client_secret_that_the_token_url_refuses_is_asked_for_again() {
    let fake = Fake::script([
        Answer::status(401),
        Answer::ok().body(r#"{"access_token": "t1"}"#),
        Answer::ok(),
    ]);
    let (client, asked) = asking(&fake, |it| Ok(Auth::oauth2("id", format!("secret-{it}"))));
    call(&client, &WRITE).send().await.unwrap();
    assert_eq!((asked(), fake.count()), (2, 3));
}
