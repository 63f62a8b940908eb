//! Every send of the published document tells who was accepted, every delivery report what arrived,
//! and every inbound message who wrote, or is listed here with its reason.

use std::fs;

use infobip_tests::reference::{PUBLISHED, shared};
use infobip_tests::scratch::{Scratch, root};
use serde_json::{Value, json};

use crate::models::documents::{entries, items, manifest, resolved};
use crate::models::published::whole_crate;
use crate::models::samples::{Example, body_examples};

/// Operations that send, or are called sends, but whose replies have no status for a recipient.
const WITHOUT_RECIPIENTS: [(&str, &[&str]); 5] = [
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
    (
        "it gives the stored message, which has no status",
        &["create-message"],
    ),
    ("it records an event", &["send-custom-event"]),
    (
        "it hands Infobip a message that a person wrote",
        &["send-open-channel-inbound-message"],
    ),
];

/// Operations and webhooks whose ids speak of reports or of what comes in, but which have neither
/// delivery reports nor inbound messages.
const WITHOUT_MESSAGES: [(&str, &[&str]); 4] = [
    (
        "it says that a message was read, and has no status",
        &[
            "receive-messages-api-seen-reports",
            "receive-messenger-seen-reports",
            "receive-omni-failover-message-seen-reports",
            "receive-seen-reports-rcs",
            "receive-tiktok-seen-reports",
            "receive-viber-seen-reports",
            "receive-whatsapp-seen-reports",
            "receive-email-tracking-reports",
        ],
    ),
    (
        "the report is not about a message",
        &[
            "get-brand-enhanced-vet-report",
            "get-flow-participants-added-report",
            "get-reports-metadata",
            "get-single-report",
            "receive-masked-call-report",
        ],
    ),
    ("it reads settings", &["get-inbound-configurations"]),
    ("it gives a file", &["download-whatsapp-inbound-media"]),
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
fn every_send_report_and_inbound_message_has_its_methods() {
    let scratch = whole_crate();
    let document: Value = serde_json::from_slice(&fs::read(shared(PUBLISHED)).unwrap()).unwrap();
    let manifest = manifest(&scratch.generated);
    let examples = body_examples(&document, &manifest);
    write_sends(scratch, &document, &manifest, &examples);
    write_received(scratch, &document, &manifest, &examples);

    let module = |name, file| {
        let path = root().join("tests").join(file);
        format!("#[path = {path:?}]\npub mod {name};\n")
    };
    let main = [
        module("server", "src/server.rs"),
        module("sends", "programs/sends.rs"),
        module("received", "programs/received.rs"),
        module("samples", "programs/messaging_samples.rs"),
    ];
    scratch.write("tests/sends.rs", &main.concat());
    let output = scratch.cargo("test", &["--test", "sends"]);
    assert!(output.contains("9 passed"), "{output}");
}

/// Writes, for each GET and each webhook, its examples and the code that reads them.
fn write_received(scratch: &Scratch, document: &Value, manifest: &Value, examples: &[Example]) {
    let fetched = entries(&manifest["operations"]).filter(|(key, _)| key.starts_with("GET "));
    let fetched = fetched.map(|(key, entry)| {
        let start = format!("{key} 200 ");
        let own = (examples.iter()).filter(|example| example.label.starts_with(&start));
        let own: Vec<_> = own.map(|example| example.value).collect();
        (entry, &entry["responses"]["200"], own, None)
    });
    let webhooks = entries(&manifest["webhooks"]).map(|(key, entry)| {
        let content = &document["webhooks"][key]["post"]["requestBody"]["content"];
        let named = ["application/json", "multipart/form-data"]
            .into_iter()
            .flat_map(|media_type| entries(&content[media_type]["examples"]));
        let own = named.map(|(_, example)| &resolved(document, example)["value"]);
        let lock = &manifest["lock"];
        let product = lock["webhooks"][key]["product"].as_str().unwrap();
        let [module, name] = ["modules", "webhook_enums"].map(|table| &lock[table][product]);
        let path = format!("infobip::{}::{}", text(module), text(name));
        let own = own.filter(|value| value.is_object()).collect();
        (entry, &entry["request"], own, Some(path))
    });

    let mut excused: Vec<_> = WITHOUT_MESSAGES.iter().flat_map(|row| row.1).collect();
    let (mut table, mut described) = (String::new(), Vec::new());
    for (entry, ty, examples, webhook) in fetched.chain(webhooks) {
        let (id, count) = (text(&entry["id"]), excused.len());
        excused.retain(|other| **other != id);
        let has = |words: &[&str]| id.split('-').any(|word| words.contains(&word));
        let mut rows = Vec::new();
        if count == excused.len() {
            if has(&["inbound", "incoming"]) || id == "receive-push-messages" {
                rows.push(format!(
                    "Inbound(|json| read::<{}>(json).inbound())",
                    text(ty)
                ));
            } else if has(&["report", "reports"]) {
                rows.push(format!(
                    "Reports(|json| read::<{}>(json).deliveries())",
                    text(ty)
                ));
            }
        }
        rows.extend(webhook.map(|path| format!("Webhook(shown::<{path}>, shown::<{}>)", text(ty))));
        for row in rows {
            table += &format!("    Reader::{row},\n");
            described.push(json!({"id": id, "examples": examples}));
        }
    }
    assert!(excused.is_empty(), "{excused:?}");
    let counts = ["Reports", "Inbound", "Webhook"]
        .map(|kind| table.matches(&format!("Reader::{kind}(")).count());
    assert_eq!(counts, [46, 21, 102]);
    scratch.write("tests/received.in", &format!("&[\n{table}]\n"));
    scratch.write("tests/received.json", &json!(described).to_string());
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn write_sends(scratch: &Scratch, document: &Value, manifest: &Value, examples: &[Example]) {
    let excused: Vec<_> = WITHOUT_RECIPIENTS.iter().flat_map(|row| row.1).collect();

    let (mut table, mut sends, mut met) = (String::new(), Vec::new(), 0);
    for (key, entry) in entries(&manifest["operations"]) {
        let id = entry["id"].as_str().unwrap();
        if excused.contains(&&id) {
            met += 1;
            continue;
        }
        if !id.split('-').any(|word| word == "send" || word == "resend") {
            continue;
        }
        let of_role = |role: &str| {
            let start = format!("{key} {role} ");
            let own = (examples.iter()).filter(|example| example.label.starts_with(&start));
            own.map(|example| example.value).collect::<Vec<_>>()
        };
        let (method, path) = key.split_once(' ').unwrap();
        let reply = &document["paths"][path][method.to_lowercase()]["responses"]["200"];
        let schema = &resolved(document, reply)["content"]["application/json"]["schema"];
        let parts = items(&schema["allOf"]).iter().chain([schema]);
        let members = parts.flat_map(|part| entries(&resolved(document, part)["properties"]));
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
            ("send-sms-message-over-query-parameters", _) => r#""u", "p", TWO, "Hi""#.into(),
            (_, None) => r#"TWO, "Hi""#.into(),
            (_, Some(ty)) if path.contains('{') => format!(r#""pin", read::<{ty}>(body)"#),
            (_, Some(ty)) => format!("read::<{ty}>(body)"),
        };
        let method = entry["method"].as_str().unwrap();
        table += &format!("    |client, body| told!(client.{method}({arguments})),\n");
    }
    assert_eq!((sends.len(), met), (74, excused.len()));

    scratch.write("tests/sends.in", &format!("&[\n{table}]\n"));
    scratch.write("tests/sends.json", &json!(sends).to_string());
}
