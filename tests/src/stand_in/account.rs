//! The people and audiences that the stand-in keeps, and the operations on them.

use std::collections::{BTreeMap, HashSet};

use hyper::StatusCode;
use serde_json::{Value, json};

use super::{Answer, refusal};

const MOST_PEOPLE: usize = 1_000;
const MOST_USERS: usize = 10_000;

#[derive(Debug, Default, Clone, PartialEq, Eq)]
pub struct Account {
    /// Each person is one identifier, of whatever type.
    pub people: HashSet<String>,
    /// The hashes in each audience, by its id.
    pub audiences: BTreeMap<String, HashSet<String>>,
    /// Identifiers whose entries fail, and hashes that count as invalid.
    pub faulty: HashSet<String>,
    /// Every identifier that a deletion has named, known or not. It is kept only if set.
    pub named: Option<HashSet<String>>,
}

impl Account {
    pub(super) fn carry_out(&mut self, method: &str, path: &str, body: &Value) -> Answer {
        let segments: Vec<_> = path.split('/').skip(1).collect();
        let answer = match (method, &segments[..]) {
            ("POST" | "PATCH" | "DELETE", ["people", "2", "persons", "batch"]) => {
                list(&body["people"], MOST_PEOPLE).map(|people| self.change_people(method, people))
            }
            ("POST" | "DELETE", ["messenger", "1", "audiences", id, "users"]) => {
                let users = list(&body["data"], MOST_USERS);
                users.map(|users| self.change_audience(id, method == "POST", users))
            }
            _ => Some(refusal(StatusCode::NOT_FOUND, "No such operation")),
        };
        answer.unwrap_or_else(|| refusal(StatusCode::BAD_REQUEST, "The list is empty or too long"))
    }

    fn change_people(&mut self, method: &str, entries: &[Value]) -> Answer {
        let mut results = Vec::new();
        for (index, entry) in entries.iter().enumerate() {
            let (identifier, mut result) = match method {
                "POST" => (&entry["externalId"], json!({"index": index})),
                _ => (
                    &entry["query"]["identifier"],
                    json!({"query": entry["query"]}),
                ),
            };
            if let Err((status, message)) = self.change_person(method, identifier.as_str()) {
                result["status"] = json!(status);
                result["errors"] = json!([{"message": message}]);
                results.push(result);
            }
        }
        let status = match results.len() {
            0 => StatusCode::OK,
            _ => StatusCode::MULTI_STATUS,
        };
        (status, json!({"results": results}))
    }

    fn change_person(
        &mut self,
        method: &str,
        identifier: Option<&str>,
    ) -> Result<(), (u16, &'static str)> {
        let identifier = identifier.ok_or((400, "The entry names nobody"))?;
        if let ("DELETE", Some(named)) = (method, &mut self.named) {
            named.insert(identifier.to_owned());
        }
        match method {
            _ if self.faulty.contains(identifier) => Err((500, "The profile is locked")),
            "POST" if self.people.insert(identifier.to_owned()) => Ok(()),
            "POST" => Err((409, "The person exists already")),
            "PATCH" if self.people.contains(identifier) => Ok(()),
            "DELETE" if self.people.remove(identifier) => Ok(()),
            _ => Err((409, "No person matching this query")),
        }
    }

    fn change_audience(&mut self, id: &str, is_upload: bool, users: &[Value]) -> Answer {
        let Some(audience) = self.audiences.get_mut(id) else {
            return refusal(StatusCode::NOT_FOUND, "No such audience");
        };
        let mut invalid = 0;
        for user in users {
            let hash = user["phone"].as_str().or_else(|| user["email"].as_str());
            match hash.filter(|hash| hash.len() == 64 && !self.faulty.contains(*hash)) {
                Some(hash) if is_upload => _ = audience.insert(hash.to_owned()),
                Some(hash) => _ = audience.remove(hash),
                None => invalid += 1,
            }
        }
        let counts =
            json!({"audienceId": id, "numReceived": users.len(), "numInvalidEntries": invalid});
        (StatusCode::OK, counts)
    }
}

fn list(value: &Value, most: usize) -> Option<&[Value]> {
    let list = value.as_array()?;
    (1..=most).contains(&list.len()).then_some(list)
}
