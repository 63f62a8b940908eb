//! What a program can name in a crate, and how else the crate's code can differ from another's.
//!
//! The walk compares the two documents, and has better words. This table is of the Rust that comes
//! of them, so it also finds what follows from a change elsewhere, such as a field that takes a `Box`.

use std::collections::BTreeMap;

use super::side::Side;
use crate::model::{Input, Payload, Ty, Typed};
use crate::sdk::{Kind, Method, Presence, Struct, Type};
use crate::text::escaped;

/// A type or a method, with all that is generated for it.
#[derive(Default)]
pub struct Item {
    pub product: String,
    /// Each thing that a program can write, such as `.city` or `::new`, with the types that it has.
    pub signatures: BTreeMap<String, String>,
    /// What no program's compiling depends on, by the words for it.
    pub details: BTreeMap<&'static str, String>,
}

/// Each type and method, by its path.
pub fn of(side: &Side) -> BTreeMap<String, Item> {
    let types = side
        .types
        .iter()
        .map(|ty| (side.path(ty.schemas[0]), of_type(side, ty)));
    let methods = side.methods.iter();
    types
        .chain(methods.map(|method| (side.method_path(method), of_method(side, method))))
        .collect()
}

impl Item {
    fn offers(&mut self, name: impl Into<String>, signature: impl Into<String>) {
        self.signatures.insert(name.into(), signature.into());
    }

    fn detail(&mut self, what: &'static str, value: impl std::fmt::Debug) {
        *self.details.entry(what).or_default() += &format!("{value:?}");
    }
}

fn of_type(side: &Side, ty: &Type) -> Item {
    let mut item = Item {
        product: side.product(ty.module),
        ..Item::default()
    };
    let names: Vec<_> = ty
        .kind
        .members()
        .into_iter()
        .map(|(_, name)| name)
        .collect();
    item.detail("the order of its members", names);
    let mut files = side.module(ty.module).models.iter();
    item.detail(
        "the file that it is in",
        files
            .find(|(_, types)| types.contains(&ty.id))
            .map(|(name, _)| name),
    );
    let mut checks = BTreeMap::new();
    let mut check = |key: &str, value: &Typed| {
        drop(checks.insert(key.to_owned(), format!("{:?}", value.constraints)))
    };
    let form = match &ty.kind {
        Kind::Struct(object) => {
            add_fields(side, object, &mut item);
            object
                .fields
                .iter()
                .for_each(|field| check(&field.key, &field.value));
            "struct".into()
        }
        Kind::Enum(values) => {
            for name in values
                .iter()
                .flat_map(|value| value.constant.iter().chain([&value.name]))
            {
                item.offers(format!("::{name}"), "");
            }
            let has_numbers = values.iter().any(|value| value.number.is_some());
            format!("enum of {}", if has_numbers { "i64" } else { "String" })
        }
        Kind::Union(union) => {
            for variant in &union.variants {
                let held = side.spell(&variant.branch.value.ty);
                item.offers(
                    format!("::{}", variant.name),
                    boxed_if(variant.boxed, held.clone()),
                );
                if variant.has_conversion {
                    item.offers(format!("::from({held})"), "");
                }
                check(&variant.name, &variant.branch.value);
                item.detail(
                    "the way in which its variants are told apart",
                    &variant.branch.guards,
                );
            }
            "enum".into()
        }
        Kind::Wrapper(value) => {
            check("", value);
            format!("struct of {}", side.spell(&value.ty))
        }
        Kind::Alias(target) => format!("type = {}", side.spell(target)),
    };
    item.offers("", form);
    item.detail("what is checked before it is sent", checks);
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
        item.detail(
            "what its fields start as, hide or leave out",
            (&plan.preset, field.secret, field.access),
        );
    }
    item.offers(".additional_properties", side.spell(&object.others));
    let arguments = object
        .arguments
        .iter()
        .map(|&index| side.spell(&object.fields[index].value.ty));
    item.offers(
        "::new",
        format!("fn({})", arguments.collect::<Vec<_>>().join(", ")),
    );
    if object.has_setters {
        item.offers("::with_*", "");
    }
    item.detail(
        "what is checked of it as a whole",
        (&object.constraints, &object.check),
    );
}

fn of_method(side: &Side, method: &Method) -> Item {
    let (names, plan) = (&method.names, &method.plan);
    let mut item = Item {
        product: side.product(method.module),
        ..Item::default()
    };
    let parameters = method.parameters.iter().enumerate();
    let parameters = parameters.map(|(index, own)| (Input::Parameter(index), &own.value.ty));
    let inputs: Vec<_> = parameters
        .chain(method.body().map(|body| (Input::Body, &body.value.ty)))
        .collect();
    let type_of = |wanted: &Input| {
        let (_, ty) = inputs.iter().find(|(input, _)| input == wanted)?;
        Some(side.spell(ty))
    };
    for (input, ty) in inputs
        .iter()
        .filter(|(input, _)| !plan.arguments.contains(input))
    {
        item.offers(format!("().with_{}", names.input(*input)), side.spell(ty));
    }

    let mut returned: Vec<_> = plan
        .output
        .cases
        .iter()
        .map(|case| returned(side, &case.payload))
        .collect();
    if let Some(reply) = &names.reply {
        for (variant, held) in names.cases.iter().zip(returned) {
            item.offers(format!(" -> {reply}::{variant}"), held);
        }
        returned = vec![reply.clone()];
    }
    let arguments: Vec<_> = plan.arguments.iter().filter_map(type_of).collect();
    item.offers(
        "",
        format!("fn({}) -> {}", arguments.join(", "), returned.join(", ")),
    );
    item.offers(format!(" -> calls::{}", names.call), "");

    for (name, body) in names.other_bodies.iter().zip(method.bodies.iter().skip(1)) {
        item.offers(format!(" as {name}"), side.spell(&body.value.ty));
    }
    for (name, reply) in names.other_replies.iter().zip(method.other_replies()) {
        item.offers(format!("().{name}"), self::returned(side, &reply.payload));
    }
    if let Some((name, batch)) = names.batch_method.as_ref().zip(plan.batch.as_ref()) {
        item.offers(format!(" as {name}"), side.spell(&batch.entry));
        item.detail(
            "the size of its batches",
            (&batch.property, batch.max_entries),
        );
    }
    if let Some(paging) = &plan.paging {
        item.offers("().items", side.spell(&paging.item));
        item.offers("().pages", side.spell(&paging.page));
        item.detail(
            "the way in which it finds the next page",
            (&paging.style, &paging.target, &paging.has_more),
        );
    }
    let keys: Vec<_> = method
        .parameters
        .iter()
        .map(|parameter| &parameter.key)
        .collect();
    item.detail("the order or the spelling of its parameters", keys);
    let output = &plan.output;
    let statuses: Vec<_> = output
        .cases
        .iter()
        .map(|case| (case.statuses, case.usual_status))
        .collect();
    let details = (
        statuses,
        &output.accept,
        &output.redirects,
        &output.bodiless,
        &output.texts,
        &output.streamed,
        method.reshape,
    );
    item.detail("the way in which it reads its reply", details);
    item.detail("the order of its credentials", &method.security);
    item.detail(
        "the way in which it is paced",
        (&method.rates, plan.limited_per_recipient),
    );
    item.detail(
        "its successor",
        method
            .successor
            .map(|at| side.method_path(&side.methods[at])),
    );
    item
}

fn returned(side: &Side, payload: &Payload) -> String {
    match payload {
        Payload::Empty => "()".into(),
        Payload::Json(ty) => side.spell(ty),
        Payload::OptionalJson(ty) => side.spell(&Ty::Nullable(ty.non_null().clone().into())),
        Payload::Text => "String".into(),
        Payload::Download => "Download".into(),
    }
}

fn boxed_if(is_boxed: bool, ty: String) -> String {
    if is_boxed { format!("Box<{ty}>") } else { ty }
}
