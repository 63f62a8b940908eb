//! Spoils one member or item of each example reply, reads it leniently, and writes it back.

use fastrand::Rng;
use infobip::runtime::wire::{self, Wire};
use infobip::{Deviation, DeviationKind, Lenient};
use serde_json::{Value, json};

const MUTATIONS_OF_EACH_REPLY: usize = 12;

struct Read {
    written: Value,
    /// The model's `Debug`, which shows what it holds.
    shown: String,
    deviations: Vec<Deviation>,
}

type Reader = fn(&Value) -> serde_json::Result<Read>;

const TYPES: &[(&str, Reader)] = include!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/replies.in"));

fn read<T: Wire>(json: &Value) -> serde_json::Result<Read> {
    let read = Lenient::<T>::from_slice(json.to_string().as_bytes())?;
    Ok(Read {
        written: serde_json::from_slice(&wire::encode(&*read)?)?,
        shown: format!("{:?}", *read),
        deviations: read.deviations().into(),
    })
}

/// A member of an object, or an item of a list inside one.
#[derive(Debug)]
struct Place {
    pointer: String,
    path: String,
    is_item: bool,
}

impl Place {
    fn all(json: &Value, pointer: &str, path: &str, found: &mut Vec<Self>) {
        let items = json.as_array().into_iter().flatten().enumerate();
        let items = items.map(|(index, item)| (index.to_string(), format!("[{index}]"), item));
        let members = json.as_object().into_iter().flatten().map(|(key, value)| {
            let is_plain = !key.is_empty() && key.chars().all(|c| c.is_alphanumeric() || c == '_');
            let step = if is_plain {
                format!(".{key}")
            } else {
                format!("[{key:?}]")
            };
            (key.replace('~', "~0").replace('/', "~1"), step, value)
        });
        for (token, step, value) in items.chain(members) {
            let (pointer, path) = (format!("{pointer}/{token}"), format!("{path}{step}"));
            Self::all(value, &pointer, &path, found);
            let is_item = json.is_array();
            found.push(Self {
                pointer,
                path,
                is_item,
            });
        }
    }

    /// `json` with another value here, or without this member.
    fn set(&self, json: &Value, value: Option<Value>) -> Value {
        let mut json = json.clone();
        let (parent, token) = self.pointer.rsplit_once('/').unwrap();
        match value {
            Some(value) => *json.pointer_mut(&self.pointer).unwrap() = value,
            None => {
                let members = json.pointer_mut(parent).unwrap().as_object_mut().unwrap();
                members.remove(&token.replace("~1", "/").replace("~0", "~"));
            }
        }
        json
    }

    /// What to put here in place of `value`. `None` drops the member.
    fn spoils(&self, value: &Value) -> Vec<Option<Value>> {
        let respelled = match value {
            Value::Bool(_) | Value::Number(_) => Some(value.to_string().into()),
            Value::String(text) => text.parse::<i64>().ok().map(Value::from),
            _ => None,
        };
        let others = [
            Value::Null,
            json!({"spoiled": [true]}),
            json!([["spoiled"]]),
        ];
        let dropped = (!self.is_item).then_some(None);
        others
            .into_iter()
            .chain(respelled)
            .map(Some)
            .chain(dropped)
            .collect()
    }
}

/// Equal for values that differ only in null members and in how a scalar is spelt.
fn meaning(json: &Value) -> Value {
    match json {
        // One object may stand for a list of it.
        Value::Array(items) if items.len() == 1 && items[0].is_object() => meaning(&items[0]),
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

/// The kind of the deviation at `place`, if there is one, or else what is wrong with the reading.
fn judge(
    read: Reader,
    example: &Value,
    place: &Place,
    spoil: Option<Value>,
) -> Result<Option<DeviationKind>, String> {
    let given = place.set(example, spoil.clone());
    let fault = |what: String| format!("{what}\n    given {given}");
    let model = match read(&given) {
        Ok(model) => model,
        // The reply could not do without the value, or no longer shows that it is the reply.
        Err(error) if error.to_string().starts_with(&place.path) => return Ok(None),
        Err(_) if place.pointer.matches('/').count() <= 1 + usize::from(example.is_array()) => {
            return Ok(None);
        }
        Err(error) => return Err(fault(format!("was refused: {error}"))),
    };
    // A list or a map that is the whole reply has no struct around it. Only a deviation keeps what was left out.
    let spoilt = spoil.as_ref().map(Value::to_string).unwrap_or_default();
    let has_it = |deviation: &Deviation| {
        deviation
            .original()
            .is_some_and(|json| json.contains(&spoilt))
    };
    let held = model
        .shown
        .trim_start_matches(|c: char| c.is_alphanumeric() || c == '(');
    let is_kept_apart = held.starts_with(['[', '{']) && model.deviations.iter().any(has_it);
    if meaning(&model.written) != meaning(&given) && !is_kept_apart {
        return Err(fault(format!("was written back as {}", model.written)));
    }
    let empty = match example.pointer(&place.pointer) {
        Some(Value::Number(_)) => Some(json!(0)),
        Some(Value::Bool(_)) => Some(json!(false)),
        _ => None,
    };
    let with_empty = empty
        .filter(|_| spoil.is_none())
        .map(|empty| read(&place.set(example, Some(empty))));
    let holds_empty =
        with_empty.is_some_and(|read| read.is_ok_and(|read| read.shown == model.shown));
    let has_empty_enum =
        model.shown.contains(r#"Unrecognized("")"#) && !given.to_string().contains(r#""""#);
    // A value inside something that was left out, or that `Debug` hides, does not show at all.
    let is_hidden = || {
        let other = if example
            .pointer(&place.pointer)
            .is_some_and(Value::is_number)
        {
            json!(1)
        } else {
            json!(true)
        };
        read(&place.set(example, Some(other))).is_ok_and(|other| other.shown == model.shown)
    };
    if (holds_empty && !is_hidden()) || has_empty_enum {
        return Err(fault(format!("was made up: {}", model.shown)));
    }
    let named = model
        .deviations
        .iter()
        .find(|deviation| deviation.path() == place.path);
    Ok(named.map(Deviation::kind))
}

#[test]
fn a_spoilt_reply_holds_nothing_made_up_and_is_written_back_as_it_came() {
    let text = std::fs::read_to_string("tests/replies.json").unwrap();
    let replies: Vec<Value> = serde_json::from_str(&text).unwrap();
    let mut rng = Rng::with_seed(15);
    let (mut kinds, mut faults) = (Vec::new(), Vec::new());
    for reply in &replies {
        let (_, read) = TYPES.iter().find(|it| reply["type"] == it.0).unwrap();
        let (label, example) = (&reply["label"], &reply["value"]);
        if let Err(error) = read(example) {
            // The label has the method, the path and the status. Only a success is read as a model.
            if label
                .as_str()
                .unwrap()
                .split(' ')
                .nth(2)
                .unwrap()
                .starts_with('2')
            {
                faults.push(format!(
                    "{label} was refused as it is: {error}\n    given {example}"
                ));
            }
            continue;
        }
        let mut places = Vec::new();
        Place::all(example, "", "$", &mut places);
        let mutations = places.iter().flat_map(|place| {
            let spoils = place.spoils(example.pointer(&place.pointer).unwrap());
            spoils.into_iter().map(move |spoil| (place, spoil))
        });
        for (place, spoil) in rng.choose_multiple(mutations, MUTATIONS_OF_EACH_REPLY) {
            match judge(*read, example, place, spoil) {
                Ok(kind) => kinds.push(kind),
                Err(fault) => faults.push(format!("{label} at {} {fault}", place.path)),
            }
        }
    }
    // The shortest are the easiest to understand.
    faults.sort_by_key(String::len);
    let shown = faults[..faults.len().min(40)].join("\n");
    assert!(shown.is_empty(), "{} faults:\n{shown}", faults.len());

    for kind in [
        DeviationKind::Filled,
        DeviationKind::Converted,
        DeviationKind::Skipped,
    ] {
        let count = kinds.iter().filter(|found| **found == Some(kind)).count();
        println!("{kind:?}: {count} of {} mutations", kinds.len());
        assert!(count > 0, "{kind:?}");
    }
}
