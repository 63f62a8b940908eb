//! The shop's document as JSON, and ways to edit any document.

use fastrand::Rng;
use serde_json::Value;

const SHOP: &str = include_str!("../../fixtures/shop/openapi.yaml");

/// What `@A` and the like stand for in a test. The last is not in the shop's document.
const HASHES: [(&str, &str); 4] = [
    (
        "@A",
        "ca978112ca1bbdcafac231b39a23dc4da786eff8147c4e72b9807785afee48bb",
    ),
    (
        "@B",
        "3e23e8160039594a33894f6564e1b1348bbd7a0088d42c4acb73eeaed59c009d",
    ),
    (
        "@C",
        "2e7d2c03a9507ae265ecf5b5356885a53393a2029d241394997265a1a25aefc6",
    ),
    (
        "@D",
        "18ac3e7343f016890c510e93f935261169d9e3f565436429830faf0934f4f8e4",
    ),
];

pub fn shop() -> Value {
    serde_yaml::from_str(SHOP).unwrap()
}

pub fn expand(text: &str) -> String {
    let text = text.replace("'#@", "'#/components/schemas/@");
    HASHES
        .iter()
        .fold(text, |text, (short, hash)| text.replace(short, hash))
}

/// Applies lines of `POINTER = YAML`, or `- POINTER` to remove. A pointer may start with a
/// schema's key or an `operationId`, and end with `-` to append to a list.
pub fn edit(document: &mut Value, script: &str) {
    for line in expand(script)
        .lines()
        .map(str::trim)
        .filter(|it| !it.is_empty())
    {
        let (pointer, value) = match line.split_once(" = ") {
            Some((pointer, yaml)) => (pointer, Some(serde_yaml::from_str(yaml).unwrap())),
            None => (line.strip_prefix("- ").unwrap(), None),
        };
        let pointer = absolute(document, pointer);
        let (parent, key) = pointer.rsplit_once('/').unwrap();
        let key = key.replace("~1", "/");
        match (document.pointer_mut(parent).expect(line), value) {
            (Value::Array(list), Some(value)) if key == "-" => list.push(value),
            (Value::Array(list), Some(value)) => list[key.parse::<usize>().unwrap()] = value,
            (Value::Array(list), None) => drop(list.remove(key.parse().unwrap())),
            (Value::Object(map), Some(value)) => drop(map.insert(key, value)),
            (Value::Object(map), None) => drop(map.shift_remove(&key).expect(line)),
            _ => panic!("{line}"),
        }
    }
}

fn absolute(document: &Value, pointer: &str) -> String {
    let (first, rest) = pointer.split_at(pointer.find('/').unwrap_or(pointer.len()));
    if first.is_empty() {
        return pointer.into();
    }
    let is_it = |operation: &String| document.pointer(operation).unwrap()["operationId"] == first;
    let operation = operations(document).into_iter().find(is_it);
    operation.unwrap_or(format!("/components/schemas/{first}")) + rest
}

/// A pointer to each.
pub fn operations(document: &Value) -> Vec<String> {
    let mut pointers = Vec::new();
    for (path, item) in document["paths"].as_object().unwrap() {
        let methods = item.as_object().unwrap().keys();
        pointers.extend(methods.map(|it| format!("/paths/{}/{it}", path.replace('/', "~1"))));
    }
    pointers
}

/// In keys and references alike.
pub fn replace(document: &mut Value, from: &str, to: &str) {
    let text = document.to_string().replace(&expand(from), &expand(to));
    *document = serde_json::from_str(&text).unwrap();
}

/// `text` with another hash in the place of each, the same for the same `seed`.
pub fn with_other_hashes(text: &str, seed: u64) -> String {
    let pieces = text.split_inclusive(|c: char| !c.is_ascii_hexdigit());
    let pieces = pieces.map(|piece| {
        if piece.len() == 65 && piece.ends_with('.') {
            let mut rng = Rng::with_seed(seed ^ u64::from_str_radix(&piece[..16], 16).unwrap());
            format!("{:032x}{:032x}.", rng.u128(..), rng.u128(..))
        } else {
            piece.into()
        }
    });
    pieces.collect()
}

pub fn shuffle(value: &mut Value, rng: &mut Rng) {
    match value {
        Value::Array(list) => rng.shuffle(list),
        Value::Object(map) => {
            let mut entries: Vec<_> = std::mem::take(map).into_iter().collect();
            rng.shuffle(&mut entries);
            map.extend(entries);
        }
        _ => {}
    }
}

/// Every map, and every list whose order means nothing.
pub fn shuffle_all(value: &mut Value, rng: &mut Rng) {
    const SETS: [&str; 7] = [
        "parameters",
        "required",
        "enum",
        "oneOf",
        "anyOf",
        "security",
        "x-scopes",
    ];
    match value {
        Value::Array(list) => list.iter_mut().for_each(|it| shuffle_all(it, rng)),
        Value::Object(map) => {
            for (key, inner) in map {
                if SETS.contains(&key.as_str()) {
                    shuffle(inner, rng);
                }
                shuffle_all(inner, rng);
            }
            shuffle(value, rng);
        }
        _ => {}
    }
}
