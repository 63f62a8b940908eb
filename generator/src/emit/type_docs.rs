//! The rustdoc of a type.

use heck::ToUpperCamelCase;

use super::call_docs::method_link;
use super::doc::Doc;
use super::source::text_if;
use crate::model::{Input, Ty};
use crate::sdk::{Container, Holder, Kind, Sdk, Type, TypeId};
use crate::text::code;

pub fn of(sdk: &Sdk, ty: &Type) -> String {
    let mut doc = Doc::default();
    if ty.docs.description.is_none() {
        doc.own(summary(sdk, ty));
    }
    doc.value(&ty.docs, &[], Vec::new());
    if let Kind::Union(union) = &ty.kind {
        doc.own(match &union.tag {
            Some(property) => format!("The property {} picks the variant.", code(property)),
            None => "A value is read as the variant that fits it best.".into(),
        });
    }
    let origin = &sdk.api.schemas[ty.schemas[0]].origin;
    let written = (!origin.is_inline()).then(|| origin.root_name());
    doc.aliases(&ty.name, written, str::to_upper_camel_case);
    doc.0
}

/// The first line for a type that has no description.
fn summary(sdk: &Sdk, ty: &Type) -> String {
    let spelled = |ty| code(&sdk.spell(ty, ""));
    let (container, holder) = match (ty.usage, &ty.kind) {
        (Some(usage), _) => usage,
        // What uses an alias spells out the type in its place.
        (None, Kind::Alias(Ty::List(item))) => return format!("A list of {}.", spelled(item)),
        (None, Kind::Alias(other)) => return format!("Another name for {}.", spelled(other)),
        (None, _) => return "A schema of the document that no operation uses.".into(),
    };
    let method = |at: usize| method_link(sdk, ty.module, &sdk.methods[at]);
    let webhook = |at: usize| code(&sdk.api.webhooks[at].key);
    // Another product may be turned off, and then a link to it would be broken.
    let link = |id: TypeId, member: &str| match &sdk.types[id.0] {
        holder if holder.module == ty.module => {
            format!("[`{0}{member}`](super::{0}{member})", holder.name)
        }
        holder => format!("`{}{member}`", sdk.path(holder)),
    };
    let place = match holder {
        Holder::Request(at) => format!("the request of {}", method(at)),
        Holder::Reply(at) => format!("the reply of {}", method(at)),
        Holder::Error(at) => format!("the body of an error, as from {}", method(at)),
        Holder::Webhook(at) => format!("the payload of the webhook {}", webhook(at)),
        Holder::WebhookReply(at) => format!("the answer to the webhook {}", webhook(at)),
        Holder::Parameter(at, index) => {
            let name = sdk.methods[at].names.input(Input::Parameter(index));
            format!("the parameter `{name}` of {}", method(at))
        }
        Holder::Variant(id) => format!("one form of {}", link(id, "")),
        Holder::Contents(id) => format!("the contents of {}", link(id, "")),
        Holder::Field(id, at) => {
            let field = link(id, &format!("::{}", sdk.types[id.0].fields()[at].name));
            text_if(container == Container::None, "the value of ").to_owned() + &field
        }
    };
    // "Used as", since it may have other uses too.
    match container {
        Container::None => format!("Used as {place}."),
        Container::List => format!("Used as an item in {place}."),
        Container::Map => format!("Used as a value in {place}."),
    }
}
