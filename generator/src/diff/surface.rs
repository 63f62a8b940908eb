//! What a program can name in a crate, and how else the crate's code can differ from another's.
//!
//! The walk compares the two documents, and has better words. This table is of the Rust that comes
//! of them, so it also finds what follows from a change elsewhere, such as a field that takes a `Box`.

use std::collections::BTreeMap;

use itertools::{Itertools, chain};

use super::change::Place;
use super::side::Side;
use crate::model::Ty;
use crate::sdk::{Kind, Method, Module, Presence, Struct, Type};
use crate::text::escaped;

/// A type or a method, with all that is generated for it.
#[derive(Default)]
pub struct Item {
    pub place: Place,
    /// Each thing that a program can write, such as `.city` or `::new`, with the types that it has.
    pub signatures: BTreeMap<String, String>,
    /// What no program's compiling depends on, by the words for it.
    pub details: BTreeMap<&'static str, String>,
}

/// Each type and method, by its path.
pub fn of(side: &Side) -> BTreeMap<String, Item> {
    let types = side.types.iter().map(|ty| of_type(side, ty));
    let modules = side.modules.iter().filter(|own| !own.payloads.is_empty());
    let enums = modules.map(|own| of_webhooks(side, own));
    let methods = side.methods.iter().filter(|_| side.has_client());
    let items = chain!(types, methods.map(|own| of_method(side, own)), enums);
    items.map(|own| (own.place.subject.clone(), own)).collect()
}

fn of_webhooks(side: &Side, module: &Module) -> Item {
    let path = format!("{}::{}", module.name, module.webhook_enum);
    let mut item = Item::at(side.place(module.id, &path));
    for variant in &module.payloads {
        let held = side.path(side.types[variant.ty.0].schemas[0]);
        item.offers(format!("::{}", variant.name), boxed_if(true, held));
        item.detail("the order of its members", &variant.name);
    }
    item
}

impl Item {
    fn at(place: Place) -> Self {
        let blank = Self::default();
        Self { place, ..blank }
    }

    fn offers(&mut self, name: impl Into<String>, signature: impl Into<String>) {
        self.signatures.insert(name.into(), signature.into());
    }

    fn detail(&mut self, what: &'static str, value: impl std::fmt::Debug) {
        *self.details.entry(what).or_default() += &format!("{value:?}");
    }
}

fn of_type(side: &Side, ty: &Type) -> Item {
    let mut item = Item::at(side.place_of_type(ty.schemas[0]));
    let names = ty.kind.members().into_iter().map(|(_, name)| name);
    item.detail("the order of its members", names.collect::<Vec<_>>());
    let mut files = side.module(ty.module).models.iter();
    let file = files.find_map(|(name, types)| types.contains(&ty.id).then_some(name));
    item.detail("the file that it is in", file);
    // A variant's key can change with the name of its schema, which is no change of what is checked.
    let checks = ty.kind.checks().into_iter();
    let checks = checks.map(|(key, checks)| (key.and_then(|key| ty.kind.name_of(key)), checks));
    let checks: BTreeMap<_, _> = checks.collect();
    item.detail("what is checked before it is sent", checks);

    let form = match &ty.kind {
        Kind::Struct(object) => {
            add_fields(side, object, &mut item);
            "struct".into()
        }
        Kind::Enum(values) => {
            let names = (values.iter()).flat_map(|value| chain(&value.constant, [&value.name]));
            names.for_each(|name| item.offers(format!("::{name}"), ""));
            let has_numbers = values.iter().any(|value| value.number.is_some());
            format!("enum of {}", if has_numbers { "i64" } else { "String" })
        }
        Kind::Union(union) => {
            for variant in &union.variants {
                let held = side.spell(&variant.branch.value.ty);
                if variant.has_conversion {
                    item.offers(format!("::from({held})"), "");
                }
                item.offers(format!("::{}", variant.name), boxed_if(variant.boxed, held));
                let guards = &variant.branch.guards;
                item.detail("the way in which its variants are told apart", guards);
            }
            "enum".into()
        }
        Kind::Wrapper(value) => format!("struct of {}", side.spell(&value.ty)),
        Kind::Alias(target) => format!("type = {}", side.spell(target)),
    };
    item.offers("", form);
    if let Some(view) = side.views.iter().find(|view| view.ty == ty.id) {
        item.offers(format!("::{}::methods", view.settings.extension), "");
    }
    item
}

fn add_fields(side: &Side, object: &Struct, item: &mut Item) {
    for field in &object.fields {
        let (ty, plan) = (&field.value.ty, &field.plan);
        let held = boxed_if(plan.boxed, side.spell(ty.non_null()));
        let spelt = match plan.presence {
            Presence::Nullable => format!("Nullable<{held}>"),
            Presence::Required if ty.non_null() == ty => held,
            _ => format!("Option<{held}>"),
        };
        item.offers(format!(".{}", escaped(&field.name)), spelt);
        let handling = (&plan.preset, field.secret, field.access);
        item.detail("what its fields start as, hide or leave out", handling);
    }
    item.offers(".additional_properties", side.spell(&object.others));
    let arguments = (object.arguments.iter()).map(|&at| &object.fields[at].value.ty);
    item.offers("::new", function(side, arguments));
    if side.has_setters(object) {
        item.offers("::with_*", "");
    }
    item.detail("what is checked of it as a whole", &object.check);
}

fn of_method(side: &Side, method: &Method) -> Item {
    let (names, plan) = (&method.names, &method.plan);
    let mut item = Item::at(side.place_of(method));
    for input in method.inputs().filter(|own| !plan.arguments.contains(own)) {
        let setter = format!("().with_{}", names.input(input));
        item.offers(setter, side.spell(method.input_type(input)));
    }
    let cases = plan.output.cases.iter();
    let mut returned: Vec<_> = cases
        .map(|case| side.spell_payload(&case.payload))
        .collect();
    if let Some(reply) = &names.reply {
        for (variant, held) in names.cases.iter().zip(returned) {
            item.offers(format!(" -> {reply}::{variant}"), held);
        }
        returned = vec![reply.clone()];
    }
    let arguments = plan.arguments.iter().map(|&input| method.input_type(input));
    let function = function(side, arguments);
    item.offers("", format!("{function} -> {}", returned.join(", ")));
    item.offers(format!(" -> calls::{}", names.call), "");

    for (name, body) in names.other_bodies.iter().zip(method.bodies.iter().skip(1)) {
        item.offers(format!(" as {name}"), side.spell(&body.value.ty));
    }
    for (name, reply) in names.other_replies.iter().zip(method.other_replies()) {
        item.offers(format!("().{name}"), side.spell_payload(&reply.payload));
    }
    if let Some((name, batch)) = names.batch_method.as_ref().zip(plan.batch.as_ref()) {
        item.offers(format!(" as {name}"), side.spell(&batch.entry));
        let size = (&batch.property, batch.max_entries);
        item.detail("the size of its batches", size);
    }
    if let Some(paging) = &plan.paging {
        item.offers("().items", side.spell(&paging.item));
        item.offers("().pages", side.spell(&paging.page));
        let step = (&paging.style, &paging.target, &paging.has_more);
        item.detail("the way in which it finds the next page", step);
    }
    let keys = method.parameters.iter().map(|own| &own.key).collect_vec();
    item.detail("the order or the spelling of its parameters", keys);
    let (output, reading) = (&plan.output, "the way in which it reads its reply");
    for case in &output.cases {
        item.detail(reading, (case.statuses, case.usual_status));
    }
    item.detail(reading, (&output.accept, &output.texts, method.reshape));
    let statuses = (&output.redirects, &output.bodiless, &output.streamed);
    item.detail(reading, statuses);
    item.detail("the order of its credentials", &method.security);
    let pacing = (&method.rates, plan.limited_per_recipient);
    item.detail("the way in which it is paced", pacing);
    let successor = method.plan.successor.map(|at| &side.methods[at]);
    item.detail("its successor", successor.map(|own| side.method_path(own)));
    item
}

fn function<'a>(side: &Side, arguments: impl Iterator<Item = &'a Ty>) -> String {
    format!("fn({})", arguments.map(|ty| side.spell(ty)).join(", "))
}

fn boxed_if(is_boxed: bool, ty: String) -> String {
    if is_boxed { format!("Box<{ty}>") } else { ty }
}
