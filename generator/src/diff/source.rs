//! A crate's files, read back as a compiler would read them: without docs, and item by item.
//!
//! This knows Rust, and not what `emit` prints. So whatever `emit` comes to print is compared too.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::{Delimiter, Group, Spacing, TokenStream, TokenTree};
use quote::ToTokens;
use syn::parse::ParseStream;
use syn::punctuated::Punctuated;
use syn::{Attribute, FnArg, ImplItem, Item, Token, UseTree, Visibility};

/// An item of a file, or a member of an `impl`.
pub struct Piece {
    /// The type that it is, or belongs to.
    pub type_name: String,
    /// The type that it is another name for.
    target: Option<String>,
    pub signatures: Vec<Signature>,
    pub code: String,
}

impl Piece {
    pub fn owner(&self) -> &str {
        self.target.as_ref().unwrap_or(&self.type_name)
    }
}

/// Something that a program can write, and all that decides whether that compiles.
#[derive(PartialEq)]
pub struct Signature {
    /// What follows the type's name, such as `.city` or `::new`.
    pub member: String,
    pub text: String,
    /// The `cfg` attributes that it stands behind.
    pub gates: BTreeSet<String>,
}

/// A file's code as one line, and its pieces.
pub fn read(path: &str, text: &str) -> syn::Result<(String, Vec<Piece>)> {
    if path.ends_with(".md") {
        return Ok(Default::default());
    }
    if !path.ends_with(".rs") {
        let lines = text.lines().filter(|it| !it.starts_with("description = "));
        return Ok((lines.collect::<Vec<_>>().join(" "), Vec::new()));
    }
    let tokens = without_docs(text.parse()?, false);
    let items = syn::parse2::<syn::File>(tokens.clone())?.items;
    Ok((spell(&tokens), items.iter().flat_map(pieces).collect()))
}

/// Each feature, with all that it turns on, and the crate's version.
pub fn cargo(text: &str) -> (BTreeMap<String, BTreeSet<String>>, String) {
    let table = toml::Value::Table(text.parse().unwrap_or_default());
    let features = table.get("features").and_then(|it| it.as_table());
    let direct = |name: &str| {
        let list = features.and_then(|it| it.get(name)?.as_array());
        list.into_iter().flatten().filter_map(|it| it.as_str())
    };
    let names = features.into_iter().flat_map(|it| it.keys());
    let features = names.map(|name| {
        let all = crate::model::reachable([&name[..]], direct).into_iter();
        (name.clone(), all.map(String::from).collect())
    });
    let version = table
        .get("package")
        .and_then(|it| it.get("version")?.as_str());
    (features.collect(), version.unwrap_or_default().into())
}

/// An operation's id is left out too: it is the first field of its description.
fn without_docs(tokens: TokenStream, is_operation: bool) -> TokenStream {
    let mut kept = Vec::<TokenTree>::new();
    for token in tokens {
        let TokenTree::Group(group) = token else {
            let is_id = is_operation && kept.len() == 2 && kept[0].to_string() == "id";
            kept.push(if is_id { kept[0].clone() } else { token });
            continue;
        };
        let follows = |text: &str| kept.last().is_some_and(|it| it.to_string() == text);
        let is_doc = group.delimiter() == Delimiter::Bracket
            && matches!(group.stream().into_iter().next(), Some(TokenTree::Ident(it)) if it == "doc");
        if is_doc && (follows("#") || follows("!")) {
            kept.truncate(kept.len().saturating_sub(1 + usize::from(follows("!"))));
        } else {
            let is_operation =
                matches!(kept.last(), Some(TokenTree::Ident(it)) if it == "Operation");
            let inner = without_docs(group.stream(), is_operation);
            kept.push(Group::new(group.delimiter(), inner).into());
        }
    }
    kept.into_iter().collect()
}

fn pieces(item: &Item) -> Vec<Piece> {
    let whole = |attributes: &[Attribute], text: String| vec![signature("", text, attributes)];
    let (name, visibility, signatures) = match item {
        Item::Impl(it) if it.trait_.is_none() => {
            let members = it.items.iter();
            return members.map(|member| member_piece(it, member)).collect();
        }
        Item::Impl(it) => {
            let code = spell(it);
            let header = code.split(" {").next().unwrap_or_default();
            let types = it.items.iter().filter(|it| matches!(it, ImplItem::Type(_)));
            let text = types
                .map(spell)
                .fold(header.to_owned(), |a, b| a + " " + &b);
            (
                last_name(&it.self_ty),
                None,
                vec![signature(&format!(" {header}"), text, &it.attrs)],
            )
        }
        Item::Struct(it) => {
            let public = it
                .fields
                .iter()
                .enumerate()
                .filter(|it| is_public(&it.1.vis));
            let fields = public.map(|(at, field)| {
                let name = field.ident.as_ref().map_or(at.to_string(), spell);
                signature(&format!(".{name}"), spell(&field.ty), &field.attrs)
            });
            let is_open = it.fields.iter().any(|it| !is_public(&it.vis));
            let head = format!("struct {}{}", it.ident, spell(&it.generics));
            (
                spell(&it.ident),
                Some(&it.vis),
                of_type(head, &it.attrs, fields.collect(), is_open),
            )
        }
        Item::Enum(it) => {
            let variants = it.variants.iter().map(|variant| {
                let text = format!("{}{}", variant.ident, spell(&variant.fields));
                signature(&format!("::{}", variant.ident), text, &variant.attrs)
            });
            let head = format!("enum {}{}", it.ident, spell(&it.generics));
            (
                spell(&it.ident),
                Some(&it.vis),
                of_type(head, &it.attrs, variants.collect(), false),
            )
        }
        Item::Type(it) => {
            let text = format!(
                "type {}{} = {}",
                it.ident,
                spell(&it.generics),
                spell(&it.ty)
            );
            (spell(&it.ident), Some(&it.vis), whole(&it.attrs, text))
        }
        Item::Fn(it) => (
            spell(&it.sig.ident),
            Some(&it.vis),
            whole(&it.attrs, function(&it.sig)),
        ),
        Item::Mod(it) => (
            spell(&it.ident),
            Some(&it.vis),
            whole(&it.attrs, format!("mod {}", it.ident)),
        ),
        Item::Use(it) if is_public(&it.vis) => return re_exports(&it.tree, &it.attrs),
        Item::Use(_) => return Vec::new(),
        // A macro implements traits and methods for the first type that it is given.
        Item::Macro(it) => {
            let types = it.mac.parse_body_with(leading_types).unwrap_or_default();
            let first_token = it.mac.tokens.clone().into_iter().next();
            let name = types.first().map_or(spell(&first_token), last_name);
            let head = format!("{}!", spell(&it.mac.path));
            let text = format!(
                "{head}({})",
                types.iter().map(spell).collect::<Vec<_>>().join(", ")
            );
            (
                name,
                None,
                vec![signature(&format!(" {head}"), text, &it.attrs)],
            )
        }
        Item::Static(it) => (
            spell(&it.ident),
            Some(&it.vis),
            whole(&it.attrs, spell(&it.ty)),
        ),
        Item::Const(it) => (
            spell(&it.ident),
            Some(&it.vis),
            whole(&it.attrs, spell(&it.ty)),
        ),
        other => (spell(other), None, whole(&[], spell(other))),
    };
    let signatures = Some(signatures).filter(|_| visibility.is_none_or(is_public));
    if signatures.is_none() && matches!(item, Item::Mod(_)) {
        return Vec::new();
    }
    vec![Piece {
        type_name: name,
        target: None,
        signatures: signatures.unwrap_or_default(),
        code: spell(item),
    }]
}

/// The types that a macro's input starts with. What follows them is data.
fn leading_types(input: ParseStream) -> syn::Result<Vec<syn::Type>> {
    let mut types = Vec::new();
    while let Ok(ty) = input.fork().parse::<syn::Type>() {
        input.parse::<syn::Type>()?;
        if !input.is_empty() && input.parse::<Token![,]>().is_err() {
            break;
        }
        types.push(ty);
    }
    input.parse::<TokenStream>()?;
    Ok(types)
}

/// A piece for each name. What a glob offers is compared where it is defined.
fn re_exports(tree: &UseTree, attributes: &[Attribute]) -> Vec<Piece> {
    let (target, name) = match tree {
        UseTree::Path(it) => return re_exports(&it.tree, attributes),
        UseTree::Group(it) => {
            let items = it.items.iter();
            return items.flat_map(|it| re_exports(it, attributes)).collect();
        }
        UseTree::Glob(_) => return Vec::new(),
        UseTree::Name(it) => (spell(&it.ident), spell(&it.ident)),
        UseTree::Rename(it) => (spell(&it.ident), spell(&it.rename)),
    };
    let code = format!("use {target} as {name}");
    vec![Piece {
        type_name: name,
        target: Some(target),
        signatures: vec![signature("", code.clone(), attributes)],
        code,
    }]
}

fn member_piece(owner: &syn::ItemImpl, member: &ImplItem) -> Piece {
    let (name, text, attributes, is_public) = match member {
        ImplItem::Fn(it) => (
            spell(&it.sig.ident),
            function(&it.sig),
            &it.attrs,
            is_public(&it.vis),
        ),
        ImplItem::Const(it) => (
            spell(&it.ident),
            spell(&it.ty),
            &it.attrs,
            is_public(&it.vis),
        ),
        other => (spell(other), spell(other), &owner.attrs, true),
    };
    let mut signature = signature(&format!("::{name}"), text, attributes);
    signature.gates.extend(gates(&owner.attrs));
    Piece {
        type_name: last_name(&owner.self_ty),
        target: None,
        signatures: is_public.then_some(signature).into_iter().collect(),
        code: spell(member),
    }
}

/// Unless a type is open to new members, a program can rely on its having no others.
fn of_type(
    head: String,
    attributes: &[Attribute],
    mut members: Vec<Signature>,
    is_open: bool,
) -> Vec<Signature> {
    let named = |name: &'static str| attributes.iter().filter(move |it| it.path().is_ident(name));
    if !is_open && named("non_exhaustive").next().is_none() {
        let names: BTreeSet<_> = members.iter().map(|it| &it.member[..]).collect();
        members.push(signature(" members", String::from_iter(names), &[]));
    }
    let traits = named("derive")
        .flat_map(|it| it.parse_args_with(Punctuated::<syn::Path, Token![,]>::parse_terminated));
    for name in traits.flatten() {
        let text = format!(
            "impl {} for {}",
            spell(&name),
            head.split(' ').nth(1).unwrap_or_default()
        );
        members.push(signature(&format!(" {text}"), text, &[]));
    }
    members.push(signature("", head, attributes));
    members
}

/// Without the names of its arguments, which no caller writes.
fn function(signature: &syn::Signature) -> String {
    let inputs = signature.inputs.iter().map(|input| match input {
        FnArg::Typed(it) => spell(&it.ty),
        FnArg::Receiver(it) => spell(it).trim_start_matches("mut ").into(),
    });
    let whole = spell(signature);
    let start = whole.split('(').next().unwrap_or_default();
    let (output, bounds) = (
        spell(&signature.output),
        spell(&signature.generics.where_clause),
    );
    let text = format!(
        "{start}({}) {output} {bounds}",
        inputs.collect::<Vec<_>>().join(", ")
    );
    text.trim().into()
}

fn signature(member: &str, text: String, attributes: &[Attribute]) -> Signature {
    Signature {
        member: member.into(),
        text,
        gates: gates(attributes).collect(),
    }
}

fn gates(attributes: &[Attribute]) -> impl Iterator<Item = String> {
    let gates = attributes.iter().filter(|it| it.path().is_ident("cfg"));
    gates.map(spell)
}

fn is_public(visibility: &Visibility) -> bool {
    matches!(visibility, Visibility::Public(_))
}

fn last_name(path: &impl ToTokens) -> String {
    let text = spell(path);
    let path = text.split('<').next().unwrap_or_default();
    path.rsplit([':', ' ']).next().unwrap_or_default().into()
}

/// On one line, and the same however the lines were broken.
fn spell(tokens: &impl ToTokens) -> String {
    fn write(tokens: TokenStream, text: &mut String) {
        let close = |text: &mut String, bracket| {
            text.truncate(text.trim_end_matches([',', ' ']).len());
            text.push_str(bracket);
        };
        let mut is_joined = false;
        for token in tokens {
            let was_joined = std::mem::take(&mut is_joined);
            match token {
                TokenTree::Group(group) => {
                    let (opening, closing) = match group.delimiter() {
                        Delimiter::Parenthesis => ("(", ")"),
                        Delimiter::Bracket => ("[", "]"),
                        Delimiter::Brace => (" { ", " } "),
                        Delimiter::None => ("", ""),
                    };
                    text.push_str(opening);
                    write(group.stream(), text);
                    close(text, closing);
                }
                TokenTree::Punct(it) => {
                    is_joined = it.spacing() == Spacing::Joint;
                    match it.as_char() {
                        '>' if was_joined && text.ends_with(['-', '=']) => text.push_str("> "),
                        '>' => close(text, ">"),
                        ':' if !is_joined && !text.ends_with(':') => text.push_str(": "),
                        mark @ (',' | ';') => text.extend([mark, ' ']),
                        mark => text.push(mark),
                    }
                }
                word => {
                    if text.ends_with(|it: char| it.is_alphanumeric() || "_>]".contains(it)) {
                        text.push(' ');
                    }
                    text.push_str(&word.to_string());
                }
            }
        }
    }
    let mut text = String::new();
    write(tokens.to_token_stream(), &mut text);
    text.trim_end_matches([',', ' ']).into()
}
