//! Drops, nulls or respells one member of each example reply, and reads it leniently.

use fastrand::Rng;
use infobip::runtime::wire::{self, Wire};
use infobip::{Deviation, DeviationKind, Lenient};
use serde_json::Value;

const MUTATIONS_OF_EACH_REPLY: usize = 12;

/// The model written back, and the deviations.
type Reader = fn(&Value) -> serde_json::Result<(Value, Vec<Deviation>)>;

const TYPES: &[(&str, Reader)] = include!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/replies.in"));

fn read<T: Wire>(json: &Value) -> serde_json::Result<(Value, Vec<Deviation>)> {
    let read = Lenient::<T>::from_slice(json.to_string().as_bytes())?;
    let written = serde_json::from_slice(&wire::encode(&*read)?)?;
    Ok((written, read.deviations().into()))
}

/// A member of an object.
#[derive(Debug)]
struct Member {
    /// The JSON pointer of the object.
    parent: String,
    key: String,
    path: String,
}

impl Member {
    fn all(json: &Value, pointer: &str, path: &str, found: &mut Vec<Self>) {
        for (index, item) in json.as_array().into_iter().flatten().enumerate() {
            let path = format!("{path}[{index}]");
            Self::all(item, &format!("{pointer}/{index}"), &path, found);
        }
        for (key, value) in json.as_object().into_iter().flatten() {
            let is_plain = !key.is_empty() && key.chars().all(|c| c.is_alphanumeric() || c == '_');
            let path = match is_plain {
                true => format!("{path}.{key}"),
                false => format!("{path}[{key:?}]"),
            };
            let token = key.replace('~', "~0").replace('/', "~1");
            Self::all(value, &format!("{pointer}/{token}"), &path, found);
            let (parent, key) = (pointer.into(), key.clone());
            found.push(Self { parent, key, path });
        }
    }

    fn get<'a>(&self, json: &'a Value) -> Option<&'a Value> {
        json.pointer(&self.parent)?.get(&self.key)
    }

    /// `json` with this member changed, or without it.
    fn set(&self, json: &Value, value: Option<Value>) -> Value {
        let mut json = json.clone();
        if let Some(Value::Object(members)) = json.pointer_mut(&self.parent) {
            members.remove(&self.key);
            members.extend(value.map(|value| (self.key.clone(), value)));
        }
        json
    }
}

fn respelled(value: &Value) -> Option<Value> {
    match value {
        Value::Bool(_) | Value::Number(_) => Some(value.to_string().into()),
        Value::String(text) => text.parse::<i64>().ok().map(Value::from),
        _ => None,
    }
}

/// Equal for values that differ only in null members and in how a scalar is spelt.
fn meaning(json: &Value) -> Value {
    match json {
        Value::Array(items) => items.iter().map(meaning).collect(),
        Value::Object(members) => (members.iter().filter(|(_, value)| !value.is_null()))
            .map(|(key, value)| (key.clone(), meaning(value)))
            .collect(),
        Value::Number(number) => number.as_f64().map(|it| it.to_string()).into(),
        Value::String(text) => text
            .parse::<f64>()
            .map_or(json.clone(), |it| it.to_string().into()),
        _ => json.to_string().into(),
    }
}

/// The kind of the deviation at `member`, if there is one, or else what is wrong with the reading.
fn judge(read: Reader, given: &Value, member: &Member) -> Result<Option<DeviationKind>, String> {
    let (written, deviations) = match read(given) {
        Ok(read) => read,
        // With its only member gone, nothing shows that it is the reply.
        Err(_) if given.as_object().is_some_and(|it| it.is_empty()) => return Ok(None),
        Err(error) => return Err(format!("was refused: {error}")),
    };
    if meaning(&member.set(&written, None)) != meaning(&member.set(given, None)) {
        return Err(format!("changed elsewhere: {written}"));
    }
    let named = deviations.iter().find(|it| it.path() == member.path);
    let [before, after] = [given, &written].map(|it| member.get(it).filter(|it| !it.is_null()));
    match named {
        None if before != after => Err(format!("became {after:?} in silence")),
        _ => Ok(named.map(Deviation::kind)),
    }
}

#[test]
fn one_odd_member_is_named_and_costs_nothing_else() {
    let text = std::fs::read_to_string("tests/replies.json").unwrap();
    let replies: Vec<Value> = serde_json::from_str(&text).unwrap();
    let mut rng = Rng::with_seed(15);
    let (mut kinds, mut faults) = (Vec::new(), Vec::new());
    for reply in &replies {
        let (_, read) = TYPES.iter().find(|it| reply["type"] == it.0).unwrap();
        let (label, example) = (&reply["label"], &reply["value"]);
        if let Err(error) = read(example) {
            // A few examples are errors, and stay so.
            if !infobip::runtime::reports_error(example, &[]) && example["status"] != "ERROR" {
                faults.push(format!(
                    "{label} was refused as it is: {error}\n    given {example}"
                ));
            }
            continue;
        }
        let mut members = Vec::new();
        Member::all(example, "", "$", &mut members);
        let mutations = members.iter().flat_map(|member| {
            let other = member.get(example).and_then(respelled).map(Some);
            let values = [None, Some(Value::Null)].into_iter().chain(other);
            values.map(move |value| (member, value))
        });
        for (member, value) in rng.choose_multiple(mutations, MUTATIONS_OF_EACH_REPLY) {
            let given = member.set(example, value);
            match judge(*read, &given, member) {
                Ok(kind) => kinds.push(kind),
                Err(fault) => faults.push(format!(
                    "{label} at {} {fault}\n    given {given}",
                    member.path
                )),
            }
        }
    }
    // The shortest are the easiest to understand.
    faults.sort_by_key(String::len);
    let shown = faults[..faults.len().min(40)].join("\n");
    assert!(shown.is_empty(), "{} faults:\n{shown}", faults.len());

    let count = |kind| kinds.iter().filter(|it| **it == Some(kind)).count();
    let (filled, converted) = (
        count(DeviationKind::Filled),
        count(DeviationKind::Converted),
    );
    println!(
        "{} mutations of {} replies: {filled} filled, {converted} converted",
        kinds.len(),
        replies.len()
    );
    assert!(filled > 0 && converted > 0);
}
