//! Receiving webhooks. The signatures written out here were made with Python's `hmac`.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use axum::Router;
use axum::body::to_bytes;
use axum::extract::DefaultBodyLimit;
use axum::routing::post;
use infobip::email::InboundEmail;
use infobip::http::{HeaderMap, Request};
use infobip::sms::DeliveryReports;
use infobip::webhook::{Algorithm, Unverified, Verified, Verifier};
use infobip::{Timestamp, email, sms};
use tower::ServiceExt;

const SECRET: &str = "very-secret";
const BODY: &str = r#"{"results":[{"messageId":"m1"}]}"#;
const OF_BODY: &str = "faa7635b34df938f9f0ffddf24c387a2878dccbea54b540e58899c88e7dbc4e4";
/// Of `1700000000` and the body, without and with a dot between them.
const OF_TIME_AND_BODY: [(&str, &str); 2] = [
    (
        "",
        "4f9a03c612ba3deefb0e88a836036346dc9f22c089aa952444f2a6cbc79cea6d",
    ),
    (
        ".",
        "837a47c72f46764cd97869475fe0e7109e8382834573321c7b9dcd0df8369a37",
    ),
];
const TOLERANCE: Duration = Duration::from_secs(300);

fn verifier(secret: &str) -> Verifier {
    Verifier::new(Algorithm::Sha256, secret)
}

fn timed() -> Verifier {
    verifier(SECRET).with_timestamp("X-Time", TOLERANCE)
}

fn headers(pairs: &[(&'static str, &str)]) -> HeaderMap {
    let parsed = |(name, value): &(&str, &str)| (name.parse().unwrap(), value.parse().unwrap());
    pairs.iter().map(parsed).collect()
}

#[test]
fn a_signed_payload_is_read_leniently() {
    let verifier = verifier(SECRET).with_header("X-Hub-Signature");
    let signed = headers(&[("x-hub-signature", OF_BODY)]);
    assert_eq!(verifier.signer().headers(BODY).unwrap(), signed);
    let reports = verifier.receive::<DeliveryReports>(&signed, BODY).unwrap();
    assert!(reports.deviations().is_empty());

    let odd = r#"{"results":[{"error":{"permanent":"false"}},{"messageId":"m2"}]}"#;
    let signed = verifier.signer().headers(odd).unwrap();
    let reports = verifier.receive::<DeliveryReports>(&signed, odd).unwrap();
    assert_eq!(reports.results.as_ref().unwrap().len(), 2);
    let deviation = reports.deviations()[0].to_string();
    assert!(deviation.starts_with("$.results[0].error.permanent"));
}

#[test]
fn json_is_read_in_its_charset() {
    let headers = headers(&[("content-type", "application/json; charset=ISO-8859-1")]);
    let body = b"{\"results\": [{\"from\": \"33\", \"text\": \"ARR\xCAT\"}]}";
    let messages = infobip::webhook::read::<infobip::sms::Webhook>(&headers, body).unwrap();
    let infobip::sms::Webhook::InboundMessages(messages) = &*messages else {
        panic!("{messages:?}");
    };
    assert_eq!(messages.inbound()[0].text.as_deref(), Some("ARRÊT"));
}

#[test]
fn any_of_several_secrets_and_signatures_will_do() {
    let rotating = verifier("new").or_secret("").or_secret(SECRET);
    for (secret, is_accepted) in [("new", true), (SECRET, true), ("other", false)] {
        let signed = verifier(secret).signer().headers(BODY).unwrap();
        assert_eq!(rotating.verify_request(&signed, BODY).is_ok(), is_accepted);
    }
    for signed in [
        headers(&[("x-signature", "00"), ("x-signature", OF_BODY)]),
        headers(&[("x-signature", &format!("v1=?, v1={OF_BODY}"))]),
    ] {
        rotating.verify_request(&signed, BODY).unwrap();
    }
    let by_empty_secret = "b12c5eeef86e10a665d71e88693d8a7a3b26cb0da2c6bcaf18a45efa421766e4";
    rotating.verify(BODY, by_empty_secret).unwrap_err();
    verifier("").signer().headers(BODY).unwrap_err();
}

#[test]
fn the_timestamp_is_signed_before_the_body() {
    for (separator, signature) in OF_TIME_AND_BODY {
        let verifier = verifier(SECRET)
            .with_timestamp("x-time", Duration::MAX)
            .with_separator(separator);
        let signed = |time| headers(&[("x-time", time), ("x-signature", signature)]);
        verifier
            .verify_request(&signed("1700000000"), BODY)
            .unwrap();
        verifier
            .verify_request(&signed("1700000001"), BODY)
            .unwrap_err();
        let signer = (verifier.signer()).at(UNIX_EPOCH + Duration::from_secs(1_700_000_000));
        assert_eq!(signer.headers(BODY).unwrap(), signed("1700000000"));
    }
    // Leaving the timestamp out is no way around it.
    timed().verify(BODY, OF_BODY).unwrap_err();
    for time in [&[][..], &[("x-time", "")]] {
        let signed = headers(&[time, &[("x-signature", OF_BODY)]].concat());
        timed().verify_request(&signed, BODY).unwrap_err();
    }
}

#[test]
fn a_timestamp_in_any_spelling_must_be_within_the_tolerance() {
    let is_accepted = |time: &str| {
        let signer = verifier(SECRET).signer();
        let mut signed = signer.headers(format!("{time}{BODY}")).unwrap();
        signed.extend(headers(&[("x-time", time)]));
        timed().verify_request(&signed, BODY).is_ok()
    };
    let (now, near, far) = (SystemTime::now(), TOLERANCE / 2, TOLERANCE * 2);
    for (time, expected) in [
        (now - near, true),
        (now + near, true),
        (now - far, false),
        (now + far, false),
    ] {
        let unix = time.duration_since(UNIX_EPOCH).unwrap();
        for text in [
            unix.as_secs().to_string(),
            unix.as_millis().to_string(),
            Timestamp::from(time).to_string(),
        ] {
            assert_eq!(is_accepted(&text), expected, "{text}");
        }
    }
    for text in [
        "soon",
        "-1",
        "0",
        &u64::MAX.to_string(),
        "0001-01-01T00:00Z",
    ] {
        assert!(!is_accepted(text), "{text}");
    }
}

#[test]
fn no_secret_shows() {
    let verifier = timed().or_secret("old-secret");
    let stale = verifier.signer().at(UNIX_EPOCH).headers(BODY).unwrap();
    let mut shown = format!("{verifier:?} {:?}", verifier.signer());
    for (headers, body) in [(&stale, BODY), (&stale, "{}"), (&HeaderMap::new(), BODY)] {
        let error = (verifier.receive::<DeliveryReports>(headers, body)).unwrap_err();
        shown += &format!("{error} {error:?}");
    }
    let as_numbers = format!("{:?}", SECRET.as_bytes());
    let signature = stale["x-signature"].to_str().unwrap();
    for secret in [SECRET, "old-secret", &as_numbers, signature] {
        assert!(!shown.contains(secret), "{shown}");
    }
}

#[tokio::test]
async fn the_extractor_answers_401_400_or_413() {
    async fn count(Verified(reports): Verified<DeliveryReports>) -> String {
        format!("{} read", reports.results.iter().flatten().count())
    }
    let app = Router::new()
        .route("/", post(count))
        .route("/small", post(count).layer(DefaultBodyLimit::max(10)))
        .with_state(timed());

    let (signer, huge) = (timed().signer(), " ".repeat(2 << 20) + BODY);
    let (stale, untimed) = (timed().signer().at(UNIX_EPOCH), verifier(SECRET).signer());
    let other = verifier("other")
        .with_timestamp("x-time", TOLERANCE)
        .signer();
    for (path, signer, body, status, text) in [
        ("/", &signer, BODY, 200, "1 read"),
        ("/", &other, BODY, 401, "does not match"),
        ("/", &other, "<xml/>", 401, "does not match"),
        ("/", &stale, BODY, 401, "the tolerance is 300s"),
        ("/", &untimed, BODY, 401, "without the header \"X-Time\""),
        ("/", &signer, "<xml/>", 400, "cannot be read"),
        ("/", &signer, "", 400, "cannot be read"),
        ("/", &signer, "[1]", 400, "cannot be read"),
        (
            "/",
            &signer,
            r#"{"clicks": 1}"#,
            400,
            "none of the declared members",
        ),
        ("/", &signer, &huge, 413, "limit"),
        ("/small", &signer, BODY, 413, "limit"),
    ] {
        let mut request = Request::post(path).body(body.to_owned()).unwrap();
        *request.headers_mut() = signer.headers(body).unwrap();
        let response = app.clone().oneshot(request).await.unwrap();
        assert_eq!(response.status(), status, "{text}");
        let said = to_bytes(response.into_body(), usize::MAX).await.unwrap();
        assert!(String::from_utf8_lossy(&said).contains(text), "{said:?}");
    }
}

const MULTIPART: &str = "multipart/form-data; boundary=outer";
const PDF: &[u8] = b"%PDF\xff\x00\r\n--out";

/// An inbound email with these further parts, each given from its name on.
fn email(further: &[&[u8]]) -> Vec<u8> {
    let texts = [
        ("id", "42"),
        ("spfCheck", "pass"),
        (
            "dkimCheck",
            r#"{"result":"pass","domains":["example.com"]}"#,
        ),
        ("senderIp", "192.0.2.1"),
        ("from", "Ann <ann@example.com>"),
        ("to", "[shop@example.com]"),
        ("html", "<p>Two loaves</p>"),
        ("text", "Two loaves"),
        (
            "envelope",
            r#"{"from":"ann@example.com","to":"shop@example.com"}"#,
        ),
    ];
    let texts = texts.map(|(name, text)| format!("\"{name}\"\r\n\r\n{text}").into_bytes());
    let subject: &[u8] =
        b"\"subject\"\r\nContent-Type: text/plain; charset=ISO-8859-1\r\n\r\nCaf\xe9";
    let parts = texts
        .iter()
        .map(Vec::as_slice)
        .chain([subject])
        .chain(further.iter().copied());
    let opening: &[u8] = b"--outer\r\nContent-Disposition: form-data; name=";
    let mut body: Vec<u8> = parts
        .flat_map(|part| [opening, part, b"\r\n"].concat())
        .collect();
    body.extend(b"--outer--\r\n");
    body
}

fn email_with_attachments() -> Vec<u8> {
    let info =
        |name| format!(r#"{{"name":"{name}","contentType":"a/b","filename":"f","contentId":"c"}}"#);
    let info = format!(
        "\"attachmentInfo\"\r\n\r\n[{},{}]",
        info("attachment1"),
        info("attachment2")
    );
    let pdf = b"\"attachment2\"; filename=\"bill.pdf\"\r\nContent-Type: application/pdf\r\n\r\n";
    email(&[
        &[pdf, PDF].concat(),
        b"\"attachment1\"; filename=\"note.txt\"\r\n\r\nHello",
        b"\"logo\"; filename=\"logo.png\"\r\n\r\n\xff",
        info.as_bytes(),
    ])
}

fn signed(content_type: &str, body: &[u8]) -> HeaderMap {
    let mut signed = verifier(SECRET).signer().headers(body).unwrap();
    signed.extend(headers(&[("content-type", content_type)]));
    signed
}

#[test]
fn an_inbound_email_is_verified_and_typed_with_its_attachments() {
    let receive =
        |body: &[u8]| verifier(SECRET).receive::<InboundEmail>(&signed(MULTIPART, body), body);
    let received = receive(&email_with_attachments()).unwrap();
    assert_eq!(received.deviations(), []);
    assert_eq!(
        [&received.id, &received.subject, &received.to],
        ["42", "Café", "[shop@example.com]"]
    );
    assert_eq!(received.dkim_check.domains, ["example.com"]);
    assert_eq!(received.attachment_info[1].name, "attachment2");
    let files: Vec<_> = (received.attachment.iter())
        .map(|file| {
            (
                file.name().unwrap(),
                file.media_type(),
                file.bytes().unwrap(),
            )
        })
        .collect();
    assert_eq!(
        files,
        [
            ("note.txt", None, &b"Hello"[..]),
            ("bill.pdf", Some("application/pdf"), PDF)
        ]
    );
    assert_eq!(
        received.additional_properties["logo"],
        "data:image/png;base64,/w=="
    );

    let bare = receive(&email(&[])).unwrap();
    assert!(bare.attachment.is_empty() && bare.deviations().is_empty());
}

#[test]
fn an_email_that_is_cut_short_or_relabelled_is_refused() {
    let inner = email(&[])
        .escape_ascii()
        .to_string()
        .replace("outer", "inner");
    let inner = inner.replace(r"\r\n", "\r\n").replace(r#"\""#, "\"");
    let holding = email(&[format!("\"attachment1\"\r\n\r\n&id=1&\r\n{inner}").as_bytes()]);
    let whole = email_with_attachments();
    for (content_type, body) in [
        (MULTIPART, &whole[..whole.len() - 20]),
        ("multipart/form-data", &whole),
        ("multipart/form-data; boundary=inner", &holding),
        ("application/x-www-form-urlencoded", &holding),
    ] {
        let outcome = verifier(SECRET).receive::<InboundEmail>(&signed(content_type, body), body);
        assert_eq!(outcome.unwrap_err().status(), 400, "{content_type}");
    }
}

#[tokio::test]
async fn axum_extracts_an_inbound_email() {
    let count = async |Verified(email): Verified<InboundEmail>| email.attachment.len().to_string();
    let app = Router::new()
        .route("/", post(count))
        .with_state(verifier(SECRET));
    let body = email_with_attachments();
    let answer = |headers| {
        let mut request = Request::post("/")
            .body(axum::body::Body::from(body.clone()))
            .unwrap();
        *request.headers_mut() = headers;
        app.clone().oneshot(request)
    };
    let taken = answer(signed(MULTIPART, &body)).await.unwrap();
    assert_eq!(to_bytes(taken.into_body(), 9).await.unwrap(), "2");
    assert_eq!(
        answer(signed(MULTIPART, b"another"))
            .await
            .unwrap()
            .status(),
        401
    );
}

#[tokio::test]
async fn axum_extracts_any_of_a_product_s_webhooks_without_a_signature() {
    let of_email = async |Unverified(webhook): Unverified<email::Webhook>| match &*webhook {
        email::Webhook::InboundEmail(email) if webhook.deviations().is_empty() => {
            format!(
                "{} files, {} message",
                email.attachment.len(),
                email.inbound().len()
            )
        }
        other => format!("{other:?}"),
    };
    let of_sms = async |Unverified(webhook): Unverified<sms::Webhook>| match &*webhook {
        sms::Webhook::InboundMessages(messages) => format!("{:?}", messages.inbound()[0].text),
        sms::Webhook::DeliveryReports(reports) => reports.deliveries()[0].state.to_string(),
        other => format!("{other:?}"),
    };
    let app = Router::new()
        .route("/email", post(of_email))
        .route("/sms", post(of_sms))
        .layer(DefaultBodyLimit::max(4096));

    let (json, form) = ("application/json", "application/x-www-form-urlencoded");
    let stop = "results[0][from]=41&results[0][text]=0123";
    for (path, content_type, body, status, text) in [
        (
            "/email",
            MULTIPART,
            email_with_attachments(),
            200,
            "2 files, 1 message",
        ),
        ("/email", MULTIPART, email(&[]), 200, "0 files, 1 message"),
        (
            "/sms",
            json,
            BODY.into(),
            200,
            "unknown: the report gives no status",
        ),
        ("/sms", form, stop.into(), 200, r#"Some("0123")"#),
        (
            "/sms",
            json,
            r#"{"hello": 1}"#.into(),
            400,
            "none of these webhooks",
        ),
        ("/sms", json, vec![b' '; 4097], 413, "cannot be read"),
    ] {
        let request = Request::post(path).header("content-type", content_type);
        let request = request.body(axum::body::Body::from(body)).unwrap();
        let answer = app.clone().oneshot(request).await.unwrap();
        assert_eq!(answer.status(), status, "{text}");
        let answer = to_bytes(answer.into_body(), 4096).await.unwrap();
        assert!(
            String::from_utf8_lossy(&answer).contains(text),
            "{answer:?}"
        );
    }
}
