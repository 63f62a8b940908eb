//! Lenient reading and its bounds, with Infobip's profile.

use infobip::people::{Person, PersonList, PersonOrList};
use infobip::{Auth, Client, DeviationKind, Lenient, sms};
use serde_json::{Value, json};

use super::checked_in::client;
use crate::server::{Reply, Server};

#[test]
fn one_odd_person_does_not_cost_the_page() {
    let mut persons: Vec<_> = (0..1000)
        .map(|id| json!({"id": id, "tags": ["a"]}))
        .collect();
    persons[500]["tags"] = json!([null]);
    let page = json!({"persons": persons}).to_string();
    let page = Lenient::<PersonOrList>::from_slice(page.as_bytes()).unwrap();
    assert!(matches!(&*page, PersonOrList::PersonList(it) if it.persons.len() == 1000));
    let paths: Vec<_> = page.deviations().iter().map(|it| it.path()).collect();
    assert_eq!(paths, ["$.persons[500].tags[0]"]);
}

#[test]
fn a_flag_that_is_spelt_as_text_does_not_cost_the_reports() {
    let body = br#"{"results": [{"messageId": "a", "error": {"permanent": "false"}}]}"#;
    let reports = Lenient::<sms::DeliveryReports>::from_slice(body).unwrap();
    assert_eq!(
        json!(reports.results),
        json!([{"messageId": "a", "error": {"permanent": false}}])
    );
    assert_eq!(
        reports
            .deviations()
            .iter()
            .map(ToString::to_string)
            .collect::<Vec<_>>(),
        ["$.results[0].error.permanent: is a string, expected a boolean; converted"]
    );
    assert!(serde_json::from_slice::<sms::DeliveryReports>(body).is_err());
}

const ODD_PAGE: &str = r#" { "note": "\"persons\": [", "limit": 100, "persons" : [
    {"id": 1, "tags": null} , {"id": 2, "externalId": 12345678901234567890123, "tags": [null]},{"id": 3}
] }"#;

#[tokio::test]
async fn a_person_is_the_same_in_a_page_and_through_items_and_has_the_same_deviations() {
    let server = Server::script([Reply::json(200, ODD_PAGE), Reply::json(200, ODD_PAGE)]);
    let people = client(&server).people();
    let call = || people.list_people();
    let page = call().await.unwrap();
    let PersonOrList::PersonList(list) = &*page else {
        panic!("{page:?}")
    };
    let (mut items, mut deviations) = (call().items(), Vec::new());
    for person in &list.persons {
        assert_eq!(items.next().await.unwrap().unwrap(), *person);
        deviations.extend_from_slice(items.deviations());
    }
    assert_eq!(deviations, page.deviations());
    assert_eq!(
        deviations.iter().map(|it| it.path()).collect::<Vec<_>>(),
        ["$.persons[1].externalId", "$.persons[1].tags[0]"]
    );
    assert_eq!(
        json!(list.persons),
        json!([{"id": 1}, {"id": 2, "externalId": "12345678901234567890123", "tags": [null]}, {"id": 3}])
    );
}

#[tokio::test]
async fn a_strict_client_gives_an_error_in_place_of_an_odd_item() {
    let server = Server::script([Reply::json(200, ODD_PAGE)]);
    let builder = Client::builder().base_url(server.url());
    let client = builder.auth(Auth::api_key("key")).strict_replies(true);
    let people = client.build().unwrap().people();
    let mut items = people.list_people().items();
    assert_eq!(items.next().await.unwrap().unwrap().id, Some(1));
    let error = items.next().await.unwrap().unwrap_err().to_string();
    assert!(error.contains("$.persons[1].externalId"), "{error}");
    assert_eq!(items.next().await.unwrap().unwrap().id, Some(3));
}

#[test]
fn a_long_number_where_text_is_declared_gives_its_digits_or_an_error() {
    let json = r#"{"results": [{"messageId": 12345678901234567890123}]}"#;
    assert!(serde_json::from_str::<sms::DeliveryReports>(json).is_err());
    let reports = Lenient::<sms::DeliveryReports>::from_slice(json.as_bytes()).unwrap();
    assert_eq!(
        json!(reports.results),
        json!([{"messageId": "12345678901234567890123"}])
    );
}

#[test]
fn a_rounded_custom_attribute_is_reported_with_its_digits() {
    let json = br#"{"customAttributes": {"sim": 89410123456789012345, "n": 18446744073709551615}}"#;
    let person = Lenient::<Person>::from_slice(json).unwrap();
    let [deviation] = person.deviations() else {
        panic!("{person:?}")
    };
    assert_eq!(deviation.path(), "$.customAttributes.sim");
    assert_eq!(deviation.kind(), DeviationKind::Rounded);
    assert_eq!(deviation.original(), Some("89410123456789012345"));
}

#[test]
fn a_conversion_that_plain_serde_makes_is_a_deviation_too() {
    let person = Lenient::<Person>::from_slice(br#"{"id": "7"}"#).unwrap();
    assert_eq!(person.id, Some(7));
    assert_eq!(person.deviations()[0].kind(), DeviationKind::Converted);
}

#[tokio::test]
async fn an_error_envelope_is_no_person_and_keeps_its_message() {
    let envelope = json!({"requestError": {"serviceException": {"text": "Not now."}}});
    let beside_null = br#"{"results": null, "requestError": {"text": "No."}}"#;
    assert!(Lenient::<infobip::sms::DeliveryReports>::from_slice(beside_null).is_err());
    assert!(Lenient::<Person>::from_slice(envelope.to_string().as_bytes()).is_err());
    let server = Server::script([Reply::json(200, envelope)]);
    let call = client(&server).people().list_people();
    let error = call.await.unwrap_err();
    assert_eq!(
        (error.is_decode(), error.message()),
        (true, Some("Not now."))
    );
}

#[test]
fn a_reply_whose_members_are_all_optional_is_not_read_from_just_anything() {
    let read = |json: &str| Lenient::<sms::DeliveryReports>::from_slice(json.as_bytes());
    let error = read(r#"{"message": "Forbidden"}"#).unwrap_err();
    assert!(error.to_string().contains("reports an error"), "{error}");
    read(r#"{"healthy": true}"#).unwrap_err();
    for json in ["{}", r#"{"results": null, "healthy": true}"#] {
        assert_eq!(read(json).unwrap().deviations(), []);
    }
}

#[tokio::test]
async fn items_gives_each_person_that_the_page_has() {
    let page = json!({"persons": [{"id": 1}, {"lastError": "bounced"}, {"nickname": "A"}]});
    let server = Server::script([Reply::json(200, &page)]);
    let people = client(&server).people();
    let mut items = people.list_people().items();
    for person in page["persons"].as_array().unwrap() {
        assert_eq!(json!(items.next().await.unwrap().unwrap()), *person);
    }
}

#[test]
fn a_reply_that_is_small_only_as_text_is_refused() {
    let page = |item: &str, count| format!(r#"{{"persons":[{}]}}"#, vec![item; count].join(","));
    let (empty, nested) = (page("{}", 1_000_000), page(r#"{"":{"":0}}"#, 200_000));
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
