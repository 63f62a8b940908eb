//! What the first line of a type's docs says: its own description, or else what uses it.
//!
//! Some tools copy the description of a list onto the schema of its items, so that `SmsMessage` is
//! "An array of message objects". Such words are about the holder, which keeps them.

use crate::merge::{Merged, TypeId};
use crate::model::{Kind, Reply, SchemaId, Ty, Typed};

/// A type's own description, and the use that says most about it.
type Summary = (Option<String>, Option<(Container, Holder)>);

/// How a holder holds a type.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Container {
    None,
    List,
    Map,
}

/// The one that says most about a type comes first. A number is a position among the API's
/// operations or webhooks, or among a struct's fields.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Holder {
    Request(usize),
    Reply(usize),
    Webhook(usize),
    WebhookReply(usize),
    Variant(TypeId),
    Field(TypeId, usize),
    /// An operation, and one of its parameters.
    Parameter(usize, usize),
    Error(usize),
    /// An alias or a wrapper, or a struct through its undeclared properties.
    Contents(TypeId),
}

struct Use<'a> {
    holder: Holder,
    container: Container,
    /// Whether the holder is in another module, and whether it is a poor one to name.
    drawbacks: (bool, bool),
    description: Option<&'a String>,
}

/// One for each type.
pub fn of(merged: &Merged) -> Vec<Summary> {
    let summary = |(id, uses): (TypeId, Vec<Use>)| {
        let own = descriptions(merged, id).find(|text| !is_borrowed(text, &merged[id].kind, &uses));
        let by_others = uses.iter().filter(|usage| {
            use Holder::{Contents, Field, Variant};
            !matches!(usage.holder, Variant(of) | Field(of, _) | Contents(of) if of == id)
        });
        let best = by_others.min_by_key(|usage| (usage.drawbacks, usage.holder));
        (own.cloned(), best.map(|best| (best.container, best.holder)))
    };
    merged.ids().zip(uses(merged)).map(summary).collect()
}

/// Those of its schemas that have words in them, unlike `---`.
fn descriptions<'a>(merged: &'a Merged, id: TypeId) -> impl Iterator<Item = &'a String> {
    let description = |&schema: &SchemaId| merged.api.schemas[schema].docs.description.as_ref();
    let descriptions = merged[id].schemas.iter().filter_map(description);
    descriptions.filter(|text| text.contains(char::is_alphanumeric))
}

/// Whether `text` is about a list, map or union that holds the type.
fn is_borrowed(text: &String, kind: &Kind, uses: &[Use]) -> bool {
    let is_about_holder = |usage: &Use| match (usage.container, usage.holder) {
        (Container::None, Holder::Variant(_)) => usage.description == Some(text),
        (Container::None, _) => false,
        _ => usage.description == Some(text) || describes_list(text),
    };
    let holds_many = |(_, ty): &(_, &Ty)| container(ty) != Container::None;
    let is_single = !kind.members().iter().any(holds_many);
    uses.iter().any(is_about_holder) || (is_single && describes_list(text))
}

/// Whether it opens as "An array of" or "The list with" do.
fn describes_list(text: &str) -> bool {
    let opening = text.split_whitespace().take(5);
    let words: Vec<_> = opening.map(str::to_lowercase).collect();
    let is_preposition = |word: &String| ["of", "with", "containing"].contains(&word.as_str());
    let before = words.iter().position(is_preposition).map(|at| &words[..at]);
    let noun = before.and_then(<[_]>::last);
    noun.is_some_and(|word| ["array", "list", "collection"].contains(&word.as_str()))
}

fn container(ty: &Ty) -> Container {
    match ty.non_null() {
        Ty::List(_) => Container::List,
        Ty::Map(_) => Container::Map,
        _ => Container::None,
    }
}

/// For each type, all that holds it.
fn uses<'a>(merged: &'a Merged) -> Vec<Vec<Use<'a>>> {
    let mut uses: Vec<_> = merged.ids().map(|_| Vec::new()).collect();
    let mut add = |ty: &Ty, holder, (module, is_poor), description: Option<&'a String>| {
        if let Some(id) = ty.named().map(|schema| merged.type_of(schema)) {
            uses[id.0].push(Use {
                holder,
                container: container(ty),
                drawbacks: (module != merged[id].module, is_poor),
                description,
            });
        }
    };
    for id in merged.ids() {
        let (place, description) = ((merged[id].module, false), descriptions(merged, id).next());
        match &merged[id].kind {
            Kind::Struct(object) => {
                for (at, field) in object.fields.iter().enumerate() {
                    let description = field.docs.description.as_ref();
                    add(&field.value.ty, Holder::Field(id, at), place, description);
                }
                let others = Ty::Map(Box::new(object.others.clone()));
                add(&others, Holder::Contents(id), place, None);
            }
            Kind::Union(union) => {
                for variant in &union.variants {
                    add(&variant.value.ty, Holder::Variant(id), place, description);
                }
            }
            Kind::Wrapper(Typed { ty, .. }) | Kind::Alias(ty) => {
                add(ty, Holder::Contents(id), place, description)
            }
            Kind::Enum(_) => {}
        }
    }
    let (operations, webhooks) = (&merged.api.operations, &merged.api.webhooks);
    for (at, endpoint) in (operations.iter().enumerate()).chain(webhooks.iter().enumerate()) {
        let is_superseded = endpoint.docs.deprecated || endpoint.deprecation.successor.is_some();
        let is_poor = is_superseded || endpoint.method == "DELETE";
        let place = (endpoint.module, is_poor);
        let (request, success, error) = if endpoint.is_webhook {
            let answer = Holder::WebhookReply(at);
            (Holder::Webhook(at), answer, answer)
        } else {
            (Holder::Request(at), Holder::Reply(at), Holder::Error(at))
        };
        if let Some(body) = endpoint.body() {
            add(&body.value.ty, request, place, body.description.as_ref());
        }
        let is_success = |reply: &Reply| reply.status.starts_with(['1', '2', '3']);
        let has_success = endpoint.replies.iter().any(is_success);
        for reply in endpoint.plain_replies() {
            let succeeds = is_success(reply) || (reply.status == "default" && !has_success);
            if let Some(ty) = reply.payload.ty() {
                add(ty, if succeeds { success } else { error }, place, None);
            }
        }
        for (index, parameter) in endpoint.parameters.iter().enumerate() {
            let (ty, description) = (&parameter.value.ty, parameter.docs.description.as_ref());
            add(ty, Holder::Parameter(at, index), place, description);
        }
    }
    uses
}
