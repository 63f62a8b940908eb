//! Sending messages, and the replies that broke Infobip's other SDKs. Runs on `messaging.yaml` and
//! on the published document.

use infobip::sms::{Message, MessageContent, Recipient, SendRequest, TextMessageContent};
use infobip::whatsapp::{
    SendTemplateRequest, Template, TemplateBodyContent, TemplateContent, TemplateDataContent,
    TemplateMessage,
};
#[allow(unused_imports, reason = "each document has `CallbackData` in one")]
use infobip::{common::*, sms::*};
use serde_json::{Value, json};

use crate::server::Reply;
use crate::support::start;

#[tokio::test]
async fn an_sms_is_a_few_plain_lines() {
    let (server, client) = start([Reply::json(200, json!({"messages": []}))]);

    let to = Recipient::new("41793026727");
    let message = Message::new([to], TextMessageContent::new("Hello")).with_sender("Bakery");
    let request = SendRequest::new([message]);
    client.sms().send_messages(request).await.unwrap();

    let sent = json!({"sender": "Bakery", "destinations": [{"to": "41793026727"}], "content": {"text": "Hello"}});
    assert_eq!(server.only_request().json(), json!({"messages": [sent]}));
}

#[tokio::test]
async fn a_whatsapp_template_message_is_a_few_plain_lines() {
    let (server, client) = start([Reply::json(200, "{}")]);

    let data = TemplateDataContent::new(TemplateBodyContent::new(["Ana", "7"]));
    let content = TemplateContent::new("order_ready", data, "en");
    let request = SendTemplateRequest::new([TemplateMessage::new(
        "441134960000",
        "441134960001",
        content,
    )]);
    let call = client.whatsapp().send_template_message(request);
    call.await.unwrap();

    let data = json!({"body": {"placeholders": ["Ana", "7"]}});
    let content = json!({"templateName": "order_ready", "templateData": data, "language": "en"});
    let sent = json!({"from": "441134960000", "to": "441134960001", "content": content});
    assert_eq!(server.only_request().json(), json!({"messages": [sent]}));
}

async fn read_template(template: &Value) -> Template {
    let (_server, client) = start([Reply::json(200, json!({"templates": [template]}))]);
    let reply = client.whatsapp().get_templates("441134960000");
    reply
        .await
        .unwrap()
        .into_inner()
        .templates
        .unwrap()
        .remove(0)
}

#[tokio::test]
async fn a_template_category_that_is_not_in_the_enum_is_kept() {
    let given = json!({"id": "1", "category": "SEASONAL", "structure": {"body": {"text": "Hi"}}});
    let template = read_template(&given).await;
    assert_eq!(json!(template), given);
    assert_eq!(template, Template::Unrecognized(given));
}

#[tokio::test]
async fn ids_of_fifteen_digits_fit() {
    let given = json!({
        "id": "123456789012345", "businessAccountId": 987_654_321_098_765_i64,
        "category": "MARKETING", "structure": {"body": {"text": "Hi"}},
    });
    let Template::Marketing(template) = read_template(&given).await else {
        panic!("the category picks the variant");
    };
    assert_eq!(template.id.as_deref(), Some("123456789012345"));
    assert_eq!(template.business_account_id, Some(987_654_321_098_765));
}

#[tokio::test]
async fn a_log_may_have_empty_content_and_a_timestamp_without_a_zone() {
    let given = json!({"results": [
        {"content": {}, "sentAt": "2026-01-02T03:04:05"},
        {"content": {"text": "Hello"}},
    ]});
    let (_server, client) = start([Reply::json(200, &given)]);
    let reply = client.sms().get_logs().await.unwrap();
    assert_eq!(json!(*reply), given);

    let logs = reply.into_inner().results.unwrap();
    assert_eq!(
        logs[0].content,
        Some(MessageContent::Unrecognized(json!({})))
    );
    assert_eq!(
        logs[1].content,
        Some(TextMessageContent::new("Hello").into())
    );
    let sent_at = logs[0].sent_at.as_ref().unwrap().to_jiff().unwrap();
    assert_eq!(sent_at.to_string(), "2026-01-02T03:04:05Z");
}

#[tokio::test]
async fn callback_data_is_text_or_an_object() {
    let given = json!({"results": [{"callbackData": "order 7"}, {"callbackData": {"order": 7}}]});
    let (_server, client) = start([Reply::json(200, &given)]);
    let call = client.sms().get_delivery_reports();
    let reply = call.await.unwrap().into_inner();
    assert_eq!(json!(reply), given);

    let reports = reply.results.unwrap();
    assert_eq!(reports[0].callback_data, Some("order 7".into()));
    assert!(
        matches!(&reports[1].callback_data, Some(CallbackData::Object(it)) if it["order"] == 7)
    );
}
