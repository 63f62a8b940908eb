//! The types and the values that a schema allows, however it spells them.

use indexmap::{IndexMap, IndexSet};
use serde::Deserialize;
use serde_json::Value;

use super::lenient::{as_flag, as_integer, as_list, as_number, as_text};
use super::node::Node;
use super::parsed::{Kind, Schema};

/// Where tools list a name for each value of an `enum`.
const NAME_LISTS: [&str; 3] = ["x-enum-varnames", "x-enumNames", "x-enum-names"];

/// What comes of a schema that cannot be read.
pub const ANY: &str = "any value is accepted";

/// Reads `type`, which is one name or a list.
pub fn read_type(node: &Node, written: &Value, schema: &mut Schema) {
    let (names, mut kinds) = (as_list(written), IndexSet::new());
    for name in names {
        // Unquoted in YAML, the name `null` is the value.
        let name = as_text(name).unwrap_or(name.to_string()).to_lowercase();
        match (name.as_str(), Kind::deserialize(Value::from(&*name))) {
            (_, Ok(kind)) => drop(kinds.insert(kind)),
            ("null", _) => schema.nullable = true,
            ("file", _) => {
                node.warn("`type: file` is Swagger 2; it is read as a binary string");
                schema.format = Some("binary".into());
                kinds.insert(Kind::String);
            }
            _ => return node.warn(format!("`{name}` is not a JSON type; {ANY}")),
        }
    }
    schema.kinds = (!names.is_empty()).then(|| kinds.into_iter().collect());
}

/// Reads the values of `enum` or `const`, once the type is known.
pub fn read_values(node: &Node, written: &[Value], schema: &mut Schema) {
    if written.is_empty() {
        return node.warn("`enum` lists no values; it is ignored");
    }
    // Some tools put on a list the values of its items, or repeat them there.
    if schema.kinds.as_deref() == Some(&[Kind::Array]) && written.iter().all(Value::is_string) {
        if node.value["items"]["enum"].is_null() {
            node.warn("`enum` belongs in the list's `items`; it is read as if it were there");
            schema.values = Some(written.iter().map(|value| (value.clone(), None)).collect());
        }
        return;
    }
    schema.nullable |= written.contains(&Value::Null);
    let names = NAME_LISTS.iter().find_map(|key| node.value[key].as_array());
    let names = names.filter(|names| names.len() == written.len());
    let mut values = IndexMap::new();
    for (index, value) in (0..).zip(written).filter(|(_, value)| !value.is_null()) {
        let Some(fitted) = fit(value, schema.kinds.as_deref()) else {
            let cause = "`enum` has a value that cannot be of the schema's type";
            return node.warn(format!("{cause}; the list is ignored"));
        };
        if std::mem::discriminant(&fitted) != std::mem::discriminant(value) {
            node.warn("`enum` has values of another type; they are read as the schema's type");
        }
        let name = names.and_then(|names| as_text(&names[index]));
        values.entry(fitted).or_insert(name);
    }
    if values.is_empty() {
        schema.kinds.get_or_insert_default();
    }
    schema.values = Some(values);
}

/// A value of an `enum` as one of the schema's types, where the meaning is plain.
fn fit(value: &Value, kinds: Option<&[Kind]>) -> Option<Value> {
    let is_own = |kinds: &&[Kind]| Kind::of(value).is_some_and(|own| kinds.contains(&own));
    let Some(kinds) = kinds.filter(|kinds| !is_own(kinds)) else {
        return Some(value.clone());
    };
    let convert = |kind: &Kind| match kind {
        Kind::String => as_text(value).map(Value::String),
        Kind::Boolean => as_flag(value).map(Value::Bool),
        Kind::Number => as_number(value).map(Value::Number),
        Kind::Integer => as_integer(value).map(Value::Number),
        Kind::Array | Kind::Object => None,
    };
    // A number stays one if it can.
    let forms = kinds.iter().filter_map(convert);
    forms.min_by_key(|form| form.is_number() != value.is_number())
}

/// Reads the constants among the branches of a choice as one `enum`.
///
/// ```yaml
/// oneOf: [{ const: 0, title: Plain }, { const: 1, title: Fine }]  # enum: [0, 1], with their names
/// oneOf: [{ const: a }, { const: b }, { $ref: Other }]            # oneOf: [{ enum: [a, b] }, ..]
/// ```
pub fn fold_constants(schema: &mut Schema) {
    let branches = match (&mut schema.one_of, &mut schema.any_of) {
        _ if schema.discriminator.is_some() => return,
        (branches, other) | (other, branches) if other.is_empty() => branches,
        _ => return,
    };
    // A constant is of the type that stands beside the choice, as a value of an `enum` would be.
    let untyped = branches.iter_mut().filter(|branch| branch.kinds.is_none());
    for values in untyped.filter_map(|branch| branch.values.as_mut()) {
        let fitted = |(value, name)| (fit(&value, schema.kinds.as_deref()).unwrap_or(value), name);
        *values = values.drain(..).map(fitted).collect();
    }
    let Some(kind) = branches.iter().find_map(Schema::kind_of_constants) else {
        return;
    };
    let is_constant = |at: &usize| branches[*at].kind_of_constants() == Some(kind);
    let positions: Vec<_> = (0..branches.len()).filter(is_constant).collect();
    // A lone integer is folded too, for its name.
    if positions.len() == 1 && !(branches.len() == 1 && kind == Kind::Integer) {
        return;
    }
    let mut values = IndexMap::new();
    for &at in &positions {
        // The branch that allows nothing takes its place, so that the others keep theirs.
        let branch = std::mem::replace(&mut branches[at], Schema::of_kinds(&[]));
        let constants = branch.values.unwrap_or_default();
        let title = branch.title.filter(|_| constants.len() == 1);
        for (value, name) in constants {
            values.insert(value, name.or(title.clone()));
        }
        schema.nullable |= branch.nullable;
    }
    let allows_no_more = |branch: &Schema| branch.kinds.as_ref().is_some_and(Vec::is_empty);
    if schema.values.is_none() && branches.iter().all(allows_no_more) {
        schema.nullable |= branches.drain(..).any(|branch| branch.nullable);
        schema.rules.retain(|(keyword, _)| !keyword.ends_with("Of"));
        schema.kinds.get_or_insert(vec![kind]);
        schema.values = Some(values);
    } else {
        let first = &mut branches[positions[0]];
        (first.kinds, first.values) = (Some(vec![kind]), Some(values));
    }
}
