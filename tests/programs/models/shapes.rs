//! What `shapes.yaml` gives, beyond the round trips of its examples.

use infobip::api::{Animal, Bird, Dog, Limited, Puppy, Swift};
use infobip::common::{Json, NestedChoices, Scan};
use infobip::{Base64, Client, Error};
use serde_json::{Value, from_value, json};

use crate::server::Reply;
use crate::support::start;

#[test]
fn a_grandchild_is_picked_and_built_with_all_its_tags() {
    let puppy = json!({"kind": "Puppy", "tricks": 1, "weeks": 9});
    assert_eq!(json!(Puppy::new(1, 9)), puppy);
    assert_eq!(
        from_value::<Animal>(puppy).unwrap(),
        Puppy::new(1, 9).into()
    );

    let swift = json!({"kind": "Bird", "flight": "Swift"});
    assert_eq!(json!(Swift::new()), swift);
    assert_eq!(
        from_value::<Animal>(swift).unwrap(),
        Bird::from(Swift::new()).into()
    );
}

#[test]
fn a_value_that_fits_no_branch_is_unrecognized_at_the_top() {
    let value = from_value(json!([1])).unwrap();
    assert!(matches!(value, NestedChoices::Unrecognized(_)), "{value:?}");
}

#[test]
fn a_deeply_nested_reply_is_read_or_refused() {
    let nested = |depth| format!("{}{}", "[".repeat(depth), "]".repeat(depth));
    assert!(serde_json::from_str::<Json>(&nested(100)).is_ok());
    assert!(serde_json::from_str::<Json>(&nested(100_000)).is_err());
}

async fn fault_in(animal: Value) -> String {
    let zoo = json!({"pens": {"north side": [{"kind": "Dog", "tricks": 1}, animal]}});
    let (server, _) = start([Reply::json(200, zoo)]);
    let client = Client::builder().base_url(server.url());
    let api = client.strict_replies(true).build().unwrap().api();
    let error = api.put_animal(Dog::new(0).into()).await.unwrap_err();
    assert!(error.is_decode());
    error.to_string()
}

#[tokio::test]
async fn a_known_tag_with_a_wrong_body_is_a_strict_error_that_names_the_path() {
    for (animal, expected) in [
        (
            json!({"kind": "Dog", "tricks": "many"}),
            "tricks: is a string, expected a 64-bit integer",
        ),
        // Keys are sorted, so this one comes before the tag.
        (json!({"flight": 1, "kind": "Dog"}), "tricks: is missing"),
        (
            json!({"kind": "Bird", "flight": "Swift", "speed": []}),
            "speed: is an array",
        ),
    ] {
        let fault = fault_in(animal).await;
        assert!(
            fault.contains(&format!("$.pens[\"north side\"][1].{expected}")),
            "{fault}"
        );
    }
}

#[test]
fn a_fault_before_the_tag_has_its_path_too() {
    let error = infobip::runtime::wire::decode::<Vec<Animal>>(br#"[{"name": [], "kind": "Dog"}]"#);
    let error = error.unwrap_err().to_string();
    assert!(error.starts_with("$[0].name: invalid type"), "{error}");
}

fn beyond_limits() -> Limited {
    let inner = Limited::new().with_even(11);
    (Limited::new()
        .with_name("private")
        .with_odd_key(["a", "", "a"]))
    .with_by_name([("inner", inner)])
    .with_either("ab")
}

fn violations(error: &Error) -> Vec<String> {
    error.violations().iter().map(ToString::to_string).collect()
}

#[tokio::test]
async fn every_violation_is_listed_with_its_path_and_nothing_is_sent() {
    let (server, client) = start([Reply::json(200, "{}")]);
    let call = client.api().put_limited(beyond_limits()).with_code("abc");
    let error = call.await.unwrap_err();
    assert_eq!(
        violations(&error),
        [
            "code: has 3 characters, and the maximum is 2",
            "$.name: has 7 characters, and the maximum is 3",
            "$[\"odd key\"]: has 3 items, and the maximum is 2",
            "$[\"odd key\"][1]: has 0 characters, and the minimum is 1",
            "$[\"odd key\"]: must not hold the same item twice",
            "$.byName.inner.even: must be at most 9",
            "$.byName.inner.even: must be a multiple of 2",
            "$.either: has 2 characters, and the maximum is 1",
        ]
    );
    assert!(error.is_invalid_request());
    assert!(!format!("{error} {error:?}").contains("private"));
    assert_eq!(server.count(), 0);
}

#[tokio::test]
async fn the_check_can_be_turned_off() {
    let (server, _) = start([Reply::json(200, "{}")]);
    let builder = Client::builder().base_url(server.url());
    let api = builder.check_limits(false).build().unwrap().api();
    api.put_limited(beyond_limits())
        .with_code("abc")
        .await
        .unwrap();
    // JSON has no such number, whatever is checked.
    let infinite = Limited::new().with_angle(f64::INFINITY);
    assert!(
        api.put_limited(infinite)
            .await
            .unwrap_err()
            .is_invalid_request()
    );
    assert_eq!(server.only_request().json(), json!(beyond_limits()));
}

#[tokio::test]
async fn a_reply_is_not_held_to_limits() {
    let (_server, client) = start([Reply::json(200, json!(beyond_limits()))]);
    let reply = client.api().put_limited(Limited::new()).await.unwrap();
    assert_eq!(*reply, beyond_limits());
}

#[test]
fn a_timestamp_with_room_for_only_a_date_is_sent_as_one_unless_it_was_received() {
    let mut padlock = infobip::common::Padlock::new();
    padlock.fitted = "2021-01-01".parse().ok();
    padlock.opened = padlock.fitted.clone();
    assert_eq!(json!(padlock)["fitted"], "2021-01-01");
    assert_eq!(json!(padlock)["opened"], "2021-01-01T00:00:00Z");

    padlock.fitted = serde_json::from_value(json!("2021-01-01T10:00:00Z")).unwrap();
    assert_eq!(json!(padlock)["fitted"], "2021-01-01T10:00:00Z");
}

#[test]
fn bytes_are_encoded_and_text_that_is_not_base64_is_kept() {
    let mut scan = Scan::new();
    scan.image = Some(b"\xfb\xff".into());
    scan.password = Some(vec![1].into());
    assert_eq!(json!(scan), json!({"image": "+/8=", "password": "AQ=="}));
    assert!(!format!("{scan:?}").contains("AQ"), "{scan:?}");

    for text in ["+/8=", "+/8", "-_8=", "+/\r\n8=\n"] {
        assert_eq!(
            Base64::from_encoded(text).decode().unwrap(),
            b"\xfb\xff",
            "{text}"
        );
    }
    for text in ["not Base64!", "A", "AQ==AQ==", "é"] {
        let scan: Scan = from_value(json!({"image": text})).unwrap();
        assert_eq!(json!(scan), json!({"image": text}));
        assert!(scan.image.unwrap().decode().is_err(), "{text}");
    }
}

#[test]
fn different_variants_go_in_one_list_without_the_name_of_their_union() {
    let limited = Limited::new().with_guests(infobip::list![Puppy::new(1, 9), Dog::new(2)]);
    assert_eq!(
        limited.guests.unwrap(),
        [Animal::from(Puppy::new(1, 9)), Animal::from(Dog::new(2))]
    );
}
