//! A call accepts each example of a successful reply that the published document has.

use std::fs;
use std::sync::{Arc, Mutex};

use infobip_tests::reference::{PUBLISHED, shared};
use infobip_tests::server::{Reply, Server};
use serde_json::{Value, json};

use super::caller::Caller;
use super::{caller_program, cases};
use crate::models::documents::{entries, manifest, resolved};
use crate::models::published::whole_crate;

/// Each example that is an object or a list, with its name. Calls never ask for XML.
fn examples(document: &Value, operation: &Value) -> Vec<(String, Reply)> {
    let mut found = Vec::new();
    for (status, response) in entries(&operation["responses"]) {
        let Ok(status @ 200..300) = status.parse() else {
            continue;
        };
        for (media_type, media) in entries(&resolved(document, response)["content"]) {
            let media_type = match media_type.as_str() {
                "application/xml" => continue,
                "*/*" => "application/json",
                other => other,
            };
            let named = entries(&media["examples"])
                .map(|(name, example)| (name.as_str(), &resolved(document, example)["value"]));
            let values = (named.chain([("example", &media["example"])]))
                .filter(|(_, value)| value.is_object() || value.is_array());
            found.extend(values.map(|(name, value)| {
                let reply = Reply::bytes(status, media_type, value.to_string());
                (format!("{status} {name}"), reply)
            }));
        }
    }
    found
}

#[test]
#[ignore = "needs Infobip's document"]
fn no_example_reply_is_refused() {
    let document: Value = serde_json::from_slice(&fs::read(shared(PUBLISHED)).unwrap()).unwrap();
    let manifest = manifest(&whole_crate().generated);
    let next_reply = Arc::new(Mutex::new(Reply::empty(500)));
    let server = Server::start({
        let next_reply = Arc::clone(&next_reply);
        move |_| next_reply.lock().unwrap().clone()
    });
    let mut caller = Caller::start(caller_program(), &server.url());

    let (mut accepted, mut faults) = (0, Vec::new());
    for (key, locked) in entries(&manifest["lock"]["operations"]) {
        let (method, path) = key.split_once(' ').unwrap();
        let mut cases = cases::of(&document, method, path, &locked["arguments"]);
        // No value fits this property as the document has it. The profile makes it a map.
        let bodies = cases.iter_mut().filter_map(|case| case.body.as_mut());
        for week in bodies.filter_map(|body| body.value.get_mut("workWeek")) {
            *week = json!({});
        }
        for (name, reply) in examples(&document, &document["paths"][path][method.to_lowercase()]) {
            *next_reply.lock().unwrap() = reply;
            // The client refuses some made-up requests, and a failure without a status was not sent.
            let mut outcomes = cases
                .iter()
                .map(|case| caller.call(case, &locked["inputs"]));
            match outcomes.find(|outcome| !matches!(outcome, Err(it) if it.status.is_none())) {
                Some(Ok(())) => accepted += 1,
                Some(Err(failure)) => faults.push(format!("{key} {name}: {}", failure.message)),
                None => faults.push(format!("{key} {name}: no request was sent")),
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    println!("{accepted} example replies were accepted");
    assert!(accepted > 900, "{accepted}");
}
