//! A program that names every field, variant and function of the shop's crate, with its exact types.

use quote::{ToTokens, format_ident, quote};
use syn::{FnArg, ImplItem, Item, Visibility};

use super::oracle::Files;

pub fn using_all_of(files: &Files) -> String {
    let modules = files
        .keys()
        .filter_map(|it| it.strip_prefix("src/")?.strip_suffix("/mod.rs"));
    let modules: Vec<_> = modules
        .filter(|it| !it.contains('/') && *it != "runtime")
        .collect();
    let has_batches = files.contains_key("src/runtime/batch/mod.rs");
    let batch = if has_batches { "runtime::batch" } else { "" };
    let mut program = String::new();
    for module in &modules {
        for (folder, import) in [("models", ""), ("calls", "::calls"), ("_mock", "")] {
            let start = format!("src/{module}/{folder}");
            let texts = files.iter().filter(|it| it.0.starts_with(&start));
            let items = texts.flat_map(|it| syn::parse_file(it.1).unwrap().items);
            let uses: String = items.map(|it| uses(&it)).collect();
            if !uses.is_empty() {
                program += &format!(
                    "mod {module}_{folder} {{\nuse std::collections::BTreeMap;\n\
                     use shop::{{{}, {module}{import}::*, {batch}}};\n{}}}\n",
                    modules.join(", "),
                    uses.replace("crate ::", "shop ::"),
                );
            }
        }
    }
    program
}

fn uses(item: &Item) -> String {
    let is_public = |it: &Visibility| matches!(it, Visibility::Public(_));
    let mut functions = Vec::new();
    match item {
        Item::Struct(it) => {
            for field in it.fields.iter().filter(|it| is_public(&it.vis)) {
                let (owner, name, ty) = (&it.ident, &field.ident, &field.ty);
                functions.push(quote!(fn f(it: #owner) -> #ty { it.#name }));
            }
            let derives = it.attrs.iter().filter(|it| it.path().is_ident("derive"));
            if derives
                .map(|it| it.to_token_stream().to_string())
                .any(|it| it.contains("Default"))
            {
                let owner = &it.ident;
                functions.push(quote!(fn f() -> #owner { Default::default() }));
            }
        }
        Item::Enum(it) => {
            for variant in &it.variants {
                let (owner, name) = (&it.ident, &variant.ident);
                functions.push(match variant.fields.iter().next().map(|it| &it.ty) {
                    Some(ty) => quote!(fn f(it: #ty) -> #owner { #owner::#name(it) }),
                    None => quote!(fn f() -> #owner { #owner::#name }),
                });
            }
        }
        Item::Use(it) if is_public(&it.vis) => {
            let text = it
                .tree
                .to_token_stream()
                .to_string()
                .replace([',', '}'], " ");
            for words in text
                .split(['{', ' '])
                .collect::<Vec<_>>()
                .windows(3)
                .filter(|it| it[1] == "as")
            {
                let [shown, former] = [words[0], words[2]].map(|it| format_ident!("{it}"));
                functions.push(quote!(fn f(it: #former) -> #shown { it }));
            }
        }
        Item::Type(it) => {
            let (name, ty) = (&it.ident, &it.ty);
            functions.push(quote!(fn f(it: #name) -> #ty { it }));
        }
        Item::Impl(it) => {
            let owner = &it.self_ty;
            for member in &it.items {
                let ImplItem::Fn(function) = member else {
                    continue;
                };
                if !is_public(&function.vis) && it.trait_.is_none() {
                    continue;
                }
                let (mut inputs, mut arguments) = (Vec::new(), Vec::new());
                for (at, input) in function.sig.inputs.iter().enumerate() {
                    let name = format_ident!("argument_{at}");
                    arguments.push(match input {
                        FnArg::Typed(it) if matches!(*it.ty, syn::Type::ImplTrait(_)) => {
                            let ty = &it.ty;
                            inputs.push(quote!(#name: #ty));
                            quote!(#name)
                        }
                        FnArg::Typed(typed) => {
                            let ty = &typed.ty;
                            quote!(None::<#ty>.unwrap())
                        }
                        FnArg::Receiver(_) => quote!(None.unwrap()),
                    });
                }
                let (name, output) = (&function.sig.ident, &function.sig.output);
                let output = output
                    .to_token_stream()
                    .to_string()
                    .replace("Self", &owner.to_token_stream().to_string());
                let output: syn::ReturnType = syn::parse_str(&output).unwrap();
                functions
                    .push(quote!(fn f(#(#inputs),*) #output { <#owner>::#name(#(#arguments),*) }));
            }
        }
        Item::Macro(it) if it.mac.path.is_ident("call") => {
            let mut tokens = it.mac.tokens.clone().into_iter();
            let (call, output) = (tokens.next(), tokens.skip(1).collect::<Vec<_>>());
            functions.push(quote!(fn f(it: #call) -> shop::Response<#(#output)*> { it.send_blocking().unwrap() }));
        }
        _ => {}
    }
    functions
        .iter()
        .map(|it| format!("const _: () = {{ {it} }};\n"))
        .collect::<String>()
}
