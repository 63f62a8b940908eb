//! The summary of a type.

use super::call_docs::method_link;
use super::doc::Doc;
use crate::model::{Input, Ty};
use crate::sdk::{Container, Holder, Sdk, Summary, Type, TypeId};
use crate::text::code;

pub fn summary(sdk: &Sdk, ty: &Type) -> Doc {
    let mut doc = Doc::default();
    let spelled = |ty| code(&sdk.spell(ty, ""));
    match &ty.summary {
        Summary::Description(text) => doc.markdown(Some(text)),
        Summary::Use(container, holder) => doc.own(usage(sdk, ty, *container, *holder)),
        Summary::Alias(Ty::List(item)) => doc.own(format!("A list of {}.", spelled(item))),
        Summary::Alias(other) => doc.own(format!("Another name for {}.", spelled(other))),
        Summary::Unused => doc.own("A schema of the document that no operation uses."),
    };
    doc
}

fn usage(sdk: &Sdk, ty: &Type, container: Container, holder: Holder) -> String {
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
            let (_, name) = sdk.types[id.0].kind.members()[at];
            let field = link(id, &format!("::{name}"));
            match container {
                Container::None => format!("the value of {field}"),
                _ => field,
            }
        }
    };
    // "Used as", since it may have other uses too.
    match container {
        Container::None => format!("Used as {place}."),
        Container::List => format!("Used as an item in {place}."),
        Container::Map => format!("Used as a value in {place}."),
    }
}
