//! What a program can name in a generated crate.

use std::collections::{BTreeMap, BTreeSet};

use quote::ToTokens;
use syn::{FnArg, ImplItem, Item, Visibility};

/// A line for each type, field, variant and method of the products, such as
/// `orders::Order.id: String` or `orders::Order::new(id: impl Into<String>) -> Self`.
pub fn of(files: &BTreeMap<String, String>) -> BTreeSet<String> {
    let mut lines = BTreeSet::new();
    for (path, text) in files {
        let module = path.strip_prefix("src/").and_then(|it| it.split_once('/'));
        let Some((module, _)) = module.filter(|(module, _)| *module != "runtime") else {
            continue;
        };
        // These exist only for a user's tests.
        if path.ends_with("/_mock.rs") {
            continue;
        }
        for item in syn::parse_file(text).unwrap().items {
            lines.extend(of_item(item).iter().map(|it| format!("{module}::{it}")));
        }
    }
    lines
}

fn of_item(item: Item) -> Vec<String> {
    match item {
        Item::Type(it) => vec![format!("{} = {}", it.ident, spell(&it.ty))],
        // The former names of types.
        Item::Use(it) if matches!(it.vis, Visibility::Public(_)) => {
            let text = it.tree.to_token_stream().to_string();
            let names = text.split(" as ").skip(1);
            names
                .filter_map(|it| it.split([' ', ',', '}']).next().map(String::from))
                .collect::<Vec<_>>()
        }
        Item::Struct(it) => {
            let public = it
                .fields
                .iter()
                .filter(|it| matches!(it.vis, Visibility::Public(_)));
            let fields = public
                .map(|field| format!("{}.{}: {}", it.ident, spell(&field.ident), spell(&field.ty)));
            fields.chain([it.ident.to_string()]).collect()
        }
        Item::Enum(it) => {
            let variants = it.variants.iter();
            variants
                .map(|variant| format!("{}::{}{}", it.ident, variant.ident, spell(&variant.fields)))
                .collect()
        }
        Item::Impl(it) => {
            let methods = it.items.iter().filter_map(|item| match item {
                ImplItem::Fn(method) => Some(&method.sig),
                _ => None,
            });
            let lines = methods.map(|method| {
                let arguments = method.inputs.iter().filter_map(|input| match input {
                    FnArg::Typed(it) => Some(format!("{}: {}", spell(&it.pat), spell(&it.ty))),
                    FnArg::Receiver(_) => None,
                });
                let arguments = arguments.collect::<Vec<_>>().join(", ");
                let output = spell(&method.output).replace("->", " -> ");
                format!(
                    "{}::{}({arguments}){output}",
                    spell(&it.self_ty),
                    method.ident
                )
            });
            lines.collect()
        }
        _ => Vec::new(),
    }
}

/// Without modules, which a file may import or spell out.
fn spell(tokens: &impl ToTokens) -> String {
    let text = tokens.to_token_stream().to_string();
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let mut pieces: Vec<_> = text.split(" :: ").collect();
    let last = pieces.pop().unwrap_or_default();
    let pieces = pieces.iter().map(|it| it.trim_end_matches(is_word));
    let text: String = pieces.chain([last]).collect();
    text.replace(' ', "").replace("impl", "impl ")
}
