//! Writes a program that can call every operation, from the signatures of the generated crate.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use serde_json::Value;
use syn::ext::IdentExt;
use syn::{
    FnArg, GenericArgument, ImplItem, Item, Pat, PathArguments, PathSegment, Type, TypeParamBound,
};

/// The name and type of each argument, by module, type and method.
type Signatures = HashMap<(String, String, String), Vec<(String, String)>>;

/// `caller` is the program's fixed half.
pub fn source(files: &BTreeMap<String, String>, manifest: &Value, caller: &Path) -> String {
    let signatures = signatures(files);
    let lock = &manifest["lock"];
    let (mut table, mut functions) = (String::new(), String::new());
    for (index, (key, operation)) in lock["operations"].as_object().unwrap().iter().enumerate() {
        let text = |field: &str| operation[field].as_str().unwrap();
        let module = lock["modules"][text("product")].as_str().unwrap();
        let signature = |owner: &str, method: &str| {
            signatures.get(&(module.into(), owner.into(), method.into()))
        };
        let take = |name: &str, ty: &str| format!("inputs.take::<{ty}>({name:?})?");

        let (method, arguments) = (text("method"), signature("", text("method")).unwrap());
        let arguments: Vec<_> = arguments.iter().map(|(name, ty)| take(name, ty)).collect();
        let mut body = format!(
            "let mut call = client.{module}().{method}({});",
            arguments.join(", ")
        );
        for name in operation["inputs"]
            .as_object()
            .into_iter()
            .flat_map(|it| it.values())
        {
            let name = name.as_str().unwrap();
            if let Some(setter) = signature(text("call"), &format!("with_{name}")) {
                let value = take(name, &setter[0].1);
                body += &format!(
                    "\n    if inputs.has({name:?}) {{ call = call.with_{name}({value}); }}"
                );
            }
        }
        table += &format!("    ({key:?}, call_{index}),\n");
        functions += &format!(
            "fn call_{index}(client: &Client, inputs: &mut caller::Inputs) -> Result<u16, caller::Failure> {{\n    \
             {body}\n    caller::finish(call.send_blocking())\n}}\n"
        );
    }
    format!(
        "#![allow(deprecated, unused_mut, unused_variables)]\n\
         #[path = {caller:?}]\nmod caller;\n\
         use std::collections::BTreeMap;\nuse infobip::*;\n\
         fn main() {{ caller::serve(CALLS) }}\n\
         static CALLS: &[(&str, caller::Call)] = &[\n{table}];\n{functions}"
    )
}

/// The methods of a product's client are filed under no type.
fn signatures(files: &BTreeMap<String, String>) -> Signatures {
    let mut signatures = Signatures::new();
    for (path, text) in files {
        let ["src", module, "calls", _] = path.split('/').collect::<Vec<_>>()[..] else {
            continue;
        };
        for item in syn::parse_file(text).unwrap().items {
            let Item::Impl(block) = item else { continue };
            let owner = match &*block.self_ty {
                Type::Path(ty) => ty.path.get_ident().map(ToString::to_string),
                _ => continue,
            };
            for member in block.items {
                let ImplItem::Fn(method) = member else {
                    continue;
                };
                let (owner, name) = (owner.clone().unwrap_or_default(), method.sig.ident.unraw());
                let arguments = method.sig.inputs.iter().filter_map(argument).collect();
                signatures.insert((module.into(), owner, name.to_string()), arguments);
            }
        }
    }
    signatures
}

fn argument(input: &FnArg) -> Option<(String, String)> {
    let FnArg::Typed(input) = input else {
        return None;
    };
    let Pat::Ident(name) = &*input.pat else {
        return None;
    };
    Some((name.ident.unraw().to_string(), concrete(&input.ty)))
}

/// A type that can be passed as `ty`: `T` for `impl Into<T>`, and a list for `impl IntoIterator`.
fn concrete(ty: &Type) -> String {
    match ty {
        Type::Path(ty) => {
            let segments = ty.path.segments.iter();
            let segments = segments.map(|it| format!("{}{}", it.ident, generics(it, "<", ">")));
            segments.collect::<Vec<_>>().join("::")
        }
        Type::ImplTrait(ty) => match &ty.bounds[0] {
            TypeParamBound::Trait(it) if it.path.segments[0].ident == "Into" => {
                generics(&it.path.segments[0], "", "")
            }
            TypeParamBound::Trait(it) => generics(&it.path.segments[0], "Vec<", ">"),
            _ => panic!("an argument's bound is not a trait"),
        },
        _ => panic!("an argument's type is neither a path nor `impl Trait`"),
    }
}

fn generics(segment: &PathSegment, open: &str, close: &str) -> String {
    let PathArguments::AngleBracketed(list) = &segment.arguments else {
        return String::new();
    };
    let types = list.args.iter().filter_map(|argument| match argument {
        GenericArgument::Type(ty) => Some(concrete(ty)),
        GenericArgument::AssocType(item) => Some(concrete(&item.ty)),
        _ => None,
    });
    format!("{open}{}{close}", types.collect::<Vec<_>>().join(", "))
}
