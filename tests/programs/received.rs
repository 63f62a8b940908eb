//! Reads each delivery report, inbound message and webhook of the whole API, from the document's examples
//! and from our own. What they should give is worked out here from the JSON, without the profile's table.
#![allow(deprecated)]

use infobip::runtime::wire::Wire;
use infobip::{Delivery, DeliveryState, Inbound, Lenient, voice};
use serde_json::{Value, json};

use crate::sends::read;

type Shown = fn(&Value) -> Result<String, String>;

enum Reader {
    Reports(fn(&Value) -> Vec<Delivery>),
    Inbound(fn(&Value) -> Vec<Inbound>),
    /// As its product's enum, and as its own type.
    Webhook(Shown, Shown),
}

const READERS: &[Reader] = include!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/received.in"));

fn shown<T: Wire>(json: &Value) -> Result<String, String> {
    let read = Lenient::<T>::from_slice(json.to_string().as_bytes());
    read.map(|read| format!("{:?}", *read))
        .map_err(|error| error.to_string())
}

/// Each reader, with the id and the examples of its operation or webhook.
fn readers() -> impl Iterator<Item = (&'static Reader, String, Vec<Value>)> {
    let text = std::fs::read_to_string("tests/received.json").unwrap();
    let described: Vec<Value> = serde_json::from_str(&text).unwrap();
    READERS.iter().zip(described).map(|(reader, described)| {
        let id = described["id"].as_str().unwrap().to_owned();
        (
            reader,
            id,
            described["examples"].as_array().unwrap().clone(),
        )
    })
}

/// The first of these members that has a text.
fn member(json: &Value, keys: &[&str]) -> Option<String> {
    let mut texts = keys.iter().filter_map(|key| match &json[key] {
        Value::Null => None,
        Value::String(text) => Some(text.clone()),
        other => Some(other.to_string()),
    });
    texts.find(|text| !text.is_empty())
}

fn own_reports() -> Value {
    let groups = [
        "PENDING",
        "UNDELIVERABLE",
        "DELIVERED",
        "EXPIRED",
        "REJECTED",
    ];
    let statuses = (groups.iter().zip(1..)).map(
        |(group, id)| json!({"groupId": id, "groupName": group, "name": format!("{group}_X")}),
    );
    let reports = statuses.chain([Value::Null]).map(|status| {
        let mut report = json!({"messageId": "m1", "to": "41", "destination": "41", "callbackData": {"order": 7}});
        if !status.is_null() {
            report["status"] = status;
        }
        report
    });
    json!({"results": reports.collect::<Value>()})
}

#[test]
fn each_report_tells_what_arrived() {
    for (reader, id, examples) in readers() {
        let Reader::Reports(deliveries) = reader else {
            continue;
        };
        for example in examples.iter().chain([&own_reports()]) {
            let (reports, told) = (example["results"].as_array().unwrap(), deliveries(example));
            assert_eq!(told.len(), reports.len(), "{id}");
            for (told, report) in told.iter().zip(reports) {
                assert_eq!(told.message_id, member(report, &["messageId"]), "{id}");
                assert_eq!(told.to, member(report, &["to", "destination"]), "{id}");
                // The first reports of email declare no data.
                let data = member(report, &["callbackData"]);
                let data = data.filter(|_| id != "get-email-delivery-reports");
                assert_eq!(told.callback_data, data, "{id}");
                let name = report["status"]["name"].as_str().unwrap_or("no status");
                let is_right = match (&told.state, report["status"]["groupName"].as_str()) {
                    (DeliveryState::Pending, Some("PENDING" | "ACCEPTED"))
                    | (DeliveryState::Delivered, Some("DELIVERED")) => true,
                    (DeliveryState::Failed(reason), Some("UNDELIVERABLE" | "REJECTED"))
                    | (DeliveryState::Unknown(reason), Some("EXPIRED") | None) => {
                        reason.contains(name)
                    }
                    _ => false,
                };
                assert!(is_right, "{id}: {told:?} for {report}");
            }
        }
    }
}

/// A message that says "STOP", as the channel of `id` has it.
fn own_message(id: &str) -> Value {
    let text = json!({"type": "TEXT", "text": "STOP"});
    let (key, content) = match id {
        "receive-inbound-email" => {
            return json!({"id": "m1", "from": "41", "to": "7", "text": "STOP", "subject": "Hi", "html": ""});
        }
        "get-inbound-mms-messages" => ("message", json!("STOP")),
        "receive-inbound-mms-messages" => (
            "message",
            json!([{"contentType": "text/plain", "value": "STOP"}]),
        ),
        _ if id.contains("viber-bot") => ("message", json!({"type": "MESSAGE", "message": text})),
        _ if id.contains("messages-api") => ("content", json!([text])),
        _ if id.contains("sms") || id.contains("push") => ("text", json!("STOP")),
        _ => ("message", text),
    };
    let message = json!({
        "event": "MO", "channel": "SMS", "from": "41", "sender": "41", "to": "7", "destination": "7",
        "messageId": "m1", "callbackData": "order 7", "receivedAt": "2026-01-02T03:04:05Z", key: content,
    });
    json!({"results": [message], "messageCount": 1, "pendingMessageCount": 0})
}

fn text_of(message: &Value) -> Option<String> {
    match message {
        Value::String(text) => Some(text.clone()),
        Value::Array(parts) => (parts.iter().filter_map(text_of)).reduce(|a, b| a + "\n" + &b),
        Value::Object(members) => {
            let own = ["text", "caption", "title", "value", "buttonText", "note"];
            let holders = [
                "message",
                "content",
                "inboundMessage",
                "rsaContent",
                "quickReplySelectedItem",
                "listPickerSelectedItems",
            ];
            member(message, &own)
                .or_else(|| text_of(holders.iter().find_map(|key| members.get(*key))?))
        }
        _ => None,
    }
}

#[test]
fn the_label_of_a_button_is_the_text() {
    let zalo = json!({
        "type": "RESPONSE_BUTTON", "buttonText": "STOP", "buttonType": "a", "eventName": "b", "trackingId": "c",
    });
    let buttons = [
        ("instagram", json!({"type": "POSTBACK", "title": "STOP"})),
        ("messenger", json!({"type": "POSTBACK", "title": "STOP"})),
        ("zalo", zalo),
    ];
    let mut tried = 0;
    for (reader, id, _) in readers() {
        let button = buttons.iter().find(|(channel, _)| id.contains(channel));
        if let (Reader::Inbound(inbound), Some((_, button))) = (reader, button) {
            let mut payload = own_message(&id);
            payload["results"][0]["message"] = button.clone();
            assert_eq!(inbound(&payload)[0].text.as_deref(), Some("STOP"), "{id}");
            tried += 1;
        }
    }
    assert_eq!(tried, buttons.len());
}

#[test]
fn each_inbound_message_tells_who_wrote() {
    for (reader, id, examples) in readers() {
        let Reader::Inbound(inbound) = reader else {
            continue;
        };
        let own = own_message(&id);
        assert_eq!(inbound(&own)[0].text.as_deref(), Some("STOP"), "{id}");
        for example in examples.iter().chain([&own]) {
            let messages = example["results"].as_array().cloned();
            let mut messages = messages.unwrap_or(vec![example.clone()]);
            messages.retain(|message| !message.to_string().contains("\"TYPING_"));
            let told = inbound(example);
            assert_eq!(told.len(), messages.len(), "{id}: {example}");
            for (told, message) in told.into_iter().zip(&messages) {
                let expected = [
                    member(message, &["from", "sender"]),
                    member(message, &["to", "destination"]),
                    member(message, &["messageId", "id"]),
                    member(message, &["callbackData"]),
                    text_of(message),
                ];
                assert!(expected[0].is_some(), "{id}: {message}");
                let told = [
                    told.from,
                    told.to,
                    told.message_id,
                    told.callback_data,
                    told.text,
                ];
                assert_eq!(told, expected, "{id}: {message}");
            }
        }
    }
}

#[test]
fn each_webhook_s_example_lands_in_its_own_variant() {
    let (mut count, mut strays) = (0, Vec::new());
    for (reader, id, examples) in readers() {
        let Reader::Webhook(as_enum, as_itself) = reader else {
            continue;
        };
        for example in &examples {
            count += 1;
            // `Debug` shows a variant's name, and then the name of its type and all that it holds.
            match (as_enum(example), as_itself(example)) {
                (Ok(any), Ok(own)) if any.ends_with(&format!("({own})")) => {}
                (any, _) => strays.push(format!("{id}: {any:.80?}")),
            }
        }
    }
    assert!(count > 200 && strays.is_empty(), "{count}: {strays:#?}");
}

#[test]
fn any_event_of_voice_tells_which_call_it_is_about() {
    for kind in ["CALL_FINISHED", "DTMF_CAPTURED", "DIALOG_CREATED", "NEWER"] {
        let event: voice::Event = read(&json!({"type": kind, "callId": "c1", "dialogId": "d1"}));
        let ids = [event.call_id(), event.conference_id(), event.dialog_id()];
        assert_eq!(ids, [Some("c1".into()), None, Some("d1".into())], "{kind}");
    }
    let json = json!({"type": "CALL_RINGING", "callId": "c1", "timestamp": "2026-01-02T03:04:05Z", "callsConfigurationId": "k", "properties": {}});
    assert!(matches!(read(&json), voice::Webhook::Event(_)));
}
