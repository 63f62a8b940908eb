//! A printed crate, sorted by the type or method that each piece of its code belongs to.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use rayon::prelude::*;

use super::side::Side;
use super::source::{self, Piece, Signature};
use crate::diagnostic::Diagnostic;
use crate::model::ModuleId;
use crate::sdk::{Method, Module};

pub type Files = BTreeMap<String, String>;

/// The files that the other crate does not have as they are.
#[derive(Default)]
pub struct Crate {
    /// By the subject that a report would give them.
    pub items: BTreeMap<String, Item>,
    /// What belongs to no type and to no method, such as a module.
    pub rest: Item,
    /// All the code of each file.
    pub code: BTreeMap<String, String>,
}

/// A type or a method, with all that is generated for it.
#[derive(Default)]
pub struct Item {
    pub product: String,
    /// By the path that a program writes.
    pub signatures: BTreeMap<String, Signature>,
    pub code: Vec<String>,
    /// The hand-written functions that it calls, which check requests and judge replies.
    pub hooks: BTreeSet<String>,
}

/// By the name of the method, of its call, and of its reply.
type Methods<'a> = HashMap<(ModuleId, &'a str), &'a Method<'a>>;

impl Crate {
    pub fn read(side: &Side, files: &Files, others: &Files) -> Result<Self, Diagnostic> {
        let differing = (files.par_iter()).filter(|(path, text)| others.get(*path) != Some(text));
        let read = differing.map(|(path, text)| {
            let fault = |cause| format!("a fault of the generator gave invalid Rust: {cause}");
            let read = source::read(path, text);
            Ok((
                path,
                read.map_err(|it| Diagnostic::new(path, "", fault(it)))?,
            ))
        });
        let mut methods = Methods::new();
        for method in &side.methods {
            let names = &method.names;
            let all = [&names.method, &names.call].into_iter();
            let all = all.chain(&names.batch_method).chain(&names.reply);
            methods.extend(all.map(|name| ((method.module, &name[..]), method)));
        }

        let mut sorted = Self::default();
        for (path, (code, pieces)) in read.collect::<Result<Vec<_>, Diagnostic>>()? {
            sorted.code.insert(path.clone(), code);
            let folders: Vec<_> = path.split('/').skip(1).collect();
            let mut modules = side.modules.iter();
            let module = modules.find(|it| folders.first() == Some(&&it.name[..]));
            for piece in pieces {
                match (module, &folders[..]) {
                    (Some(module), [_, "calls", _]) => {
                        sorted.add_call(side, module, &methods, piece)
                    }
                    (Some(module), [_, "models", _]) => sorted.add_model(side, module, piece),
                    (Some(module), [_, "_mock.rs"]) => {
                        sorted.add_mock(side, module, &methods, piece)
                    }
                    _ => {
                        let start = path.trim_start_matches("src/").trim_end_matches(".rs");
                        let start = start.trim_end_matches("/mod").replace('/', "::");
                        let path = format!("{start}::{}", piece.type_name);
                        sorted
                            .rest
                            .add(side, path.trim_start_matches("lib::"), piece);
                    }
                }
            }
        }
        sorted.code.retain(|_, code| !code.is_empty());
        Ok(sorted)
    }

    /// Every signature, whichever item it was put with.
    pub fn signatures(&self) -> HashMap<&String, &Signature> {
        let items = self.items.values().chain([&self.rest]);
        items.flat_map(|it| &it.signatures).collect()
    }

    fn add_call(&mut self, side: &Side, module: &Module, methods: &Methods, piece: Piece) {
        let path = if piece.type_name == module.client {
            format!("{}::{}", module.name, piece.type_name)
        } else {
            format!("{}::calls::{}", module.name, piece.type_name)
        };
        // A function's attributes may name another method, such as its successor.
        let code = piece
            .code
            .split_once("fn ")
            .map_or(&piece.code[..], |it| it.1);
        let subject = (words(piece.owner()).chain(words(code)))
            .find_map(|name| Some(side.method_path(methods.get(&(module.id, name))?)));
        let item = match subject {
            Some(subject) => self.item(side, module, subject),
            None => &mut self.rest,
        };
        item.add(side, &path, piece);
    }

    fn add_model(&mut self, side: &Side, module: &Module, piece: Piece) {
        let path = format!("{}::{}", module.name, piece.type_name);
        let subject = format!("{}::{}", module.name, piece.owner());
        self.item(side, module, subject).add(side, &path, piece);
    }

    /// A struct's setters leave the mock's file once it is sent, so they are spelled as among models.
    fn add_mock(&mut self, side: &Side, module: &Module, methods: &Methods, mut piece: Piece) {
        for signature in &mut piece.signatures {
            signature.gates.insert(r#"#[cfg(feature = "mock")]"#.into());
        }
        if piece.code.contains("::calls::") {
            return self.add_call(side, module, methods, piece);
        }
        let prefixes = ["crate::", ""].map(|it| format!("{it}{}::", module.name));
        for signature in &mut piece.signatures {
            let paths = signature.text.split_inclusive(['<', '(', ' ', '=']);
            let local = |path| prefixes.iter().find_map(|it| str::strip_prefix(path, it));
            signature.text = paths.map(|it| local(it).unwrap_or(it)).collect();
        }
        self.add_model(side, module, piece);
    }

    fn item(&mut self, side: &Side, module: &Module, subject: String) -> &mut Item {
        let item = self.items.entry(subject).or_default();
        item.product = side.product(module.id);
        item
    }
}

impl Item {
    fn add(&mut self, side: &Side, path: &str, piece: Piece) {
        let signatures = piece.signatures.into_iter();
        (self.signatures).extend(signatures.map(|it| (format!("{path}{}", it.member), it)));
        for extension in &side.package.extensions {
            let start = format!("::{}::", extension.name);
            let calls = piece.code.split(&start).skip(1);
            let functions = calls.filter_map(|it| words(it).next());
            (self.hooks).extend(functions.map(|it| format!("{}::{it}", extension.name)));
        }
        self.code.push(piece.code);
    }
}

pub fn words(code: &str) -> impl Iterator<Item = &str> {
    let words = code.split(|it: char| !it.is_alphanumeric() && it != '_');
    words.filter(|it| !it.is_empty())
}
