//! Sends, and what their replies and reports say of each recipient. It runs on `generated/` and on the whole API.

use infobip::{Acceptance, Auth, Client, Lenient, RecipientOutcome, email, sms, two_fa, whatsapp};
use serde_json::{Value, json};

use crate::server::{Reply, Server};

fn replying(reply: Value) -> (Server, Client) {
    let server = Server::script([Reply::json(200, reply)]);
    let builder = Client::builder().base_url(server.url());
    (server, builder.auth(Auth::api_key("key")).build().unwrap())
}

fn pending() -> Value {
    json!({"groupId": 1, "groupName": "PENDING", "name": "PENDING_ENROUTE"})
}

fn rejected() -> Value {
    json!({"groupId": 5, "groupName": "REJECTED", "name": "REJECTED_DND", "description": "Opted out"})
}

fn shown(recipients: Vec<RecipientOutcome>) -> Vec<String> {
    recipients.iter().map(ToString::to_string).collect()
}

#[tokio::test]
async fn a_200_tells_for_each_recipient_of_an_sms() {
    let (server, client) = replying(json!({"messages": [
        {"destination": "1", "messageId": "m1", "status": pending()},
        {"destination": "2", "messageId": "m2", "status": rejected()},
    ]}));
    let request = sms::SendRequest::text("Bakery", "1", "Hi");
    let reply = client.sms().send_messages(request).await.unwrap();
    let message =
        json!({"sender": "Bakery", "destinations": [{"to": "1"}], "content": {"text": "Hi"}});
    assert_eq!(server.lines(), ["POST /sms/3/messages"]);
    assert_eq!(server.only_request().json(), json!({"messages": [message]}));
    assert_eq!(
        shown(reply.recipients()),
        ["1: accepted", "2: rejected: REJECTED_DND; Opted out"]
    );

    let error = reply.ensure_accepted().unwrap_err();
    assert_eq!(
        error.to_string(),
        "a message was not accepted (rejected: REJECTED_DND; Opted out)"
    );
    assert_eq!(error.recipients[0].message_id.as_deref(), Some("m2"));
}

fn sms_to(phones: &[&str]) -> sms::SendRequest {
    sms::SendRequest::new(phones.iter().map(|&to| sms::Message::text(to, "Hi")))
}

/// What a send to `phones` tells, when its reply has these messages.
async fn told(phones: &[&str], messages: Value) -> Vec<String> {
    let (_server, client) = replying(json!({"messages": messages}));
    let reply = client.sms().send_messages(sms_to(phones)).await.unwrap();
    let are_accepted = reply.recipients().iter().all(RecipientOutcome::is_accepted);
    assert_eq!(reply.ensure_accepted().is_ok(), are_accepted);
    shown(reply.recipients())
}

#[tokio::test]
async fn a_send_that_is_rejected_for_everybody_is_an_error_with_each_reason_and_no_phone() {
    let blocked = json!({"groupName": "REJECTED", "description": "+447700900124 (ann@example.com, +44 770 090 012 4) is blocked"});
    let (server, client) = replying(json!({"messages": [
        {"destination": "447700900123", "messageId": "447700900123", "status": rejected()},
        {"destination": "447700900124", "status": blocked},
    ]}));
    let request = sms_to(&["447700900123", "+447700900124"]);
    let error = client.sms().send_messages(request).await.unwrap_err();
    assert!(error.is_rejected() && !error.is_transient());
    assert!(!error.may_have_been_carried_out() && !error.was_carried_out());
    assert_eq!(server.count(), 1);

    let cause = error.not_accepted().unwrap();
    assert_eq!(cause.recipients[1].to.as_deref(), Some("447700900124"));
    for text in [
        format!("{error}"),
        format!("{error:?}"),
        format!("{cause}"),
        format!("{cause:#?}"),
    ] {
        assert!(
            text.contains("Opted out") && text.contains("is blocked"),
            "{text}"
        );
        assert!(!text.contains("770") && !text.contains("ann"), "{text}");
    }
}

#[tokio::test]
async fn a_recipient_whom_the_reply_leaves_out_is_unknown() {
    let of = |to: &str| json!({"destination": to, "status": pending()});
    let left_out = |to: &str| format!("{to}: unknown: the reply says nothing of this recipient");
    let nameless = left_out("an unnamed recipient");
    let all = told(&["1", "+2", "3"], json!([of("3"), of("2")])).await;
    assert_eq!(all, ["3: accepted", "2: accepted", &left_out("1")]);

    // A second message to one person is not another person's, and each of two needs its own.
    assert_eq!(
        told(&["1", "2"], json!([of("1"), of("1")])).await[2],
        left_out("2")
    );
    assert_eq!(told(&["1", "1"], json!([of("1")])).await[1], left_out("1"));

    // The server has respelt a phone.
    assert_eq!(told(&["01"], json!([of("441")])).await, ["441: accepted"]);
    assert_eq!(told(&["01", "02"], json!([of("441")])).await[1], nameless);

    // The one who is left out may have got a message, so this is no error.
    let only = json!([{"destination": "1", "status": rejected()}]);
    assert_eq!(told(&["1", "2"], only).await[1], left_out("2"));
    assert_eq!(told(&["1"], json!([])).await, [left_out("1")]);
}

#[test]
fn a_recipient_is_accepted_only_on_evidence() {
    let unknown = |words: &str| Acceptance::Unknown(words.into());
    let statuses = [
        (json!({"groupName": "DELIVERED"}), Acceptance::Accepted),
        (json!({"groupId": 1}), Acceptance::Accepted),
        (
            json!({"groupId": 0, "groupName": "ACCEPTED"}),
            Acceptance::Accepted,
        ),
        (
            json!({"groupName": "UNDELIVERABLE", "name": "N"}),
            Acceptance::Rejected("N".into()),
        ),
        (
            json!({"groupId": 5}),
            Acceptance::Rejected("REJECTED".into()),
        ),
        (
            json!({"groupId": 4, "groupName": "EXPIRED"}),
            unknown("EXPIRED"),
        ),
        (json!({"groupId": 0, "name": "N"}), unknown("N")),
        (
            json!({"groupId": 1, "groupName": "HELD", "name": "N"}),
            unknown("N"),
        ),
        (
            json!({"groupId": 5, "groupName": "PENDING", "name": "N"}),
            unknown("N"),
        ),
        (json!({}), unknown("the reply gives no status")),
        (json!(null), unknown("the reply gives no status")),
    ];
    for (status, acceptance) in statuses {
        let reply = json!({"messages": [{"status": status}]});
        let reply: sms::SendResponse = serde_json::from_value(reply).unwrap();
        assert_eq!(reply.recipients()[0].acceptance, acceptance, "{status}");
        assert_eq!(
            reply.ensure_accepted().is_ok(),
            acceptance == Acceptance::Accepted
        );
    }
}

#[tokio::test]
async fn a_message_that_cannot_be_read_is_unknown() {
    let refused = json!({"destination": "2", "status": rejected()});
    let odd_status = json!({"destination": "3", "status": "PENDING"});
    let nobody = "an unnamed recipient: unknown: the reply says nothing of this recipient";
    let second = "2: rejected: REJECTED_DND; Opted out";
    assert_eq!(
        told(&["2"], json!(["busy", refused, null])).await,
        [second, nobody, nobody]
    );
    assert_eq!(
        told(&["3"], json!([odd_status])).await,
        ["3: unknown: the reply gives no status"]
    );
}

#[test]
fn a_reply_that_lists_nobody_is_no_success() {
    for reply in [json!({}), json!({"messages": []})] {
        let reply: whatsapp::SendTemplateResponse = serde_json::from_value(reply).unwrap();
        assert_eq!(
            shown(reply.ensure_accepted().unwrap_err().recipients),
            ["an unnamed recipient: unknown: the reply says nothing of this recipient"]
        );
    }
}

#[tokio::test]
async fn whatsapp_takes_text() {
    let (server, client) = replying(json!({"to": "2", "status": rejected()}));
    let message = whatsapp::TextMessage::new("1", "2", whatsapp::TextContent::new("Hi"));
    let error = client
        .whatsapp()
        .send_text_message(message)
        .await
        .unwrap_err();
    assert_eq!(
        server.only_request().json(),
        json!({"from": "1", "to": "2", "content": {"text": "Hi"}})
    );
    assert_eq!(
        shown(error.not_accepted().unwrap().recipients.clone()),
        ["2: rejected: REJECTED_DND; Opted out"]
    );
}

#[tokio::test]
async fn whatsapp_takes_a_template() {
    let (server, client) = replying(json!({"messages": [{"to": "2", "status": pending()}]}));
    let data = whatsapp::TemplateDataContent::new(whatsapp::TemplateBodyContent::new(["Ann"]))
        .with_header(whatsapp::TemplateTextHeaderContent::new("Today"));
    let content = whatsapp::TemplateContent::new("ready", data, "en");
    let request =
        whatsapp::SendTemplateRequest::new([whatsapp::TemplateMessage::new("1", "2", content)]);
    let reply = client
        .whatsapp()
        .send_template_message(request)
        .await
        .unwrap();
    let data = json!({"body": {"placeholders": ["Ann"]}, "header": {"type": "TEXT", "placeholder": "Today"}});
    assert_eq!(
        server.only_request().json()["messages"][0]["content"],
        json!({"templateName": "ready", "templateData": data, "language": "en"})
    );
    assert_eq!(shown(reply.recipients()), ["2: accepted"]);
}

#[tokio::test]
async fn an_email_is_sent() {
    let (server, client) =
        replying(json!({"messages": [{"destination": "a@example.com", "status": pending()}]}));
    let to = email::Destination::new([email::Recipient::new("a@example.com")]);
    let content = email::MessageContent::new().with_subject("Hi");
    let request = email::SendRequest::new([email::Message::new([to], content)]);
    let reply = client.email().send_messages(request).await.unwrap();
    let message = json!({"destinations": [{"to": [{"destination": "a@example.com"}]}], "content": {"subject": "Hi"}});
    assert_eq!(server.only_request().json(), json!({"messages": [message]}));
    assert_eq!(shown(reply.recipients()), ["a@example.com: accepted"]);
}

#[tokio::test]
async fn a_pin_is_sent_again_and_verified() {
    let server = Server::script([
        Reply::json(
            200,
            json!({"to": "2", "pinId": "p", "smsStatus": "MESSAGE_NOT_SENT", "ncStatus": "NC_DESTINATION_NOT_REACHABLE"}),
        ),
        Reply::json(
            200,
            json!({"to": "2", "pinId": "p", "smsStatus": "MESSAGE_SENT"}),
        ),
        Reply::json(200, json!({"verified": true})),
    ]);
    let client = Client::builder().base_url(server.url());
    let pins = client.auth(Auth::api_key("key")).build().unwrap().two_fa();

    let request = two_fa::SendPinRequest::new("login", "login-en", "2");
    let error = pins.send_pin_over_sms(request).await.unwrap_err();
    assert_eq!(
        shown(error.not_accepted().unwrap().recipients.clone()),
        ["2: rejected: MESSAGE_NOT_SENT; NC_DESTINATION_NOT_REACHABLE"]
    );
    let unsent: two_fa::SendPinResponse = error.body_as().unwrap();
    let again = pins.resend_pin_over_sms(unsent.pin_id.unwrap(), two_fa::ResendPinRequest::new());
    assert_eq!(again.await.unwrap().ensure_accepted(), Ok(()));
    let checked = pins.verify_pin("p", two_fa::VerifyPinRequest::new("4821"));
    assert_eq!(checked.await.unwrap().verified, Some(true));

    let lines = [
        "POST /2fa/2/pin",
        "POST /2fa/2/pin/p/resend",
        "POST /2fa/2/pin/p/verify",
    ];
    assert_eq!(server.lines(), lines);
    assert_eq!(
        server.requests()[0].json(),
        json!({"applicationId": "login", "messageId": "login-en", "to": "2"})
    );
}

#[tokio::test]
async fn a_report_tells_what_arrived_and_why_not() {
    let absent = json!({"name": "EC_ABSENT_SUBSCRIBER", "description": "Phone is off"});
    let no_error = json!({"name": "NO_ERROR", "description": "No Error"});
    let rows = [
        (json!({"status": pending()}), "pending"),
        (json!({"status": {"groupId": 3}}), "delivered"),
        (
            json!({"status": {"name": "DELIVERED_TO_HANDSET"}}),
            "delivered",
        ),
        (
            json!({"status": rejected(), "error": no_error}),
            "failed: REJECTED_DND; Opted out",
        ),
        (
            json!({"status": {"groupId": 2}, "error": absent}),
            "failed: UNDELIVERABLE; EC_ABSENT_SUBSCRIBER; Phone is off",
        ),
        (json!({"status": {"groupId": 4}}), "unknown: EXPIRED"),
        (
            json!({"status": {"groupId": 5, "groupName": "DELIVERED"}}),
            "unknown: DELIVERED",
        ),
        (
            json!({"status": "DELIVERED"}),
            "unknown: the report gives no status",
        ),
        (
            json!({"error": no_error}),
            "unknown: the report gives no status",
        ),
    ];
    let (reports, expected): (Vec<_>, Vec<_>) = rows.into_iter().unzip();
    let (_server, client) = replying(json!({"results": reports}));
    let told = client
        .sms()
        .get_delivery_reports()
        .await
        .unwrap()
        .deliveries();
    let states: Vec<_> = told.iter().map(|one| one.state.to_string()).collect();
    assert_eq!(states, expected);
}

#[tokio::test]
async fn an_inbound_message_tells_who_wrote_and_its_data_is_text() {
    let (_server, client) = replying(json!({"results": [
        {"from": "41", "to": "7", "messageId": "m1", "text": "STOP", "callbackData": "\"a\""},
        {"from": "42", "text": "", "callbackData": {"order": 7}},
    ]}));
    let told = client.sms().get_inbound_messages().await.unwrap().inbound();
    let told = (told.into_iter()).map(|one| {
        json!([
            one.from,
            one.to,
            one.message_id,
            one.text,
            one.callback_data
        ])
    });
    assert_eq!(
        told.collect::<Value>(),
        json!([
            ["41", "7", "m1", "STOP", "\"a\""],
            ["42", null, null, null, "{\"order\":7}"]
        ])
    );
}

#[test]
fn a_payload_lands_in_its_variant_even_if_only_another_reads_it_without_repair() {
    let odd = json!({"results": [{"from": "41", "text": "STOP", "smsCount": "many"}]});
    let read = Lenient::<sms::Webhook>::from_slice(odd.to_string().as_bytes()).unwrap();
    assert_eq!(read.deviations()[0].path(), "$.results[0].smsCount");
    assert!(
        matches!(&*read, sms::Webhook::InboundMessages(_)),
        "{read:?}"
    );

    assert_eq!(json!(*read), odd);
    assert_eq!(serde_json::from_value::<sms::Webhook>(odd).unwrap(), *read);

    for other in [
        r#"{"results": [{"seenAt": "now", "device": 1}]}"#,
        r#"{"requestError": {"serviceException": {"text": "No"}}}"#,
        r#"{"hello": 1}"#,
        r#"{"results": ["#,
        "7",
        "",
    ] {
        let read = Lenient::<sms::Webhook>::from_slice(other.as_bytes());
        assert!(read.is_err(), "{other}: {read:?}");
    }
}

#[test]
fn a_report_of_whatsapp_gives_back_the_data_of_its_send() {
    let report = json!({"results": [{"to": "41", "callbackData": "sms:Hi", "status": rejected()}]});
    let whatsapp::Webhook::DeliveryReports(reports) = serde_json::from_value(report).unwrap()
    else {
        panic!("it is another variant");
    };
    let told = reports.deliveries().remove(0);
    assert_eq!(told.callback_data.as_deref(), Some("sms:Hi"));
    assert_eq!(told.state.to_string(), "failed: REJECTED_DND; Opted out");
}

#[test]
fn an_answer_on_whatsapp_is_not_taken_for_a_report() {
    let read = |record: Value| {
        let body = json!({"results": [record]}).to_string();
        Lenient::<whatsapp::Webhook>::from_slice(body.as_bytes())
            .unwrap()
            .into_inner()
    };
    for message in [
        json!({"type": "TEXT", "text": "STOP"}),
        json!({"type": "INTERACTIVE_BUTTON_REPLY", "id": "1", "title": "STOP"}),
        json!({"type": "ORDER", "text": "STOP"}),
    ] {
        let answer = json!({
            "from": "41", "to": "7", "messageId": "m1", "receivedAt": "2026-01-02T03:04:05Z",
            "integrationType": "WHATSAPP", "message": message, "contact": {}, "price": {},
        });
        let whatsapp::Webhook::InboundMessages(messages) = read(answer) else {
            panic!("{message} is another variant");
        };
        assert_eq!(messages.inbound()[0].text.as_deref(), Some("STOP"));
    }
    let seen =
        json!({"messageId": "m1", "from": "7", "to": "41", "seenAt": "2026-01-02T03:04:05Z"});
    assert!(matches!(read(seen), whatsapp::Webhook::SeenReports(_)));
}

#[test]
fn a_report_of_an_email_tells_why_it_failed() {
    let report = json!({"results": [{"to": "ann@example.com", "status": rejected()}]});
    let infobip::email::Webhook::DeliveryReports(reports) = serde_json::from_value(report).unwrap()
    else {
        panic!("it is another variant");
    };
    let told = reports.deliveries().remove(0);
    assert_eq!(told.to.as_deref(), Some("ann@example.com"));
    assert_eq!(told.state.to_string(), "failed: REJECTED_DND; Opted out");
}
