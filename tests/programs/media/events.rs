use std::time::Duration;

use ferry::api::{Draft, SpeakRequest};
use ferry::{Download, Response};
use serde_json::json;

use crate::server::{Reply, Server};
use crate::support::{LINES, SSE, all, api, builder, words};

const AHOY: &str = "data: {\"word\":\"ahoy\"}\n\n";
const AHOY_LINE: &str = "{\"word\":\"ahoy\"}\n";

fn serve(media_type: &str, body: &str) -> Server {
    Server::script([Reply::chunked(media_type, [body])])
}

/// Answers with the body in pieces of one byte, then of two, and so on.
fn serve_in_every_size(media_type: &'static str, body: &'static [u8]) -> Server {
    Server::start(move |request| Reply::chunked(media_type, body.chunks(request.number + 1)))
}

#[tokio::test]
async fn a_reply_is_read_whole_or_as_events() {
    let server = Server::start(|request| match request.json()["stream"] == true {
        true => Reply::chunked(SSE, [AHOY, AHOY]).header("x-voice", "deep"),
        false => Reply::json(200, json!({"text": "ahoy ahoy"})),
    });
    let whole = api(&server).draft_announcement(Draft::new()).await.unwrap();
    assert_eq!(whole.text, "ahoy ahoy");
    let call = api(&server).draft_announcement(Draft::new());
    let events = tokio::spawn(call.events()).await.unwrap().unwrap();
    assert_eq!(events.status(), 200);
    assert_eq!(events.headers()["x-voice"], "deep");
    assert_eq!(words(Ok(events)).await, ["ahoy", "ahoy"]);

    let sent = server.requests();
    assert_eq!(
        [sent[0].text(), sent[1].text()],
        ["{}", r#"{"stream":true}"#]
    );
    assert_eq!(sent[0].header("accept"), Some("application/json"));
    assert_eq!(sent[1].header("accept"), Some(SSE));
}

#[tokio::test]
async fn events_turn_the_switch_on_in_any_body_and_change_nothing_else() {
    let server = serve(SSE, AHOY);
    let api = api(&server);
    let draft = || {
        Draft::new()
            .with_stream(false)
            .with_topic(r#"\","stream":"#)
    };
    let options = [("a", json!(1)), ("stream", json!(false))];
    for call in [
        api.draft_announcement(draft().with_options(options)),
        api.draft_announcement_as_form(draft().with_topic("a&b")),
        api.draft_announcement_as_multipart(draft()),
    ] {
        assert_eq!(words(call.events().await).await, ["ahoy"]);
    }
    let sent = server.requests();
    assert_eq!(
        sent[0].text(),
        r#"{"options":{"a":1,"stream":false},"topic":"\\\",\"stream\":","stream":true}"#
    );
    assert_eq!(sent[1].text(), "topic=a%26b&stream=true");
    assert!(sent[2].text().contains("name=\"stream\"\r\n\r\ntrue\r\n"));
    assert!(!sent[2].text().contains("false"));
}

#[tokio::test]
async fn the_plain_call_turns_off_a_switch_that_is_on_by_default() {
    let server = Server::script([Reply::json(200, json!({"text": "ahoy"}))]);
    let api = api(&server);
    api.speak(None).await.unwrap();
    (api.speak(SpeakRequest::new().with_voice("deep")).await).unwrap();
    (api.speak(SpeakRequest::new().with_stream(true)).await).unwrap();
    api.list_word_lines().await.unwrap();
    drop(api.speak(None).events().await.unwrap());
    drop(api.list_word_lines().events().await.unwrap());
    let sent = server.requests();
    let sent = sent.iter().map(|it| format!("{} {}", it.target, it.text()));
    assert_eq!(
        Vec::from_iter(sent),
        [
            r#"/announcements/spoken {"stream":false}"#,
            r#"/announcements/spoken {"voice":"deep","stream":false}"#,
            r#"/announcements/spoken {"stream":true}"#,
            "/announcements/lines?stream=false ",
            r#"/announcements/spoken {"stream":true}"#,
            "/announcements/lines?stream=true ",
        ]
    );
}

#[tokio::test]
async fn server_sent_events_follow_the_standard_however_they_are_cut() {
    const BODY: &[u8] = b"\xef\xbb\xbfdata: f\xc3\xa6rge\r\n\r\n\
        : a comment\revent: call\rid: 7\rretry: 1500\rdata:one\rdata:  two\r\r\
        event: forgotten\nunknown: x\n\n\
        retry: +1\nid: a\0b\ndata\n\n\
        id\nData: no\ndata : no\ndata: a: \xff\r\ndata\r\n\n\
        : unfinished";
    let server = serve_in_every_size(SSE, BODY);
    let api = api(&server);
    for _ in 0..24 {
        let events = api.follow_raw_words().events().await.unwrap();
        let events = Vec::from_iter(all(events).await.into_iter().map(Result::unwrap));
        let seen = (events.iter()).map(|it| (it.name(), it.id(), it.retry(), it.as_str()));
        let retry = Some(Duration::from_millis(1500));
        assert_eq!(
            Vec::from_iter(seen),
            [
                ("message", None, None, "færge"),
                ("call", Some("7"), retry, "one\n two"),
                ("message", Some("7"), retry, ""),
                ("message", None, retry, "a: \u{fffd}\n"),
            ]
        );
    }
}

#[tokio::test]
async fn json_is_split_by_the_content_type_however_it_is_cut() {
    const ON_LINES: &str = "\u{feff}{\"word\":\"}\\\"\"}\r\n\n{\"word\":\"ø\"}";
    const IN_RECORDS: &str = "\u{1e}{\n\"word\":\"}\\\"\"}\n\u{1e}{\"word\":\"ø\"}\n";
    const IN_A_ROW: &str = "{\n \"word\": \"}\\\"\"\n}{\"word\":\"ø\"}\n";
    for (media_type, body) in [
        (LINES, ON_LINES),
        ("text/plain", ON_LINES),
        ("application/json-seq", IN_RECORDS),
        ("application/json; charset=utf-8", IN_A_ROW),
    ] {
        let server = serve_in_every_size(media_type, body.as_bytes());
        let api = api(&server);
        for _ in 0..12 {
            let events = api.list_word_lines().events().await;
            assert_eq!(words(events).await, ["}\"", "ø"], "{media_type}");
        }
    }
}

#[tokio::test]
async fn each_way_to_declare_an_event_types_its_data() {
    let server = serve(SSE, AHOY);
    let call = api(&server).follow_items();
    assert_eq!(words(call.events().await).await, ["ahoy"]);
    let call = api(&server).follow_envelopes();
    assert_eq!(words(call.events().await).await, ["ahoy"]);

    let server = serve("application/jsonl", "{\"minutes\":\"40\"}\n");
    let mut events = api(&server).find_crossings().events().await.unwrap();
    let event = events.next().await.unwrap().unwrap();
    assert_eq!((event.minutes, event.deviations().len()), (40, 1));
}

#[tokio::test]
async fn an_event_is_handed_out_while_the_stream_is_open_and_a_pause_times_out() {
    let server = Server::script([Reply::chunked(SSE, [AHOY]).stall_in_body()]);
    let call = api(&server).follow_words().timeout(Duration::from_secs(1));
    let mut events = call.events().await.unwrap();
    assert_eq!(events.next().await.unwrap().unwrap().word, "ahoy");
    assert!(events.next().await.unwrap().unwrap_err().is_timeout());
    assert!(events.next().await.is_none());
    assert_eq!(server.count(), 1);
}

#[tokio::test]
async fn a_stream_outlasts_the_timeout_and_a_dropped_wait_loses_nothing() {
    let reply = Reply::chunked(SSE, AHOY.repeat(10).as_bytes().chunks(15));
    let server = Server::script([reply.pausing(Duration::from_millis(100))]);
    let call = api(&server).follow_words().timeout(Duration::from_secs(1));
    let mut events = call.events().await.unwrap();
    let (mut count, mut dropped) = (0, 0);
    loop {
        match tokio::time::timeout(Duration::from_millis(20), events.next()).await {
            Ok(Some(event)) => count += usize::from(event.unwrap().word == "ahoy"),
            Ok(None) => break,
            Err(_) => dropped += 1,
        }
    }
    assert_eq!((count, dropped > 0), (10, true));
}

#[tokio::test]
async fn done_ends_a_stream_that_the_server_keeps_open() {
    for (media_type, pieces) in [
        (SSE, [AHOY, "data: [DONE]\n\n", AHOY]),
        (LINES, [AHOY_LINE, "[DONE]\n", AHOY_LINE]),
    ] {
        let server = Server::script([Reply::chunked(media_type, pieces).stall_in_body()]);
        let events = api(&server).follow_words().events().await;
        assert_eq!(words(events).await, ["ahoy"]);
    }
    for ending in ["data: [DONE]", "data: [DONE]\n"] {
        let server = serve(SSE, &format!("{AHOY}{ending}"));
        let events = api(&server).follow_words().events().await;
        assert_eq!(words(events).await, ["ahoy"]);
    }
}

#[tokio::test]
async fn a_cut_stream_ends_with_an_error_and_is_not_asked_for_again() {
    for reply in [
        Reply::chunked(SSE, [AHOY]).cut_off(),
        Reply::chunked(SSE, [AHOY, "data: {\"wo"]),
        Reply::chunked(SSE, [AHOY, "data: {\"word\":\"lost\"}\n"]),
        Reply::chunked(SSE, [AHOY, "event: word\n"]),
        Reply::chunked(LINES, [AHOY_LINE]).cut_off(),
        Reply::chunked(LINES, [AHOY_LINE, "{\"word\":"]),
        Reply::chunked("application/json", [AHOY_LINE, "{\n"]),
    ] {
        let server = Server::script([reply.clone()]);
        let events = all(api(&server).list_word_lines().events().await.unwrap()).await;
        let [Ok(first), Err(error)] = &events[..] else {
            panic!("{reply:?} gave {events:?}");
        };
        assert_eq!(first.word, "ahoy");
        assert!(error.is_transient() && error.was_carried_out(), "{error}");
        assert_eq!(server.count(), 1);
    }
}

#[tokio::test]
async fn the_size_limit_is_for_one_event() {
    for (media_type, event, endless) in [
        (SSE, AHOY, "x"),
        (SSE, AHOY, "data: x\n"),
        (LINES, AHOY_LINE, "x"),
    ] {
        let pieces = [event.repeat(50), endless.repeat(101)];
        let server = Server::script([Reply::chunked(media_type, pieces).stall_in_body()]);
        let client = builder(&server).max_reply_size(100).build().unwrap();
        let words = words(client.api().follow_words().events().await).await;
        assert_eq!(words[..50], ["ahoy"; 50]);
        assert_eq!(words.len(), 51);
        assert!(words[50].contains("`max_reply_size` of 100"), "{words:?}");
    }
}

#[tokio::test]
async fn a_bad_event_is_an_error_in_its_place() {
    let bad = "data: {]\n\ndata:\n\nevent: ping\ndata: 12:00\n\ndata: {\"error\":{\"message\":\"aground\"}}\n\n";
    let server = serve(SSE, &format!("{bad}{AHOY}"));
    let events = all(api(&server).follow_words().events().await.unwrap()).await;
    let [Err(garbled), Err(reported), Ok(last)] = &events[..] else {
        panic!("{events:?}");
    };
    assert_eq!((garbled.is_decode(), garbled.body()), (true, &b"{]"[..]));
    assert_eq!(reported.message(), Some("aground"));
    assert_eq!(last.word, "ahoy");
}

#[tokio::test]
async fn a_reply_that_is_no_stream_is_an_error_with_its_body() {
    for (status, media_type) in [
        (200, "application/json"),
        (200, "text/html"),
        (200, "text/plain"),
        (200, "application/problem+json"),
        (400, SSE),
    ] {
        let server = Server::script([Reply::bytes(status, media_type, "{}")]);
        let error = api(&server).follow_words().events().await.unwrap_err();
        assert_eq!(
            (error.status().unwrap().as_u16(), error.body()),
            (status, &b"{}"[..])
        );
    }
    let server = Server::script([Reply::json(200, json!({"text": "ahoy"}))]);
    let events = all(api(&server).list_word_lines().events().await.unwrap()).await;
    assert!(
        matches!(&events[..], [Err(error)] if error.is_decode()),
        "{events:?}"
    );
}

#[tokio::test]
async fn a_202_or_an_unknown_compression_is_no_empty_stream() {
    let packed = Reply::bytes(200, SSE, AHOY).header("content-encoding", "br");
    for (reply, cause) in [
        (Reply::empty(202), "not a stream"),
        (packed, "compressed with br"),
    ] {
        let error = api(&Server::script([reply]))
            .follow_words()
            .events()
            .await
            .unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[tokio::test]
async fn the_mock_answers_with_typed_events() {
    let mock = ferry::mock::Mock::new();
    let word: ferry::api::Word = serde_json::from_value(json!({"word": "ahoy"})).unwrap();
    mock.on::<ferry::api::calls::ListWordLines>()
        .answer(ferry::mock::Answer::events([word]));
    let events = mock.client().api().list_word_lines().events().await;
    assert_eq!(words(events).await, ["ahoy"]);
}

#[tokio::test]
async fn a_stream_is_retried_until_it_begins_and_204_has_no_events() {
    let server = Server::script([Reply::empty(503), Reply::empty(204)]);
    let events = api(&server).follow_words().events().await;
    assert_eq!((words(events).await.len(), server.count()), (0, 2));
}

#[tokio::test]
async fn the_plain_call_gives_a_lone_stream_as_a_download_and_names_any_other() {
    let server = serve(SSE, AHOY);
    let mut reply: Response<Download> = api(&server).follow_words().await.unwrap();
    assert_eq!(reply.bytes().await.unwrap(), AHOY.as_bytes());
    let error = (api(&server).draft_announcement(Draft::new()).await).unwrap_err();
    assert!(
        error
            .to_string()
            .contains("`text/event-stream`, is not JSON"),
        "{error}"
    );
}

#[test]
fn events_are_read_without_async() {
    let server = serve(SSE, &AHOY.repeat(2));
    let mut events = api(&server).follow_words().events_blocking().unwrap();
    let words = events.blocking().map(|it| it.unwrap().into_inner().word);
    assert_eq!(Vec::from_iter(words), ["ahoy", "ahoy"]);
}
