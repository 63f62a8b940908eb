//! The SMS that the stand-in takes, and the delivery reports that it hands out once.

use hyper::StatusCode;
use serde_json::{Value, json};

use super::{Answer, refusal};

/// It delivers at once to any 8 to 15 digits that do not start with a zero, and rejects the rest.
#[derive(Debug, Default)]
pub struct Sms {
    /// Each recipient to whom a text was delivered, with the text.
    pub delivered: Vec<(String, String)>,
    waiting_reports: Vec<Value>,
    last_id: usize,
}

impl Sms {
    pub(super) fn send(&mut self, body: &Value) -> Answer {
        let bulk_id = self.next_id("bulk");
        let mut replies = Vec::new();
        for message in items(&body["messages"]) {
            for destination in items(&message["destinations"]) {
                replies.push(self.deliver(message, destination, &bulk_id));
            }
        }
        if replies.is_empty() {
            return refusal(StatusCode::BAD_REQUEST, "There is no recipient");
        }
        (
            StatusCode::OK,
            json!({"bulkId": bulk_id, "messages": replies}),
        )
    }

    pub(super) fn take_reports(&mut self, query: Option<&str>) -> Answer {
        let pairs = query
            .unwrap_or_default()
            .split('&')
            .filter_map(|it| it.split_once('='));
        let filters: Vec<_> = pairs
            .filter(|(key, _)| ["bulkId", "messageId"].contains(key))
            .collect();
        let is_wanted = |report: &mut Value| filters.iter().all(|&(key, id)| report[key] == id);
        let results: Vec<_> = self.waiting_reports.extract_if(.., is_wanted).collect();
        (StatusCode::OK, json!({"results": results}))
    }

    fn deliver(&mut self, message: &Value, destination: &Value, bulk_id: &str) -> Value {
        let to = destination["to"].as_str().unwrap_or_default();
        let given_id = destination["messageId"].as_str().map(String::from);
        let id = given_id.unwrap_or_else(|| self.next_id("message"));
        let reply = |status| json!({"messageId": id, "destination": to, "status": status});
        let is_phone = (8..=15).contains(&to.len()) && to.bytes().all(|it| it.is_ascii_digit());
        if !is_phone || to.starts_with('0') {
            return reply(status(
                5,
                "REJECTED",
                "REJECTED_PREFIX_MISSING",
                "No country has this number",
            ));
        }
        let text = message["content"]["text"].as_str().unwrap_or_default();
        self.delivered.push((to.into(), text.into()));
        self.waiting_reports.push(json!({
            "bulkId": bulk_id,
            "messageId": id,
            "to": to,
            "messageCount": 1,
            "status": status(3, "DELIVERED", "DELIVERED_TO_HANDSET", "It is on the phone"),
        }));
        reply(status(1, "PENDING", "PENDING_ACCEPTED", "It is queued"))
    }

    fn next_id(&mut self, kind: &str) -> String {
        self.last_id += 1;
        format!("{kind}-{}", self.last_id)
    }
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

fn status(group_id: u8, group: &str, name: &str, description: &str) -> Value {
    json!({"groupId": group_id, "groupName": group, "name": name, "description": description})
}
