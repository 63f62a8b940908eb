//! A struct: its definition, constructor, setters and wire table.

use super::doc::Doc;
use super::scope::Scope;
use super::source::{block, function, implementation, list, table, text_if};
use crate::model::{Access, Ty};
use crate::sdk::{Field, Presence, Struct, Type};
use crate::text::{code, escaped};

pub fn items(definition: &Type, object: &Struct, doc: &str, scope: &mut Scope) -> Vec<String> {
    let (name, fields) = (&definition.name, || object.fields.iter());
    let mut members: String = fields().map(|field| declaration(field, scope)).collect();
    members += "/// Properties that the document does not declare. They are written back.\n";
    let others = scope.map(&object.others);
    members += &format!("pub additional_properties: {others},\n");
    members += "__originals: wire::Originals,";
    let derive = text_if(starts_empty(object), "#[derive(Default)]\n");
    let open = format!("{doc}{derive}#[non_exhaustive]\npub struct {name} {{");
    let mut items = vec![block(&open, &members, "}")];

    let mut methods = vec![constructor(object, scope)];
    if scope.sdk.has_setters(object) {
        methods.extend(setters(object, scope));
    }
    items.push(implementation(name, &methods));
    if object.arguments.is_empty() && !starts_empty(object) {
        let default = block("#[inline]\nfn default() -> Self {", "Self::new()", "}");
        items.push(implementation(&format!("Default for {name}"), &[default]));
    }

    let mut rows: Vec<_> = fields().map(|field| row(field, scope)).collect();
    rows.extend(row_of_others(definition, object, scope));
    items.push(table("object", name, &rows));
    items
}

/// The type of a field whose property is present.
fn held(field: &Field, scope: &mut Scope) -> String {
    let mut ty = scope.spell(field.value.ty.non_null());
    if field.plan.boxed {
        ty = format!("Box<{ty}>");
    }
    match (field.plan.presence, &field.value.ty) {
        (Presence::Required, Ty::Nullable(_)) => format!("Option<{ty}>"),
        _ => ty,
    }
}

fn declaration(field: &Field, scope: &mut Scope) -> String {
    let held = held(field, scope);
    let ty = match field.plan.presence {
        Presence::Required => held,
        Presence::Nullable => format!("crate::Nullable<{held}>"),
        Presence::Optional => format!("Option<{held}>"),
    };
    let (mut doc, mut notes) = (Doc::default(), Vec::new());
    if let Some(preset) = &field.plan.preset {
        notes.push(format!("`new` sets it to {}.", code(preset)));
    }
    if field.access == Access::ReadOnly {
        notes.push("Set by the service, and left out of requests.".into());
    }
    doc.value(&field.docs, &field.value.constraints, notes);
    doc.0 + &format!("pub {}: {ty},\n", escaped(&field.name))
}

/// `value`, which is not null, as the field holds it.
fn stored(field: &Field, mut value: String) -> String {
    if field.plan.boxed {
        value = format!("Box::new({value})");
    }
    match field.plan.presence {
        Presence::Required if !matches!(field.value.ty, Ty::Nullable(_)) => value,
        Presence::Nullable => format!("crate::Nullable::Value({value})"),
        _ => format!("Some({value})"),
    }
}

/// What `new` gives a field, from its argument if it has one.
fn initial(field: &Field, argument: Option<String>) -> String {
    let is_three_way = field.plan.presence == Presence::Nullable;
    match (argument, &field.plan.preset) {
        (Some(option), _) if matches!(field.value.ty, Ty::Nullable(_)) => {
            option + text_if(field.plan.boxed, ".map(Box::new)") + text_if(is_three_way, ".into()")
        }
        (Some(value), _) => stored(field, value),
        (None, Some(preset)) => stored(field, format!("{preset:?}.into()")),
        (None, None) if is_three_way => "crate::Nullable::Absent".into(),
        (None, None) => "None".into(),
    }
}

fn starts_empty(object: &Struct) -> bool {
    object.arguments.is_empty() && (object.fields.iter()).all(|field| field.plan.preset.is_none())
}

fn constructor(object: &Struct, scope: &mut Scope) -> String {
    if starts_empty(object) {
        let new = function("new", &[], "Self", "Self::default()");
        return format!("/// With no field set.\n{new}");
    }
    let (mut parameters, mut arguments) = (Vec::new(), vec![None; object.fields.len()]);
    for &at in &object.arguments {
        let field = &object.fields[at];
        let (parameter, converted) = scope.argument(&field.name, &field.value.ty);
        parameters.push(parameter);
        arguments[at] = Some(converted);
    }
    let mut values = String::new();
    for (field, argument) in object.fields.iter().zip(arguments) {
        values += &match (escaped(&field.name), initial(field, argument)) {
            (name, value) if name == value => format!("{name},\n"),
            (name, value) => format!("{name}: {value},\n"),
        };
    }
    values += "additional_properties: BTreeMap::new(),\n__originals: wire::Originals::NONE,";
    let new = function("new", &parameters, "Self", &block("Self {", &values, "}"));
    format!("/// With only the required fields set.\n{new}")
}

pub fn setters(object: &Struct, scope: &mut Scope) -> Vec<String> {
    let mut methods = Vec::new();
    for field in (object.fields.iter()).filter(|field| field.plan.presence != Presence::Required) {
        let name = &field.name;
        let deprecated = text_if(field.docs.deprecated, "#[deprecated]\n");
        let mut add = |verb, parameters: &[String], value: &str, to_what| {
            let body = format!("self.{} = {value};\nself", escaped(name));
            let setter = function(&format!("{verb}_{name}"), parameters, "Self", &body);
            methods.push(format!("/// Sets `{name}`{to_what}.\n{deprecated}{setter}"));
        };
        let (parameter, converted) = scope.argument("value", field.value.ty.non_null());
        let parameters = ["mut self".into(), parameter];
        add("with", &parameters, &stored(field, converted), "");
        if field.plan.presence == Presence::Nullable {
            let null = "crate::Nullable::Null";
            add("clear", &parameters[..1], null, " to `null`");
        }
    }
    methods
}

fn row(field: &Field, scope: &mut Scope) -> String {
    // The runtime's table spells it as the plan does.
    let presence = field.plan.presence;
    let mut items = vec![format!("{:?}", field.key)];
    items.extend(scope.constraints(&field.value.constraints));
    let is_needed = field.is_needed_in_requests() && presence != Presence::Required;
    items.extend(is_needed.then(|| scope.limit("NeededInRequests")));
    items.extend((field.access == Access::ReadOnly).then(|| scope.limit("ReadOnly")));
    items.extend(field.secret.then(|| scope.limit("Secret")));
    let open = format!("{}: {presence:?}(", escaped(&field.name));
    list(&open, &items, &format!(") as {},", held(field, scope)))
}

/// The last row, if there is something to say of the whole object or of its undeclared properties.
fn row_of_others(definition: &Type, object: &Struct, scope: &mut Scope) -> Option<String> {
    let constraints = scope.constraints(&object.constraints);
    let mut close = String::from(")");
    if let Some(path) = &object.check {
        close += &format!(".check({})", scope.hook(definition.module, path));
    }
    if object.others != Ty::Json {
        close += &format!(" as {}", scope.spell(&object.others));
    }
    (!constraints.is_empty() || close != ")").then(|| list("..others(", &constraints, &close))
}
