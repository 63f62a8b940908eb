//! The document's file and the local files that it refers to, and where a reference leads.

use std::collections::HashMap;
use std::fs;
use std::path::{Component, Path, PathBuf};

use percent_encoding::percent_decode_str;
use serde_json::Value;

use super::index::Index;
use super::limits::{MAX_BYTES, MAX_FILES, MAX_VALUES};
use super::node::Node;
use super::syntax;
use super::unread::ReadLog;
use crate::diagnostic::Diagnostic;

pub struct File {
    /// For messages.
    pub name: String,
    /// From the main file's folder, with `/`. `None` for the main file.
    pub relative_name: Option<String>,
    pub root: Value,
    pub log: ReadLog,
    index: Index,
}

pub struct Files {
    main: File,
    main_name: String,
    /// By relative name. A file that cannot be read is a fault only if a real reference needs it:
    /// the walk also finds those in examples.
    others: HashMap<String, Result<File, String>>,
}

/// Why a reference leads nowhere.
pub enum Unresolved {
    /// The file is there, and has nothing at that place.
    Dangling,
    /// The file cannot be had, for this cause.
    NoFile(String),
}

impl Files {
    pub fn gather(
        path: &Path,
        root: Value,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        let folder = path.parent().unwrap_or(Path::new(""));
        let mut files = Self {
            main: File::new(path, None, root),
            main_name: path
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned(),
            others: HashMap::new(),
        };
        let (mut values, mut bytes) = (files.main.index.values, files.main.index.bytes);
        let mut wanted = files.main.neighbours();
        while let Some(name) = wanted.pop() {
            if name == files.main_name || files.others.contains_key(&name) {
                continue;
            }
            if files.others.len() == MAX_FILES {
                let message = format!("refers to more files than the limit of {MAX_FILES}");
                return Err(Diagnostic::new(path.display(), "", message));
            }
            let file = File::read(folder, &name, warnings);
            if let Ok(File { index, .. }) = &file {
                (values, bytes) = (values + index.values, bytes + index.bytes);
            }
            if values > MAX_VALUES || bytes > MAX_BYTES {
                let message = format!(
                    "with the files that it refers to, it is over the limit of {MAX_VALUES} values or {} MiB of text",
                    MAX_BYTES >> 20
                );
                return Err(Diagnostic::new(path.display(), "", message));
            }
            wanted.extend(file.iter().flat_map(File::neighbours));
            files.others.insert(name, file);
        }
        Ok(files)
    }

    pub fn root(&self) -> Node<'_> {
        Node::root(&self.main)
    }

    pub fn all(&self) -> impl Iterator<Item = &File> {
        std::iter::once(&self.main).chain(self.others.values().flatten())
    }

    /// The places, other than component schemas, that some reference leads to.
    pub fn targets(&self) -> impl Iterator<Item = Node<'_>> {
        self.all().flat_map(move |file| {
            file.index
                .references
                .iter()
                .filter_map(move |(pointer, reference)| {
                    self.resolve(&Node::root(file).at(pointer)?, reference).ok()
                })
        })
    }

    /// Where a reference that stands at `from` leads, or why it leads nowhere.
    pub fn resolve<'a>(&'a self, from: &Node<'a>, reference: &str) -> Result<Node<'a>, Unresolved> {
        let (address, fragment) = reference.split_once('#').unwrap_or((reference, ""));
        let base = if address.is_empty() {
            Node::root(from.file)
        } else {
            self.open(from, address).map_err(Unresolved::NoFile)?
        };
        let find = |fragment: &str| {
            if !fragment.is_empty() && !fragment.starts_with('/') {
                return Node::root(base.file).at(base
                    .file
                    .index
                    .labels
                    .get(&format!("#{fragment}"))?);
            }
            if !address.is_empty() || fragment.starts_with("/components/") {
                return base.at(fragment);
            }
            // Inside a schema with an `$id`, pointers start at that schema. Schemas pasted from
            // a file of their own mean the same without saying so.
            let own = from
                .ancestors()
                .find(|schema| schema.value["$id"].is_string());
            let pasted = fragment.starts_with("/$defs/") || fragment.starts_with("/definitions/");
            own.and_then(|schema| schema.at(fragment))
                .or_else(|| base.at(fragment))
                .or_else(|| {
                    from.ancestors()
                        .filter(|_| pasted)
                        .find_map(|schema| schema.at(fragment))
                })
        };
        find(&percent_decode_str(fragment).decode_utf8_lossy())
            .or_else(|| find(fragment))
            .ok_or(Unresolved::Dangling)
    }

    /// The schema with this `$id`, or the top of the file at this address.
    fn open<'a>(&'a self, from: &Node<'a>, address: &str) -> Result<Node<'a>, String> {
        if let Some(schema) = from.file.identified(from, address) {
            return Ok(schema);
        }
        let name = from.file.neighbour(address)?;
        match self.others.get(&name) {
            _ if name == self.main_name => Ok(self.root()),
            Some(Ok(file)) => Ok(Node::root(file)),
            Some(Err(cause)) => Err(format!("the reference cannot be followed: {cause}")),
            None => Err(format!("the reference to `{address}` cannot be followed")),
        }
    }
}

impl File {
    fn new(path: &Path, relative_name: Option<String>, root: Value) -> Self {
        let index = Index::of(&root);
        Self {
            name: path.display().to_string(),
            relative_name,
            root,
            log: ReadLog::default(),
            index,
        }
    }

    fn read(folder: &Path, name: &str, warnings: &mut Vec<Diagnostic>) -> Result<Self, String> {
        let path = folder.join(name);
        let unreadable = |error| format!("{}: cannot be read: {error}", path.display());
        let real = fs::canonicalize(&path).map_err(unreadable)?;
        if !real.starts_with(fs::canonicalize(folder.join(".")).map_err(unreadable)?) {
            return Err(outside(name));
        }
        if !real.is_file() {
            return Err(format!("{} is not a file", path.display()));
        }
        let root = syntax::read_text(&path)
            .and_then(|text| syntax::parse(&path.display().to_string(), &text, warnings))
            .map_err(|fault| fault.to_string())?;
        Ok(Self::new(&path, Some(name.to_owned()), root))
    }

    fn neighbours(&self) -> Vec<String> {
        let addresses = self
            .index
            .references
            .iter()
            .filter_map(|(_, text)| text.split('#').next());
        let addresses = addresses.filter(|address| !address.is_empty());
        addresses
            .filter_map(|address| self.neighbour(address).ok())
            .collect()
    }

    /// The relative name of the file at an address that this file gives.
    fn neighbour(&self, address: &str) -> Result<String, String> {
        let has_scheme = address
            .split('/')
            .next()
            .is_some_and(|first| first.contains(':'));
        if has_scheme || address.starts_with("//") {
            return Err(format!(
                "the reference to `{address}` is remote, and nothing is fetched while generating; save that file beside the document and refer to it by a relative path"
            ));
        }
        let mut path = PathBuf::from(self.relative_name.as_deref().unwrap_or_default());
        path.pop();
        path.push(&*percent_decode_str(address).decode_utf8_lossy());
        let mut parts = Vec::new();
        for part in path.components() {
            match part {
                Component::Normal(part) => parts.push(part.to_string_lossy()),
                Component::CurDir => {}
                Component::ParentDir if parts.pop().is_some() => {}
                _ => return Err(outside(address)),
            }
        }
        Ok(parts.join("/"))
    }

    /// The schema in this file whose `$id` is `address`, which may be relative to another `$id`.
    fn identified<'a>(&'a self, from: &Node<'a>, address: &str) -> Option<Node<'a>> {
        let labels = &self.index.labels;
        let pointer = labels.get(address).or_else(|| {
            let base = from
                .ancestors()
                .find_map(|schema| schema.value["$id"].as_str())?;
            let (folder, _) = base.rsplit_once('/')?;
            let origin = base.split('/').take(3).collect::<Vec<_>>().join("/");
            labels.get(&match address.strip_prefix('/') {
                Some(path) => format!("{origin}/{path}"),
                None => format!("{folder}/{}", address.trim_start_matches("./")),
            })
        })?;
        Node::root(self).at(pointer)
    }
}

fn outside(address: &str) -> String {
    format!(
        "`{address}` is outside the document's folder; move or copy it into that folder or one below it"
    )
}
