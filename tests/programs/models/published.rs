//! What is particular to types of the published document: odd replies, secrets and dates.

use infobip::DeviationKind::{Filled, Skipped};
use infobip::runtime::wire::Wire;
use infobip::{
    DeviationKind, Lenient, conversations, email, messages_api, rcs, sms, viber, voice, whatsapp,
};
use serde_json::{Value, json};

/// Reads what plain serde refuses. It has one deviation, and is written back as it came.
#[track_caller]
fn read<T: Wire>(json: Value, path: &str, kind: DeviationKind) -> T {
    assert!(serde_json::from_value::<T>(json.clone()).is_err());
    let read = Lenient::<T>::from_slice(json.to_string().as_bytes()).unwrap();
    let found = read.deviations().iter().map(|own| (own.path(), own.kind()));
    assert_eq!(found.collect::<Vec<_>>(), [(path, kind)]);
    assert_eq!(json!(*read), json);
    read.into_inner()
}

#[test]
fn a_report_of_a_single_send_has_no_bulk_id() {
    let report = json!({
        "event": "DELIVERY", "channel": "SMS", "sender": "1", "destination": "2",
        "sentAt": "2026-01-02", "doneAt": "2026-01-02", "messageId": "m", "messageCount": 1,
        "status": {"groupId": 3, "groupName": "DELIVERED", "id": 5, "name": "N", "description": "D"},
        "error": {"id": 0},
    });
    let json = json!({"results": [report]});
    let read: messages_api::DeliveryReports = serde_json::from_value(json.clone()).unwrap();
    assert_eq!(json!(read), json);
}

#[test]
fn an_inbound_message_without_a_price_costs_no_other() {
    let message = json!({
        "from": "1", "to": "2", "integrationType": "WHATSAPP", "receivedAt": "2026-01-02",
        "messageId": "m", "message": {"type": "TEXT", "text": "Hi"}, "contact": {"name": "Ana"},
        "price": {"pricePerMessage": 0, "currency": "EUR"},
    });
    let mut given = json!({"results": [message, message, message]});
    given["results"][1].as_object_mut().unwrap().remove("price");
    read::<whatsapp::InboundMessages>(given, "$.results[1].price", Filled);
}

#[test]
fn a_required_number_flag_enum_or_time_that_a_reply_lacks_is_absent() {
    let json = json!({"domainName": "example.com", "readBounces": true});
    let domain: email::SuppressionDomain = serde_json::from_value(json.clone()).unwrap();
    assert_eq!(domain.delete_overquotas, None);
    assert_eq!(json!(domain), json);

    let json = br#"{"sender": "1", "to": "2", "integrationType": "RCS", "messageId": "m"}"#;
    let message = Lenient::<rcs::InboundMessage>::from_slice(json).unwrap();
    assert_eq!(message.rcs_count, None);
    assert!(message.interaction_type.is_none() && message.received_at.is_none());

    let page: sms::InboundMessages = serde_json::from_value(json!({"results": []})).unwrap();
    assert_eq!(page.message_count, None);
}

#[test]
fn a_log_may_give_only_the_type_of_its_content() {
    let page = json!({"results": [{"messageId": "m", "content": {"type": "TEXT"}}]});
    read::<rcs::LogPage>(page.clone(), "$.results[0].content.text", Filled);
    read::<viber::LogPage>(page, "$.results[0].content.text", Filled);
}

#[test]
fn a_null_in_a_call_s_custom_data_is_left_out() {
    let endpoint = json!({"type": "PHONE", "phoneNumber": "1"});
    let given = json!({"endpoint": endpoint, "customData": {"note": null, "desk": "7"}});
    let read = read::<voice::CallLog>(given, "$.customData.note", Skipped);
    assert_eq!(json!(read.custom_data), json!({"desk": "7"}));
}

#[test]
fn the_password_of_an_unknown_kind_of_trunk_is_hidden() {
    let json = json!({"type": "CLOUD", "username": "ana", "password": "open-sesame"});
    let reply: voice::SipTrunkResetPasswordResponse = serde_json::from_value(json).unwrap();
    let shown = format!("{reply:?}");
    assert!(
        shown.contains("ana") && !shown.contains("sesame"),
        "{shown}"
    );
}

#[test]
fn a_holiday_is_sent_as_the_dates_that_were_given() {
    let mut holiday = conversations::Holidays::new("New Year");
    holiday.start_date = "2021-01-01".parse().ok();
    holiday.end_date = "2021-01-02".parse().ok();
    assert_eq!(
        json!(holiday),
        json!({"name": "New Year", "startDate": "2021-01-01", "endDate": "2021-01-02"})
    );
}
