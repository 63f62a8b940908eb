//! From a type, and the JSON that the document gives for it, to the expression that a person would
//! write.

use serde_json::Value;

use super::code::Expr;
use super::scalars;
use super::slot::{Position, Slot};
use crate::model::{ModuleId, Ty};
use crate::sdk::{Kind, Sdk, Type, TypeId, Union, Variant};

/// Unions inside unions multiply the attempts, and `minItems` can ask for any number of items.
const MOST_STEPS: usize = 2_000;
const MOST_DEPTH: usize = 24;
/// What an example or its hidden lines use. A type of such a name is written with its path.
const NAMES_IN_USE: &str =
    "BTreeMap Base64 Box Date None Ok Option Result Some String Timestamp Upload Vec";

pub struct Builder<'a> {
    sdk: &'a Sdk<'a>,
    module: ModuleId,
    /// The most optional fields of a struct, and items of a list.
    pub detail: usize,
    /// How many parts of the given value had to be replaced or left out.
    pub misfits: usize,
    /// The key of an optional field that is never set.
    pub switch: Option<&'a str>,
    steps_left: usize,
    /// The types that the value at hand is inside of.
    outer: Vec<TypeId>,
}

impl<'a> Builder<'a> {
    pub fn new(sdk: &'a Sdk, module: ModuleId, detail: usize) -> Self {
        Self {
            sdk,
            module,
            detail,
            misfits: 0,
            switch: None,
            steps_left: MOST_STEPS,
            outer: Vec::new(),
        }
    }

    pub fn value(&mut self, ty: &Ty, slot: Slot) -> Option<Expr> {
        self.steps_left = self.steps_left.checked_sub(1)?;
        let root = &self.sdk.package.ident;
        Some(match ty {
            Ty::Nullable(inner) => match self.value(inner, slot.at(Position::Exact)) {
                Some(value) => Expr::call("Some", vec![value]),
                None => Expr::atom("None"),
            },
            Ty::List(item) => self.list(item, slot)?,
            Ty::Map(value) => self.map(value, slot)?,
            Ty::Named(id) => self.named(self.sdk.type_of(*id), slot)?,
            Ty::Upload => Expr::call("Upload::from_path", vec![Expr::text("path/to/file")])
                .importing(root, "Upload"),
            Ty::Json => {
                let made_up = Value::Object(Default::default());
                // Where such a value is required, the document's own says more than `{}` would.
                self.misfits += usize::from(slot.lacks_objects(ty));
                let value = json(slot.example().unwrap_or(&made_up));
                Expr::call("json!", vec![value]).importing(&format!("{root}::serde_json"), "json")
            }
            _ => {
                let value = scalars::find(ty, &slot);
                self.misfits += usize::from(slot.given.is_some_and(|own| !is_same(own, &value)));
                scalar(ty, &value, slot.position, root)
            }
        })
    }

    /// A type with its whole path.
    fn spell(&self, ty: &Ty) -> String {
        self.sdk.spell(ty, &format!("{}::", self.sdk.package.ident))
    }

    /// `Type::member`, with `arguments` if it is a function.
    pub fn member(&self, ty: &Type, member: &str, arguments: Option<Vec<Expr>>) -> Expr {
        let (root, name) = (&self.sdk.package.ident, &ty.name);
        let module = format!("{root}::{}", self.sdk.module(ty.module).name);
        let write = |path: String| match arguments {
            Some(arguments) => Expr::call(&path, arguments),
            None => Expr::atom(path),
        };
        if ty.module == self.module && NAMES_IN_USE.split(' ').all(|used| used != name) {
            write(format!("{name}::{member}")).importing(&module, name)
        } else {
            write(format!("{module}::{name}::{member}"))
        }
    }

    /// The items of a list or the values of a map: as many as are given, within the constraints.
    fn items(&mut self, ty: &Ty, slot: Slot, given: &[&Value]) -> Option<Vec<Expr>> {
        let (least, most) = scalars::bounds(slot.constraints);
        self.misfits += usize::from(!given.is_empty() && !(least..=most).contains(&given.len()));
        // A second struct adds many lines and teaches little.
        let shown = self.detail / if ty.named().is_some() { 4 } else { 1 };
        let count = given.len().min(shown).max(1).max(least).min(most);
        // An array's items have one type, which the structs of two variants do not.
        let position = match (slot.position, ty) {
            (Position::Argument, Ty::Named(_)) if count > 1 => Position::Exact,
            (Position::Argument, _) => Position::Converted,
            _ => Position::Exact,
        };
        let item = |at| self.value(ty, slot.item(at, given.get(at).copied()).at(position));
        let items: Option<_> = (0..count).map(item).collect();
        items.or_else(|| (least == 0).then(Vec::new))
    }

    fn list(&mut self, item: &Ty, slot: Slot) -> Option<Expr> {
        self.misfits += usize::from(slot.given.is_some_and(|given| !given.is_array()));
        let given = match slot.example() {
            Some(Value::Array(items)) => items.iter().collect(),
            other => other.into_iter().collect::<Vec<_>>(),
        };
        let items = self.items(item, slot, &given)?;
        Some(match slot.position {
            Position::Argument if items.is_empty() => {
                Expr::atom(format!("Vec::<{}>::new()", self.spell(item)))
            }
            Position::Argument => Expr::group("[", items, "]"),
            _ => Expr::group("vec![", items, "]"),
        })
    }

    fn map(&mut self, value: &Ty, slot: Slot) -> Option<Expr> {
        self.misfits += usize::from(slot.given.is_some_and(|given| !given.is_object()));
        let given = slot.example().and_then(Value::as_object);
        let (keys, given): (Vec<_>, Vec<_>) = given.into_iter().flatten().unzip();
        let values = self.items(value, slot, &given)?;
        if values.is_empty() {
            let map = self.spell(&Ty::Map(Box::new(value.clone())));
            return Some(Expr::atom(map.replacen('<', "::<", 1) + "::new()"));
        }
        let entry = |(at, value): (usize, Expr)| {
            let key = match (keys.get(at), at) {
                (Some(key), _) => Expr::text(key),
                (None, 0) => Expr::text("key"),
                (None, _) => Expr::text(&format!("key{at}")),
            };
            let key = owned_if(slot.position != Position::Argument, key);
            Expr::group("(", vec![key, value], ")")
        };
        let entries = values.into_iter().enumerate().map(entry);
        let entries = Expr::group("[", entries.collect(), "]");
        Some(match slot.position {
            Position::Argument => entries,
            _ => Expr::call("BTreeMap::from", vec![entries])
                .importing("std::collections", "BTreeMap"),
        })
    }

    fn named(&mut self, ty: &'a Type, slot: Slot) -> Option<Expr> {
        // A type that holds itself goes only as deep as the given value does.
        let is_nested = self.outer.contains(&ty.id);
        if (is_nested && slot.given.is_none()) || self.outer.len() > MOST_DEPTH {
            return None;
        }
        let own = (ty.schemas.iter())
            .find_map(|&id| self.sdk.api.schemas[id].docs.hints.examples.first());
        let slot = slot.with(slot.example().or(own.filter(|_| slot.index == 0)));
        self.outer.push(ty.id);
        let value = match &ty.kind {
            Kind::Struct(object) => self.object(ty, object, slot),
            Kind::Union(union) => self.union(ty, union, slot),
            Kind::Enum(values) => {
                let given = slot.given.map(|given| {
                    values.iter().find(|value| match value.number {
                        Some(number) => *given == number,
                        None => *given == value.text,
                    })
                });
                self.misfits += usize::from(matches!(given, Some(None)));
                // A field may allow only some of an enum's integers.
                let allowed = slot.docs.map_or(&[][..], |docs| &docs.values);
                let allowed = values.iter().find(|value| allowed.contains(&value.text));
                let made_up = allowed.or(values.get(slot.index)).or(values.last());
                let value = given.flatten().or(made_up);
                value.map(|value| self.member(ty, &value.name, None))
            }
            Kind::Wrapper(inner) => {
                let slot = Slot::new(slot.key, inner, None).with(slot.given);
                let open = format!("{} {{ ", self.spell(&Ty::Named(ty.schemas[0])));
                let value = self.value(&inner.ty, slot.at(Position::Exact));
                value.map(|value| Expr::group(open, vec![value.after("value: ")], " }"))
            }
            Kind::Alias(inner) => self.value(inner, slot),
        };
        self.outer.pop();
        value
    }

    /// The variant that the tag names, or else the first of those that fit the given value best.
    fn union(&mut self, ty: &Type, union: &Union, slot: Slot) -> Option<Expr> {
        let tag = union.tag.as_deref();
        let given_tag = tag.and_then(|tag| slot.given?.get(tag));
        let is_named = |variant: &&Variant| given_tag.is_some_and(|tag| *tag == variant.branch.key);
        let named = union.variants.iter().find(is_named);
        let (before, mut best) = (self.misfits, None);
        for variant in named.map_or(&union.variants[..], std::slice::from_ref) {
            let key = Value::from(variant.branch.key.as_str());
            let slot = Slot {
                constraints: &variant.branch.value.constraints,
                tag: tag.map(|tag| (tag, &key)).or(slot.tag),
                ..slot
            };
            self.misfits = before;
            if let Some(value) = self.variant(ty, variant, slot)
                && best.as_ref().is_none_or(|(least, _)| self.misfits < *least)
            {
                best = Some((self.misfits, value));
                if self.misfits == before || slot.given.is_none() {
                    break;
                }
            }
        }
        let (misfits, value) = best?;
        self.misfits = misfits;
        Some(value)
    }

    fn variant(&mut self, union: &Type, variant: &Variant, slot: Slot) -> Option<Expr> {
        let ty = &variant.branch.value.ty;
        let converts = variant.has_conversion && (variant.boxed || *ty == Ty::String);
        let converted = converts.then_some(Position::Converted);
        let value = self.value(ty, slot.at(converted.unwrap_or(Position::Exact)))?;
        let (member, value) = match (converts, variant.boxed) {
            (true, _) if slot.position != Position::Exact => return Some(value),
            (true, _) => ("from", value),
            (false, true) => (&*variant.name, Expr::call("Box::new", vec![value])),
            (false, false) => (&*variant.name, value),
        };
        Some(self.member(union, member, Some(vec![value])))
    }
}

fn is_same(a: &Value, b: &Value) -> bool {
    a == b || a.as_f64().is_some_and(|a| Some(a) == b.as_f64())
}

fn owned_if(is_owned: bool, mut text: Expr) -> Expr {
    text.open.extend(is_owned.then_some(".to_owned()"));
    text
}

fn scalar(ty: &Ty, value: &Value, position: Position, root: &str) -> Expr {
    let parsed =
        |name, text| Expr::atom(format!("{text:?}.parse::<{name}>()?")).importing(root, name);
    match (ty, value.as_str()) {
        (Ty::Timestamp, None) => Expr::atom("Timestamp::now()").importing(root, "Timestamp"),
        (Ty::Timestamp, Some(text)) => parsed("Timestamp", text),
        (Ty::Date, Some(text)) => parsed("Date", text),
        (Ty::Base64, Some(text)) => {
            let value = match text {
                scalars::HELLO_IN_BASE64 => r#"Base64::from(b"Hello")"#.into(),
                _ => format!("Base64::from_encoded({text:?})"),
            };
            Expr::atom(value).importing(root, "Base64")
        }
        (_, Some(text)) => owned_if(position == Position::Exact, Expr::text(text)),
        (Ty::Decimal, _) => Expr::atom(format!("\"{value}\".parse()?")),
        (Ty::Float, _) => Expr::atom(format!("{:?}", value.as_f64().unwrap_or_default())),
        _ => Expr::atom(value.to_string()),
    }
}

/// As the input of `json!`.
fn json(value: &Value) -> Expr {
    let entry = |(key, value): (&String, _)| json(value).after(&format!("{key:?}: "));
    // A literal without a suffix is an `i32`.
    let is_wide = |whole: i64| i32::try_from(whole).is_err();
    match value {
        Value::String(text) => Expr::text(text),
        Value::Array(items) => Expr::group("[", items.iter().map(json).collect(), "]"),
        Value::Object(entries) => Expr::group("{", entries.iter().map(entry).collect(), "}"),
        _ if value.as_i64().is_some_and(is_wide) => Expr::atom(format!("{value}_i64")),
        _ if !value.is_i64() && value.is_u64() => Expr::atom(format!("{value}_u64")),
        other => Expr::atom(other.to_string()),
    }
}
