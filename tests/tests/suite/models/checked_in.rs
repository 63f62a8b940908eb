//! The models of `generated/`, which has Infobip's profile.

use infobip::people::{
    BatchDeleteEntry, BatchDeleteRequest, Person, PersonOrList, PersonUniqueFieldType,
};
use infobip::{Auth, Client};
use serde_json::json;

use crate::server::{Reply, Server};

pub fn client(server: &Server) -> Client {
    let builder = Client::builder().base_url(server.url());
    builder.auth(Auth::api_key("key")).build().unwrap()
}

#[test]
fn changing_one_field_of_a_person_erases_nothing() {
    let mut stored = json!({
        "id": 7,
        "firstName": "Ana",
        "gender": "NOT_YET_LISTED",
        "createdAt": "2026-01-02T03:04:05",
        "customAttributes": {"size": 1.5, "pets": [{"name": null}]},
        "contactInformation": {"phone": [{"number": "1", "verified": true}], "pigeon": [{"loft": 3}]},
        "loyalty": {"tier": "gold"},
    });
    let mut person: Person = serde_json::from_value(stored.clone()).unwrap();
    assert_eq!(person.additional_properties["loyalty"]["tier"], "gold");
    person.first_name = Some("Eva".into());
    stored["firstName"] = json!("Eva");
    assert_eq!(json!(person), stored);
}

#[test]
fn null_in_an_optional_field_is_absent() {
    let person: Person = serde_json::from_value(json!({"id": 7, "tags": null})).unwrap();
    assert_eq!(json!(person), json!({"id": 7}));
}

#[test]
fn every_field_of_a_wide_struct_is_cloned_compared_and_named() {
    let fields = [
        ("address", "address"),
        ("lastName", "last_name"),
        ("profilePicture", "profile_picture"),
    ];
    for (key, shown) in fields {
        let person: Person = serde_json::from_value(json!({key: "x"})).unwrap();
        assert_eq!(json!(person.clone()), json!({key: "x"}));
        assert_eq!(person.clone(), person);
        assert_ne!(person, Person::new());
        assert_eq!(
            format!("{person:?}"),
            format!("Person {{ {shown}: \"x\", .. }}")
        );
    }
}

#[test]
fn a_union_reads_numbers_as_serde_json_gives_them_with_arbitrary_precision() {
    let text = r#"{"persons": [], "limit": {"$serde_json::private::Number": "20"}}"#;
    let page: PersonOrList = serde_json::from_str(text).unwrap();
    assert!(matches!(page, PersonOrList::PersonList(list) if list.limit == Some(20)));
}

#[test]
fn a_number_and_its_text_stand_for_each_other() {
    let read = serde_json::from_value::<Person>;
    let person = read(json!({"id": "7", "externalId": 123_456_789_012_345_u64})).unwrap();
    assert_eq!(person.id, Some(7));
    assert_eq!(person.external_id.unwrap(), "123456789012345");
    assert!(read(json!({"id": "007"})).is_err());
}

#[test]
fn enums_are_shown_and_parsed_as_they_are_sent() {
    assert_eq!(PersonUniqueFieldType::Phone.to_string(), "PHONE");
    assert_eq!("PHONE".parse(), Ok(PersonUniqueFieldType::Phone));
    let unknown = PersonUniqueFieldType::from("phone");
    assert_eq!(unknown, PersonUniqueFieldType::Unrecognized("phone".into()));
    assert_eq!(unknown.to_string(), "phone");
}

#[tokio::test]
async fn a_limit_that_only_the_profile_knows_is_checked() {
    let server = Server::script([Reply::json(200, "{}")]);
    let entry = BatchDeleteEntry::new().with_query(infobip::people::IdentityQuery::id(1));
    let request = BatchDeleteRequest::new().with_people(vec![entry; 1001]);
    let call = client(&server).people().batch_people_delete(request);
    let error = call.await.unwrap_err();
    let violations: Vec<_> = error.violations().iter().map(ToString::to_string).collect();
    assert_eq!(
        violations,
        ["$.people: has 1001 items, and the maximum is 1000"]
    );
    assert_eq!(server.count(), 0);
}

#[test]
fn an_enum_is_shown_and_hashed_as_its_variant() {
    use infobip::people::Gender;

    let unlisted = |text: &str| Gender::Unrecognized(text.into());
    let values = [
        Gender::Male,
        Gender::Female,
        unlisted("MALE"),
        unlisted("x"),
    ];
    let shown = r#"[Male, Female, Unrecognized("MALE"), Unrecognized("x")]"#;
    assert_eq!(format!("{values:?}"), shown);
    let set = std::collections::HashSet::from(values);
    assert!(set.len() == 4 && set.contains(&Gender::from("FEMALE")));
}
