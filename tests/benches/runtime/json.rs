//! Decoding and encoding a large reply.

use std::hint::black_box;
use std::time::Duration;

use infobip::people;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::derived::{dropping, keeping};
use crate::{in_turns, timed, verdict};

const PEOPLE: usize = 1000;
const ROUNDS: usize = 101;

pub fn person(id: usize) -> Value {
    json!({
        "id": id,
        "externalId": format!("customer-{id}"),
        "type": "CUSTOMER",
        "firstName": format!("First {id}"),
        "lastName": format!("Last {id}"),
        "gender": if id.is_multiple_of(2) { "FEMALE" } else { "MALE" },
        "birthDate": "1990-04-12",
        "address": format!("{id} Harbour Street"),
        "city": "Šibenik",
        "country": "Croatia",
        "preferredLanguage": "hr",
        "origin": "API",
        "modifiedFrom": "WEB_SDK",
        "createdAt": "2026-01-02T03:04:05",
        "modifiedAt": "2026-02-03T04:05:06",
        "tags": ["newsletter", "returning"],
        "customAttributes": { "orders": id % 40, "plan": "yearly", "consents": true },
        "contactInformation": {
            "email": [{ "address": format!("person{id}@example.com") }],
            "phone": [{ "number": format!("1555{id:07}") }, { "number": format!("1556{id:07}") }],
            "push": [{ "applicationId": "shop", "registrationId": format!("{id:032x}"), "isPrimary": true }],
        },
    })
}

pub fn run() {
    let persons: Vec<_> = (0..PEOPLE).map(person).collect();
    let reply = json!({ "persons": persons, "limit": PEOPLE, "page": 1 }).to_string();
    println!(
        "\nDecode and encode {PEOPLE} people, {} KiB",
        reply.len() / 1024
    );
    println!(
        "  {:<18}{:>10}{:>10}{:>8}{:>18}{:>8}",
        "", "generated", "derived", "ratio", "derived, dropping", "ratio"
    );
    let reply = reply.as_bytes();
    let [decoding, encoding] =
        compare::<people::PersonList, keeping::PersonList, dropping::PersonList>("a struct", reply);
    compare::<people::PersonOrList, keeping::PersonOrList, dropping::PersonOrList>(
        "a union", reply,
    );
    for (work, ratio, target) in [("decode", decoding, 0.95), ("encode", encoding, 1.0)] {
        println!(
            "  target to {work} a struct, at most {target:.2} of derived: {}",
            verdict(ratio <= target)
        );
    }
}

trait Model: Serialize + DeserializeOwned {
    fn read(reply: &[u8]) -> Self {
        serde_json::from_slice(black_box(reply)).unwrap()
    }

    fn is_lossless(reply: &[u8]) -> bool {
        serde_json::to_value(Self::read(reply)).unwrap() == Value::read(reply)
    }

    fn decode(reply: &[u8]) -> Duration {
        timed(|| drop(black_box(Self::read(reply))))
    }

    /// The model is made anew each time, since where it lies in memory changes the time by a fifth.
    fn encode(reply: &[u8]) -> Duration {
        let model = Self::read(reply);
        timed(|| drop(black_box(serde_json::to_vec(black_box(&model)).unwrap())))
    }
}

impl<T: Serialize + DeserializeOwned> Model for T {}

fn compare<G: Model, K: Model, D: Model>(shape: &str, reply: &[u8]) -> [f64; 2] {
    assert!(G::is_lossless(reply) && K::is_lossless(reply) && D::is_lossless(reply));
    let measure = |[generated, keeping, dropping]: [fn(&[u8]) -> Duration; 3]| {
        in_turns(
            ROUNDS,
            [&|| generated(reply), &|| keeping(reply), &|| {
                dropping(reply)
            }],
        )
    };
    let decoding = measure([G::decode, K::decode, D::decode]);
    let encoding = measure([G::encode, K::encode, D::encode]);
    [("decode", decoding), ("encode", encoding)].map(|(work, seconds)| {
        let [generated, keeping, dropping] = seconds.map(|it| it * 1000.0);
        println!(
            "  {:<18}{generated:>7.2} ms{keeping:>7.2} ms{:>8.2}{dropping:>15.2} ms{:>8.2}",
            format!("{work} {shape}"),
            generated / keeping,
            generated / dropping,
        );
        generated / keeping
    })
}
