//! Seeded random values for schemas, judged by a JSON Schema validator that is not ours.

use fastrand::Rng;
use jsonschema::Validator;
use serde_json::{Map, Value, json};

use super::documents::{entries, items, reference};
use super::random_schemas::seed;
use super::samples::{Claim, Samples};

const TRIES: usize = 120;
const DEEPEST: usize = 4;
/// The first refers to a file that the validator is not given. The rest take themselves in.
const UNFIT: [&str; 5] = ["Pointers", "Event", "Opened", "Closed", "OwnBranch"];

/// Every value that the validator accepts must come back unchanged.
pub fn add_valid(samples: &mut Samples, document: &Value, manifest: &Value) {
    let mut valid = 0;
    let names = entries(&document["components"]["schemas"]).map(|(name, _)| name);
    let names: Vec<_> = names
        .filter(|name| !UNFIT.contains(&name.as_str()))
        .collect();
    for name in &names {
        for (value, _) in values(document, name).into_iter().filter(|it| it.1) {
            samples.add(name, &manifest["schemas"][name], &value, &[Claim::Kept]);
            valid += 1;
        }
    }
    assert!(valid > names.len() * 10, "only {valid} values are valid");
}

/// Without choices, a value can be wrong only in its limits, and the client must agree on those.
pub fn add_judged(samples: &mut Samples, document: &Value, manifest: &Value) {
    let mut verdicts = [0, 0];
    let schemas = entries(&manifest["schemas"]);
    for (name, rust_type) in schemas.filter(|(name, _)| name.starts_with("Plain")) {
        for (value, is_valid) in values(document, name) {
            let limits = [Claim::BeyondLimits, Claim::WithinLimits][usize::from(is_valid)];
            samples.add(name, rust_type, &value, &[Claim::Typed, limits]);
            verdicts[usize::from(is_valid)] += 1;
        }
    }
    assert!(verdicts.iter().all(|&count| count > 50), "{verdicts:?}");
}

/// Distinct values of the schema's shape, and whether each is valid.
fn values(document: &Value, name: &str) -> Vec<(Value, bool)> {
    let validator = validator(document, name);
    let rng = Rng::with_seed(seed());
    let mut maker = Maker { rng, document };
    let mut values: Vec<(Value, bool)> = Vec::new();
    for _ in 0..TRIES {
        let value = maker.value(&[&document["components"]["schemas"][name]], 0);
        if values.iter().all(|(earlier, _)| *earlier != value) {
            let is_valid = validator.is_valid(&value);
            values.push((value, is_valid));
        }
    }
    values
}

fn validator(document: &Value, name: &str) -> Validator {
    let mut schema = reference(name);
    schema["components"] = document["components"].clone();
    jsonschema::draft202012::new(&schema).unwrap_or_else(|error| panic!("{name}: {error}"))
}

fn allows_fractions(kinds: &&Value) -> bool {
    items(kinds).contains(&json!("number"))
}

struct Maker<'a> {
    rng: Rng,
    document: &'a Value,
}

impl<'a> Maker<'a> {
    /// `schema` and all that it takes in, with one branch of each choice.
    fn flatten(&mut self, schema: &'a Value, found: &mut Vec<&'a Value>) {
        found.push(schema);
        let referred = (schema["$ref"].as_str()).and_then(|it| self.document.pointer(&it[1..]));
        let chosen = ["oneOf", "anyOf"].map(|choice| self.rng.choice(items(&schema[choice])));
        let parts = items(&schema["allOf"]).iter().chain(referred);
        for part in parts.chain(chosen.into_iter().flatten()) {
            self.flatten(part, found);
        }
    }

    /// A value with the types and properties of `schemas`. It keeps their limits only by luck.
    fn value(&mut self, schemas: &[&'a Value], depth: usize) -> Value {
        let mut parts = Vec::new();
        for schema in schemas {
            self.flatten(schema, &mut parts);
        }
        let all = |key: &str| {
            parts
                .iter()
                .filter_map(|part| part.get(key))
                .collect::<Vec<_>>()
        };
        if let Some(&value) = all("const").last() {
            return value.clone();
        }
        if let Some(values) = all("enum").last() {
            return self.rng.choice(items(values)).unwrap().clone();
        }
        let kind = match all("type").last() {
            Some(Value::Array(kinds)) => self.rng.choice(kinds).unwrap().as_str().unwrap(),
            Some(kind) => kind.as_str().unwrap(),
            None if !all("properties").is_empty() => "object",
            None if !all("additionalProperties").is_empty() => "object",
            None => self.pick(["null", "integer", "string", "array", "object"]),
        };
        let most = if depth < DEEPEST { 3 } else { 0 };
        match kind {
            "null" => Value::Null,
            "boolean" => self.rng.bool().into(),
            // A `number` is an `f64`, which cannot hold every integer.
            "integer" if all("type").last().is_none_or(allows_fractions) => json!(3),
            "integer" => json!(self.pick([-3, -1, 0, 1, 2, 4, (1 << 53) + 1, i64::MAX, i64::MIN])),
            "number" if self.rng.bool() => self.rng.i8(-3..3).into(),
            "number" => json!(self.pick([0.1, -2.5, 1e-300, 1.5e300, 0.300_000_000_000_000_04])),
            "string" if all("format").is_empty() => {
                json!(self.pick(["", "a", "7", "null", "é🙂", "\"\\\n\0", "some words"]))
            }
            "string" => json!(self.pick(["2030-01-02T03:04:05Z", "2030-01-02T03:04:05.60+07:00"])),
            "array" => (0..self.rng.usize(..=most))
                .map(|_| self.value(&all("items"), depth + 1))
                .collect(),
            _ => self.object(&parts, depth),
        }
    }

    fn object(&mut self, parts: &[&'a Value], depth: usize) -> Value {
        let mut keys: Vec<&str> = Vec::new();
        for part in parts {
            keys.extend(items(&part["required"]).iter().filter_map(Value::as_str));
            let declared = entries(&part["properties"]).map(|(key, _)| key.as_str());
            keys.extend(declared.filter(|_| depth < DEEPEST && self.rng.bool()));
        }
        let others = ["undeclared", ""].into_iter();
        keys.extend(others.filter(|_| depth < DEEPEST && self.rng.u8(..4) == 0));
        self.rng.shuffle(&mut keys);

        let mut object = Map::new();
        for key in keys {
            let applies = |part: &&'a Value| {
                (part["properties"].get(key)).or(part.get("additionalProperties"))
            };
            let schemas: Vec<_> = parts.iter().filter_map(applies).collect();
            object.insert(key.into(), self.value(&schemas, depth + 1));
        }
        object.into()
    }

    fn pick<T: Copy, const N: usize>(&mut self, choices: [T; N]) -> T {
        choices[self.rng.usize(..N)]
    }
}
