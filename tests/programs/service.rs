//! What the profile tells the runtime about Infobip's service.

use std::process::Command;

use futures_util::TryStreamExt;
use infobip::people::IdentityQuery;
use infobip::{Auth, Client, Pacing};
use serde_json::json;

use crate::server::{Reply, Server};

fn granting() -> Server {
    Server::script([Reply::json(200, r#"{"access_token": "t1"}"#)])
}

#[test]
fn the_base_url_is_infobips_unless_it_is_set() {
    assert_eq!(
        Client::builder().build().unwrap().base_url(),
        "https://api.infobip.com"
    );
}

#[tokio::test]
async fn each_kind_of_credential_has_its_prefix() {
    for (auth, header) in [
        (Auth::api_key("k1"), "App k1"),
        (Auth::api_key("App k1"), "App k1"),
        (Auth::ibsso("s1"), "IBSSO s1"),
        (Auth::basic("me", "pw"), "Basic bWU6cHc="),
        (Auth::bearer("b1"), "Bearer b1"),
    ] {
        let server = granting();
        let client = Client::builder()
            .base_url(server.url())
            .auth(auth)
            .build()
            .unwrap();
        client.messenger().delete_audience("a").await.unwrap();
        assert_eq!(server.only_request().header("authorization"), Some(header));
    }
}

#[tokio::test]
async fn a_token_comes_from_the_base_url_for_credentials_in_the_form() {
    let server = granting();
    let client = Client::builder()
        .base_url(server.url())
        .auth(Auth::oauth2("me", "s&1"));
    client
        .build()
        .unwrap()
        .messenger()
        .delete_audience("a")
        .await
        .unwrap();

    let [fetch, call] = &server.requests()[..] else {
        panic!("{:?}", server.lines())
    };
    assert_eq!(fetch.line(), "POST /auth/1/oauth2/token");
    assert_eq!(
        fetch.text(),
        "grant_type=client_credentials&client_id=me&client_secret=s%261"
    );
    assert_eq!(fetch.header("authorization"), None);
    assert_eq!(call.header("authorization"), Some("Bearer t1"));
}

#[tokio::test]
async fn people_are_paged_from_1() {
    let server = Server::start(|request| {
        let page: u64 = request.query("page").unwrap().parse().unwrap();
        let persons = Vec::from_iter((page < 3).then(|| json!({"id": page})));
        Reply::json(200, json!({"persons": persons}))
    });
    let client = Client::builder()
        .base_url(server.url())
        .pacing(Pacing::off());
    let people = client.build().unwrap().people();
    let items = people.list_people().items();
    let ids: Vec<_> = items
        .map_ok(|person| person.id)
        .try_collect()
        .await
        .unwrap();
    assert_eq!(ids, [Some(1), Some(2)]);
}

#[tokio::test]
async fn one_person_in_place_of_a_page_is_the_whole_list() {
    for (reply, expected) in [
        (json!({"id": 7}), vec![Some(7)]),
        (json!({"limit": 20, "page": 1}), vec![]),
    ] {
        let server = Server::start(move |_| Reply::json(200, reply.clone()));
        let client = Client::builder().base_url(server.url()).build().unwrap();
        let call = client.people().list_people();
        let ids = call.items().map_ok(|person| person.id);
        assert_eq!(ids.try_collect::<Vec<_>>().await.unwrap(), expected);
        assert_eq!(server.count(), 1);
    }
}

/// The environment belongs to a process, so each case runs this test again in one of its own.
#[tokio::test]
async fn from_env() {
    if std::env::var_os("FROM_ENV_CASE").is_some() {
        match Client::from_env() {
            Ok(client) => drop(client.messenger().delete_audience("a").await.unwrap()),
            Err(error) => println!("{error}"),
        }
        return;
    }
    for (variables, expected) in [
        (&[("IB_API_KEY", "k1")][..], "App k1"),
        (
            &[("IB_API_KEY", ""), ("IB_BEARER_TOKEN", "b1")],
            "Bearer b1",
        ),
        (
            &[("IB_CLIENT_ID", "me"), ("IB_CLIENT_SECRET", "s")],
            "Bearer t1",
        ),
        (
            &[("IB_USERNAME", "me"), ("IB_PASSWORD", "pw")],
            "Basic bWU6cHc=",
        ),
        (
            &[("IB_USERNAME", "me")],
            "IB_USERNAME is set, but IB_PASSWORD is not",
        ),
        (&[], "no credentials: set IB_API_KEY"),
    ] {
        let server = granting();
        let mut case = Command::new(std::env::current_exe().unwrap());
        case.args(["--exact", "service::from_env", "--nocapture"])
            .env_clear();
        case.env("FROM_ENV_CASE", "")
            .env("IB_BASE_URL", server.url());
        let output = case.envs(variables.iter().copied()).output().unwrap();
        match server.requests().last() {
            Some(call) => assert_eq!(call.header("authorization"), Some(expected)),
            None => assert!(
                String::from_utf8_lossy(&output.stdout).contains(expected),
                "{output:?}"
            ),
        }
    }
}

#[tokio::test]
async fn the_token_url_keeps_the_path_of_a_gateway() {
    let server = granting();
    let client = Client::builder().base_url(server.url() + "/gateway/");
    let client = client.auth(Auth::oauth2("me", "s1")).build().unwrap();
    let call = client.messenger().delete_audience("a");
    call.await.unwrap();
    assert_eq!(server.lines()[0], "POST /gateway/auth/1/oauth2/token");
}

#[tokio::test]
async fn an_erasure_whose_reply_has_lost_its_body_is_not_done() {
    for status in [200, 207] {
        let server = Server::script([Reply::empty(status)]);
        let client = Client::builder().base_url(server.url()).build().unwrap();
        let batcher = client.people().batch_people_delete_in_batches();
        let report = batcher.send([IdentityQuery::id(7)]).finish().await;
        assert_eq!(report.summary.to_string(), "0 done, 0 failed, 1 unknown");
    }
}
