//! Views: which members of a reply fill the record that an extension reads, whatever the reply's type.
//! The pointers of the settings become ways through the crate's own fields.

use std::collections::HashMap;

use super::{Field, Kind, Method, Presence, Sdk, Type, TypeId};
use crate::config::{Config, ViewSettings};
use crate::diagnostic::Diagnostic;
use crate::model::{Input, Operation, Payload, SchemaId, Ty};

/// The way from a value to those inside it that some pointers name.
pub enum Walk {
    End,
    /// The end, at a value that has no text, such as an object. It counts as an empty one.
    Blank,
    /// Into these fields of a struct, by their Rust names.
    Fields(Vec<(String, Walk)>),
    /// Into each item of a `Vec`, an `Option` or a `Nullable`.
    Each(Box<Walk>),
    /// Into these variants of a union. Any other variant is blank.
    Variants(SchemaId, Vec<(String, Walk)>),
}

/// A view, as it fits one operation.
pub struct View<'a> {
    pub operation: &'a Operation,
    pub settings: &'a ViewSettings,
    /// The reply's type.
    pub ty: TypeId,
    /// From the reply to its records.
    pub each: Walk,
    /// From a record to the texts of each of its fields.
    pub members: Vec<(&'a String, Walk)>,
    /// From an input to the texts that say what the request is about.
    pub subjects: Option<(Input, Walk)>,
}

/// `keys` has, for each method, the key of its settings.
pub fn of<'a>(
    sdk: &Sdk<'a>,
    keys: &[&str],
    config: &'a Config,
    warnings: &mut Vec<Diagnostic>,
) -> Vec<View<'a>> {
    let own = |key: &str| config.settings.operations.get(key)?.view.as_ref();
    let methods = sdk.methods.iter().zip(keys);
    let by_reply: HashMap<_, _> = (methods.clone())
        .filter_map(|(method, key)| Some((reply(sdk, method)?.id, own(key)?)))
        .collect();
    let views = methods.filter_map(|(method, &key)| {
        // A POST that is newer than the settings, and has the reply of a known one, is of its kind.
        let of_reply = || by_reply.get(&reply(sdk, method)?.id).copied();
        let name = own(key).or_else(|| of_reply().filter(|_| method.method == "POST"))?;
        // A sketch of a document may declare no reply, which leaves the profile nothing to read.
        let has_body = (method.plain_replies()).any(|reply| reply.payload != Payload::Empty);
        if !has_body && !config.is_own(&["operations", key, "view"]) {
            return None;
        }
        // Many operations share a reply, whose faults are told once.
        let mut warn = |why: String| {
            let warning = config.diagnostic(format!("views.{name}"), why);
            warnings.extend((!warnings.contains(&warning)).then_some(warning));
        };
        let view = fit(sdk, method, config.settings.views.get(name), &mut warn);
        let left_out = |why| warn(format!("`{key}` is left without it, since {why}"));
        view.map_err(left_out).ok()
    });
    views.collect()
}

fn reply<'s>(sdk: &'s Sdk, method: &Method) -> Option<&'s Type> {
    let cases = &method.plan.output.cases;
    match cases.first()?.payload {
        Payload::Json(Ty::Named(id)) if cases.len() == 1 => Some(sdk.type_of(id)),
        _ => None,
    }
}

/// A member that does not fit is left out with a warning. The rest of the view stays, so that
/// programs go on compiling.
fn fit<'a>(
    sdk: &Sdk<'a>,
    method: &Method<'a>,
    settings: Option<&'a ViewSettings>,
    warn: &mut impl FnMut(String),
) -> Result<View<'a>, &'static str> {
    let settings = settings.ok_or("there is no such view")?;
    let mut extensions = sdk.package.extensions.iter();
    let extension = extensions.find(|extension| extension.name == settings.extension);
    if extension.is_none_or(|found| found.module.is_some() || found.settings.feature.is_some()) {
        return Err("its extension is not at the crate's root, or not always on");
    }
    let ty = reply(sdk, method).ok_or("its reply is not of one type")?;
    let Kind::Struct(object) = &ty.kind else {
        return Err("its reply is no struct");
    };
    let mut misfit = |owner: &str, pointers: &[String]| {
        let pointers = pointers.join("` or `");
        warn(format!("`{owner}` has nothing that fits `{pointers}`"));
    };

    let is_list = |field: &&Field| settings.each == Some(format!("/{}", field.key));
    let (mut record, mut each) = (&Ty::Named(ty.schemas[0]), Walk::End);
    if let Some(list) = object.fields.iter().find(is_list) {
        record = list.value.ty.leaf();
        each = Walk::Fields(field(list, &|_| Some(Walk::End)).into_iter().collect());
    } else if settings.each.is_some() {
        misfit(&sdk.path(ty), settings.each.as_slice());
    }
    let mut members = Vec::new();
    for (name, pointers) in &settings.members {
        match texts(sdk, record, pointers) {
            Some(walk) => members.push((name, walk)),
            None => misfit(&sdk.spell(record, ""), pointers),
        }
    }
    let subjects = method.inputs().find_map(|input| {
        let (value, pointers) = match input {
            Input::Body => (&method.body()?.value, settings.subjects.clone()),
            Input::Parameter(index) => {
                let parameter = &method.parameters[index];
                (&parameter.value, below(&settings.subjects, &parameter.key))
            }
        };
        Some((input, items(&value.ty, &|ty| texts(sdk, ty, &pointers))?))
    });
    if subjects.is_none() && !settings.subjects.is_empty() {
        misfit(&method.key, &settings.subjects);
    }
    Ok(View {
        operation: method.operation,
        settings,
        ty: ty.id,
        each,
        members,
        subjects,
    })
}

/// The way to what `pointers` name in `ty`, if any of them fits. A pointer has no step for the items
/// of a list or for the variant of a union.
fn texts(sdk: &Sdk, ty: &Ty, pointers: &[String]) -> Option<Walk> {
    let ends = pointers.iter().any(String::is_empty);
    let id = match ty {
        Ty::String | Ty::Int | Ty::UInt => return ends.then_some(Walk::End),
        Ty::Named(id) if !pointers.is_empty() => *id,
        _ => return ends.then_some(Walk::Blank),
    };
    let deeper = match &sdk.type_of(id).kind {
        Kind::Enum(_) => return ends.then_some(Walk::End),
        Kind::Struct(object) => {
            let fields = object.fields.iter().filter_map(|member| {
                field(member, &|ty| texts(sdk, ty, &below(pointers, &member.key)))
            });
            let fields: Vec<_> = fields.collect();
            (!fields.is_empty()).then_some(Walk::Fields(fields))
        }
        // Only structs are entered. Each uses up a step of the pointer, so a recursive type ends.
        Kind::Union(union) => {
            let structs = union.variants.iter().filter(|variant| variant.boxed);
            let variants = structs.filter_map(|variant| {
                let walk = texts(sdk, &variant.branch.value.ty, pointers)?;
                Some((variant.name.clone(), walk))
            });
            let variants: Vec<_> = variants.collect();
            (!variants.is_empty()).then_some(Walk::Variants(id, variants))
        }
        Kind::Wrapper(_) | Kind::Alias(_) => None,
    };
    deeper.or(ends.then_some(Walk::Blank))
}

/// What is left of those pointers that start with `key`.
fn below(pointers: &[String], key: &str) -> Vec<String> {
    let rest = |pointer: &String| Some(pointer.strip_prefix('/')?.strip_prefix(key)?.to_owned());
    pointers.iter().filter_map(rest).collect()
}

/// The way through a field's options and lists, which `then` continues.
fn field(field: &Field, then: &dyn Fn(&Ty) -> Option<Walk>) -> Option<(String, Walk)> {
    let walk = match field.plan.presence {
        Presence::Required => items(&field.value.ty, then)?,
        _ => Walk::Each(Box::new(items(field.value.ty.non_null(), then)?)),
    };
    Some((field.name.clone(), walk))
}

fn items(ty: &Ty, then: &dyn Fn(&Ty) -> Option<Walk>) -> Option<Walk> {
    match ty {
        Ty::List(item) | Ty::Nullable(item) => Some(Walk::Each(Box::new(items(item, then)?))),
        _ => then(ty),
    }
}
