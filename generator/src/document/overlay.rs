//! OpenAPI Overlay 1.0 and 1.1: edits to a document, aimed with JSONPath.

use std::collections::BTreeMap;
use std::path::Path;

use itertools::Itertools;
use serde_json::Value;
use serde_json_path::JsonPath;

use super::lenient::as_text;
use super::limits::{MAX_BYTES, MAX_NESTING, MAX_VALUES};
use super::pointer::{Trail, pointer_to, unescape};
use super::syntax;
use crate::diagnostic::{Diagnostic, Error};

#[derive(Debug, Clone)]
pub struct Overlay {
    name: String,
    actions: Vec<Action>,
    warnings: Vec<Diagnostic>,
    lenient: bool,
}

#[derive(Debug, Clone)]
struct Action {
    /// The target as it was written.
    written: String,
    target: JsonPath,
    edit: Edit,
}

#[derive(Debug, Clone)]
enum Edit {
    Remove,
    Update(Value),
    /// An update with the one value of the document that this path finds.
    Copy(JsonPath),
}

/// Puts an overlay in the words of today's document.
type Adapter<'a> = &'a dyn Fn(&mut Value);

const NO_OBJECT: &str = "the target is an object, so the update must be one too";

/// In how many places overlays have written each key.
type Overlaid = BTreeMap<String, usize>;

impl Overlay {
    pub fn read(path: &Path) -> Result<Self, Error> {
        Self::parse(&path.display().to_string(), &syntax::read_text(path)?, None)
    }

    /// An overlay that serves many documents has an `adapter`. Its actions are expected to match only
    /// in those schemas and operations, among the ones that a target names, that the document has.
    pub fn parse(name: &str, text: &str, adapter: Option<Adapter>) -> Result<Self, Error> {
        let mut warnings = Vec::new();
        let mut root = syntax::parse(name, text, &mut warnings)?;
        adapter.inspect(|adapt| adapt(&mut root));
        let fault = |place, message: &str| Err(Diagnostic::new(name, place, message).into());
        let Some(version) = as_text(&root["overlay"]) else {
            return fault("", "this is not an overlay: it has no `overlay` key");
        };
        if version.split('.').next() != Some("1") {
            let message = format!("Overlay {version} is not supported; only 1.0 and 1.1 are");
            return fault("/overlay", &message);
        }
        let Value::Array(written) = &root["actions"] else {
            return fault("/actions", "an overlay needs a list of actions");
        };
        let parse = |(at, action)| Action::parse(action).map_err(|why| about_action(name, at, why));
        let (actions, faults): (_, Vec<_>) = (0..).zip(written).map(parse).partition_result();
        Error::if_any(faults)?;
        Ok(Self {
            name: name.into(),
            actions,
            warnings,
            lenient: adapter.is_some(),
        })
    }

    pub(super) fn apply(
        &self,
        root: &mut Value,
        overlaid: &mut Overlaid,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<(), Diagnostic> {
        warnings.extend_from_slice(&self.warnings);
        let mut added = 0;
        for (index, action) in self.actions.iter().enumerate() {
            let fault = |cause| about_action(&self.name, index, cause);
            let (places, written) = (action.places(root), &action.written);
            if self.lenient {
                let mut missed = action.subjects(root);
                missed.retain(|subject| !places.iter().any(|place| place.starts_with(subject)));
                let message = |subject| format!("this correction no longer applies to {subject}");
                warnings.extend(missed.iter().map(message).map(fault));
            } else if places.is_empty() {
                warnings.push(fault(format!("the target `{written}` matches nothing")));
            }
            (action.apply(root, &places, overlaid, &mut added)).map_err(fault)?;
        }
        Ok(())
    }
}

fn about_action(overlay: &str, index: usize, message: String) -> Diagnostic {
    Diagnostic::new(overlay, format!("/actions/{index}"), message)
}

impl Action {
    fn parse(action: &Value) -> Result<Self, String> {
        let written = (action["target"].as_str()).ok_or("an action needs a `target`")?;
        let (target, written) = (parse_path("target", written)?, written.into());
        let edit = match (action.get("update"), &action["copy"]) {
            _ if action["remove"] == true => Edit::Remove,
            (Some(update), Value::Null) => Edit::Update(update.clone()),
            (None, Value::String(source)) => Edit::Copy(parse_path("source", source)?),
            _ => Err("an action needs `update`, `copy` or `remove: true`, and only one")?,
        };
        Ok(Self {
            written,
            target,
            edit,
        })
    }

    /// Edits each of the `places`. `added` counts the values that the overlay has added, where
    /// long text counts as several.
    fn apply(
        &self,
        root: &mut Value,
        places: &[String],
        overlaid: &mut Overlaid,
        added: &mut usize,
    ) -> Result<(), String> {
        let update = match &self.edit {
            _ if places.is_empty() => return Ok(()),
            Edit::Remove => return places.iter().try_for_each(|place| remove(root, place)),
            Edit::Update(update) => update.clone(),
            Edit::Copy(source) => (source.query(root).exactly_one().cloned())
                .map_err(|cause| format!("`copy` must find exactly one value: {cause}"))?,
        };
        let mut depth = 0;
        Trail::Root.walk(&update, &mut |trail, value| {
            let mut bytes = value.as_str().map_or(0, str::len);
            if let Trail::Key(_, key) = trail {
                *overlaid.entry((*key).into()).or_default() += places.len();
                bytes += key.len();
            }
            *added += places.len() * (1 + bytes / (MAX_BYTES / MAX_VALUES));
            depth = trail.pointer().matches('/').count().max(depth);
        });
        if *added > MAX_VALUES {
            let limit = format!("the limit of {MAX_VALUES}");
            return Err(format!("it adds more values than {limit}"));
        }
        for place in places {
            if place.matches('/').count() + depth > MAX_NESTING {
                return Err(format!("it nests deeper than the limit of {MAX_NESTING}"));
            }
            match root.pointer_mut(place) {
                Some(Value::Array(items)) if !update.is_array() => items.push(update.clone()),
                Some(Value::Object(_)) if !update.is_object() => return Err(NO_OBJECT.into()),
                Some(target) => merge(target, &update),
                None => {}
            }
        }
        Ok(())
    }

    /// The pointers to what the target matches. The longest come first, and of equals the last, so
    /// that no edit moves a place that is still to come.
    fn places(&self, root: &Value) -> Vec<String> {
        let found = self.target.query_located(root);
        let mut places: Vec<_> = found.locations().map(|at| at.to_json_pointer()).collect();
        places.sort_by(|a, b| (b.len(), b).cmp(&(a.len(), a)));
        places.dedup();
        places
    }

    /// The pointers to the schemas and operations of the document that the target names outside its
    /// filters, as in `['Pet', 'Toy']` and `['/pets'].get`.
    fn subjects(&self, root: &Value) -> Vec<String> {
        let pieces: Vec<_> = self.written.split('\'').collect();
        let (mut subjects, mut depth) = (Vec::new(), 0);
        for window in pieces.windows(3).step_by(2) {
            let (before, name, after) = (window[0], window[1], window[2]);
            depth += before.matches('[').count() as isize - before.matches(']').count() as isize;
            if depth == 1 {
                let method = after.split(['.', '[']).nth(1).unwrap_or_default();
                subjects.push(pointer_to(&["components", "schemas", name]));
                subjects.push(pointer_to(&["paths", name, method]));
            }
        }
        subjects.retain(|subject| root.pointer(subject).is_some());
        subjects
    }
}

fn parse_path(role: &str, text: &str) -> Result<JsonPath, String> {
    // The JSONPath parser backtracks, and so takes exponential time over nested filters.
    let mut depth = 0_usize;
    for bracket in text.matches(['[', '(', ']', ')']) {
        depth = depth.saturating_add_signed(if "[(".contains(bracket) { 1 } else { -1 });
        if depth > 8 {
            return Err(format!("the {role} nests deeper than the limit of 8"));
        }
    }
    JsonPath::parse(text).map_err(|error| {
        format!("the {role} `{text}` is not JSONPath (RFC 9535): {error}; write a name that has `-`, `/` or `.` as ['name']")
    })
}

fn remove(root: &mut Value, place: &str) -> Result<(), String> {
    let (parent, last) = (place.rsplit_once('/')).ok_or("the whole document cannot be removed")?;
    match (root.pointer_mut(parent), last.parse()) {
        (Some(Value::Object(object)), _) => drop(object.shift_remove(&unescape(last))),
        (Some(Value::Array(items)), Ok(index)) if index < items.len() => drop(items.remove(index)),
        _ => {}
    }
    Ok(())
}

/// Objects are merged, lists gain the entries that they lack, and all else is replaced.
fn merge(target: &mut Value, update: &Value) {
    match (target, update) {
        (Value::Object(target), Value::Object(update)) => {
            for (key, value) in update {
                merge(target.entry(key).or_insert(Value::Null), value);
            }
        }
        (Value::Array(target), Value::Array(update)) => {
            let new = update.iter().filter(|item| !target.contains(item));
            target.extend(new.cloned().collect::<Vec<_>>());
        }
        (target, update) => *target = update.clone(),
    }
}
