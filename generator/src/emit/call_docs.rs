//! The rustdoc of an operation.

use heck::ToSnakeCase;
use indexmap::IndexMap;

use super::doc::{Doc, code_list};
use super::example::doctest;
use super::inline::web_url;
use super::source::text_if;
use crate::model::{Input, ModuleId, Rate, Reply, Ty};
use crate::sdk::{Method, Module, Sdk};
use crate::text::{code, escaped};

pub fn of_method(sdk: &Sdk, operation: &Method) -> String {
    let mut doc = Doc::default();
    doc.text(operation.summary.as_deref().unwrap_or_default());
    doc.own(code(&operation.key));
    if let Some(at) = operation.plan.successor {
        let successor = method_link(sdk, operation.module, &sdk.methods[at]);
        doc.own(format!("**Superseded** by {successor}."));
    }
    if operation.docs.description != operation.summary {
        doc.markdown(operation.docs.description.as_ref());
    }
    doc.own(facts(operation));

    let mut arguments = String::new();
    for &input in &operation.plan.arguments {
        let description = match input {
            Input::Parameter(index) => &operation.parameters[index].docs.description,
            Input::Body => &operation.bodies[0].description,
        };
        if let Some(text) = description {
            let text = text.trim().replace('\n', "\n  ");
            arguments += &format!("- `{}`: {text}\n", operation.names.input(input));
        }
    }
    if !arguments.is_empty() {
        doc.own("# Arguments").markdown(Some(&arguments));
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
        let item = |(link, statuses): (_, Vec<_>)| format!("- {}: {link}\n", statuses.join(", "));
        doc.own("# Errors")
            .own("[`Error::body_as`](crate::Error::body_as) reads the declared bodies:")
            .own(errors.into_iter().map(item).collect::<String>());
    }
    let name = &operation.names.method;
    doc.aliases(name, operation.declared_id(), str::to_snake_case);
    doc.0
}

fn facts(operation @ Method { names, .. }: &Method) -> String {
    let mut facts = String::new();
    if operation.docs.early_access {
        facts += "- Early access: it may still change.\n";
    }
    if !operation.scopes.is_empty() {
        facts += &format!("- Scopes: {}.\n", code_list(&operation.scopes));
    }
    for rate in &operation.rates {
        let pace = match *rate {
            Rate::Window { requests, seconds } => match seconds {
                1 => format!("{requests} a second"),
                _ => format!("{requests} in {seconds} seconds"),
            },
            Rate::Bucket {
                capacity,
                per_second,
            } => format!("{per_second} a second, in bursts of {capacity}"),
        };
        facts += &format!("- Rate limit: {pace}.\n");
    }
    if !operation.plan.repeatable {
        facts += "- Not retried once it may have been carried out.\n";
    }
    for (reply, name) in operation.other_replies().zip(&names.other_replies) {
        let effect = match reply.framing {
            Some(_) => "reads the reply as a stream".into(),
            None => format!("asks for {}", code(reply.media_type())),
        };
        facts += &format!("- [`{name}`]({}::{name}) {effect}.\n", names.call);
    }
    for (body, name) in operation.bodies.iter().skip(1).zip(&names.other_bodies) {
        let media_type = code(&body.media_type);
        facts += &format!("- [`{name}`](Self::{name}) sends {media_type}.\n");
    }
    let url = operation.external_docs.as_deref().and_then(web_url);
    facts.extend(url.map(|url| format!("- [More about it]({url})")));
    facts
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
pub fn deprecation(sdk: &Sdk, operation: &Method) -> String {
    if !operation.is_superseded() {
        return String::new();
    }
    let successor = (operation.plan.successor).map(|at| sdk.method_path(&sdk.methods[at]));
    let successor = successor.or_else(|| operation.deprecation.successor.clone());
    let mut notes = Vec::new();
    notes.extend(successor.map(|path| format!("use {}", code(&path))));
    if let Some(day) = &operation.deprecation.sunset {
        let day = day.replace(|c: char| !c.is_alphanumeric(), "-");
        notes.push(format!("it ends on {day}"));
    }
    let note = format!("(note = {:?})", notes.join("; "));
    format!("#[deprecated{}]\n", text_if(!notes.is_empty(), &note))
}

/// For the method of a call that asks for another reply than the plain one.
pub fn of_other_reply(sdk: &Sdk, operation: &Method, reply: &Reply) -> String {
    let media_type = code(reply.media_type());
    if reply.framing.is_none() {
        return format!("/// Sends the call, and asks for {media_type}.\n");
    }
    let data = (reply.payload.ty()).map_or("text".into(), |ty| link(sdk, ty));
    let mut doc = format!(
        "/// Sends the call, and gives the events of {media_type} as they arrive.\n\
         /// The data of each is {data}.\n"
    );
    if let Some(switch) = &operation.plan.output.switch {
        doc += &format!("///\n/// It sets {} to `true`.\n", code(&switch.key));
    }
    doc
}

/// A link to a method of the struct at the path `client`.
pub fn link_in(client: &str, method: &Method) -> String {
    let (text, target) = (escaped(&method.names.method), link_target(method));
    format!("[`{text}`]({client}::{target})")
}

/// A method's name without `r#`, since in a link `#` would start a fragment.
fn link_target(method: &Method) -> String {
    escaped(&method.names.method).replace("r#", "")
}
