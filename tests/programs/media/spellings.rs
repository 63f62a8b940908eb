//! A common way to write a simple thing gives the simple type, and that is sent as declared.

use ferry::Nullable;
use ferry::api::{Doll, Grade, LabelCargoRequest, Seal, Toy, ToyCrate, ToyCrateTariff};
use serde_json::json;

use crate::server::{Reply, Server};
use crate::support::api;

/// The body that goes out for `cargo`, and what is read from `reply`.
async fn stow(cargo: ToyCrate, reply: serde_json::Value) -> (String, ToyCrate) {
    let server = Server::script([Reply::json(200, reply)]);
    let stowed = api(&server).stow_cargo(cargo).await.unwrap();
    (server.only_request().text().into(), stowed.into_inner())
}

#[tokio::test]
async fn a_property_that_a_child_narrows_to_a_union_takes_its_variants() {
    let doll = Doll::new().with_hair("red");
    let cargo = ToyCrate::new().with_items([doll.clone()]);
    let (sent, read) = stow(cargo, json!({"items": [{"kind": "doll", "hair": "red"}]})).await;
    assert_eq!(sent, r#"{"items":[{"kind":"doll","hair":"red"}]}"#);
    assert_eq!(read.items, Some(vec![Toy::from(doll)]));
}

#[tokio::test]
async fn a_struct_or_null_is_no_union() {
    let mut cargo = ToyCrate::new();
    cargo.seal = Nullable::Null;
    let (sent, read) = stow(cargo, json!({"seal": {"intact": true}})).await;
    assert_eq!(sent, r#"{"seal":null}"#);
    assert_eq!(
        read,
        ToyCrate::new().with_seal(Seal::new().with_intact(true))
    );
}

#[tokio::test]
async fn named_integers_are_sent_as_numbers_and_a_new_one_is_kept() {
    let cargo = ToyCrate::new().with_grade(Grade::Fragile);
    let (sent, read) = stow(cargo, json!({"grade": 7})).await;
    assert_eq!(sent, r#"{"grade":-1}"#);
    assert_eq!(read.grade, Some(Grade::Unrecognized(7)));
    let (sent, read) = stow(read, json!({"grade": 2})).await;
    assert_eq!(sent, r#"{"grade":7}"#);
    assert_eq!(read, ToyCrate::new().with_grade(2));
    assert_eq!(read.grade, Some(Grade::Sturdy));
}

#[tokio::test]
async fn a_named_integer_is_its_number_in_a_path_and_in_a_form() {
    let server = Server::script([Reply::empty(204)]);
    let label = LabelCargoRequest::new(Grade::Sturdy);
    api(&server)
        .label_cargo(Grade::Fragile, label)
        .await
        .unwrap();
    let request = server.only_request();
    assert_eq!((&*request.target, request.text()), ("/cargo/-1", "grade=2"));
}

#[tokio::test]
async fn a_get_whose_body_can_hold_nothing_sends_none() {
    let server = Server::script([Reply::empty(204)]);
    let call = api(&server).list_cargo().with_grade(Grade::Sturdy);
    call.await.unwrap();
    let request = server.only_request();
    assert_eq!((&*request.target, request.text()), ("/cargo?grade=2", ""));
    assert_eq!(request.header("content-type"), None);
}

#[tokio::test]
async fn text_that_yaml_takes_for_a_number_is_sent_as_written() {
    let (sent, _) = stow(
        ToyCrate::new().with_tariff(ToyCrateTariff::Value1_10),
        json!({}),
    )
    .await;
    assert_eq!(sent, r#"{"tariff":"1.10"}"#);
}
