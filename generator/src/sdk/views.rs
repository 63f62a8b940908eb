//! Views: which members of a reply, or of a webhook's payload, fill the record that an extension reads,
//! whatever its type. The pointers of the settings become ways through the crate's own fields.

use std::collections::{BTreeMap, HashMap};
use std::slice::from_ref;

use super::{Field, Kind, Method, Presence, Sdk, Type, TypeId};
use crate::config::ViewSettings;
use crate::diagnostic::Diagnostic;
use crate::model::{Input, Operation, Payload, SchemaId, Ty};

/// The way from a value to those inside it that some pointers name.
pub enum Walk {
    End,
    /// The end, at a value that has no text, such as an object. It counts as an empty one.
    Blank,
    /// To these places in plain JSON.
    Json(Vec<String>),
    /// Into these fields of a struct, by their Rust names.
    Fields(Vec<(String, Walk)>),
    /// Into each item of a `Vec`, an `Option` or a `Nullable`.
    Each(Box<Walk>),
    /// Into these variants of a union. Any other variant is blank.
    Variants(SchemaId, Vec<(String, Walk)>),
}

/// A view, as it fits one operation or webhook.
pub struct View<'a> {
    pub operation: &'a Operation,
    pub settings: &'a ViewSettings,
    /// The type of the reply or the payload.
    pub ty: TypeId,
    /// From there to the records.
    pub each: Walk,
    /// From a record to the texts of each of its fields that fits.
    pub members: BTreeMap<&'a String, Walk>,
    /// From an input to the texts that say what the request is about.
    pub subjects: Option<(Input, Walk)>,
    /// Whether each pointer of `members` fits by itself, since a key can lose one and keep others.
    pub member_fits: BTreeMap<&'a String, bool>,
    pub subject_fits: BTreeMap<&'a String, bool>,
}

pub fn of<'a>(sdk: &Sdk<'a>, warnings: &mut Vec<Diagnostic>) -> Vec<View<'a>> {
    let config = sdk.config;
    let own = |key: &str| config.settings.operations.get(key)?.view.as_ref();
    let known = |method: &Method| Some((reply(sdk, method)?.id, own(&method.setting_key)?));
    let by_reply: HashMap<_, _> = sdk.methods.iter().filter_map(known).collect();
    let of_methods = sdk.methods.iter().filter_map(|method| {
        let key = &method.setting_key;
        // A POST that is newer than the settings, and has the reply of a known one, is of its kind.
        let of_reply = || by_reply.get(&reply(sdk, method)?.id).copied();
        let name = own(key).or_else(|| of_reply().filter(|_| method.method == "POST"))?;
        // A sketch of a document may declare no reply, which leaves the profile nothing to read.
        let has_body = (method.plain_replies()).any(|reply| reply.payload != Payload::Empty);
        let is_due = has_body || config.is_own(&["operations", key, "view"]);
        is_due.then(|| (method.operation, name, reply(sdk, method)))
    });
    let of_webhooks = sdk.api.webhooks.iter().filter_map(|webhook| {
        let rules = config.settings.of_webhook(&webhook.id, &webhook.key)?;
        Some((webhook, rules.view.as_ref()?, sdk.payload(webhook)))
    });
    let mut views = Vec::new();
    for (operation, name, ty) in of_methods.chain(of_webhooks) {
        // Many operations share a reply, whose faults are told once.
        let mut warn = |why: String| {
            let warning = config.diagnostic(format!("views.{name}"), why);
            warnings.extend((!warnings.contains(&warning)).then_some(warning));
        };
        let id = &operation.id;
        match fit(sdk, (operation, name, ty), &mut warn) {
            Ok(view) => views.push(view),
            Err(why) => warn(format!("`{id}` is left without it, since {why}")),
        }
    }
    views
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
    (operation, name, ty): (&'a Operation, &String, Option<&Type>),
    warn: &mut impl FnMut(String),
) -> Result<View<'a>, &'static str> {
    let settings = (sdk.config.settings.views.get(name)).ok_or("there is no such view")?;
    let mut extensions = sdk.package.extensions.iter();
    let extension = extensions.find(|extension| extension.name == settings.extension);
    if extension.is_none_or(|found| found.module.is_some() || found.settings.feature.is_some()) {
        return Err("its extension is not at the crate's root, or not always on");
    }
    let ty = ty.ok_or("its reply is not of one type")?;
    if !matches!(ty.kind, Kind::Struct(_) | Kind::Union(_)) {
        return Err("its reply is neither a struct nor a union");
    }
    let mut misfit = |owner: &str, pointers: &[String]| {
        let pointers = pointers.join("` or `");
        warn(format!("`{owner}` has nothing that fits `{pointers}`"));
    };

    let is_list = |field: &&Field| settings.each == Some(format!("/{}", field.key));
    let (mut record, mut each) = (&Ty::Named(ty.schemas[0]), Walk::End);
    if let Some(list) = ty.fields().iter().find(is_list) {
        record = list.value.ty.leaf();
        each = Walk::Fields(field(list, &|_| Some(Walk::End)).into_iter().collect());
    } else if settings.each.is_some() {
        misfit(&sdk.path(ty), settings.each.as_slice());
    }
    let mut members = BTreeMap::new();
    for (name, pointers) in &settings.members {
        match texts(sdk, record, pointers, Purpose::Member) {
            Some(walk) => drop(members.insert(name, walk)),
            None => misfit(&sdk.spell(record, ""), pointers),
        }
    }
    let subjects = subjects_of(sdk, operation, &settings.subjects);
    if subjects.is_none() && !settings.subjects.is_empty() {
        misfit(&operation.key, &settings.subjects);
    }
    let is_member = |at| texts(sdk, record, from_ref(at), Purpose::Member).is_some();
    let is_subject = |at| subjects_of(sdk, operation, from_ref(at)).is_some();
    let of_members = settings.members.values().flatten();
    let of_subjects = settings.subjects.iter();
    Ok(View {
        operation,
        settings,
        ty: ty.id,
        each,
        members,
        subjects,
        member_fits: of_members.map(|at| (at, is_member(at))).collect(),
        subject_fits: of_subjects.map(|at| (at, is_subject(at))).collect(),
    })
}

/// The first input in which any of `pointers` fits, and the way from there.
fn subjects_of(sdk: &Sdk, operation: &Operation, pointers: &[String]) -> Option<(Input, Walk)> {
    operation.inputs().find_map(|input| {
        let pointers = match input {
            Input::Body => pointers.to_vec(),
            Input::Parameter(at) => below(pointers, &operation.parameters[at].key),
        };
        let texts = |ty: &Ty| texts(sdk, ty, &pointers, Purpose::Subjects);
        Some((input, items(operation.input_type(input), &texts)?))
    })
}

#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    /// Only a place that has text fits.
    Member,
    /// Subjects are counted, so a place that has no text fits too.
    Subjects,
}

/// The way to what `pointers` name in `ty`, if any of them fits. A pointer has no step for the items
/// of a list or for the variant of a union.
fn texts(sdk: &Sdk, ty: &Ty, pointers: &[String], purpose: Purpose) -> Option<Walk> {
    let ends = pointers.iter().any(String::is_empty);
    let blank = (ends && purpose == Purpose::Subjects).then_some(Walk::Blank);
    let id = match ty {
        Ty::String | Ty::Int | Ty::UInt => return ends.then_some(Walk::End),
        Ty::Json | Ty::Map(_) if ends => return blank.or(Some(Walk::Json(vec![String::new()]))),
        Ty::Named(id) if !pointers.is_empty() => *id,
        _ => return blank,
    };
    let deeper = match &sdk.type_of(id).kind {
        Kind::Enum(_) => ends.then_some(Walk::End),
        Kind::Struct(object) => {
            let fields = object.fields.iter().filter_map(|member| {
                let pointers = below(pointers, &member.key);
                field(member, &|ty| texts(sdk, ty, &pointers, purpose))
            });
            let fields: Vec<_> = fields.collect();
            (!fields.is_empty()).then_some(Walk::Fields(fields))
        }
        Kind::Union(union) => {
            let arms = union.variants.iter().filter_map(|variant| {
                // Of named types only structs are entered. Each uses up a step of the pointer, so a
                // recursive type ends.
                let ty = Some(&variant.branch.value.ty);
                let ty = ty.filter(|ty| variant.boxed || !matches!(ty, Ty::Named(_)))?;
                Some((variant.name.clone(), texts(sdk, ty, pointers, purpose)?))
            });
            let mut arms: Vec<_> = arms.collect();
            // A kind of message that is newer than the document most likely has its text where the others do.
            if !arms.is_empty() && purpose == Purpose::Member {
                arms.push(("Unrecognized".into(), Walk::Json(pointers.to_vec())));
            }
            (!arms.is_empty()).then_some(Walk::Variants(id, arms))
        }
        Kind::Wrapper(_) | Kind::Alias(_) => None,
    };
    deeper.or(blank)
}

/// What is left of those pointers that start with `key`.
fn below(pointers: &[String], key: &str) -> Vec<String> {
    let rest = |pointer: &String| Some(pointer.strip_prefix('/')?.strip_prefix(key)?.to_owned());
    let rests = pointers.iter().filter_map(rest);
    (rests.filter(|rest| rest.is_empty() || rest.starts_with('/'))).collect()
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
