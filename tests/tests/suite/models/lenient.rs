//! Lenient reading and its bounds, with Infobip's profile.

use infobip::people::{IamPersonV2, PersonList, PersonOrList};
use infobip::{DeviationKind, Lenient};
use serde_json::{Value, json};

use super::checked_in::client;
use crate::server::{Reply, Server};

#[test]
fn one_odd_person_does_not_cost_the_page() {
    let mut persons = Vec::from_iter((0..1000).map(|id| json!({"id": id, "tags": ["a"]})));
    persons[500]["tags"] = json!([null]);
    let page = json!({"persons": persons}).to_string();
    let page = Lenient::<PersonOrList>::from_slice(page.as_bytes()).unwrap();
    assert!(matches!(&*page, PersonOrList::PersonList(it) if it.persons.len() == 1000));
    let paths = Vec::from_iter(page.deviations().iter().map(|it| it.path()));
    assert_eq!(paths, ["$.persons[500].tags[0]"]);
}

#[test]
fn a_person_in_a_page_is_the_same_as_alone() {
    let person = json!({"id": 7, "tags": null});
    let page = serde_json::from_value(json!({"persons": [person], "page": 1})).unwrap();
    let PersonOrList::PersonList(page) = page else {
        panic!("{page:?}")
    };
    assert_eq!(page.persons, [serde_json::from_value(person).unwrap()]);
}

#[test]
fn a_long_number_where_text_is_declared_gives_its_digits_or_an_error() {
    let json = r#"{"externalId": 12345678901234567890123}"#;
    assert!(serde_json::from_str::<IamPersonV2>(json).is_err());
    let person = Lenient::<IamPersonV2>::from_slice(json.as_bytes()).unwrap();
    assert_eq!(
        person.external_id.as_deref(),
        Some("12345678901234567890123")
    );
}

#[test]
fn a_rounded_custom_attribute_is_reported_with_its_digits() {
    let json = br#"{"customAttributes": {"sim": 89410123456789012345, "n": 18446744073709551615}}"#;
    let person = Lenient::<IamPersonV2>::from_slice(json).unwrap();
    let [deviation] = person.deviations() else {
        panic!("{person:?}")
    };
    assert_eq!(deviation.path(), "$.customAttributes.sim");
    assert_eq!(deviation.kind(), DeviationKind::Rounded);
    assert_eq!(deviation.original(), Some("89410123456789012345"));
}

#[test]
fn a_conversion_that_plain_serde_makes_is_a_deviation_too() {
    let person = Lenient::<IamPersonV2>::from_slice(br#"{"id": "7"}"#).unwrap();
    assert_eq!(person.id, Some(7));
    assert_eq!(person.deviations()[0].kind(), DeviationKind::Converted);
}

#[tokio::test]
async fn an_error_envelope_is_no_person_and_keeps_its_message() {
    let envelope = json!({"requestError": {"serviceException": {"text": "Not now."}}});
    assert!(Lenient::<IamPersonV2>::from_slice(envelope.to_string().as_bytes()).is_err());
    let server = Server::script([Reply::json(200, envelope)]);
    let call = client(&server)
        .people()
        .get_a_single_person_or_a_list_of_people();
    let error = call.await.unwrap_err();
    assert_eq!(
        (error.is_decode(), error.message()),
        (true, Some("Not now."))
    );
}

#[test]
fn a_reply_that_is_small_only_as_text_is_refused() {
    let page = |item: &str, count| format!(r#"{{"persons":[{}]}}"#, vec![item; count].join(","));
    let (empty, nested) = (page("{}", 200_000), page(r#"{"":{"":0}}"#, 200_000));
    for error in [
        Lenient::<PersonList>::from_slice(empty.as_bytes()).err(),
        Lenient::<PersonOrList>::from_slice(empty.as_bytes()).err(),
        Lenient::<Value>::from_slice(nested.as_bytes()).err(),
    ] {
        let error = error.map(|it| it.to_string()).unwrap_or_default();
        assert!(error.contains("MiB of memory"), "{error}");
    }
    assert!(Lenient::<PersonOrList>::from_slice(page("{}", 10_000).as_bytes()).is_ok());
}
