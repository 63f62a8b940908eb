//! A document of seeded random schemas.

use fastrand::Rng;
use serde_json::{Map, Value, json};

use super::documents::reference;

/// Few, so that the branches of a union and the parts of an `allOf` often share them.
pub const KEYS: [&str; 5] = ["a", "b", "type", "a-b", "A"];
/// How many schemas there are with choices, named `Mixed…`, and without, named `Plain…`.
const EACH: usize = 16;

pub fn document() -> Value {
    let mut schemas = Map::new();
    for family in ["Mixed", "Plain"] {
        let rng = Rng::with_seed(seed());
        let mut maker = Maker { rng, family };
        schemas.extend((0..EACH).map(|index| (format!("{family}{index}"), maker.object(2))));
    }
    let all: Value = schemas.keys().map(|name| (name, reference(name))).collect();
    let body = json!({"content": {"application/json": {"schema": {"properties": all}}}});
    json!({
        "openapi": "3.1.0",
        "info": {"title": "Random", "version": "1"},
        "paths": {"/": {"put": {"requestBody": body}}},
        "components": {"schemas": schemas},
    })
}

/// Set `SEED` to try other schemas and values.
pub fn seed() -> u64 {
    std::env::var("SEED").map_or(1, |seed| seed.parse().unwrap())
}

struct Maker {
    rng: Rng,
    family: &'static str,
}

impl Maker {
    fn schema(&mut self, depth: usize) -> Value {
        let kinds = if self.family == "Mixed" { 11 } else { 7 };
        let Some(below) = depth.checked_sub(1) else {
            return self.scalar();
        };
        match self.rng.u8(..kinds) {
            0 | 1 => self.scalar(),
            2 => self.object(below),
            3 => json!({
                "type": "array", "items": self.schema(below),
                "maxItems": self.rng.u8(1..4), "uniqueItems": self.rng.bool(),
            }),
            4 => json!({
                "type": "object", "additionalProperties": self.schema(below),
                "minProperties": self.rng.u8(..2),
            }),
            // In a list, so that a schema which holds itself has values of finite size.
            5 => {
                let target = format!("{}{}", self.family, self.rng.usize(..EACH));
                json!({"type": "array", "items": reference(&target)})
            }
            6 => json!({"allOf": [self.open(below, &KEYS[..2]), self.open(below, &KEYS[2..])]}),
            7 => json!({"oneOf": [self.schema(below), self.schema(below), self.object(below)]}),
            8 => json!({"anyOf": [self.object(below), self.object(below), self.schema(below)]}),
            9 => json!({"allOf": [self.open(below, &KEYS), self.open(below, &KEYS)]}),
            _ => {
                let mut shared = self.open(below, &KEYS[..2]);
                shared["anyOf"] = json!([self.open(below, &KEYS), self.open(below, &KEYS)]);
                shared
            }
        }
    }

    fn scalar(&mut self) -> Value {
        let rng = &mut self.rng;
        let mut schema = match rng.u8(..9) {
            0 => json!({"type": "boolean"}),
            1 => json!({"type": "integer"}),
            2 => json!({"type": "integer", "minimum": rng.i8(-2..1), "multipleOf": rng.u8(1..3)}),
            3 => json!({"type": "number", "exclusiveMaximum": rng.i8(1..3)}),
            4 => json!({"type": "string", "maxLength": rng.u8(1..5)}),
            5 => json!({"type": "string", "minLength": 1, "pattern": "^[^0-9]*$"}),
            6 => json!({"type": "string", "format": "date-time"}),
            7 => return json!({"enum": KEYS[..rng.usize(1..4)]}),
            _ => return json!({}),
        };
        match rng.u8(..6) {
            0 => schema["type"] = json!([schema["type"], "null"]),
            1 if self.family == "Mixed" => schema["type"] = json!([schema["type"], "array"]),
            _ => {}
        }
        schema
    }

    fn object(&mut self, depth: usize) -> Value {
        let mut object = self.open(depth, &KEYS);
        match self.rng.u8(..5) {
            0 => object["additionalProperties"] = json!(false),
            1 => object["additionalProperties"] = self.scalar(),
            _ => {}
        }
        object
    }

    /// An object with some of `keys`, which allows any other property.
    fn open(&mut self, depth: usize, keys: &[&'static str]) -> Value {
        let count = self.rng.usize(1..4);
        let mut keys = self.rng.choose_multiple(keys.iter().copied(), count);
        let properties: Value = keys.iter().map(|&key| (key, self.schema(depth))).collect();
        keys.retain(|_| self.rng.u8(..3) == 0);
        json!({"type": "object", "properties": properties, "required": keys})
    }
}
