//! What the classifier makes of odd replies and payloads, with Infobip's own types.

use infobip::sms::{DeliveryReports, InboundMessages};
use infobip::webhook;
use infobip_tests::server::{Reply, Server};
use serde_json::json;

use super::{client, envelopes};

#[tokio::test]
async fn reports_with_an_error_in_their_place_are_not_an_empty_list() {
    let [mut beside, _] = envelopes();
    beside["results"] = json!([]);
    for (body, outcome) in [
        (beside, Err(Some("Busy for [hidden]"))),
        (
            json!({"results": null, "message": "Forbidden"}),
            Err(Some("Forbidden")),
        ),
        (json!({"healthy": true}), Err(None)),
        (json!({}), Ok(())),
        (json!({"results": [], "waiting": 0}), Ok(())),
    ] {
        let server = Server::script([Reply::json(200, body.clone())]);
        let found = client(&server).sms().get_delivery_reports().await;
        assert_eq!(
            found.as_ref().map(drop).map_err(|error| error.message()),
            outcome,
            "{body}"
        );
        assert!(!found.is_err_and(|error| error.was_carried_out()));
    }
}

#[test]
fn an_inbound_message_and_a_report_are_not_read_as_each_other() {
    let stop = json!({
        "results": [{
            "messageId": "m1", "from": "41790000001", "to": "41790000002", "text": "STOP",
            "cleanText": "", "keyword": "STOP", "receivedAt": "2026-01-05T10:00:00.000+0000",
            "smsCount": 1, "price": {"pricePerMessage": 0, "currency": "EUR"}
        }],
        "messageCount": 1,
        "pendingMessageCount": 0
    });
    let short_stop =
        json!({"results": [{"messageId": "m1", "from": "41", "to": "7", "text": "STOP"}]});
    let report = json!({"results": [{
        "messageId": "m1", "to": "41790000002", "doneAt": "2026-01-05T10:00:00.000+0000",
        "status": {"groupId": 3, "groupName": "DELIVERED"}
    }]});
    let headers = infobip::http::HeaderMap::new();
    for (payload, is_report) in [(stop, false), (short_stop, false), (report, true)] {
        let as_report = webhook::read::<DeliveryReports>(&headers, payload.to_string());
        let as_inbound = webhook::read::<InboundMessages>(&headers, payload.to_string());
        assert_eq!(
            (as_report.is_ok(), as_inbound.is_ok()),
            (is_report, !is_report),
            "{payload}"
        );
    }
}
