//! A user's program that sends, and reads reports and replies, on the whole API's crate.

use infobip::people::IdentityQuery;
use infobip::two_fa::{PinVerdict, VerifyPinRequest};
use infobip::{Auth, Client, DeliveryState, people, sms, viber};
use serde_json::json;

use crate::server::{Reply, Server};

type Outcome = Result<(), Box<dyn std::error::Error>>;

fn replying(replies: impl IntoIterator<Item = serde_json::Value>) -> (Server, Client) {
    let server = Server::script(replies.into_iter().map(|json| Reply::json(200, json)));
    let builder = Client::builder().base_url(server.url());
    (server, builder.auth(Auth::api_key("key")).build().unwrap())
}

#[tokio::test]
async fn a_message_is_sent_and_its_reports_are_fetched() -> Outcome {
    let report = |id, group| json!({"messageId": id, "to": "41", "callbackData": "order 7", "status": {"groupName": group}});
    let (_server, client) = replying([
        json!({"messages": [{"destination": "41", "status": {"groupName": "PENDING"}}]}),
        json!({"results": [report("m1", "DELIVERED"), report("m2", "UNDELIVERABLE"), {"messageId": "m3"}]}),
    ]);
    let (to, text) = (
        viber::ToDestination::new("41"),
        viber::OutboundTextContent::new("Hi"),
    );
    let request = viber::ViberRequest::new([viber::Message::new("Bakery", [to], text)]);
    let reply = client.viber().send_messages(request).await?;
    reply.ensure_accepted()?;

    let reports = client.viber().get_delivery_reports().await?;
    let mut lost = Vec::new();
    for delivery in reports.deliveries() {
        let infobip::Delivery {
            message_id,
            to,
            callback_data,
            state,
            ..
        } = delivery;
        match state {
            DeliveryState::Pending | DeliveryState::Delivered => {}
            DeliveryState::Failed(reason) | DeliveryState::Unknown(reason) => {
                lost.push(json!([message_id, to, callback_data, reason]));
            }
        }
    }
    let failed = json!(["m2", "41", "order 7", "UNDELIVERABLE"]);
    assert_eq!(
        lost,
        [
            failed,
            json!(["m3", null, null, "the report gives no status"])
        ]
    );
    Ok(())
}

#[test]
fn one_url_takes_all_of_a_product_s_webhooks() -> Outcome {
    let mut seen = Vec::new();
    for body in [
        &br#"{"results": [{"from": "41", "text": "STOP"}]}"#[..],
        br#"{"results": [{"messageId": "m1", "status": {"groupName": "DELIVERED"}}]}"#,
        br#"{"results": [{"messageId": "m2", "status": {"groupName": "NEWER"}}]}"#,
        br#"{"results": [{"messageId": "m3", "to": "41"}]}"#,
    ] {
        match &*infobip::Lenient::<sms::Webhook>::from_slice(body)? {
            sms::Webhook::InboundMessages(messages) => {
                for infobip::Inbound { from, text, .. } in messages.inbound() {
                    seen.extend(from.zip(text).map(|(from, text)| format!("{from}: {text}")));
                }
            }
            sms::Webhook::DeliveryReports(reports) => {
                seen.push(reports.deliveries()[0].state.to_string());
            }
            _ => {}
        }
    }
    let unknown = "unknown: the report gives no status";
    assert_eq!(seen, ["41: STOP", "delivered", "unknown: NEWER", unknown]);
    Ok(())
}

#[tokio::test]
async fn a_text_is_priced_a_pin_is_judged_and_a_person_is_found() -> Outcome {
    assert_eq!(sms::segments("Your loaf is ready.").count(), 1);

    let wrong = json!({"verified": false, "pinError": "WRONG_PIN", "attemptsRemaining": 2});
    let (_server, client) = replying([wrong, json!({"id": 7})]);
    let (pin_id, request) = ("p1", VerifyPinRequest::new("4821"));
    let verdict = client.two_fa().verify_pin(pin_id, request).await?.verdict();
    assert!(matches!(verdict, PinVerdict::Wrong));

    let query = IdentityQuery::email("ann@example.com");
    let person: Option<people::Person> = client.people().get_person(query).await?;
    assert_eq!(person.and_then(|person| person.id), Some(7));
    Ok(())
}
