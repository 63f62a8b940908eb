//! Where a reference leads.

use percent_encoding::percent_decode_str;
use serde_json::Value;

use super::files::File;
use super::limits::MAX_CHAIN;
use super::node::Node;

const EMPTY: &str = "the reference is empty (in YAML, put quotes around one that starts with `#`)";

const LOOP: &str = "this is in a loop of references that never reaches an object; it is ignored";

impl<'a> Node<'a> {
    /// Where a reference that stands here leads, or `None` if its file has nothing at that place.
    /// The error says why the file cannot be had.
    pub fn locate(&self, reference: &str) -> Result<Option<Self>, String> {
        let (address, fragment) = reference.split_once('#').unwrap_or((reference, ""));
        let base = if address.is_empty() {
            self.top_of(self.file)
        } else if let Some(schema) = self.with_id(address) {
            schema
        } else {
            self.top_of(self.files.open(self.file, address)?)
        };
        let find = |fragment: &str| {
            if !fragment.is_empty() && !fragment.starts_with('/') {
                return base.labelled(&format!("#{fragment}"));
            }
            if !address.is_empty() || fragment.starts_with("/components/") {
                return base.at(fragment);
            }
            // Inside a schema with an `$id`, pointers start at that schema. Schemas pasted from
            // a file of their own mean the same without saying so.
            let own = self.ancestors().find(|node| node.value["$id"].is_string());
            let is_pasted = matches!(fragment.split('/').nth(1), Some("$defs" | "definitions"));
            let pasted = self.ancestors().filter(|_| is_pasted);
            (own.into_iter().chain([&base]).chain(pasted)).find_map(|start| start.at(fragment))
        };
        Ok(find(&percent_decode_str(fragment).decode_utf8_lossy()).or_else(|| find(fragment)))
    }

    /// Where this value of a `$ref` leads. If nowhere, a warning ends with the `consequence`.
    /// A file that cannot be had is an error, since it may hold any share of the API.
    pub fn resolve(&self, consequence: &str) -> Option<Self> {
        let cause = match self.value {
            Value::String(text) => {
                if let Some(target) = self.locate(text).map_err(|cause| self.fail(cause)).ok()? {
                    return Some(target);
                }
                self.report.dangling.borrow_mut().insert(text.clone());
                format!("the reference `{text}` is dangling: nothing is at that place")
            }
            Value::Null => EMPTY.into(),
            _ => format!("a reference must be text, not {}", self.kind()),
        };
        self.skip(format!("{cause}; {consequence}"))
    }

    /// An object other than a schema, followed by each that its `$ref` leads through.
    pub fn chain(&self) -> Option<Vec<Self>> {
        let mut chain = vec![self.clone()];
        while chain.len() <= MAX_CHAIN {
            let last = chain.last()?;
            if !self.report.count(1) || !last.expect_object() {
                return None;
            }
            let Some(reference) = last.entry("$ref") else {
                return Some(chain);
            };
            let next = reference.resolve("it is ignored")?;
            if chain.iter().any(|seen| seen.id() == next.id()) {
                return next.skip(LOOP);
            }
            chain.push(next);
        }
        let message = format!("the chain of references is longer than the limit of {MAX_CHAIN}");
        self.fail(message);
        None
    }

    /// The object that stands here, or that a reference here leads to.
    pub fn follow(&self) -> Option<Self> {
        let mut chain = self.chain()?;
        let object = chain.pop();
        for reference in chain {
            // Nothing that stands beside it is taken.
            drop(reference.fields(&["$ref"]));
        }
        object
    }

    /// This value, or the one that it refers to. Unlike `follow`, it reports no flaw, and gives null.
    pub fn peek(&self) -> Self {
        match self.value["$ref"].as_str().map(|text| self.locate(text)) {
            Some(target) => target.ok().flatten().unwrap_or_else(|| self.blank()),
            None => self.clone(),
        }
    }

    pub fn top_of(&self, file: &'a File) -> Self {
        Self::top(self.files, self.report, file)
    }

    /// The schema in this file whose `$id` is `address`, which may be relative to another `$id`.
    fn with_id(&self, address: &str) -> Option<Self> {
        self.labelled(address).or_else(|| {
            let base = (self.ancestors()).find_map(|node| node.value["$id"].as_str())?;
            let (folder, _) = base.rsplit_once('/')?;
            let origin = base.split('/').take(3).collect::<Vec<_>>().join("/");
            self.labelled(&match address.strip_prefix('/') {
                Some(path) => format!("{origin}/{path}"),
                None => format!("{folder}/{}", address.trim_start_matches("./")),
            })
        })
    }

    fn labelled(&self, label: &str) -> Option<Self> {
        self.top_of(self.file).at(self.file.labels.get(label)?)
    }
}
