//! One table of replies, through every reader of a reply.

use futures_util::{StreamExt, TryStreamExt};
use infobip_tests::server::{Reply as Sent, Server};

use super::Reply;
use crate::desk::{GET, POST, Report, Reports, client};
use crate::runtime::batch::{Batcher, ListBody, Outcome};
use crate::runtime::describe::{Location, Operation, Paging, Step};
use crate::runtime::events::Framing;
use crate::runtime::wire::Wire;
use crate::runtime::{Call, Client, Error};

const JSON: &str = "application/json";
const HTML: &str = "<!DOCTYPE html><title>Log in</title>";

const FILE: &Operation = &Operation {
    accept: "application/octet-stream, */*;q=0.8",
    streamed: &[200..=299],
    ..*GET
};

/// Who can tell that a reply shows no success.
#[derive(Clone, Copy, PartialEq)]
enum Refused {
    Never,
    /// A file, or a call that returns nothing, has no declared members to miss.
    WhereTyped,
    Always,
}

/// The media type, the body, who refuses it, and the message that the error has.
const TABLE: &[(&str, &str, Refused, Option<&str>)] = &[
    (JSON, r#"{"results": [{"id": 1}]}"#, Refused::Never, None),
    (
        JSON,
        r#"{"results": [{"id": 1, "new": 2}], "lastError": "E1"}"#,
        Refused::Never,
        None,
    ),
    (
        JSON,
        r#"{"results": [], "waiting": 0}"#,
        Refused::Never,
        None,
    ),
    (
        JSON,
        r#"{"results": [], "errors": [], "message": "Deleted"}"#,
        Refused::Never,
        None,
    ),
    (JSON, "{}", Refused::Never, None),
    (JSON, r#"{"healthy": true}"#, Refused::WhereTyped, None),
    (
        JSON,
        r#"{"message": "Deleted"}"#,
        Refused::WhereTyped,
        Some("Deleted"),
    ),
    (
        JSON,
        r#"{"results": null, "message": "Forbidden"}"#,
        Refused::Always,
        Some("Forbidden"),
    ),
    (JSON, r#"{"success": false}"#, Refused::Always, None),
    (
        JSON,
        r#"{"results": null, "total": 20, "status": 503, "message": "Later"}"#,
        Refused::Always,
        Some("Later"),
    ),
    (
        JSON,
        r#"{"results": [], "requestError": {"serviceException": {"text": "Busy"}}}"#,
        Refused::Always,
        Some("Busy"),
    ),
    (
        JSON,
        r#"{"errorCode": "E1", "description": "Busy", "action": "Wait", "violations": [], "resources": []}"#,
        Refused::Always,
        Some("Busy"),
    ),
    (
        "application/problem+json",
        r#"{"status": 403, "title": "No"}"#,
        Refused::Always,
        Some("No"),
    ),
    ("text/html", HTML, Refused::Always, None),
    (JSON, HTML, Refused::Always, None),
];

fn call(client: &Client) -> Call<Reports> {
    Call::new(client, GET, Reply::json)
}

async fn batch<R: Send + 'static>(call: Call<R>) -> Result<(), Error> {
    let list = ListBody {
        media_type: JSON,
        property: None,
        limit: 10,
        entry_limits: &[],
    };
    let batch = Batcher::<i64, R>::new(call, list, None)
        .send([1])
        .next()
        .await
        .unwrap();
    let outcome = &batch.entries()[0].outcome;
    match batch.error() {
        Some(_) => assert!(matches!(outcome, Outcome::Unknown(_)), "{outcome}"),
        None => assert_eq!(*outcome, Outcome::Done),
    }
    batch.error().cloned().map_or(Ok(()), Err)
}

async fn stream(client: &Client) -> Result<(), Error> {
    let events = call(client).json_events::<Reports>("application/x-ndjson", Framing::JsonLines);
    events.await?.try_collect::<Vec<_>>().await.map(drop)
}

#[tokio::test]
async fn every_reader_agrees_on_which_replies_show_success() {
    let step = Step::Cursor {
        next: "/next",
        switch: None,
    };
    let paging = Paging {
        items: "/results",
        page: Reports::schema,
        item: Report::schema,
        bare_list: false,
        lone_item: false,
        has_more: None,
        parameter: "at",
        location: Some(Location::Query),
        step,
    };
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file");
    for &(media_type, body, refused, message) in TABLE {
        let server = Server::script([Sent::bytes(200, media_type, body)]);
        let client = &client(&server);
        std::fs::write(&path, "earlier").unwrap();
        let mut file = Call::new(client, FILE, Reply::download)
            .send()
            .await
            .unwrap();
        let typed = [
            ("call", call(client).send().await.map(drop)),
            (
                "pages",
                call(client)
                    .pages(&paging)
                    .try_collect::<Vec<_>>()
                    .await
                    .map(drop),
            ),
            (
                "items",
                call(client)
                    .items::<Report>(&paging)
                    .try_collect::<Vec<_>>()
                    .await
                    .map(drop),
            ),
            (
                "batch",
                batch(Call::new(client, POST, Reply::json::<Reports>)).await,
            ),
            ("stream", stream(client).await),
        ];
        let untyped = [
            (
                "empty call",
                Call::new(client, POST, Reply::empty).send().await.map(drop),
            ),
            (
                "empty batch",
                batch(Call::new(client, POST, Reply::empty)).await,
            ),
            ("download", file.save(&path).await.map(drop)),
        ];
        let typed = typed.map(|outcome| (outcome, refused != Refused::Never));
        let untyped = untyped.map(|outcome| (outcome, refused == Refused::Always));
        for ((reader, outcome), is_refused) in typed.into_iter().chain(untyped) {
            assert_eq!(
                outcome.is_err(),
                is_refused,
                "{reader}: {body}: {outcome:?}"
            );
            if let Err(error) = outcome {
                assert_eq!(error.message(), message, "{reader}: {body}");
                assert!(!error.was_carried_out(), "{reader}: {error}");
                assert!(error.may_have_been_carried_out() && error.is_decode());
            }
        }
        let kept = if refused == Refused::Always {
            "earlier"
        } else {
            body
        };
        assert_eq!(std::fs::read_to_string(&path).unwrap(), kept);
    }
}

#[tokio::test]
async fn a_success_that_only_cannot_be_read_was_carried_out() {
    for body in [r#"{"results": [{"id"#, r#"{"results": 5}"#, ""] {
        let server = Server::script([Sent::json(200, body)]);
        let error = call(&client(&server)).send().await.unwrap_err();
        assert!(error.was_carried_out() && error.is_decode(), "{error}");
    }
}

#[tokio::test]
async fn data_beside_an_error_is_handed_out_and_confirms_no_batch() {
    let body = r#"{"results": [{"id": 1}], "errors": [{"message": "One is locked"}]}"#;
    let server = Server::script([Sent::json(200, body)]);
    let client = client(&server);
    assert!(call(&client).send().await.unwrap().results.is_some());
    let list = ListBody {
        media_type: JSON,
        property: None,
        limit: 10,
        entry_limits: &[],
    };
    let judge = |_: &_, _: &_| crate::runtime::batch::Verdict::All(Outcome::Done);
    let report = Batcher::<i64, _>::new(call(&client), list, Some(judge))
        .send([1])
        .finish()
        .await;
    let outcome = &report.failures[0].outcome;
    assert!(
        matches!(outcome, Outcome::Unknown(reason) if reason.message().ends_with("One is locked"))
    );
}

#[tokio::test]
async fn an_event_named_error_is_an_error_whatever_its_data() {
    for (event, message) in [
        (
            "event: error\ndata: {\"next\": \"a\", \"message\": \"Busy\"}\n\n",
            Some("Busy"),
        ),
        (
            "event: error\ndata: Busy for very-secret-key\n\n",
            Some("Busy for [hidden]"),
        ),
        ("event: error\n\n", None),
        (
            "data: {\"error\": {\"message\": \"Busy\"}}\n\n",
            Some("Busy"),
        ),
    ] {
        const SSE: &str = "text/event-stream";
        let server = Server::script([Sent::chunked(SSE, ["data: {}\n\n", event])]);
        let client = client(&server);
        let json = call(&client)
            .json_events::<Reports>(SSE, Framing::ServerSent)
            .await
            .unwrap();
        let text = call(&client).text_events(SSE).await.unwrap();
        let json: Vec<_> = json.map_ok(drop).collect().await;
        for events in [json, text.map_ok(drop).collect().await] {
            let [Ok(()), Err(error)] = &events[..] else {
                panic!("{event}: {events:?}");
            };
            assert_eq!((error.message(), error.was_carried_out()), (message, false));
        }
    }
}

#[tokio::test]
async fn an_extension_s_check_can_decline_a_reply() {
    let server = Server::script([
        Sent::json(200, r#"{"total": 0}"#),
        Sent::json(200, r#"{"total": 1}"#),
    ]);
    let call = call(&client(&server)).checked(|reply| match reply.total {
        Some(0) => Err(format!("none of {} is accepted", reply.subjects().len()).into()),
        _ => Ok(()),
    });
    let call = call.about(Some(&"Ana"), |name, subjects| subjects.push((*name).into()));
    let error = call.clone().send().await.unwrap_err();
    assert_eq!(error.to_string(), "GET /reports: none of 1 is accepted");
    assert!(error.is_rejected() && !error.may_have_been_carried_out() && !error.was_carried_out());
    assert_eq!(error.body(), br#"{"total": 0}"#);
    assert_eq!(call.send().await.unwrap().subjects(), ["Ana"]);
}

#[test]
fn a_large_reply_to_a_call_that_returns_nothing_costs_about_its_size() {
    const SIZE: usize = 4 << 20;
    let list = format!("[{}0]", "{},".repeat(SIZE / 3));
    let object = format!(r#"{{{}"":0}}"#, r#""":0,"#.repeat(SIZE / 5));
    for body in [list, object] {
        let server = Server::script([Sent::json(200, body)]);
        let call = Call::new(&client(&server), POST, Reply::empty);
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()
            .unwrap();
        let memory = allocation_counter::measure(|| drop(runtime.block_on(call.send()).unwrap()));
        assert!(memory.bytes_max < 3 * SIZE as u64, "{memory:?}");
    }
}
