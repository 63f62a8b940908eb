//! The mock, with every kind of request and reply.

use std::time::Duration;

use depot::common::Size;
use depot::files::calls::{FileClaim, GetLabel, GetMotto, PutLabel, SendManifest};
use depot::files::{Claim, Manifest};
use depot::mock::{Answer, Mock};
use depot::paced::calls::TwiceHour;
use depot::parcels::calls::{
    CancelParcel, GetParcel, ListScans, ReplaceParcel, ShipParcel, TrackParcel, WeighParcel,
    WeighParcelReply,
};
use depot::parcels::{CursorPage, Parcel, Problem, Ticket};
use depot::{Auth, Retry, Upload};
use serde_json::json;

const HOUR: Duration = Duration::from_secs(3600);

#[tokio::test]
async fn answers_come_in_order_and_the_last_repeats_until_another_is_added() {
    let mock = Mock::new();
    let parcels = mock.client().parcels();
    mock.on::<GetParcel>().reply(Parcel::new(1));
    mock.on::<GetParcel>().reply(Parcel::new(2));
    for id in [1, 2, 2] {
        assert_eq!(parcels.get_parcel("a").await.unwrap().id, id);
    }
    mock.on::<GetParcel>().reply(Parcel::new(3));
    assert_eq!(parcels.get_parcel("a").await.unwrap().id, 3);
}

#[tokio::test]
async fn the_request_chooses_among_sequences() {
    let mock = Mock::new();
    let parcels = mock.client().parcels();
    (mock.on::<GetParcel>().reply(Parcel::new(0)))
        .when(|request| request.param("id") == Some("a/ü"))
        .reply(Parcel::new(1))
        .reply(Parcel::new(2))
        .when(|request| request.uri().path().starts_with("/v1/parcels/a"))
        .reply(Parcel::new(9));
    for (asked, id) in [("a/ü", 1), ("b", 0), ("ab", 9), ("a/ü", 2)] {
        assert_eq!(parcels.get_parcel(asked).await.unwrap().id, id);
    }

    let same = mock.clone();
    mock.on::<ShipParcel>().answer_with(move |request| {
        let note = same.requests().len().to_string();
        Answer::reply(request.body().unwrap().with_note(note))
    });
    let shipped = parcels.ship_parcel(Parcel::new(7)).await.unwrap();
    assert_eq!(*shipped, Parcel::new(7).with_note("5"));
}

#[tokio::test]
async fn a_call_with_no_answer_fails_once_and_names_its_operation() {
    let mock = Mock::new();
    let parcels = mock.client().parcels();
    // It has the same path.
    mock.on::<CancelParcel>().reply(());
    let error = parcels.get_parcel("a").await.unwrap_err();
    assert_eq!(
        error.to_string(),
        "GET /parcels/{id}: the mock has no answer for `getParcel`: add one with `Mock::on`"
    );
    assert!(error.is_config() && !error.may_have_been_carried_out());
    assert_eq!(mock.requests().len(), 1);

    mock.on::<GetParcel>().when(|_| false).status(404);
    let error = parcels.get_parcel("a").await.unwrap_err();
    assert!(error.to_string().contains("meets no `when`"), "{error}");
}

#[tokio::test]
async fn an_answer_that_cannot_be_used_fails_its_call() {
    for (answer, cause) in [
        (Answer::status(42), "42 is not a status"),
        (Answer::status(200).with_header("a b", ""), "header's name"),
        (Answer::timeout().with_status(200), "has no status"),
    ] {
        let mock = Mock::new();
        mock.on::<GetParcel>().answer(answer);
        let error = mock.client().parcels().get_parcel("a").await.unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
        assert_eq!(error.attempts(), 1);
    }
}

#[tokio::test]
async fn each_kind_of_reply_comes_back_with_its_declared_status() {
    let mock = Mock::new();
    let (parcels, files) = (mock.client().parcels(), mock.client().files());

    mock.on::<ShipParcel>().reply(Parcel::new(1));
    let shipped = parcels.ship_parcel(Parcel::new(1)).await.unwrap();
    assert_eq!(shipped.status(), 201);
    mock.on::<CancelParcel>().reply(());
    assert_eq!(parcels.cancel_parcel("a").await.unwrap().status(), 204);
    mock.on::<TrackParcel>().reply(());
    assert_eq!(parcels.track_parcel("a").await.unwrap().status(), 302);

    for (reply, status) in [(Some(Parcel::new(1)), 200), (None, 204)] {
        mock.on::<ReplaceParcel>().reply(reply.clone());
        let got = parcels.replace_parcel("a", Parcel::new(1)).await.unwrap();
        assert_eq!((got.status().as_u16(), got.into_inner()), (status, reply));
    }

    for reply in [
        WeighParcelReply::Ok(Parcel::new(1)),
        WeighParcelReply::Accepted(Ticket::new().with_ticket("t")),
        WeighParcelReply::Unrecognized(b"?".into()),
    ] {
        let expected = format!("{reply:?}");
        mock.on::<WeighParcel>().reply(reply);
        let got = parcels.weigh_parcel("a").await.unwrap().into_inner();
        assert_eq!(format!("{got:?}"), expected);
    }

    mock.on::<GetMotto>().reply("Größe".into());
    assert_eq!(*files.get_motto().await.unwrap(), "Größe");
    mock.on::<GetLabel>().reply(b"%PDF".to_vec());
    let mut label = files.get_label().await.unwrap().into_inner();
    assert_eq!(label.media_type(), Some("application/pdf"));
    assert_eq!(label.bytes().await.unwrap(), &b"%PDF"[..]);
}

#[tokio::test]
async fn each_kind_of_body_is_read_back_as_its_type() {
    let mock = Mock::new();
    let files = mock.client().files();
    mock.on::<FileClaim>().reply(());
    mock.on::<SendManifest>().reply(());
    mock.on::<PutLabel>().reply(());

    let claim = Claim::new("wet & torn").with_size(Size::new(1, 2));
    files.file_claim(claim.clone()).await.unwrap();
    let sent = &mock.requests_to::<FileClaim>()[0];
    assert_eq!(sent.body().unwrap(), claim);
    assert!(sent.bytes().starts_with(b"reason=wet%20%26%20torn&"));

    let manifest = Manifest::new().with_cover(b"a cover".to_vec());
    files.send_manifest(manifest.clone()).await.unwrap();
    let sent = &mock.requests_to::<SendManifest>()[0];
    assert_eq!(sent.body().unwrap(), manifest);
    assert!(String::from_utf8_lossy(sent.bytes()).contains("\r\n\r\na cover\r\n"));

    let pieces = ["one ", "two"].map(Ok::<_, std::io::Error>);
    let upload = Upload::from_stream(futures_util::stream::iter(pieces));
    files.put_label(upload).await.unwrap();
    let sent = mock.requests_to::<PutLabel>()[0].body().unwrap();
    assert_eq!(sent.bytes(), Some(&b"one two"[..]));

    let ids = Vec::from_iter(mock.requests().iter().map(|it| it.operation_id()));
    assert_eq!(ids, ["fileClaim", "sendManifest", "putLabel"]);
}

#[tokio::test]
async fn a_request_that_breaks_a_limit_never_arrives() {
    let mock = Mock::new();
    let call = mock.client().parcels().ship_parcel(Parcel::new(-1));
    assert!(call.await.unwrap_err().is_invalid_request());
    assert!(mock.requests().is_empty());
}

#[tokio::test]
async fn failures_are_retried_by_the_real_rules() {
    // The answer, the attempts of a POST, and whether that may have been carried out.
    for (answer, attempts, is_uncertain) in [
        (Answer::status(429), 5, false),
        (Answer::connect_error(), 5, false),
        (Answer::status(503), 1, true),
        (Answer::disconnect(), 1, true),
        (Answer::timeout(), 1, true),
    ] {
        let mock = Mock::new();
        mock.on::<ShipParcel>().answer(answer);
        let call = mock.client().parcels().ship_parcel(Parcel::new(1));
        let error = call.await.unwrap_err();
        assert_eq!(mock.requests().len(), attempts, "{error}");
        assert_eq!(error.may_have_been_carried_out(), is_uncertain, "{error}");
    }

    let mock = Mock::new();
    let refusal = Answer::status(422).with_json(Problem::new("Too heavy"));
    (mock.on::<GetParcel>().disconnect().status(500)).answer(refusal);
    let error = mock.client().parcels().get_parcel("a").await.unwrap_err();
    assert_eq!(error.body_as::<Problem>().unwrap().title, "Too heavy");
    assert_eq!(error.attempts(), 3);
}

/// With real waits, its calls would take hours.
fn patient_client(mock: &Mock) -> depot::Client {
    let throttled = Answer::status(429).with_header("retry-after", "3600");
    mock.on::<TwiceHour>().answer(throttled).reply(());
    let retry = Retry::default().with_max_elapsed(HOUR * 9);
    let builder = mock.builder().retry(retry).deadline(HOUR * 9);
    builder.build().unwrap()
}

#[tokio::test]
async fn nothing_waits_on_a_running_clock() {
    let mock = Mock::new();
    let paced = patient_client(&mock).paced();
    for _ in 0..5 {
        let call = tokio::time::timeout(Duration::from_secs(60), paced.twice_hour());
        call.await.unwrap().unwrap();
    }
    assert_eq!(mock.requests().len(), 6);
}

#[test]
fn nothing_waits_in_a_blocking_call() {
    let mock = Mock::new();
    let call = patient_client(&mock).paced().twice_hour();
    let (done, outcome) = std::sync::mpsc::channel();
    std::thread::spawn(move || done.send(call.send_blocking()));
    let outcome = outcome.recv_timeout(Duration::from_secs(60));
    outcome.unwrap().unwrap();
    assert_eq!(mock.requests().len(), 2);
}

#[tokio::test]
async fn skipped_time_counts_against_the_bounds_of_a_call() {
    let throttled = Answer::status(429).with_header("retry-after", "25");
    // Retries may go on for 60 s, and an attempt for 30 s.
    for (answer, deadline, attempts) in [
        (throttled.clone(), 600, 3),
        (throttled, 40, 2),
        (Answer::timeout(), 600, 2),
    ] {
        let mock = Mock::new();
        mock.on::<GetParcel>().answer(answer);
        let call = mock.client().parcels().get_parcel("a");
        let error = (call.deadline(Duration::from_secs(deadline)).await).unwrap_err();
        assert_eq!(error.attempts(), attempts, "{error}");
    }
}

#[tokio::test]
async fn pages_are_asked_for_one_by_one() {
    let mock = Mock::new();
    let first = json!({"results": [{"id": 1}], "cursor": {"nextCursor": "a b"}});
    (mock.on::<ListScans>())
        .answer(Answer::status(200).with_json(first))
        .reply(CursorPage::new().with_results([Parcel::new(2)]));
    let mut items = mock.client().parcels().list_scans().items();
    let mut ids = Vec::new();
    while let Some(parcel) = items.next().await {
        ids.push(parcel.unwrap().id);
    }
    assert_eq!(ids, [1, 2]);
    let sent = mock.requests();
    let cursors = Vec::from_iter(sent.iter().map(|it| it.param("cursor")));
    assert_eq!(cursors, [None, Some("a b")]);
}

#[tokio::test]
async fn credentials_are_sent_and_never_shown() {
    for (auth, header, value) in [
        (Auth::api_key("hush"), "x-key", "hush"),
        (
            Auth::oauth2("id", "hush"),
            "authorization",
            "Bearer mock-token",
        ),
    ] {
        let mock = Mock::new();
        mock.on::<CancelParcel>().reply(());
        let client = mock.builder().auth(auth).build().unwrap();
        client.parcels().cancel_parcel("a").await.unwrap();
        assert_eq!(mock.requests()[0].headers()[header], value);
        assert_eq!(
            format!("{mock:?}"),
            "Mock { requests: [DELETE /parcels/{id}], .. }"
        );
    }
}

#[tokio::test]
async fn a_raw_call_has_answers_of_its_own() {
    let mock = Mock::new();
    mock.on::<GetParcel>().status(500);
    mock.on::<depot::RawCall>().reply(b"raw".into());
    let call = mock
        .client()
        .raw_call(depot::http::Method::GET, "/parcels/{id}");
    assert_eq!(*call.path("id", 7).await.unwrap(), b"raw");
    let sent = mock.requests_to::<depot::RawCall>();
    assert_eq!(sent[0].param("id"), Some("7"));
    assert!(mock.requests_to::<GetParcel>().is_empty());
}
