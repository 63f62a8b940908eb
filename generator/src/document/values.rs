//! The types and the values that a schema allows, however it spells them.

use indexmap::IndexMap;
use serde_json::Value;

use super::node::{Node, as_flag, as_number, as_text};
use super::parsed::{Kind, Schema};

/// Where tools list a name for each value of an `enum`.
const NAME_LISTS: [&str; 3] = ["x-enum-varnames", "x-enumNames", "x-enum-names"];

/// Reads `type`, which is one name or a list.
pub fn read_type(node: &Node, written: &Value, schema: &mut Schema) {
    let names = written
        .as_array()
        .map_or(std::slice::from_ref(written), Vec::as_slice);
    let mut kinds = Vec::new();
    for name in names {
        // Unquoted in YAML, the name `null` is the value.
        let name = name
            .as_str()
            .map_or_else(|| name.to_string(), str::to_ascii_lowercase);
        let kind = match name.as_str() {
            "boolean" => Kind::Boolean,
            "integer" => Kind::Integer,
            "number" => Kind::Number,
            "string" => Kind::String,
            "array" => Kind::Array,
            "object" => Kind::Object,
            "null" => {
                schema.nullable = true;
                continue;
            }
            "file" => {
                node.warn("`type: file` is Swagger 2; it is read as a binary string");
                schema.format = Some("binary".into());
                Kind::String
            }
            _ => {
                return node.warn(format!(
                    "`{name}` is not a JSON type; any value is accepted"
                ));
            }
        };
        if !kinds.contains(&kind) {
            kinds.push(kind);
        }
    }
    schema.kinds = (!names.is_empty()).then_some(kinds);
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
    for (index, value) in written
        .iter()
        .enumerate()
        .filter(|(_, value)| !value.is_null())
    {
        let Some(fitted) = fit(value, schema.kinds.as_deref()) else {
            return node.warn(
                "`enum` has a value that cannot be of the schema's type; the list is ignored",
            );
        };
        if std::mem::discriminant(&fitted) != std::mem::discriminant(value) {
            node.warn("`enum` has values of another type; they are read as the schema's type");
        }
        values
            .entry(fitted)
            .or_insert(names.and_then(|names| as_text(&names[index])));
    }
    if values.is_empty() {
        schema.kinds.get_or_insert_default();
    }
    schema.values = Some(values);
}

/// A value of an `enum` as one of the schema's types, where the meaning is plain.
fn fit(value: &Value, kinds: Option<&[Kind]>) -> Option<Value> {
    let Some(kinds) =
        kinds.filter(|kinds| !Kind::of(value).is_some_and(|own| kinds.contains(&own)))
    else {
        return Some(value.clone());
    };
    let convert = |kind: &Kind| match kind {
        Kind::String => as_text(value).map(Value::String),
        Kind::Boolean => as_flag(value).map(Value::Bool),
        Kind::Number => as_number(value).map(Value::Number),
        Kind::Integer => {
            let number = as_number(value)?;
            let whole = number
                .as_f64()
                .filter(|n| n.fract() == 0.0 && n.abs() < 2e15);
            let whole = whole.map(|whole| Value::from(whole as i64));
            whole.or((!number.is_f64()).then_some(number.into()))
        }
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
    if schema.discriminator.is_some() || schema.one_of.is_empty() == schema.any_of.is_empty() {
        return;
    }
    let branches = if schema.one_of.is_empty() {
        &mut schema.any_of
    } else {
        &mut schema.one_of
    };
    let Some(kind) = branches.iter().find_map(Schema::kind_of_constants) else {
        return;
    };
    let is_constant = |branch: &Schema| branch.kind_of_constants() == Some(kind);
    // A lone integer is folded too, for its name.
    let is_lone_integer = branches.len() == 1 && kind == Kind::Integer;
    if branches.iter().filter(|branch| is_constant(branch)).count() < 2 && !is_lone_integer {
        return;
    }
    let (mut first, mut values, mut nullable) = (None, IndexMap::new(), false);
    for (index, branch) in branches
        .iter_mut()
        .enumerate()
        .filter(|(_, branch)| is_constant(branch))
    {
        // The branch that allows nothing takes its place, so that the others keep theirs.
        let branch = std::mem::replace(branch, Schema::of_kinds(&[]));
        let constants = branch.values.unwrap_or_default();
        let title = branch.title.filter(|_| constants.len() == 1);
        values.extend(
            constants
                .into_iter()
                .map(|(value, name)| (value, name.or(title.clone()))),
        );
        nullable |= branch.nullable;
        first.get_or_insert(index);
    }
    schema.nullable |= nullable;
    let allows_no_more = |branch: &Schema| branch.kinds.as_ref().is_some_and(Vec::is_empty);
    if schema.values.is_none() && branches.iter().all(allows_no_more) {
        schema.nullable |= branches.drain(..).any(|branch| branch.nullable);
        schema.rules.retain(|(keyword, _)| !keyword.ends_with("Of"));
        schema.kinds.get_or_insert(vec![kind]);
        schema.values = Some(values);
    } else if let Some(first) = first {
        branches[first].kinds = Some(vec![kind]);
        branches[first].values = Some(values);
    }
}
