//! The names that hand-written code defines, which the rules must leave to it.

use std::iter::repeat;

use syn::{Ident, ImplItem, Item, Type, UseTree, Visibility};

use crate::config::Config;

/// The runtime's names at the crate's root. This is a list of its own, since a new export of the
/// runtime must not rename the types of a crate.
const ROOT: &str = "Auth Bookmark Client ClientBuilder Date Deviation DeviationKind Download Error Items \
    Lenient Nullable Pacing Pages ParseTimeError RawCall Response Retry Sending Timestamp Upload Violation";

/// Each item of an extension, with its product's tag. Those of the crate's root have none.
pub struct Handwritten<'a>(Vec<(Option<&'a str>, Item)>);

impl<'a> Handwritten<'a> {
    pub fn new(config: &'a Config) -> Self {
        let items = config.extension_sources.iter().flat_map(|(name, source)| {
            let tag = config.settings.extensions[name].product.as_deref();
            // An extension that does not parse is left for the compiler to explain.
            repeat(tag).zip(syn::parse_file(source).map_or(Vec::new(), |file| file.items))
        });
        Self(items.collect())
    }

    /// The public names in a product's module, or with `None` at the crate's root.
    pub fn exports(&self, tag: Option<&str>) -> Vec<String> {
        let runtime = ROOT.split(' ').filter(|_| tag.is_none()).map(String::from);
        let items = self.0.iter().filter(|(own, _)| *own == tag);
        let of_extensions = items.flat_map(|(_, item)| exports(item));
        runtime.chain(of_extensions.map(Ident::to_string)).collect()
    }

    /// The methods that extensions add to the struct `client`.
    pub fn methods(&self, client: &str) -> Vec<String> {
        let members = self.0.iter().flat_map(|(_, item)| match item {
            Item::Impl(block) if is_named(&block.self_ty, client) => &block.items[..],
            _ => &[],
        });
        let names = members.filter_map(|member| match member {
            ImplItem::Fn(method) => Some(method.sig.ident.to_string()),
            _ => None,
        });
        names.collect()
    }
}

fn is_named(ty: &Type, name: &str) -> bool {
    matches!(ty, Type::Path(ty) if ty.path.segments.last().is_some_and(|last| last.ident == name))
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
