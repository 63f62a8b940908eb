//! The names that hand-written code defines, which the rules must leave to it.

use std::collections::HashMap;

use syn::{Ident, ImplItem, Item, Type, UseTree, Visibility};

use crate::config::Config;

/// The runtime's names at the crate's root. This is a list of its own, since a new export of the
/// runtime must not rename the types of a crate.
const ROOT: &str = "Auth Bookmark Client ClientBuilder Date Deviation DeviationKind Download Error Items \
    Lenient Nullable Pacing Pages ParseTimeError RawCall Response Retry Sending Timestamp Upload Violation";

#[derive(Default)]
pub struct Handwritten<'a> {
    /// The public names of each product's extensions, by its tag.
    pub exports: HashMap<&'a str, Vec<String>>,
    pub root_names: Vec<String>,
    /// The methods that extensions add to each struct.
    pub methods: HashMap<String, Vec<String>>,
}

impl<'a> Handwritten<'a> {
    pub fn new(config: &'a Config) -> Self {
        let mut found = Self::default();
        found.root_names.extend(ROOT.split(' ').map(String::from));
        for (name, source) in &config.extension_sources {
            let names = match &config.settings.extensions[name].product {
                Some(tag) => found.exports.entry(tag).or_default(),
                None => &mut found.root_names,
            };
            // An extension that does not parse is left for the compiler to explain.
            for item in syn::parse_file(source).map_or(Vec::new(), |file| file.items) {
                names.extend(exports(&item).into_iter().map(Ident::to_string));
                if let Item::Impl(block) = item
                    && let Type::Path(ty) = *block.self_ty
                    && let Some(last) = ty.path.segments.last()
                {
                    let methods = found.methods.entry(last.ident.to_string()).or_default();
                    methods.extend(block.items.iter().filter_map(method_name));
                }
            }
        }
        found
    }
}

fn method_name(member: &ImplItem) -> Option<String> {
    match member {
        ImplItem::Fn(method) => Some(method.sig.ident.to_string()),
        _ => None,
    }
}

fn exports(item: &Item) -> Vec<&Ident> {
    let is_public = |visibility: &Visibility| !matches!(visibility, Visibility::Inherited);
    match item {
        Item::Struct(item) if is_public(&item.vis) => vec![&item.ident],
        Item::Enum(item) if is_public(&item.vis) => vec![&item.ident],
        Item::Type(item) if is_public(&item.vis) => vec![&item.ident],
        Item::Trait(item) if is_public(&item.vis) => vec![&item.ident],
        Item::Use(item) if is_public(&item.vis) => imports(&item.tree),
        _ => Vec::new(),
    }
}

fn imports(tree: &UseTree) -> Vec<&Ident> {
    match tree {
        UseTree::Path(path) => imports(&path.tree),
        UseTree::Name(name) => vec![&name.ident],
        UseTree::Rename(alias) => vec![&alias.rename],
        UseTree::Group(group) => group.items.iter().flat_map(imports).collect(),
        UseTree::Glob(_) => Vec::new(),
    }
}
