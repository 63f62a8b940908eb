//! Makes each send of the whole API with the document's examples, which the test put beside the crate.
#![allow(deprecated, unused_variables)]

use std::panic::catch_unwind;
use std::slice::from_ref;

use infobip::runtime::wire::Wire;
use infobip::{Acceptance, Client, Error, Lenient, RecipientOutcome};
use serde_json::{Value, json};

use crate::server::{Reply, Server};

const TWO: [&str; 2] = ["41793026727", "41793026834"];

type Send = fn(&Client, &Value) -> Result<Vec<RecipientOutcome>, Error>;

macro_rules! told {
    ($call:expr) => {
        $call.send_blocking().map(|reply| {
            let recipients = reply.recipients();
            let are_accepted = recipients.iter().all(RecipientOutcome::is_accepted);
            assert_eq!(reply.ensure_accepted().is_ok(), are_accepted);
            recipients
        })
    };
}

const SENDS: &[Send] = include!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/sends.in"));

pub fn read<T: Wire>(json: &Value) -> T {
    let read = Lenient::<T>::from_slice(json.to_string().as_bytes());
    read.unwrap().into_inner()
}

/// How many recipients a request names, counted without the profile's table.
fn count(request: &Value) -> usize {
    let lists = [
        "messages",
        "events",
        "destinations",
        "group",
        "to",
        "cc",
        "bcc",
    ];
    let items = lists.iter().filter_map(|key| request[key].as_array());
    items.flatten().map(count).sum::<usize>().max(1)
}

/// What one message of a reply says, read without the profile's table.
fn recipient_and_id(message: &Value) -> [Option<String>; 2] {
    let text = |json: &Value| json.as_str().map_or_else(|| json.to_string(), String::from);
    let first = |pointers: &[&str]| pointers.iter().find_map(|at| message.pointer(at)).map(text);
    let to = first(&[
        "/destination",
        "/to/phoneNumber",
        "/to/emailAddress",
        "/to",
        "/cc",
        "/bcc",
    ]);
    assert!(to.is_some(), "{message}");
    [to, first(&["/messageId", "/externalMessageId"])]
}

/// A reply with these `members`, which has a message for each of `groups`.
fn reply(members: &[Value], groups: &[&str]) -> Value {
    let message = |group: &&str| {
        let id = if *group == "REJECTED" { 5 } else { 1 };
        let name = format!("{group}_X");
        json!({"status": {"groupId": id, "groupName": group, "id": 1, "name": name, "description": "D"}})
    };
    let has = |member: &&str| members.contains(&json!(member));
    match ["messages", "bulks", "callStatus", "emailStatus"]
        .into_iter()
        .find(has)
    {
        Some("callStatus") => json!({"callStatus": format!("{}_X", groups[0])}),
        Some("emailStatus") => json!({"emailStatus": {"name": format!("{}_X", groups[0])}}),
        Some(list) => json!({list: groups.iter().map(message).collect::<Value>()}),
        None => message(&groups[0]),
    }
}

#[test]
fn each_send_judges_its_recipients() {
    let text = std::fs::read_to_string("tests/sends.json").unwrap();
    let described: Vec<Value> = serde_json::from_str(&text).unwrap();
    let sends = SENDS.iter().zip(&described);
    let failed =
        sends.filter(|(send, described)| catch_unwind(|| try_out(**send, described)).is_err());
    assert_eq!(failed.count(), 0);
}

fn try_out(send: Send, described: &Value) {
    let id = &described["id"];
    let [requests, replies, members] =
        ["requests", "replies", "members"].map(|key| described[key].as_array().unwrap());
    let answer = |request: &Value, reply: Value| {
        let server = Server::script([Reply::json(200, reply)]);
        let builder = Client::builder().base_url(server.url()).check_limits(false);
        send(&builder.build().unwrap(), request)
    };

    for example in replies {
        let told = answer(&requests[0], example.clone());
        let told = told.unwrap_or_else(|error| panic!("{id}: {error}"));
        let listed = example["messages"]
            .as_array()
            .or(example["bulks"].as_array());
        let accepted = told.iter().filter(|one| one.is_accepted());
        let accepted: Vec<_> = accepted
            .map(|one| [one.to.clone(), one.message_id.clone()])
            .collect();
        let listed = listed.map_or(from_ref(example), Vec::as_slice);
        let expected: Vec<_> = listed.iter().map(recipient_and_id).collect();
        assert_eq!(accepted, expected, "{id}");
    }
    let lists = members.contains(&json!("messages")) || members.contains(&json!("bulks"));
    for request in requests {
        let mut groups = vec!["REJECTED"; if lists { count(request) } else { 1 }];
        let error =
            answer(request, reply(members, &groups)).expect_err(&format!("{id}: {request}"));
        let rejected = error
            .not_accepted()
            .unwrap_or_else(|| panic!("{id}: {error}"));
        assert_eq!(rejected.recipients.len(), groups.len(), "{id}");
        assert!(!error.may_have_been_carried_out(), "{id}");
        assert!(error.to_string().contains("REJECTED_X"), "{id}: {error}");

        groups[0] = "PENDING";
        let told = answer(request, reply(members, &groups)).unwrap();
        assert!(told[0].is_accepted() && told.len() == groups.len(), "{id}");

        if lists {
            let told = answer(request, reply(members, &groups[1..]));
            let told = told.unwrap_or_else(|error| panic!("{id}: {error} for {request}"));
            assert_eq!(told.len(), groups.len(), "{id}: {request}");
            assert!(
                matches!(told[told.len() - 1].acceptance, Acceptance::Unknown(_)),
                "{id}"
            );
        }
    }
}
