//! What the feature `mock` adds to a module. It has a file of its own, which the compiler does not
//! even read while the feature is off.

use super::scope::Scope;
use super::source::{INDENT, Source};
use super::{calls, object};
use crate::model::Payload;
use crate::sdk::{Kind, Method, Module, Presence, Sdk, Struct, Type};

/// No extension can have this name, since it does not begin with a letter.
pub const MODULE: &str = "_mock";
/// Stands for a success that the document does not declare.
const UNDECLARED_STATUS: u16 = 299;

pub fn is_needed(sdk: &Sdk, module: &Module) -> bool {
    !module.calls.is_empty() || without_setters(sdk, module).next().is_some()
}

pub fn file(sdk: &Sdk, module: &Module) -> String {
    let (mut scope, mut body) = (Scope::new(sdk, None, &[]), Source::default());
    let positions = module.calls.iter().flat_map(|(_, positions)| positions);
    for method in positions.map(|&at| &sdk.methods[at]) {
        scope.import("mock::mockable");
        let calls = format!("{}::calls", scope.module(method.module));
        let call = format!("{calls}::{}", method.names.call);
        let replies = replies(method, &calls, &mut scope);
        body.paragraph(&format!("mockable!({call}, {replies});\n"));
        if let Some(request) = method.body() {
            scope.import("mock::HasBody");
            let ty = format!("{INDENT}type Body = {};\n", scope.spell(&request.value.ty));
            body.block(&format!("impl HasBody for {call} {{"), &ty, "}");
        }
    }
    for (ty, object) in without_setters(sdk, module) {
        let (module, name) = (scope.module(ty.module), &ty.name);
        let open = format!("/// With the feature `mock`.\nimpl {module}::{name} {{");
        body.block(&open, &object::setters(object, &mut scope).join("\n"), "}");
    }
    let mut source = scope.imports();
    source.append(&body);
    source.finish()
}

/// The type of a call's reply, and how a mock writes it.
fn replies(method: &Method, calls: &str, scope: &mut Scope<'_>) -> String {
    let cases = &method.plan.output.cases;
    let Some(reply) = &method.names.reply else {
        let (reply, writer) = match &cases[0].payload {
            Payload::Download => ("Vec<u8>".into(), "file"),
            other => (calls::payload(scope, other), calls::reader(other)),
        };
        return format!("{reply}, {}, {writer}", cases[0].usual_status);
    };
    let variants = cases.iter().zip(&method.names.cases).map(|(case, name)| {
        let status = case.usual_status;
        match &case.payload {
            Payload::Empty => format!("{name}({status})"),
            Payload::OptionalJson(_) => format!("{name}({status}, json_if_any)"),
            other => format!("{name}({status}, {})", calls::reader(other)),
        }
    });
    let variants = variants.collect::<Vec<_>>().join(", ");
    format!("{calls}::{reply}, {variants}, Unrecognized({UNDECLARED_STATUS}, bytes)")
}

/// Only a test builds a struct that is only ever received, so only the feature gives it setters.
fn without_setters<'a>(
    sdk: &'a Sdk,
    module: &'a Module,
) -> impl Iterator<Item = (&'a Type, &'a Struct)> {
    let ids = module.models.iter().flat_map(|(_, ids)| ids);
    let types = ids.map(|id| &sdk.types[id.0]);
    let structs = types.filter_map(|ty| match &ty.kind {
        Kind::Struct(object) => Some((ty, object)),
        _ => None,
    });
    structs.filter(|(_, object)| {
        let mut fields = object.fields.iter();
        !sdk.has_setters(object) && fields.any(|field| field.plan.presence != Presence::Required)
    })
}
