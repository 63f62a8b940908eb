//! What the feature `mock` adds to a module. It has a file of its own, which the compiler does not
//! even read while the feature is off.

use super::calls::reader;
use super::object;
use super::scope::Scope;
use super::source::implementation;
use crate::model::Payload;
use crate::sdk::{Field, Kind, Method, Module, Presence, Sdk, Struct, Type};

/// No extension can have this name, since it does not begin with a letter.
pub const MODULE: &str = "_mock";
/// Stands for a success that the document does not declare.
const UNDECLARED_STATUS: u16 = 299;

pub fn is_needed(sdk: &Sdk, module: &Module) -> bool {
    !module.calls.is_empty() || !without_setters(sdk, module).is_empty()
}

pub fn file(sdk: &Sdk, module: &Module) -> syn::Result<String> {
    let (mut scope, mut items) = (Scope::new(sdk, None, &[]), Vec::new());
    let path = scope.module(module.id);
    let positions = module.calls.iter().flat_map(|(_, positions)| positions);
    for method in positions.map(|&at| &sdk.methods[at]) {
        scope.import("crate::runtime::mock", "mockable");
        let call = format!("{path}::calls::{}", method.names.call);
        let replies = replies(method, path, &mut scope);
        items.push(format!("mockable!({call}, {replies});"));
        if let Some(request) = method.body() {
            scope.import("crate::runtime::mock", "HasBody");
            let ty = format!("type Body = {};", scope.spell(&request.value.ty));
            items.push(implementation(&format!("HasBody for {call}"), &[ty]));
        }
    }
    for (ty, object) in without_setters(sdk, module) {
        let setters = object::setters(object, &mut scope);
        let setters = implementation(&sdk.path(ty), &setters);
        items.push(format!("/// With the feature `mock`.\n{setters}"));
    }
    scope.finish(items)
}

/// The type of a call's reply, and how a mock writes it.
fn replies(method: &Method, module: &str, scope: &mut Scope) -> String {
    let cases = &method.plan.output.cases;
    let Some(reply) = &method.names.reply else {
        let (reply, writer) = match &cases[0].payload {
            Payload::Download => ("Vec<u8>".into(), "file"),
            other => (scope.payload(other), reader(other)),
        };
        return format!("{reply}, {}, {writer}", cases[0].usual_status);
    };
    let variants = cases.iter().zip(&method.names.cases).map(|(case, name)| {
        let status = case.usual_status;
        match &case.payload {
            Payload::Empty => format!("{name}({status})"),
            Payload::OptionalJson(_) => format!("{name}({status}, json_if_any)"),
            other => format!("{name}({status}, {})", reader(other)),
        }
    });
    let variants = variants.collect::<Vec<_>>().join(", ");
    format!("{module}::calls::{reply}, {variants}, Unrecognized({UNDECLARED_STATUS}, bytes)")
}

/// Only a test builds a struct that is only ever received, so only the feature gives it setters.
fn without_setters<'a>(sdk: &'a Sdk, module: &Module) -> Vec<(&'a Type, &'a Struct)> {
    let is_optional = |field: &Field| field.plan.presence != Presence::Required;
    let ids = module.models.iter().flat_map(|(_, ids)| ids);
    let types = (ids.map(|id| &sdk.types[id.0])).filter(|ty| ty.fields().iter().any(is_optional));
    let structs = types.filter_map(|ty| match &ty.kind {
        Kind::Struct(object) if !sdk.has_setters(object) => Some((ty, object)),
        _ => None,
    });
    structs.collect()
}
