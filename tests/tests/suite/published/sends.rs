//! Every send of the published document tells who was accepted, or is listed here with its reason.

use std::fs;

use infobip_tests::reference::{PUBLISHED, shared};
use infobip_tests::scratch::root;
use serde_json::{Value, json};

use crate::models::documents::{entries, items, manifest, resolved};
use crate::models::published::whole_crate;
use crate::models::samples::body_examples;

/// Operations that are called sends, but whose replies have no status for a recipient.
const WITHOUT_RECIPIENTS: [(&str, &[&str]); 4] = [
    (
        "the reply has no body",
        &[
            "resend-2fa-mail-brand-auth",
            "send-custom-events",
            "send-event",
            "send-test-message",
        ],
    ),
    (
        "it acts on a call that is under way",
        &[
            "call-send-dtmf",
            "call-send-message",
            "conference-send-message",
            "dialog-send-message",
            "send-ringing",
        ],
    ),
    ("it records an event", &["send-custom-event"]),
    (
        "it hands Infobip a message that a person wrote",
        &["send-open-channel-inbound-message"],
    ),
];

/// A request for a send that has no example in JSON.
fn own_request(id: &str) -> Value {
    let content = json!({"text": "Hi", "fileName": "a.pdf", "mediaUrl": "a", "mediaDuration": 1, "thumbnailUrl": "a"});
    let viber = |to| json!({"from": "Bakery", "to": to, "content": content});
    match id {
        "send-viber-text-message" => json!({"messages": [viber("1"), viber("2")]}),
        "send-fully-featured-email" => json!({"to": ["a@example.com"], "bcc": ["b@example.com"]}),
        _ if id.contains("viber") => viber("1"),
        _ => json!({"to": ["1", "2"]}),
    }
}

#[test]
#[ignore = "needs Infobip's document"]
fn every_send_tells_who_was_accepted() {
    let scratch = whole_crate();
    let document: Value = serde_json::from_slice(&fs::read(shared(PUBLISHED)).unwrap()).unwrap();
    let manifest = manifest(&scratch.generated);
    let examples = body_examples(&document, &manifest);
    let excused: Vec<_> = WITHOUT_RECIPIENTS.iter().flat_map(|row| row.1).collect();

    let (mut table, mut sends, mut met) = (String::new(), Vec::new(), 0);
    for (key, entry) in entries(&manifest["operations"]) {
        let id = entry["id"].as_str().unwrap();
        if !id.split('-').any(|word| word == "send" || word == "resend") {
            continue;
        }
        if excused.contains(&&id) {
            met += 1;
            continue;
        }
        let of_role = |role: &str| {
            let start = format!("{key} {role} ");
            let own = (examples.iter()).filter(|example| example.label.starts_with(&start));
            own.map(|example| example.value).collect::<Vec<_>>()
        };
        let (method, path) = key.split_once(' ').unwrap();
        let reply = &document["paths"][path][method.to_lowercase()]["responses"]["200"];
        let schema = &resolved(&document, reply)["content"]["application/json"]["schema"];
        let parts = items(&schema["allOf"]).iter().chain([schema]);
        let members = parts.flat_map(|part| entries(&resolved(&document, part)["properties"]));
        let members = members.map(|(name, _)| name);
        let mut requests = json!(of_role("request"));
        if requests[0].is_null() {
            requests = json!([own_request(id)]);
        }
        sends.push(json!({
            "id": id,
            "requests": requests,
            "replies": of_role("200"),
            "members": members.collect::<Vec<_>>(),
        }));

        let arguments = match (id, entry["request"].as_str()) {
            ("send-sms-message-over-query-parameters", _) => r#""u", "p", TWO"#.into(),
            (_, None) => r#"TWO, "Hi""#.into(),
            (_, Some(ty)) if path.contains('{') => format!(r#""pin", read::<{ty}>(body)"#),
            (_, Some(ty)) => format!("read::<{ty}>(body)"),
        };
        let method = entry["method"].as_str().unwrap();
        table += &format!("    |client, body| told!(client.{method}({arguments})),\n");
    }
    assert_eq!((sends.len(), met), (74, excused.len()));

    let [server, program] =
        ["src/server.rs", "programs/sends.rs"].map(|file| root().join("tests").join(file));
    let main =
        format!("#[path = {server:?}]\npub mod server;\n#[path = {program:?}]\nmod sends;\n");
    scratch.write("tests/sends.rs", &main);
    scratch.write("tests/sends.in", &format!("&[\n{table}]\n"));
    scratch.write("tests/sends.json", &json!(sends).to_string());
    assert!(
        scratch
            .cargo("test", &["--test", "sends"])
            .contains("1 passed")
    );
}
