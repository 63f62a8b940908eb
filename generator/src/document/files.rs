//! The document's file and the local files that it refers to.

use std::collections::HashMap;
use std::fs;
use std::path::{Component, Path};

use percent_encoding::percent_decode_str;
use serde_json::Value;

use super::limits::{MAX_BYTES, MAX_FILES, MAX_MIB, MAX_VALUES};
use super::pointer::Trail;
use super::syntax;
use crate::diagnostic::{Diagnostic, Error};

const OUTSIDE: &str =
    "is outside the document's folder; move or copy it into that folder or one below it";

#[derive(Default)]
pub struct File {
    /// For messages.
    pub name: String,
    /// From the main file's folder, with `/`. `None` for the main file.
    pub relative_name: Option<String>,
    pub root: Value,
    /// The references that do not lead straight to a component schema, each after its own pointer.
    pub references: Vec<(String, String)>,
    /// The pointer to each schema that has an `$id`, or an `$anchor`, which is given after a `#`.
    pub labels: HashMap<String, String>,
    /// How many values the file has, and the bytes of their text.
    values: usize,
    bytes: usize,
}

pub struct Files {
    pub main: File,
    /// By relative name. A file that cannot be read is a fault only if a real reference needs it,
    /// since those in examples are gathered too.
    others: HashMap<String, Result<File, String>>,
}

impl Files {
    pub fn gather(path: &Path, root: Value, warnings: &mut Vec<Diagnostic>) -> Result<Self, Error> {
        let folder = path.parent().unwrap_or(Path::new(""));
        let main = File::new(path, None, root);
        let (mut values, mut bytes) = (main.values, main.bytes);
        let (mut wanted, mut others) = (main.neighbours(), HashMap::new());
        while let Some(name) = wanted.pop() {
            if folder.join(&name) == path || others.contains_key(&name) {
                continue;
            }
            let file = File::read(folder, &name, warnings);
            if let Ok(file) = &file {
                (values, bytes) = (values + file.values, bytes + file.bytes);
                wanted.extend(file.neighbours());
            }
            if others.len() == MAX_FILES || values > MAX_VALUES || bytes > MAX_BYTES {
                let cause = format!(
                    "with the files that it refers to, it is over the limit of {MAX_FILES} files, {MAX_VALUES} values or {MAX_MIB} MiB of text"
                );
                return Err(Diagnostic::about(path, cause).into());
            }
            others.insert(name, file);
        }
        Ok(Self { main, others })
    }

    pub fn all(&self) -> impl Iterator<Item = &File> {
        std::iter::once(&self.main).chain(self.others.values().flatten())
    }

    /// The file at an address that `from` gives, or why it cannot be had.
    pub fn open(&self, from: &File, address: &str) -> Result<&File, String> {
        let name = from.neighbour(address)?;
        match self.others.get(&name) {
            _ if Path::new(&self.main.name).file_name() == Some(name.as_ref()) => Ok(&self.main),
            Some(Ok(file)) => Ok(file),
            Some(Err(cause)) => Err(format!("the reference cannot be followed: {cause}")),
            None => Err(format!("the reference to `{address}` cannot be followed")),
        }
    }
}

impl File {
    fn new(path: &Path, relative_name: Option<String>, root: Value) -> Self {
        let mut file = Self {
            name: path.display().to_string(),
            relative_name,
            ..Self::default()
        };
        Trail::Root.walk(&root, &mut |trail, value| file.note(trail, value));
        Self { root, ..file }
    }

    fn note(&mut self, trail: &Trail, value: &Value) {
        let text = value.as_str().unwrap_or_default();
        self.values += 1;
        self.bytes += text.len();
        let Trail::Key(owner, key) = trail else {
            return;
        };
        self.bytes += key.len();
        let is_mapped = matches!(owner, Trail::Key(Trail::Key(_, "discriminator"), "mapping"));
        let is_reference = is_mapped || *key == "$ref";
        let component = text.strip_prefix("#/components/schemas/");
        let label = match *key {
            _ if text.is_empty() || component.is_some_and(|name| !name.contains('/')) => return,
            _ if is_reference => return self.references.push((owner.pointer(), text.into())),
            "$anchor" | "$dynamicAnchor" => format!("#{text}"),
            "$id" => text.trim_end_matches('#').into(),
            _ => return,
        };
        self.labels.entry(label).or_insert_with(|| owner.pointer());
    }

    fn read(folder: &Path, name: &str, warnings: &mut Vec<Diagnostic>) -> Result<Self, String> {
        let path = folder.join(name);
        let unreadable = |error| format!("{}: cannot be read: {error}", path.display());
        let real = fs::canonicalize(&path).map_err(unreadable)?;
        if !real.starts_with(fs::canonicalize(folder.join(".")).map_err(unreadable)?) {
            return Err(format!("`{name}` {OUTSIDE}"));
        }
        if !real.is_file() {
            return Err(format!("{} is not a file", path.display()));
        }
        let root = syntax::read_text(&path)
            .and_then(|text| syntax::parse(&path.display().to_string(), &text, warnings))
            .map_err(|fault| fault.to_string())?;
        Ok(Self::new(&path, Some(name.to_owned()), root))
    }

    /// The relative names of the files that it refers to.
    fn neighbours(&self) -> Vec<String> {
        let addresses = (self.references.iter()).filter_map(|(_, text)| text.split('#').next());
        let others = addresses.filter(|address| !address.is_empty());
        others.flat_map(|address| self.neighbour(address)).collect()
    }

    /// The relative name of the file at an address that this file gives.
    fn neighbour(&self, address: &str) -> Result<String, String> {
        let first_segment = address.split('/').next().unwrap_or_default();
        if first_segment.contains(':') || address.starts_with("//") {
            return Err(format!(
                "the reference to `{address}` is remote, and nothing is fetched while generating; save that file beside the document and refer to it by a relative path"
            ));
        }
        let own = Path::new(self.relative_name.as_deref().unwrap_or_default());
        let path = own.with_file_name(&*percent_decode_str(address).decode_utf8_lossy());
        let mut parts = Vec::new();
        for part in path.components() {
            match part {
                Component::Normal(part) => parts.push(part.to_string_lossy()),
                Component::CurDir => {}
                Component::ParentDir if parts.pop().is_some() => {}
                _ => return Err(format!("`{address}` {OUTSIDE}")),
            }
        }
        Ok(parts.join("/"))
    }
}
