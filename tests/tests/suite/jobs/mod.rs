//! The two real jobs, erasing people and syncing an audience, against the stand-in.

mod audiences;
mod damaged_exports;
mod desk;
mod examples;
mod exports;
mod hashing;
mod mechanism;
#[path = "../../../programs/messaging_helpers.rs"]
mod messaging_helpers;
mod numbering_plans;
mod other_crates;
mod people;
mod scale;
#[path = "../../../programs/sending.rs"]
mod sending;
mod sms;

use std::time::Duration;

use infobip::batch::{Outcome, Summary};
use infobip::messenger::AudienceUser;
use infobip::people::IdentityQuery;
use infobip::{Auth, Client, ClientBuilder, Pacing, Retry};
use infobip_tests::stand_in::{API_KEY, StandIn};

const AUDIENCE: &str = "news";

/// A stand-in with an empty audience and the first `people` persons, and a client that never waits.
fn start(people: usize) -> (StandIn, Client) {
    let server = StandIn::start().unwrap();
    {
        let account = &mut server.state().account;
        account.people = (0..people).map(name).collect();
        account.audiences.entry(AUDIENCE.into()).or_default();
    }
    let client = builder(&server).build().unwrap();
    (server, client)
}

fn builder(server: &StandIn) -> ClientBuilder {
    let instant = Duration::from_millis(1);
    Client::builder()
        .base_url(server.url())
        .auth(Auth::api_key(API_KEY))
        .pacing(Pacing::off())
        .retry(Retry::default().with_backoff(instant, instant))
}

fn name(number: usize) -> String {
    format!("p{number}")
}

fn person(number: usize) -> IdentityQuery {
    IdentityQuery::external_id(name(number))
}

fn hash(number: usize) -> String {
    format!("{number:064x}")
}

fn user(number: usize) -> AudienceUser {
    AudienceUser::new().with_phone(hash(number))
}

/// Done, not found, failed and unknown.
fn counts(summary: Summary) -> [usize; 4] {
    [
        summary.done,
        summary.not_found,
        summary.failed,
        summary.unknown,
    ]
}

fn kind(outcome: &Outcome) -> &'static str {
    match outcome {
        Outcome::Done => "done",
        Outcome::NotFound => "not found",
        Outcome::Failed(_) => "failed",
        Outcome::Unknown(_) => "unknown",
        Outcome::Unattributed(_) => "unattributed",
        other => panic!("a new kind of outcome: {other}"),
    }
}

fn kinds<T, R>(batch: &infobip::batch::Batch<T, R>) -> Vec<&'static str> {
    batch
        .entries()
        .iter()
        .map(|entry| kind(&entry.outcome))
        .collect()
}
