//! No secret shows in a model's `Debug`, in a deviation or in an error.

use infobip::Lenient;
use infobip::common::Lock;
use infobip::replies::{Crew, Login};
use serde_json::{Value, json};

const SECRET: &str = "open-sesame";

#[track_caller]
fn assert_hidden(json: Value) {
    let login: Login = serde_json::from_value(json.clone()).unwrap();
    let shown = format!("{login:?} {login:#?}");
    assert!(!shown.contains(SECRET), "{shown}");
    assert!(
        shown.contains("<secret>") && shown.contains("Ana"),
        "{shown}"
    );
    assert_eq!(json!(login), json);
}

#[test]
fn debug_hides_a_secret_wherever_it_sits() {
    for (key, value) in [
        ("accessToken", json!(SECRET)),
        ("authToken", json!(SECRET)),
        ("oldPasswords", json!([SECRET])),
        ("headers", json!({"X-API-Key": SECRET})),
        (
            "extras",
            json!([{"db": [{"client_secret": {"value": SECRET}}]}]),
        ),
    ] {
        for tag in ["Crew", "Stowaway"] {
            assert_hidden(json!({"type": tag, "name": "Ana", key: value}));
        }
    }
}

#[test]
fn what_the_document_calls_a_password_is_hidden_under_any_tag() {
    for tag in ["Padlock", "Deadbolt"] {
        let json =
            json!({"type": tag, "combination": SECRET, "spares": [SECRET], "master": SECRET});
        let shown = format!("{:?}", serde_json::from_value::<Lock>(json).unwrap());
        assert_eq!(shown.matches("<secret>").count(), 3, "{shown}");
        assert!(!shown.contains(SECRET), "{shown}");
    }
}

#[test]
fn a_flag_about_a_secret_is_shown() {
    let crew: Crew = serde_json::from_value(json!({"hasPassword": true})).unwrap();
    assert!(format!("{crew:?}").contains("has_password: true"));
}

#[test]
fn no_error_or_deviation_quotes_a_value() {
    for key in ["oldPasswords", "headers", "hasPassword"] {
        for value in [json!(format!("\", expected {SECRET}")), json!(987_654_321)] {
            let json = json!({"name": "Ana", key: value}).to_string();
            let error = serde_json::from_str::<Crew>(&json).unwrap_err();
            let crew = Lenient::<Crew>::from_slice(json.as_bytes()).unwrap();
            let shown = format!("{error} {error:?} {crew:?} {}", crew.deviations()[0]);
            assert!(!shown.contains(SECRET) && !shown.contains("987"), "{shown}");
            assert!(
                error
                    .to_string()
                    .starts_with(&format!("$.{key}: invalid type"))
            );
        }
    }
}
