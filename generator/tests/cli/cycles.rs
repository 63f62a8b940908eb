//! No two modules of the generator or of the runtime import each other, directly or through others.
//!
//! An import counts between the two siblings that hold its ends, and a re-export is followed to the
//! module that defines the item. A module may use what its own parent defines.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::{Item, UseTree};

type Segments = Vec<String>;

#[derive(Default)]
struct Module {
    /// What each `use` brings into scope, by the name that it has here.
    imports: BTreeMap<String, Segments>,
    /// The paths that code writes out in full.
    paths: Vec<Segments>,
    /// Of both kinds, the paths in items that wait for no feature.
    ungated: Vec<Segments>,
}

#[derive(Default)]
struct Tree(BTreeMap<Segments, Module>);

impl Tree {
    /// `folder` holds the files of the module's children.
    fn add(&mut self, at: Segments, items: Vec<Item>, folder: &Path) {
        let mut module = Module::default();
        for item in items {
            let tokens = item.to_token_stream();
            if !matches!(item, Item::Mod(_)) && !tokens.to_string().contains("# [cfg (feature") {
                let mut imports = BTreeMap::new();
                match &item {
                    Item::Use(import) => flatten(&import.tree, Vec::new(), &mut imports),
                    _ => written_paths(tokens.clone(), &mut module.ungated),
                }
                module.ungated.extend(imports.into_values());
            }
            match item {
                Item::Mod(_) if tokens.to_string().contains("# [cfg (test)]") => {}
                // A file that the generator shares with the runtime is checked there.
                Item::Mod(_) if tokens.to_string().contains("# [path") => {}
                Item::Mod(child) => {
                    let name = child.ident.to_string();
                    let items = match child.content {
                        Some((_, items)) => items,
                        None => parse(&folder.join(&name)),
                    };
                    self.add(below(&at, &name), items, &folder.join(name));
                }
                Item::Use(import) => flatten(&import.tree, Vec::new(), &mut module.imports),
                _ => written_paths(tokens, &mut module.paths),
            }
        }
        self.0.insert(at, module);
    }

    /// The module that defines what `path` names in the module `from`.
    fn resolve(&self, from: &[String], path: &[String]) -> Segments {
        let mut at = from.to_vec();
        for (index, segment) in path.iter().enumerate() {
            let child = below(&at, segment);
            let import = self
                .0
                .get(&at)
                .and_then(|module| module.imports.get(segment));
            match (segment.as_str(), import) {
                ("crate", _) => at.clear(),
                ("super", _) => drop(at.pop()),
                ("self", _) => {}
                _ if self.0.contains_key(&child) => at = child,
                (_, Some(import)) if import[0] != *segment => {
                    return self.resolve(&at, &[import, &path[index + 1..]].concat());
                }
                _ => break,
            }
        }
        at
    }

    /// Each import that is part of a cycle, as "a -> b (the module that has it)".
    fn cycles(&self) -> BTreeSet<String> {
        let mut edges = BTreeSet::new();
        for (from, module) in &self.0 {
            for path in module.imports.values().chain(&module.paths) {
                let to = self.resolve(from, path);
                if let Some(fork) = from.iter().zip(&to).position(|(a, b)| a != b) {
                    let ends = (from[..=fork].join("::"), to[..=fork].join("::"));
                    edges.insert((ends.0, ends.1, from.join("::")));
                }
            }
        }
        let reaches = |start: &String, goal: &String| {
            let mut reached = vec![start];
            let mut next = 0;
            while let Some(&current) = reached.get(next) {
                for (from, to, _) in &edges {
                    if from == current && !reached.contains(&to) {
                        reached.push(to);
                    }
                }
                next += 1;
            }
            reached.contains(&goal)
        };
        let cyclic = edges.iter().filter(|(from, to, _)| reaches(to, from));
        cyclic
            .map(|(from, to, module)| format!("{from} -> {to} ({module})"))
            .collect()
    }
}

fn below(module: &[String], name: &str) -> Segments {
    [module, &[name.into()]].concat()
}

/// `module` is the path of its file without `.rs`, or of its folder.
fn parse(module: &Path) -> Vec<Item> {
    let text = fs::read_to_string(module.with_extension("rs"))
        .or_else(|_| fs::read_to_string(module.join("mod.rs")))
        .unwrap_or_else(|error| panic!("{}: {error}", module.display()));
    syn::parse_file(&text).unwrap().items
}

fn flatten(tree: &UseTree, mut path: Segments, imports: &mut BTreeMap<String, Segments>) {
    let (item, name) = match tree {
        UseTree::Path(step) => {
            path.push(step.ident.to_string());
            return flatten(&step.tree, path, imports);
        }
        UseTree::Group(group) => {
            for tree in &group.items {
                flatten(tree, path.clone(), imports);
            }
            return;
        }
        UseTree::Name(leaf) if leaf.ident == "self" => {
            ("self".into(), path[path.len() - 1].clone())
        }
        UseTree::Name(leaf) => (leaf.ident.to_string(), leaf.ident.to_string()),
        UseTree::Rename(leaf) => (leaf.ident.to_string(), leaf.rename.to_string()),
        UseTree::Glob(_) => ("*".into(), path.join("::")),
    };
    path.push(item);
    imports.insert(name, path);
}

/// Finds the paths that begin with `crate` or `super`. One with `$crate` is for a macro's caller.
fn written_paths(tokens: TokenStream, paths: &mut Vec<Segments>) {
    let mut text = String::new();
    for token in tokens {
        match token {
            TokenTree::Group(group) => {
                written_paths(group.stream(), paths);
                text.push(' ');
            }
            TokenTree::Punct(sign) if ":$".contains(sign.as_char()) => text.push(sign.as_char()),
            TokenTree::Ident(word) if text.ends_with("::") || text.ends_with('$') => {
                text += &word.to_string();
            }
            TokenTree::Ident(word) => text += &format!(" {word}"),
            _ => text.push(' '),
        }
    }
    let is_rooted = |word: &&str| word.starts_with("crate::") || word.starts_with("super::");
    for path in text.split(' ').filter(is_rooted) {
        paths.push(path.split("::").map(String::from).collect());
    }
}

fn assert_no_cycles(tree: &Tree) {
    assert!(tree.0.len() > 50, "only {} modules were read", tree.0.len());
    let cycles: Vec<_> = tree.cycles().into_iter().collect();
    assert!(cycles.is_empty(), "\n{}", cycles.join("\n"));
}

#[test]
fn the_generator_has_none() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut tree = Tree::default();
    tree.add(Vec::new(), parse(&source.join("lib")), &source);
    assert_no_cycles(&tree);
}

#[test]
fn the_runtime_has_none() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("runtime");
    let mut tree = Tree::default();
    tree.add(vec!["runtime".into()], parse(&source), &source);
    assert_no_cycles(&tree);
}

/// So each part compiles without those below it in the table.
#[test]
fn a_part_of_the_runtime_imports_only_those_that_it_needs() {
    let table: toml::Table = include_str!("../../runtime/parts.toml").parse().unwrap();
    let parts = table["parts"].as_array().unwrap();
    let list = |part: &toml::Value, key| {
        let items = part
            .get(key)
            .and_then(toml::Value::as_array)
            .into_iter()
            .flatten();
        items
            .map(|item| item.as_str().unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    // The parts that list a module's file, and all that they need. A need stands above its part.
    let parts_of = |module: &[String]| {
        let path = module[1..].join("/") + "/";
        let mut found = BTreeSet::from(["wire".to_owned()]);
        for part in parts.iter().rev() {
            let name = part["name"].as_str().unwrap().to_owned();
            let lists = |file: &String| path.starts_with(&file.replace(".rs", "/"));
            if found.contains(&name) || list(part, "files").iter().any(lists) {
                found.extend(list(part, "needs").into_iter().chain([name]));
            }
        }
        found
    };

    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("runtime");
    let mut tree = Tree::default();
    tree.add(vec!["runtime".into()], parse(&source), &source);
    let mut faults = BTreeSet::new();
    // These are modules within a file, and have their features as a whole.
    let is_inline = |module: &Segments| {
        let path = source.join(module[1..].join("/"));
        !path.is_dir() && !path.with_extension("rs").exists()
    };
    for (from, module) in tree.0.iter().filter(|(from, _)| !is_inline(from)) {
        for to in module.ungated.iter().map(|path| tree.resolve(from, path)) {
            if !to.is_empty() && !parts_of(&to).is_subset(&parts_of(from)) {
                faults.insert(format!("{} -> {}", from.join("::"), to.join("::")));
            }
        }
    }
    assert!(parts_of(&["runtime".into(), "paging".into()]).contains("client"));
    assert_eq!(faults, BTreeSet::new());
}

#[test]
fn one_is_found_through_a_re_export_and_a_written_path() {
    let code = "
        pub use self::a::A;
        mod a { pub struct A(crate::b::inner::B); }
        mod b { pub mod inner { use super::super::{c::{self}}; pub struct B; } }
        mod c { use crate::A as Renamed; }
        mod innocent { use crate::A; }";
    let mut tree = Tree::default();
    tree.add(
        Vec::new(),
        syn::parse_file(code).unwrap().items,
        Path::new(""),
    );
    let cycles: Vec<_> = tree.cycles().into_iter().collect();
    assert_eq!(cycles, ["a -> b (a)", "b -> c (b::inner)", "c -> a (c)"]);
}
