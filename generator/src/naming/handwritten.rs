//! The names that hand-written code defines, which the rules must leave to it.

use std::collections::HashMap;

use syn::{ImplItem, Item, Type, UseTree, Visibility};

use crate::config::Config;
use crate::embedded;

pub struct Handwritten<'a> {
    /// The items of the extensions, by their product's tag. Those of the crate's root have none.
    items: HashMap<Option<&'a str>, Vec<Item>>,
}

impl<'a> Handwritten<'a> {
    pub fn new(config: &'a Config) -> Self {
        // An extension that does not parse is left for the compiler to explain.
        let parse = |source: &str| syn::parse_file(source).map_or(Vec::new(), |it| it.items);
        let runtime = embedded::runtime().filter(|(path, _)| *path == "mod.rs");
        let exports = runtime
            .flat_map(|it| parse(it.1))
            .filter_map(|it| match it {
                Item::Mod(module) if module.ident == "exports" => Some(module.content?.1),
                _ => None,
            });
        let mut items = HashMap::from([(None, exports.flatten().collect::<Vec<_>>())]);
        for (name, source) in &config.extension_sources {
            let tag = config.settings.extensions[name].product.as_deref();
            items.entry(tag).or_default().extend(parse(source));
        }
        Self { items }
    }

    /// The public names in a product's module, or with `None` at the crate's root.
    pub fn exports(&self, tag: Option<&str>) -> Vec<String> {
        let items = self.items.iter().filter(|it| *it.0 == tag);
        items.flat_map(|it| it.1).flat_map(exports).collect()
    }

    /// The methods that extensions add to the struct `client`.
    pub fn methods(&self, client: &str) -> Vec<String> {
        let members = self.items.values().flatten().filter_map(|item| match item {
            Item::Impl(block) => match &*block.self_ty {
                Type::Path(ty) if ty.path.segments.last()?.ident == client => Some(&block.items),
                _ => None,
            },
            _ => None,
        });
        let names = members.flatten().filter_map(|member| match member {
            ImplItem::Fn(method) => Some(method.sig.ident.to_string()),
            _ => None,
        });
        names.collect()
    }
}

fn exports(item: &Item) -> Vec<String> {
    let (visibility, names) = match item {
        Item::Struct(it) => (&it.vis, vec![it.ident.to_string()]),
        Item::Enum(it) => (&it.vis, vec![it.ident.to_string()]),
        Item::Type(it) => (&it.vis, vec![it.ident.to_string()]),
        Item::Trait(it) => (&it.vis, vec![it.ident.to_string()]),
        Item::Use(it) => (&it.vis, imports(&it.tree)),
        _ => return Vec::new(),
    };
    match visibility {
        Visibility::Inherited => Vec::new(),
        _ => names,
    }
}

fn imports(tree: &UseTree) -> Vec<String> {
    match tree {
        UseTree::Path(it) => imports(&it.tree),
        UseTree::Name(it) => vec![it.ident.to_string()],
        UseTree::Rename(it) => vec![it.rename.to_string()],
        UseTree::Group(it) => it.items.iter().flat_map(imports).collect(),
        UseTree::Glob(_) => Vec::new(),
    }
}
