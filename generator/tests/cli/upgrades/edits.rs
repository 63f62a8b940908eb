//! Random edits of the shop's document, none of which should break a program.

use std::collections::BTreeSet;

use fastrand::Rng;
use serde_json::{Value, json};

use super::document::{operations, replace, shuffle_all, with_other_hashes};

/// Most would take a Rust name that is in use, if they could.
const KEYS: [&str; 12] = [
    "Buyer",
    "ID",
    "street_",
    "Town",
    "counted_at",
    "type",
    "new",
    "Page",
    "x_trace",
    "body",
    "Size",
    "extra",
];
const VALUES: [&str; 7] = [
    "SMALL",
    "Large",
    "OPEN",
    "Paper",
    "placed_",
    "unrecognized",
    "other",
];
const SCHEMAS: [&str; 9] = [
    "Order",
    "Address",
    "Size",
    "Shelf",
    "Problem",
    "OrderStage",
    "NewOrderGift",
    "ListOrdersResponse",
    "Card",
];
const IDS: [&str; 6] = [
    "place_order",
    "PlaceOrder",
    "list-orders",
    "drop_line",
    "count",
    "get-parcels-by-id",
];
const TAGS: [&str; 4] = ["orders", "stock", "Orders", "billing"];

/// Makes one edit and says which kind it was.
pub fn apply(document: &mut Value, rng: &mut Rng) -> &'static str {
    type Edit = fn(&mut Editor<'_>) -> Option<()>;
    const EDITS: [(&str, Edit); 15] = [
        ("optional property", |it| it.optional_property()),
        ("required in a reply", |it| it.required_in_reply()),
        ("enum value", |it| it.enum_value()),
        ("variant", |it| it.variant()),
        ("optional parameter", |it| it.optional_parameter()),
        ("no longer required", |it| it.no_longer_required()),
        ("optional body", |it| it.optional_body()),
        ("error status", |it| it.error_status()),
        ("operation", |it| it.operation()),
        ("unused schema", |it| it.new_schema().map(drop)),
        ("looser limit", |it| it.looser_limit()),
        ("deprecation", |it| it.deprecation()),
        ("placeholder", |it| it.placeholder()),
        ("hashes", |it| it.hashes()),
        ("order", |it| it.order()),
    ];
    let mut editor = Editor { document, rng };
    loop {
        let (name, edit) = EDITS[editor.rng.usize(..EDITS.len())];
        if edit(&mut editor).is_some() {
            return name;
        }
    }
}

/// Each edit gives `None` if it finds nothing to work on.
struct Editor<'a> {
    document: &'a mut Value,
    rng: &'a mut Rng,
}

impl Editor<'_> {
    /// A pointer to one of the objects that pass `test`.
    fn find(&mut self, test: impl Fn(&str, &Value) -> bool) -> Option<String> {
        let mut found = Vec::new();
        visit(self.document, "", &mut |pointer, value| {
            found.extend(test(pointer, value).then(|| pointer.to_owned()));
        });
        self.rng.choice(found)
    }

    fn at(&mut self, pointer: &str) -> &mut Value {
        self.document.pointer_mut(pointer).unwrap()
    }

    fn any_operation(&mut self) -> Option<&mut Value> {
        let pointer = self.rng.choice(operations(self.document))?;
        Some(self.at(&pointer))
    }

    /// A reference to a schema that is there, or to a newcomer.
    fn reference(&mut self) -> Option<Value> {
        let keys = self.document["components"]["schemas"].as_object()?.keys();
        let key = if self.rng.bool() {
            self.rng.choice(keys)?.clone()
        } else {
            self.new_schema()?
        };
        Some(json!({"$ref": format!("#/components/schemas/{key}")}))
    }

    fn new_schema(&mut self) -> Option<String> {
        let hash = format!("{:032x}{:032x}", self.rng.u128(..), self.rng.u128(..));
        let key = format!("{hash}.{}", self.rng.choice(SCHEMAS)?);
        let property = self.rng.choice(KEYS)?;
        self.document["components"]["schemas"][&key] = if self.rng.bool() {
            json!({"type": "string", "enum": ["small", "large"]})
        } else {
            json!({"type": "object", "properties": {property: {"type": "integer"}}})
        };
        Some(key)
    }

    fn add_property(&mut self, object: &str, schema: Value) -> Option<&'static str> {
        let key = self.rng.choice(KEYS)?;
        let position = self.rng.usize(..2);
        let properties = self.at(object)["properties"].as_object_mut()?;
        (!properties.contains_key(key)).then(|| {
            properties.shift_insert(position, key.into(), schema);
            key
        })
    }

    fn optional_property(&mut self) -> Option<()> {
        let object = self.find(|_, it| it["properties"].is_object())?;
        let schema = match self.rng.u8(..5) {
            0 => json!({"type": "string"}),
            1 => json!({"type": "string", "enum": ["paper", "other"]}),
            2 => json!({"type": "object", "properties": {"wrapping": {"enum": ["foil", "none"]}}}),
            _ => self.reference()?,
        };
        self.add_property(&object, schema).map(drop)
    }

    fn required_in_reply(&mut self) -> Option<()> {
        let sent = self.sent();
        let object = self.find(|pointer, it| {
            let key = pointer.strip_prefix("/components/schemas/");
            it["properties"].is_object()
                && key.is_some_and(|key| !key.contains('/') && !sent.contains(key))
        })?;
        let key = if self.rng.bool() {
            self.add_property(&object, json!({"type": "string"}))?
                .to_owned()
        } else {
            self.at(&object)["properties"]
                .as_object()?
                .keys()
                .next_back()?
                .clone()
        };
        push(&mut self.at(&object)["required"], key.into())
    }

    /// The keys of the schemas that a request can hold.
    fn sent(&self) -> BTreeSet<String> {
        let bodies = operations(self.document)
            .into_iter()
            .map(|it| it + "/requestBody");
        let (mut pending, mut sent): (Vec<_>, _) = (bodies.collect(), BTreeSet::new());
        while let Some(pointer) = pending.pop() {
            let value = self.document.pointer(&pointer).unwrap_or(&Value::Null);
            visit(value, "", &mut |_, it| {
                if let Some(target) = it["$ref"].as_str()
                    && sent.insert(target.rsplit('/').next().unwrap().to_owned())
                {
                    pending.push(target[1..].into());
                }
            });
        }
        sent
    }

    fn enum_value(&mut self) -> Option<()> {
        let pointer = self.find(|_, it| it["enum"].is_array())?;
        let value = self.rng.choice(VALUES)?;
        push(&mut self.at(&pointer)["enum"], value.into())
    }

    fn variant(&mut self) -> Option<()> {
        let pointer = self.find(|_, it| it["oneOf"].is_array())?;
        if self.at(&pointer).get("discriminator").is_none() {
            return push(&mut self.at(&pointer)["oneOf"], json!({"type": "boolean"}));
        }
        let (key, tag) = (
            self.new_schema()?,
            self.rng.choice(["Card", "VOUCHER", "cash"])?,
        );
        self.document["components"]["schemas"][&key] =
            json!({"type": "object", "properties": {"kind": {"type": "string"}}});
        let (union, target) = (self.at(&pointer), format!("#/components/schemas/{key}"));
        union["discriminator"]["mapping"]
            .get(tag)
            .is_none()
            .then_some(())?;
        union["discriminator"]["mapping"][tag] = target.clone().into();
        push(&mut union["oneOf"], json!({"$ref": target}))
    }

    fn optional_parameter(&mut self) -> Option<()> {
        let name = self.rng.choice(KEYS)?;
        let parameter = json!({"name": name, "in": "query", "schema": {"type": "string"}});
        push(&mut self.any_operation()?["parameters"], parameter)
    }

    fn no_longer_required(&mut self) -> Option<()> {
        let pointer = self.find(|_, it| it["required"] == true && it["in"] == "query")?;
        self.at(&pointer)["required"] = false.into();
        Some(())
    }

    fn optional_body(&mut self) -> Option<()> {
        let pointer =
            self.find(|it, value| it.ends_with("/delete") && value.get("requestBody").is_none())?;
        self.at(&pointer)["requestBody"] = content(self.reference()?);
        Some(())
    }

    fn error_status(&mut self) -> Option<()> {
        let (status, reply) = (
            self.rng.u16(401..420).to_string(),
            content(self.reference()?),
        );
        let responses = self.any_operation()?["responses"].as_object_mut()?;
        responses.entry(status).or_insert(reply);
        Some(())
    }

    fn operation(&mut self) -> Option<()> {
        let id = self.rng.choice(IDS)?;
        self.find(|_, it| it["operationId"] == id)
            .is_none()
            .then_some(())?;
        let operation = json!({"post": {
            "operationId": id,
            "tags": [self.rng.choice(TAGS)?],
            "requestBody": content(self.reference()?),
            "responses": {"200": content(self.reference()?)},
        }});
        self.document["paths"][format!("/a/{id}")] = operation;
        Some(())
    }

    fn looser_limit(&mut self) -> Option<()> {
        let keyword = self.rng.choice(["maxLength", "maxItems", "maximum"])?;
        let pointer = self.find(|_, it| it[keyword].is_u64())?;
        let limit = &mut self.at(&pointer)[keyword];
        *limit = (limit.as_u64()? * 2).into();
        Some(())
    }

    fn deprecation(&mut self) -> Option<()> {
        let pointer = self.find(|_, it| {
            it["type"].is_string() && it.get("scheme").or(it.get("in")).is_none()
                || it["responses"].is_object()
        })?;
        self.at(&pointer)["deprecated"] = true.into();
        self.at(&pointer)["description"] = "Reworded.".into();
        Some(())
    }

    fn placeholder(&mut self) -> Option<()> {
        let pointer = self.find(|_, it| it["in"] == "path")?;
        let old = self.at(&pointer)["name"].as_str()?.to_owned();
        self.at(&pointer)["name"] = format!("{old}Key").into();
        replace(
            self.document,
            &format!("{{{old}}}"),
            &format!("{{{old}Key}}"),
        );
        Some(())
    }

    fn hashes(&mut self) -> Option<()> {
        let text = with_other_hashes(&self.document.to_string(), self.rng.u64(..));
        *self.document = serde_json::from_str(&text).ok()?;
        Some(())
    }

    fn order(&mut self) -> Option<()> {
        shuffle_all(self.document, self.rng);
        Some(())
    }
}

fn content(schema: Value) -> Value {
    json!({"description": "Added.", "content": {"application/json": {"schema": schema}}})
}

/// To the front of a list, which need not exist, unless it is there.
fn push(list: &mut Value, entry: Value) -> Option<()> {
    if list.is_null() {
        *list = json!([]);
    }
    let list = list.as_array_mut()?;
    (!list.contains(&entry)).then(|| list.insert(0, entry))
}

pub fn visit(value: &Value, pointer: &str, visitor: &mut impl FnMut(&str, &Value)) {
    match value {
        Value::Object(map) => {
            visitor(pointer, value);
            for (key, inner) in map {
                visit(
                    inner,
                    &format!("{pointer}/{}", key.replace('/', "~1")),
                    visitor,
                );
            }
        }
        Value::Array(list) => {
            for (index, inner) in list.iter().enumerate() {
                visit(inner, &format!("{pointer}/{index}"), visitor);
            }
        }
        _ => {}
    }
}
