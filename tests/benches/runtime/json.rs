//! Decoding and encoding a large reply.

use std::hint::black_box;

use infobip::people;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::derived::{dropping, keeping};
use crate::{in_turns, verdict};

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
    let ratios = [
        compare::<people::PersonList, keeping::PersonList, dropping::PersonList>("a struct", reply),
        compare::<people::PersonOrList, keeping::PersonOrList, dropping::PersonOrList>(
            "a union", reply,
        ),
    ];
    let is_met = ratios.as_flattened().iter().all(|ratio| *ratio <= 1.0);
    println!(
        "  target for each ratio to derived, at most 1.00: {}",
        verdict(is_met)
    );
}

trait Model: Serialize + DeserializeOwned {
    /// Fails unless the model gives back all that it was given.
    fn whole(reply: &[u8]) -> Self {
        let model = serde_json::from_slice(reply).unwrap();
        let sent: Value = serde_json::from_slice(reply).unwrap();
        assert!(serde_json::to_value(&model).unwrap() == sent);
        model
    }

    fn decode(reply: &[u8]) {
        black_box(serde_json::from_slice::<Self>(black_box(reply)).unwrap());
    }

    fn encode(&self) {
        black_box(serde_json::to_vec(black_box(self)).unwrap());
    }
}

impl<T: Serialize + DeserializeOwned> Model for T {}

fn compare<G: Model, K: Model, D: Model>(shape: &str, reply: &[u8]) -> [f64; 2] {
    let (generated, keeping, dropping) = (G::whole(reply), K::whole(reply), D::whole(reply));
    let decoding = in_turns(
        ROUNDS,
        [&|| G::decode(reply), &|| K::decode(reply), &|| {
            D::decode(reply)
        }],
    );
    let encoding = in_turns(
        ROUNDS,
        [&|| generated.encode(), &|| keeping.encode(), &|| {
            dropping.encode()
        }],
    );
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
