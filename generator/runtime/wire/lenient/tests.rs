use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::DeviationKind::{self, BrokenText, Converted, Filled, Skipped};
use super::Lenient;
use crate::desk::model;
use crate::runtime::wire::{self, Timestamp};

model!(Stay {
    nights: Required("nights") as i64,
    since: Required("since") as Timestamp,
    room: Optional("room") as i64
});
model!(Guest {
    name: Required("name") as String,
    age: Optional("age") as i64,
    tags: Optional("tags") as Vec<String>,
    scores: Optional("scores") as BTreeMap<String, i64>,
    stays: Optional("stays") as Vec<Stay>
});

fn read(json: impl ToString) -> Lenient<Guest> {
    Lenient::read(json.to_string().as_bytes(), 0).unwrap()
}

fn deviations(guest: &Lenient<Guest>) -> Vec<(&str, DeviationKind)> {
    let all = guest.deviations().iter();
    all.map(|deviation| (deviation.path(), deviation.kind()))
        .collect()
}

fn sent(guest: &Guest) -> Value {
    serde_json::from_slice(&wire::encode_request(guest).unwrap()).unwrap()
}

#[test]
fn no_number_or_time_is_made_up() {
    let stays =
        json!([{"nights": 2}, {"since": "2030-01-02"}, {"nights": 1, "since": "2030-01-02"}]);
    let guest = read(json!({"name": "Ana", "stays": stays}));
    assert_eq!(guest.stays.as_ref().unwrap().len(), 1);
    assert_eq!(
        deviations(&guest),
        [("$.stays[0]", Skipped), ("$.stays[1]", Skipped)]
    );

    let error = Lenient::<Stay>::read(br#"{"room": [], "since": "2030-01-02"}"#, 0).unwrap_err();
    assert_eq!(
        error.to_string(),
        "$.nights: is missing, expected a 64-bit integer"
    );
}

#[test]
fn what_is_not_changed_goes_back_as_it_came() {
    let stay = json!({"nights": "2", "since": "2030-01-02", "room": {}});
    let came = json!({"age": "old", "tags": ["a", {}, 7], "scores": {"x": [], "y": 1}, "stays": [null, stay]});
    let guest = read(&came);
    assert!(deviations(&guest).contains(&("$.name", Filled)));
    assert_eq!(sent(&guest), came);

    let mut renamed = guest.into_inner();
    renamed.name = "Eva".into();
    let mut expected = came;
    expected["name"] = "Eva".into();
    assert_eq!(sent(&renamed), expected);
}

#[test]
fn a_number_that_no_field_holds_goes_back_with_all_its_digits() {
    let came = r#"{"name":"Ana","age":123456789012345678901234567890}"#;
    assert_eq!(wire::encode_request(&*read(came)).unwrap(), came.as_bytes());
}

#[test]
fn what_is_changed_goes_as_it_was_set() {
    let guest = read(
        json!({"name": "Ana", "age": "old", "tags": ["a", {}, "b"], "scores": {"x": [], "y": 1}}),
    );
    let changed = |change: fn(&mut Guest), key: &str| {
        let mut guest = (*guest).clone();
        change(&mut guest);
        sent(&guest)[key].take()
    };
    assert_eq!(changed(|guest| guest.age = Some(30), "age"), 30);
    let added = changed(
        |guest| guest.tags.as_mut().unwrap().push("c".into()),
        "tags",
    );
    assert_eq!(added, json!(["a", {}, "b", "c"]));
    assert_eq!(
        changed(|guest| guest.tags = Some(vec!["c".into()]), "tags"),
        json!(["c"])
    );
    assert_eq!(
        changed(|guest| guest.tags = Some(Vec::new()), "tags"),
        json!([])
    );
    assert_eq!(changed(|guest| guest.tags = None, "tags"), Value::Null);
    let scored = changed(
        |guest| guest.scores.as_mut().unwrap().extend([("y".into(), 2)]),
        "scores",
    );
    assert_eq!(scored, json!({"x": [], "y": 2}));
}

#[test]
fn another_list_of_objects_replaces_all_of_the_old_one() {
    let stay = |nights: i64, since: &str| json!({"nights": nights, "since": since});
    let guest = read(json!({"name": "Ana", "stays": [stay(1, "2030-01-02"), 7]}));
    let with = |stay: Value| {
        let mut guest = (*guest).clone();
        guest.stays = Some(vec![serde_json::from_value(stay).unwrap()]);
        sent(&guest)
    };
    let (edited, other) = (stay(2, "2030-01-02"), stay(2, "2031-01-02"));
    assert_eq!(with(edited.clone())["stays"], json!([edited, 7]));
    assert_eq!(
        with(other.clone()),
        json!({"name": "Ana", "stays": [other]})
    );
}

#[test]
fn adding_to_a_list_of_which_nothing_was_read_keeps_its_items() {
    let mut guest = read(json!({"name": "Ana", "tags": [{"name": "vip"}]})).into_inner();
    guest.tags.as_mut().unwrap().push("new".into());
    assert_eq!(sent(&guest)["tags"], json!([{"name": "vip"}, "new"]));
}

#[test]
fn one_object_is_a_list_of_one_if_it_is_an_item() {
    let came = json!({"name": "Ana", "stays": {"nights": 2, "since": "2030-01-02"}});
    let guest = read(&came);
    assert_eq!(guest.stays.as_ref().unwrap()[0].nights, 2);
    assert_eq!(
        (deviations(&guest), sent(&guest)),
        (vec![("$.stays", Converted)], came)
    );
    assert_eq!(read(json!({"name": "Ana", "stays": {}})).stays, None);
}

#[test]
fn a_broken_character_costs_only_itself() {
    for (came, name) in [
        (&br"a\ud83d"[..], "a\u{fffd}"),
        (br"\ude00\ud83d\ude00\\ud83d", "\u{fffd}😀\\ud83d"),
        (br"\ud83d\n", "\u{fffd}\n"),
        (b"a\xF0\x9F", "a\u{fffd}"),
        (br"a\ud83d\ude", "a\u{fffd}\u{fffd}"),
        (br"\u12 \u", "\u{fffd} \u{fffd}"),
    ] {
        let json = [br#"{"name":""#, came, br#""}"#].concat();
        let guest = Lenient::<Guest>::read(&json, 0).unwrap();
        assert_eq!(
            (&*guest.name, deviations(&guest)),
            (name, vec![("$.name", BrokenText)])
        );
    }
}

#[test]
fn a_control_character_without_its_escape_is_kept() {
    let guest = read("{\n\t\"name\": \"a\\\"\n\u{1b}\\\\\",\n\"tags\": [\"\t\"]\r\n}");
    assert_eq!(
        sent(&guest),
        json!({"name": "a\"\n\u{1b}\\", "tags": ["\t"]})
    );
}

#[test]
fn a_reply_cannot_pose_as_the_repair() {
    let guest = read(json!({"name": "Ana", "$wire::originals": 0}));
    assert_eq!(guest.additional_properties["$wire::originals"], 0);
}
