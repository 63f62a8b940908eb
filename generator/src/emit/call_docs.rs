//! The rustdoc of an operation.

use indexmap::IndexMap;
use proc_macro2::TokenStream;
use quote::quote;

use super::doc::Doc;
use super::inline::{code, printable, web_url};
use crate::model::{Api, Batch, Case, Input, Operation, Rate, Ty};
use crate::naming::escaped;

pub fn of_method(api: &Api, operation: &Operation) -> Doc {
    let mut doc = Doc::default();
    doc.text(operation.summary.as_deref().unwrap_or_default());
    doc.own(code(&operation.key));
    if operation.docs.description != operation.summary {
        doc.markdown(operation.docs.description.as_ref());
    }
    doc.own(facts(operation).join("\n"));

    let described = operation.arguments.iter().filter_map(|input| match input {
        Input::Parameter(index) => {
            let parameter = &operation.parameters[*index];
            Some((&parameter.name, parameter.docs.description.as_ref()?))
        }
        Input::Body => Some((
            &operation.names.body,
            operation.body.as_ref()?.description.as_ref()?,
        )),
    });
    let items = described
        .map(|(name, text)| format!("- `{name}`: {}\n", text.trim().replace('\n', "\n  ")));
    let list: String = items.collect();
    if !list.is_empty() {
        doc.own("# Arguments").markdown(Some(list));
    }

    let mut errors = IndexMap::<_, Vec<_>>::new();
    for (status, response) in operation
        .responses
        .iter()
        .filter(|(status, _)| !status.starts_with(['1', '2', '3']))
    {
        if let Some(ty) = response.payload.ty() {
            errors.entry(ty).or_default().push(status.as_str());
        }
    }
    if !errors.is_empty() {
        let items = errors
            .iter()
            .map(|(ty, statuses)| format!("- {}: {}\n", statuses.join(", "), link(api, ty)));
        doc.own("# Errors")
            .own("[`Error::body_as`](crate::Error::body_as) reads the declared bodies:")
            .own(items.collect::<String>());
    }
    doc
}

fn facts(operation: &Operation) -> Vec<String> {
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
    if !operation.repeatable {
        facts.push("Not retried once it may have been carried out.".into());
    }
    let url = operation.external_docs.as_deref().and_then(web_url);
    facts.extend(url.map(|url| format!("[More about it]({url})")));
    facts.into_iter().map(|fact| format!("- {fact}")).collect()
}

pub fn link(api: &Api, ty: &Ty) -> String {
    match ty {
        Ty::Named(id) => format!("[`{}`](crate::{})", api.types[*id].name, api.path(*id)),
        other => code(&api.spell(other, "")),
    }
}

pub fn deprecation(api: &Api, operation: &Operation) -> Option<TokenStream> {
    if !operation.docs.deprecated {
        return None;
    }
    let successor = operation.deprecation.successor.as_ref().map(|id| {
        let found = api.operations.iter().find(|other| other.id == *id);
        let method = found.map(|it| api.method_path(it));
        format!("use {}", code(method.as_ref().unwrap_or(id)))
    });
    let sunset = operation.deprecation.sunset.as_ref().map(|day| {
        format!(
            "it ends on {}",
            printable(day).replace(|c: char| !c.is_alphanumeric(), "-")
        )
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

pub fn of_batch_method(operation: &Operation, batch: &Batch) -> Doc {
    let method = escaped(&operation.names.method);
    Doc::of(format!(
        "[`{method}`](Self::{}) for any number of entries,\n{} to a call.",
        link_target(&method),
        batch.limit
    ))
}

pub fn of_call(api: &Api, operation: &Operation) -> Doc {
    let (module, method) = (
        api.module(operation.module),
        escaped(&operation.names.method),
    );
    Doc::of(format!(
        "A call of [`{method}`]({}::{}::{}).",
        module.name,
        module.client,
        link_target(&method)
    ))
}

/// In a link, `#` would start a fragment.
fn link_target(identifier: &str) -> &str {
    identifier.trim_start_matches("r#")
}

pub fn of_case(case: &Case) -> Doc {
    Doc::of(match case.statuses {
        (first, last) if first == last => format!("Status {first}."),
        (first, last) => format!("Any other status from {first} to {last}."),
    })
}
