//! OpenAPI Overlay 1.0: edits to a document, aimed with JSONPath.

use std::path::Path;

use serde_json::Value;
use serde_json_path::{JsonPath, PathElement};

use super::limits::{MAX_BYTES, MAX_NESTING, MAX_VALUES};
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
    written: String,
    target: JsonPath,
    /// `None` removes the target.
    update: Option<Value>,
}

impl Overlay {
    pub fn read(path: &Path) -> Result<Self, Error> {
        Self::parse(&path.display().to_string(), &syntax::read_text(path)?)
    }

    pub fn parse(name: &str, text: &str) -> Result<Self, Error> {
        let mut warnings = Vec::new();
        let root = syntax::parse(name, text, &mut warnings)?;
        let fault = |place, message: &str| Error::from(Diagnostic::new(name, place, message));
        let version = match &root["overlay"] {
            Value::Null => {
                return Err(fault("", "this is not an overlay: it has no `overlay` key"));
            }
            Value::String(version) => version.clone(),
            other => other.to_string(),
        };
        if version.split('.').next() != Some("1") {
            let message = format!("Overlay {version} is not supported; only 1.0 is");
            return Err(fault("/overlay", &message));
        }
        let Value::Array(written) = &root["actions"] else {
            return Err(fault("/actions", "an overlay needs a list of actions"));
        };
        let (mut actions, mut faults) = (Vec::new(), Vec::new());
        for (index, action) in written.iter().enumerate() {
            match Action::parse(action) {
                Ok(action) => actions.push(action),
                Err(cause) => {
                    faults.push(Diagnostic::new(name, format!("/actions/{index}"), cause))
                }
            }
        }
        if !faults.is_empty() {
            return Err(Error::new(faults));
        }
        Ok(Self {
            name: name.to_owned(),
            actions,
            warnings,
            lenient: false,
        })
    }

    /// For an overlay that serves many documents: an action that matches nothing is no warning.
    pub fn lenient(self) -> Self {
        Self {
            lenient: true,
            ..self
        }
    }

    /// Returns each key that it wrote, once for each place.
    pub(super) fn apply(
        &self,
        root: &mut Value,
        warnings: &mut Vec<Diagnostic>,
        unmatched: &mut Vec<Diagnostic>,
    ) -> Result<Vec<String>, Diagnostic> {
        warnings.extend_from_slice(&self.warnings);
        let report = if self.lenient { unmatched } else { warnings };
        let (mut values_left, mut written) = (MAX_VALUES, Vec::new());
        for (index, action) in self.actions.iter().enumerate() {
            let fault = |cause| Diagnostic::new(&self.name, format!("/actions/{index}"), cause);
            let places = action.apply(root, &mut values_left).map_err(fault)?;
            for update in (0..places).filter_map(|_| action.update.as_ref()) {
                gather_keys(update, &mut written);
            }
            if places == 0 {
                report.push(fault(format!(
                    "the target `{}` matches nothing",
                    action.written
                )));
            }
        }
        Ok(written)
    }
}

fn gather_keys(value: &Value, keys: &mut Vec<String>) {
    let entries = value.as_object().into_iter().flatten();
    keys.extend(entries.clone().map(|it| it.0.clone()));
    let items = value.as_array().into_iter().flatten();
    for inner in entries.map(|it| it.1).chain(items) {
        gather_keys(inner, keys);
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Token {
    Key(String),
    Index(usize),
}

impl Action {
    fn parse(action: &Value) -> Result<Self, String> {
        let written = action["target"]
            .as_str()
            .ok_or("an action needs a `target`")?;
        // The JSONPath parser backtracks, and so takes exponential time over nested filters.
        if bracket_depth(written) > 8 {
            return Err("the target nests brackets deeper than the limit of 8".into());
        }
        let target = JsonPath::parse(written).map_err(|error| {
            format!("the target `{written}` is not JSONPath (RFC 9535): {error}; write a name that has `-`, `/` or `.` as ['name']")
        })?;
        let update = match (&action["remove"], action.get("update")) {
            (Value::Bool(true), _) => None,
            (Value::Bool(false) | Value::Null, Some(update)) => Some(update.clone()),
            _ => return Err("an action needs `update` or `remove: true`".into()),
        };
        Ok(Self {
            written: written.to_owned(),
            target,
            update,
        })
    }

    /// Returns how many places the target matched.
    fn apply(&self, root: &mut Value, values_left: &mut usize) -> Result<usize, String> {
        let token = |element: &PathElement| match *element {
            PathElement::Name(key) => Token::Key(key.to_owned()),
            PathElement::Index(index) => Token::Index(index),
        };
        let found = self.target.query_located(root);
        let mut places: Vec<Vec<Token>> = found
            .locations()
            .map(|place| place.iter().map(token).collect())
            .collect();
        places.sort();
        places.dedup();
        // Last and innermost first, so that no edit moves a place that is still to come.
        for place in places.iter().rev() {
            let Some(update) = &self.update else {
                remove(root, place)?;
                continue;
            };
            let (values, depth) = measure(update);
            *values_left = values_left.checked_sub(values).ok_or_else(|| {
                format!("the overlay adds more values than the limit of {MAX_VALUES}")
            })?;
            if place.len() + depth > MAX_NESTING {
                return Err(format!(
                    "the update nests deeper than the limit of {MAX_NESTING} levels"
                ));
            }
            match (value_at(root, place), update) {
                (Some(Value::Array(items)), entry) if !entry.is_array() => {
                    items.push(entry.clone())
                }
                (Some(Value::Object(_)), update) if !update.is_object() => {
                    return Err("the target is an object, so the update must be one too".into());
                }
                (Some(target), update) => merge(target, update),
                (None, _) => {}
            }
        }
        Ok(places.len())
    }
}

fn bracket_depth(text: &str) -> usize {
    let depths = text.bytes().scan(0_usize, |depth, byte| {
        match byte {
            b'[' | b'(' => *depth += 1,
            b']' | b')' => *depth = depth.saturating_sub(1),
            _ => {}
        }
        Some(*depth)
    });
    depths.max().unwrap_or(0)
}

fn value_at<'a>(root: &'a mut Value, place: &[Token]) -> Option<&'a mut Value> {
    place.iter().try_fold(root, |value, token| match token {
        Token::Key(key) => value.get_mut(key),
        Token::Index(index) => value.get_mut(index),
    })
}

fn remove(root: &mut Value, place: &[Token]) -> Result<(), String> {
    let (last, parent) = place
        .split_last()
        .ok_or("the whole document cannot be removed")?;
    match (value_at(root, parent), last) {
        (Some(Value::Object(object)), Token::Key(key)) => drop(object.shift_remove(key)),
        (Some(Value::Array(items)), &Token::Index(index)) => drop(items.remove(index)),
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
            let new: Vec<_> = update
                .iter()
                .filter(|item| !target.contains(item))
                .collect();
            target.extend(new.into_iter().cloned());
        }
        (target, update) => *target = update.clone(),
    }
}

/// The number of values, where long text counts as several, and the levels of nesting.
fn measure(value: &Value) -> (usize, usize) {
    let weight = |text: &str| text.len() / (MAX_BYTES / MAX_VALUES);
    let add = |(values, depth): (usize, usize), inner| {
        let (inner_values, inner_depth) = measure(inner);
        (values + inner_values, depth.max(inner_depth + 1))
    };
    match value {
        Value::Array(items) => items.iter().fold((1, 0), add),
        Value::Object(object) => {
            let keys: usize = object.keys().map(|key| weight(key)).sum();
            object.values().fold((1 + keys, 0), add)
        }
        Value::String(text) => (1 + weight(text), 0),
        _ => (1, 0),
    }
}
