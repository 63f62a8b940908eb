//! The names that hand-written code defines, which the rules must leave to it.

use syn::{ImplItem, Item, Type, UseTree, Visibility};

use crate::config::Config;

/// The runtime's names at the crate's root. This is a list of its own, since a new export of the
/// runtime must not rename the types of a crate.
const ROOT: &str = "Auth Bookmark Client ClientBuilder Date Deviation DeviationKind Download Error Items \
    Lenient Nullable Pacing Pages ParseTimeError RawCall Response Retry Sending Timestamp Upload Violation";

pub struct Handwritten<'a> {
    /// Each item of an extension, with its product's tag. Those of the crate's root have none.
    items: Vec<(Option<&'a str>, Item)>,
}

impl<'a> Handwritten<'a> {
    pub fn new(config: &'a Config) -> Self {
        let mut items = Vec::new();
        for (name, source) in &config.extension_sources {
            let tag = config.settings.extensions[name].product.as_deref();
            // An extension that does not parse is left for the compiler to explain.
            let own = syn::parse_file(source).map_or(Vec::new(), |file| file.items);
            items.extend(own.into_iter().map(|item| (tag, item)));
        }
        Self { items }
    }

    /// The public names in a product's module, or with `None` at the crate's root.
    pub fn exports(&self, tag: Option<&str>) -> Vec<String> {
        let runtime = ROOT.split(' ').filter(|_| tag.is_none()).map(String::from);
        let items = self.items.iter().filter(|(own, _)| *own == tag);
        let of_extensions = items.flat_map(|(_, item)| exports(item));
        runtime.chain(of_extensions).collect()
    }

    /// The methods that extensions add to the struct `client`.
    pub fn methods(&self, client: &str) -> Vec<String> {
        let mut names = Vec::new();
        for (_, item) in &self.items {
            if let Item::Impl(block) = item
                && let Type::Path(ty) = &*block.self_ty
                && (ty.path.segments.last()).is_some_and(|last| last.ident == client)
            {
                names.extend(block.items.iter().filter_map(|member| match member {
                    ImplItem::Fn(method) => Some(method.sig.ident.to_string()),
                    _ => None,
                }));
            }
        }
        names
    }
}

fn exports(item: &Item) -> Vec<String> {
    let (visibility, names) = match item {
        Item::Struct(item) => (&item.vis, vec![item.ident.to_string()]),
        Item::Enum(item) => (&item.vis, vec![item.ident.to_string()]),
        Item::Type(item) => (&item.vis, vec![item.ident.to_string()]),
        Item::Trait(item) => (&item.vis, vec![item.ident.to_string()]),
        Item::Use(item) => (&item.vis, imports(&item.tree)),
        _ => return Vec::new(),
    };
    match visibility {
        Visibility::Inherited => Vec::new(),
        _ => names,
    }
}

fn imports(tree: &UseTree) -> Vec<String> {
    match tree {
        UseTree::Path(path) => imports(&path.tree),
        UseTree::Name(name) => vec![name.ident.to_string()],
        UseTree::Rename(alias) => vec![alias.rename.to_string()],
        UseTree::Group(group) => group.items.iter().flat_map(imports).collect(),
        UseTree::Glob(_) => Vec::new(),
    }
}
