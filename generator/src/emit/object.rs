//! A struct: its definition, constructor, setters and wire table.

use super::doc::Doc;
use super::scope::{Argument, Scope};
use super::source::{INDENT, Source, list, text_if};
use crate::model::{Access, Ty};
use crate::sdk::{Field, Presence, Struct, Type};
use crate::text::{code, escaped};

const INLINE: &str = "    #[inline]\n";

const DEFAULT_BY_NEW: &str = "    #[inline]
    fn default() -> Self {
        Self::new()
    }
";

const NEW_BY_DEFAULT: &str = "    /// With no field set.
    #[inline]
    pub fn new() -> Self {
        Self::default()
    }
";

pub fn emit(
    definition: &Type,
    object: &Struct,
    doc: &Doc,
    scope: &mut Scope<'_>,
    source: &mut Source,
) {
    let (doc, name) = (doc.comment(""), &definition.name);
    let fields: String = (object.fields.iter())
        .map(|field| declaration(field, scope))
        .collect();
    let others = scope.map(&object.others);
    let derive = text_if(starts_empty(object), "#[derive(Default)]\n");
    source.paragraph(&format!(
        "{doc}{derive}#[non_exhaustive]
pub struct {name} {{
{fields}    /// Properties that the document does not declare. They are written back.
    pub additional_properties: {others},
    __originals: wire::Originals,
}}
"
    ));

    let mut methods = vec![constructor(object, scope)];
    if scope.sdk.has_setters(object) {
        methods.extend(setters(object, scope));
    }
    source.block(&format!("impl {name} {{"), &methods.join("\n"), "}");
    if object.arguments.is_empty() && !starts_empty(object) {
        source.block(&format!("impl Default for {name} {{"), DEFAULT_BY_NEW, "}");
    }

    let mut rows: Vec<_> = (object.fields.iter())
        .map(|field| row(field, scope))
        .collect();
    rows.extend(row_of_others(definition, object, scope));
    source.table("object", name, &rows);
}

/// The type of a field whose property is present.
fn held(field: &Field, scope: &mut Scope<'_>) -> String {
    let mut ty = scope.spell(field.value.ty.non_null());
    if field.plan.boxed {
        ty = format!("Box<{ty}>");
    }
    match (field.plan.presence, &field.value.ty) {
        (Presence::Required, Ty::Nullable(_)) => format!("Option<{ty}>"),
        _ => ty,
    }
}

fn declaration(field: &Field, scope: &mut Scope<'_>) -> String {
    let held = held(field, scope);
    let ty = match field.plan.presence {
        Presence::Required => held,
        Presence::Nullable => format!("crate::Nullable<{held}>"),
        Presence::Optional => format!("Option<{held}>"),
    };
    let mut notes = Vec::new();
    if let Some(preset) = &field.plan.preset {
        notes.push(format!("`new` sets it to {}.", code(preset)));
    }
    if field.access == Access::ReadOnly {
        notes.push("Set by the service, and left out of requests.".into());
    }
    let mut doc = Doc::default();
    doc.value(&field.docs, &field.value.constraints, &notes);
    let (doc, name) = (doc.comment(INDENT), escaped(&field.name));
    format!("{doc}    pub {name}: {ty},\n")
}

/// `value`, which is not null, as the field holds it.
fn stored(field: &Field, value: &str) -> String {
    let value = if field.plan.boxed {
        format!("Box::new({value})")
    } else {
        value.into()
    };
    match field.plan.presence {
        Presence::Required if !matches!(field.value.ty, Ty::Nullable(_)) => value,
        Presence::Nullable => format!("crate::Nullable::Value({value})"),
        _ => format!("Some({value})"),
    }
}

/// What `new` gives a field, from its argument if it has one.
fn initial(field: &Field, argument: Option<&str>) -> String {
    let is_three_way = field.plan.presence == Presence::Nullable;
    match (argument, &field.plan.preset) {
        (Some(option), _) if matches!(field.value.ty, Ty::Nullable(_)) => {
            let boxed = text_if(field.plan.boxed, ".map(Box::new)");
            [option, boxed, text_if(is_three_way, ".into()")].concat()
        }
        (Some(value), _) => stored(field, value),
        (None, Some(preset)) => stored(field, &format!("{preset:?}.into()")),
        (None, None) if is_three_way => "crate::Nullable::Absent".into(),
        (None, None) => "None".into(),
    }
}

fn starts_empty(object: &Struct) -> bool {
    object.arguments.is_empty() && (object.fields.iter()).all(|field| field.plan.preset.is_none())
}

fn constructor(object: &Struct, scope: &mut Scope<'_>) -> String {
    if starts_empty(object) {
        return NEW_BY_DEFAULT.into();
    }
    let taken = object.arguments.iter().map(|&index| &object.fields[index]);
    let arguments: Vec<_> = taken
        .map(|field| scope.argument(&field.name, &field.value.ty))
        .collect();
    let values = object.fields.iter().enumerate().map(|(index, field)| {
        let position = object.arguments.iter().position(|&taken| taken == index);
        let value = initial(field, position.map(|at| &*arguments[at].converted));
        match escaped(&field.name) {
            name if name == value => format!("            {name},\n"),
            name => format!("            {name}: {value},\n"),
        }
    });
    let values: String = values.collect();
    let inline = text_if(Argument::need_inline(&arguments), INLINE);
    let declarations: Vec<_> = arguments.iter().map(Argument::declaration).collect();
    let signature = list(INDENT, "pub fn new(", &declarations, ") -> Self {");
    format!(
        "    /// With only the required fields set.
{inline}{signature}        Self {{
{values}            additional_properties: BTreeMap::new(),
            __originals: wire::Originals::NONE,
        }}
    }}
"
    )
}

pub fn setters(object: &Struct, scope: &mut Scope<'_>) -> Vec<String> {
    let mut methods = Vec::new();
    for field in (object.fields.iter()).filter(|field| field.plan.presence != Presence::Required) {
        let argument = scope.argument("value", field.value.ty.non_null());
        let value = stored(field, &argument.converted);
        methods.push(setter(field, ("with", ""), &[argument], &value));
        if field.plan.presence == Presence::Nullable {
            let null = "crate::Nullable::Null";
            methods.push(setter(field, ("clear", " to `null`"), &[], null));
        }
    }
    methods
}

fn setter(
    field: &Field,
    (verb, to_what): (&str, &str),
    arguments: &[Argument],
    value: &str,
) -> String {
    let (name, member) = (&field.name, escaped(&field.name));
    let inline = text_if(Argument::need_inline(arguments), INLINE);
    let deprecated = text_if(field.docs.deprecated, "    #[deprecated]\n");
    let mut declarations = vec!["mut self".to_owned()];
    declarations.extend(arguments.iter().map(Argument::declaration));
    let open = format!("pub fn {verb}_{name}(");
    let signature = list(INDENT, &open, &declarations, ") -> Self {");
    format!(
        "    /// Sets `{name}`{to_what}.
{inline}{deprecated}{signature}        self.{member} = {value};
        self
    }}
"
    )
}

fn row(field: &Field, scope: &mut Scope<'_>) -> String {
    // The runtime's table spells it as the plan does.
    let presence = field.plan.presence;
    let mut constraints = scope.constraints(&field.value.constraints);
    if field.is_needed_in_requests() && field.plan.presence != Presence::Required {
        constraints.push(scope.constraint_named("NeededInRequests"));
    }
    if field.access == Access::ReadOnly {
        constraints.push(scope.constraint_named("ReadOnly"));
    }
    if field.secret {
        constraints.push(scope.constraint_named("Secret"));
    }
    constraints.insert(0, format!("{:?}", field.key));
    let open = format!("{}: {presence:?}(", escaped(&field.name));
    let close = format!(") as {},", held(field, scope));
    list(INDENT, &open, &constraints, &close)
}

/// The last row, if there is something to say of the whole object or of its undeclared properties.
fn row_of_others(definition: &Type, object: &Struct, scope: &mut Scope<'_>) -> Option<String> {
    let constraints = scope.constraints(&object.constraints);
    let mut close = String::from(")");
    if let Some(path) = &object.check {
        close += &format!(".check({})", scope.hook(definition.module, path));
    }
    if object.others != Ty::Json {
        close += &format!(" as {}", scope.spell(&object.others));
    }
    (!constraints.is_empty() || close != ")")
        .then(|| list(INDENT, "..others(", &constraints, &close))
}
