//! The rustdoc of an operation.

use indexmap::IndexMap;
use proc_macro2::TokenStream;
use quote::quote;

use super::doc::Doc;
use super::example::doctest;
use super::inline::web_url;
use crate::model::{Input, ModuleId, Rate, Reply, RequestBody, Ty};
use crate::sdk::{Batch, Case, Method, Module, Sdk};
use crate::text::{code, escaped};

pub fn of_method(sdk: &Sdk, operation: &Method) -> Doc {
    let mut doc = Doc::default();
    doc.text(operation.summary.as_deref().unwrap_or_default());
    doc.own(code(&operation.key));
    if let Some(at) = operation.successor {
        let successor = method_link(sdk, operation.module, &sdk.methods[at]);
        doc.own(format!("**Superseded** by {successor}."));
    }
    if operation.docs.description != operation.summary {
        doc.markdown(operation.docs.description.as_ref());
    }
    doc.own(facts(operation).join("\n"));

    let described = operation.plan.arguments.iter().filter_map(|&input| {
        let description = match input {
            Input::Parameter(index) => &operation.parameters[index].docs.description,
            Input::Body => &operation.body()?.description,
        };
        Some((operation.names.input(input), description.as_ref()?))
    });
    let items = described
        .map(|(name, text)| format!("- `{name}`: {}\n", text.trim().replace('\n', "\n  ")));
    let list: String = items.collect();
    if !list.is_empty() {
        doc.own("# Arguments").markdown(Some(list));
    }

    if let Some(example) = sdk.example(operation) {
        doc.own("# Example").own(doctest(sdk, &example));
    }

    let mut errors = IndexMap::<_, Vec<_>>::new();
    for reply @ Reply { status, .. } in operation.plain_replies() {
        if let Some(ty) = reply.payload.ty()
            && !status.starts_with(['1', '2', '3'])
        {
            errors.entry(link(sdk, ty)).or_default().push(&status[..]);
        }
    }
    if !errors.is_empty() {
        let items = errors
            .iter()
            .map(|(link, statuses)| format!("- {}: {link}\n", statuses.join(", ")));
        doc.own("# Errors")
            .own("[`Error::body_as`](crate::Error::body_as) reads the declared bodies:")
            .own(items.collect::<String>());
    }
    doc
}

fn facts(operation: &Method) -> Vec<String> {
    let mut facts = Vec::new();
    if operation.docs.early_access {
        facts.push("Early access: it may still change.".into());
    }
    if !operation.scopes.is_empty() {
        let scopes: Vec<_> = operation.scopes.iter().map(|scope| code(scope)).collect();
        facts.push(format!("Scopes: {}.", scopes.join(", ")));
    }
    facts.extend(operation.rates.iter().map(|rate| match rate {
        Rate::Window {
            requests,
            seconds: 1,
        } => format!("Rate limit: {requests} a second."),
        Rate::Window { requests, seconds } => {
            format!("Rate limit: {requests} in {seconds} seconds.")
        }
        Rate::Bucket {
            capacity,
            per_second,
        } => format!("Rate limit: {per_second} a second, in bursts of {capacity}."),
    }));
    if !operation.plan.repeatable {
        facts.push("Not retried once it may have been carried out.".into());
    }
    let names = &operation.names;
    for (reply, name) in operation.other_replies().zip(&names.other_replies) {
        let effect = match reply.framing {
            Some(_) => "reads the reply as a stream".into(),
            None => format!("asks for {}", code(reply.media_type())),
        };
        facts.push(format!("[`{name}`]({}::{name}) {effect}.", names.call));
    }
    for (body, name) in operation.bodies.iter().skip(1).zip(&names.other_bodies) {
        facts.push(format!(
            "[`{name}`](Self::{name}) sends {}.",
            code(&body.media_type)
        ));
    }
    let url = operation.external_docs.as_deref().and_then(web_url);
    facts.extend(url.map(|url| format!("[More about it]({url})")));
    facts.into_iter().map(|fact| format!("- {fact}")).collect()
}

pub fn link(sdk: &Sdk, ty: &Ty) -> String {
    match ty {
        Ty::Named(id) => {
            let ty = sdk.type_of(*id);
            format!("[`{}`](crate::{})", ty.name, sdk.path(ty))
        }
        other => code(&sdk.spell(other, "")),
    }
}

/// A link from the docs of `module`. Another product may be turned off, so it gets no link.
pub fn method_link(sdk: &Sdk, module: ModuleId, method: &Method) -> String {
    let Module { name, client, .. } = sdk.module(module);
    if method.module == module && sdk.has_client() {
        let (text, target) = (&method.names.method, link_target(method));
        format!("[`{text}`](crate::{name}::{client}::{target}())")
    } else {
        code(&sdk.method_path(method))
    }
}

/// A call is deprecated if the document says so, or if another has taken its place.
pub fn deprecation(sdk: &Sdk, operation: &Method) -> Option<TokenStream> {
    if !operation.is_superseded() {
        return None;
    }
    let successor = operation.successor.map(|at| &sdk.methods[at]);
    let successor = successor.map(|method| sdk.method_path(method));
    let successor = successor.or_else(|| operation.deprecation.successor.clone());
    let successor = successor.map(|path| format!("use {}", code(&path)));
    let sunset = operation.deprecation.sunset.as_ref().map(|day| {
        let day = day.replace(|c: char| !c.is_alphanumeric(), "-");
        format!("it ends on {day}")
    });
    let note = successor
        .into_iter()
        .chain(sunset)
        .collect::<Vec<_>>()
        .join("; ");
    Some(if note.is_empty() {
        quote!(#[deprecated])
    } else {
        quote!(#[deprecated(note = #note)])
    })
}

/// For the method that takes the body in another media type than the plain one.
pub fn of_other_body(operation: &Method, body: &RequestBody) -> Doc {
    let (plain, media_type) = (link_in("Self", operation), code(&body.media_type));
    Doc::of(format!("{plain} with a body of {media_type}."))
}

/// For the method of a call that asks for another reply than the plain one.
pub fn of_other_reply(sdk: &Sdk, operation: &Method, reply: &Reply) -> Doc {
    let media_type = code(reply.media_type());
    if reply.framing.is_none() {
        return Doc::of(format!("Sends the call, and asks for {media_type}."));
    }
    let data = (reply.payload.ty()).map_or("text".into(), |ty| link(sdk, ty));
    let mut doc = Doc::of(format!(
        "Sends the call, and gives the events of {media_type} as they arrive.\nThe data of each is {data}."
    ));
    if let Some(switch) = &operation.plan.output.switch {
        doc.own(format!("It sets {} to `true`.", code(&switch.key)));
    }
    doc
}

pub fn of_batch_method(operation: &Method, batch: &Batch) -> Doc {
    let (plain, limit) = (link_in("Self", operation), batch.max_entries);
    Doc::of(format!(
        "{plain} for any number of entries,\n{limit} to a call."
    ))
}

pub fn of_call(sdk: &Sdk, operation: &Method) -> Doc {
    let Module { name, client, .. } = sdk.module(operation.module);
    let method = link_in(&format!("{name}::{client}"), operation);
    Doc::of(format!("A call of {method}."))
}

/// A link to a method of the struct at the path `client`.
fn link_in(client: &str, method: &Method) -> String {
    let (text, target) = (escaped(&method.names.method), link_target(method));
    format!("[`{text}`]({client}::{target})")
}

/// A method's name without `r#`, since in a link `#` would start a fragment.
fn link_target(method: &Method) -> String {
    escaped(&method.names.method).replace("r#", "")
}

pub fn of_case(case: &Case) -> Doc {
    Doc::of(match case.statuses {
        (first, last) if first == last => format!("Status {first}."),
        (first, last) => format!("Any other status from {first} to {last}."),
    })
}
