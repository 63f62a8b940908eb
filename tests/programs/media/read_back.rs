//! Random requests in JSON, forms and multipart, read back by the parsers of Python's standard library.

use std::io::Write;
use std::process::{Command, Stdio};

use fastrand::Rng;
use ferry::Upload;
use ferry::api::{Cabin, CabinMultipart};
use serde_json::{Map, Value, json};

use crate::server::{Reply, Server};
use crate::support::api;

/// Takes a list of `[content type, body in hex]`, and gives what a server would make of each.
const SERVER: &str = r#"
import email, email.policy, json, sys, urllib.parse

def fields(content_type, body):
    if content_type.startswith("multipart/"):
        head = f"Content-Type: {content_type}\r\n\r\n".encode()
        for part in email.message_from_bytes(head + body, policy=email.policy.HTTP).iter_parts():
            name = part.get_param("name", header="content-disposition")
            content, file = part.get_payload(decode=True), part.get_filename()
            yield name, [file, content.hex()] if file else content.decode()
    else:
        yield from urllib.parse.parse_qsl(body.decode("ascii"), keep_blank_values=True, strict_parsing=True)

def read(content_type, body):
    if content_type == "application/json":
        return json.loads(body)
    cabin = {}
    for name, value in fields(content_type, body):
        if name in ("guests", "photos"):
            cabin.setdefault(name, []).append(value)
        elif name.startswith("notes["):
            cabin.setdefault("notes", {})[name[6:-1]] = value
        elif name == "decks":
            cabin[name] = value.split("|")
        else:
            assert name not in cabin
            cabin[name] = value if name in ("name", "slogan") else json.loads(value)
    return cabin

json.dump([read(kind, bytes.fromhex(body)) for kind, body in json.load(sys.stdin)], sys.stdout)
"#;

/// What has a meaning in one of the three notations.
const PIECES: [&str; 24] = [
    "a", "42", "true", "null", " ", "+", "&", "=", "%", "%2F", ",", ";", "\"", "\\", "[", "]",
    "{}", "\r\n", "\n", "\r\n--", "\t", "\0", "é", "🚢",
];

fn text(rng: &mut Rng) -> String {
    (0..rng.usize(..6))
        .map(|_| PIECES[rng.usize(..PIECES.len())])
        .collect()
}

fn texts(rng: &mut Rng) -> Vec<String> {
    (0..rng.usize(1..4)).map(|_| text(rng)).collect()
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The name is always set, and each other member half of the time.
fn cabin(rng: &mut Rng) -> Value {
    let notes = texts(rng).into_iter().zip(["view", "noise level", "a&b=c"]);
    let notes: Map<_, _> = notes.map(|(note, key)| (key.into(), note.into())).collect();
    let members = [
        ("name", json!(text(rng))),
        ("berths", json!(rng.i64(..))),
        (
            "price",
            json!((f64::from(rng.i32(..)) + 0.5) / 1e3_f64.powi(rng.i32(0..6))),
        ),
        ("heated", json!(rng.bool())),
        ("guests", json!(texts(rng))),
        ("vessel", json!({"name": text(rng)})),
        ("slogan", json!(text(rng))),
        ("notes", notes.into()),
        ("decks", json!(texts(rng))),
        ("caption", json!(text(rng))),
    ];
    (members.into_iter())
        .filter(|(key, _)| *key == "name" || rng.bool())
        .collect()
}

#[tokio::test]
async fn what_arrives_is_what_was_set() {
    let server = Server::script([Reply::empty(204)]);
    let api = api(&server);
    let mut expected = Vec::new();
    for seed in 0..100 {
        let rng = &mut Rng::with_seed(seed);
        let mut set = cabin(rng);
        let model: Cabin = serde_json::from_value(set.clone()).unwrap();
        api.update_cabin(model.clone()).await.unwrap();
        api.update_cabin_as_form(model).await.unwrap();
        expected.extend([set.clone(), set.clone()]);

        let mut bytes = text(rng).into_bytes();
        bytes.extend((0..rng.usize(..40)).map(|_| rng.u8(..)));
        let name = format!("{seed} é.png");
        let model: CabinMultipart = serde_json::from_value(set.clone()).unwrap();
        let model = model.with_photos([Upload::from_bytes(bytes.clone()).with_name(&name)]);
        api.update_cabin_as_multipart(model).await.unwrap();
        set["photos"] = json!([[name, hex(&bytes)]]);
        expected.push(set);
    }

    let sent: Value = (server.requests().iter())
        .map(|request| json!([request.header("content-type"), hex(&request.body)]))
        .collect();
    let mut python = Command::new("python3");
    python
        .args(["-c", SERVER])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped());
    let mut python = python.spawn().expect("this test needs python3");
    (python
        .stdin
        .take()
        .unwrap()
        .write_all(sent.to_string().as_bytes()))
    .unwrap();
    let output = python.wait_with_output().unwrap();
    let arrived: Vec<Value> = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(arrived.len(), expected.len());
    for (at, (arrived, set)) in arrived.iter().zip(&expected).enumerate() {
        assert_eq!(arrived, set, "seed {}, {}", at / 3, sent[at][0]);
    }
}
