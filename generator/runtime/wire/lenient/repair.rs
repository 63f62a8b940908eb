//! Rewriting JSON so that its type can read it, with a record of each change.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::mem;
use std::rc::Rc;

use serde::de::DeserializeSeed;
use serde_json::Value;

use super::evidence::Evidence;
use super::spelling::{self, Literals, begin_item, begin_member, respelled};
use super::{Deviation, DeviationKind};
use crate::runtime::wire::path::Segment;
use crate::runtime::wire::scalars::Scalar;
use crate::runtime::wire::schema::{Branch, Guard, Properties, Schema};
use crate::runtime::wire::tape::{Recorded, Tape, Token};
use crate::runtime::wire::{Wire, fit, memory, numbers};

/// JSON that `schema` reads strictly, and how `json` differs from it.
pub(super) fn repair(json: &[u8], schema: Schema) -> Option<(Vec<u8>, Vec<Deviation>)> {
    let (mut tape, mut parser) = (Tape::default(), serde_json::Deserializer::from_slice(json));
    let place = tape.deserialize(&mut parser);
    let place = place.and_then(|place| parser.end().map(|()| place));
    let (place, tape) = (place.ok()?, Rc::new(tape));
    let mut repair = Repair {
        literals: Literals::new(json, &tape),
        out: String::with_capacity(json.len()),
        path: Vec::new(),
        deviations: Vec::new(),
        is_trial: false,
        changes: 0,
        choices: BTreeMap::new(),
    };
    // The text is held twice more: on the tape, and repaired.
    memory::has_room(2 * json.len());
    repair.value(place.on(&tape), schema)?;
    Some((repair.out.into_bytes(), repair.deviations))
}

/// The branch of a union that takes the least repair.
#[derive(Clone, Copy)]
struct Choice {
    branch: usize,
    evidence: Evidence,
    changes: usize,
}

struct Repair<'a> {
    literals: Literals<'a>,
    out: String,
    /// Each segment, and whether the schema names it.
    path: Vec<(Segment<'a>, bool)>,
    deviations: Vec<Deviation>,
    /// Whether a branch is only being tried, so that changes are counted and not recorded.
    is_trial: bool,
    changes: usize,
    /// By the index of the value and the address of the branches, so that nested unions take
    /// linear time.
    choices: BTreeMap<(usize, usize), Option<Choice>>,
}

impl<'a> Repair<'a> {
    /// Writes `json` as `schema` can read it. `None` if there is no way, or no memory left.
    fn value(&mut self, json: Recorded<'a>, schema: Schema) -> Option<Evidence> {
        match schema {
            Schema::Nullable(inner) if !json.is_null() => self.value(json, inner()),
            Schema::List(item) if json.is_list() => self.list(json, item()),
            Schema::Object(properties) if json.is_object() => self.object(json, properties, &[]),
            Schema::Any if json.is_list() => self.list(json, schema),
            Schema::Any if json.is_object() => {
                self.object(json, Properties::of_map(Value::schema), &[])
            }
            Schema::Tagged(property, _) => match (schema.variant(json), json.get(property)) {
                (Some(variant), _) => self.value(json, variant),
                // A new variant is no more a deviation than a new value of an enum is.
                (None, Some(tag)) if tag.text().is_some() => self.value(json, Schema::Any),
                (None, _) => {
                    let is_object = json.is_object();
                    self.path
                        .extend(is_object.then_some((Segment::Key(property), true)));
                    let recorded = self.record(DeviationKind::Unrecognized, None, schema);
                    self.path.truncate(self.path.len() - usize::from(is_object));
                    recorded.and_then(|()| self.unrecognized(json))
                }
            },
            Schema::Untagged(branches) => self.union(json, branches),
            _ => self.scalar(json, schema).map(|()| Evidence::default()),
        }
    }

    fn scalar(&mut self, json: Recorded<'a>, schema: Schema) -> Option<()> {
        let is_sound = match (schema, json.token()) {
            (Schema::Any | Schema::Nullable(_), _)
            | (Schema::Boolean, Token::Bool(_))
            | (Schema::Text | Schema::File | Schema::Enum(_), Token::Text(_))
            | (Schema::Decimal, Token::Number(_)) => true,
            (Schema::Signed, Token::Number(number)) => i64::from_number(number).is_some(),
            (Schema::Unsigned, Token::Number(number)) => u64::from_number(number).is_some(),
            (Schema::Float, Token::Number(number)) => number.as_f64().is_some(),
            _ => false,
        };
        let start = self.out.len();
        if is_sound {
            self.literals.copy(json, &mut self.out);
        } else {
            self.out += &respelled(&self.literals.unquoted(json)?, schema)?;
            self.record(DeviationKind::Converted, Some(json), schema)?;
        }
        let written = &self.out[start..];
        let is_rounded = match schema {
            Schema::Float => numbers::rounds(written),
            _ => numbers::is_rounded(written),
        };
        if is_rounded && !self.is_trial {
            self.record(DeviationKind::Rounded, Some(json), schema)?;
        }
        Some(())
    }

    fn list(&mut self, json: Recorded<'a>, schema: Schema) -> Option<Evidence> {
        let mut evidence = Evidence::default();
        self.out.push('[');
        for (index, item) in json.items().enumerate() {
            let start = self.out.len();
            begin_item(&mut self.out);
            self.path.push((Segment::Index(index), false));
            let read = self.value_or_skip(item, schema, start);
            self.path.pop();
            if read?.is_some_and(Evidence::is_convincing) {
                evidence.recognized += 1
            } else {
                evidence.lost += 1
            }
        }
        self.out.push(']');
        Some(evidence)
    }

    /// `guards` are those of the branch that the object is to be.
    fn object(&mut self, json: Recorded<'a>, of: Properties, guards: &[Guard]) -> Option<Evidence> {
        let mut evidence = Evidence::default();
        self.out.push('{');
        for (key, value) in json.members() {
            let declared = of.find(key);
            let is_required = declared.is_some_and(|(field, _)| field.is_required());
            let schema = declared.map_or_else(of.others, |(_, schema)| schema);
            let start = self.out.len();
            begin_member(key, &mut self.out);
            self.path.push((Segment::Key(key), declared.is_some()));
            let is_read = if is_required {
                self.value_or_fill(key, Some(value), schema, guards)
            } else {
                (self.value_or_skip(value, schema, start)).map(|read| read.is_some())
            };
            self.path.pop();
            let is_read = is_read?;
            evidence.lost += usize::from(!is_read);
            evidence.required += usize::from(is_required && is_read);
            evidence.filled += usize::from(is_required && !is_read);
            if declared.is_some() || of.fields.is_empty() {
                evidence.recognized += usize::from(is_read || value.is_null());
            } else {
                evidence.undeclared += 1;
            }
        }
        for field in of.fields {
            if field.is_required() && json.get(field.key).is_none() {
                let (_, schema) = of.find(field.key)?;
                begin_member(field.key, &mut self.out);
                self.path.push((Segment::Key(field.key), true));
                let filled = self.value_or_fill(field.key, None, schema, guards);
                self.path.pop();
                filled?;
                evidence.lost += 1;
                evidence.filled += 1;
            }
        }
        self.out.push('}');
        Some(evidence)
    }

    /// Gives the value's evidence if it was written. If not, all since `start` is undone.
    fn value_or_skip(
        &mut self,
        json: Recorded<'a>,
        schema: Schema,
        start: usize,
    ) -> Option<Option<Evidence>> {
        let evidence = self.value(json, schema);
        if evidence.is_none() {
            self.out.truncate(start);
            self.record(DeviationKind::Skipped, Some(json), schema)?;
        }
        Some(evidence)
    }

    /// Says whether the value was written, and not an empty one in its place.
    fn value_or_fill(
        &mut self,
        key: &str,
        json: Option<Recorded<'a>>,
        schema: Schema,
        guards: &[Guard],
    ) -> Option<bool> {
        let start = self.out.len();
        if json.and_then(|json| self.value(json, schema)).is_some() {
            return Some(true);
        }
        self.out.truncate(start);
        let constant = guards.iter().find_map(|guard| match guard {
            Guard::Fixed(name, constant) if *name == key => respelled(constant, schema),
            _ => None,
        });
        match constant {
            Some(constant) => self.out += &constant,
            None => spelling::write_empty(schema, 0, &mut self.out)?,
        }
        self.record(DeviationKind::Filled, json, schema)?;
        Some(false)
    }

    fn union(&mut self, json: Recorded<'a>, branches: &'static [Branch]) -> Option<Evidence> {
        let key = (json.index, branches.as_ptr().addr());
        let choice = match self.choices.get(&key) {
            Some(choice) => *choice,
            None => self.choose(json, branches),
        };
        if self.is_trial && json.size() > 1 && memory::has_room(2 * size_of_val(&(key, choice))) {
            self.choices.insert(key, choice);
        }
        match choice {
            Some(choice) if self.is_trial => {
                self.changes += choice.changes;
                Some(choice.evidence)
            }
            Some(choice) => self.branch(json, &branches[choice.branch]),
            None => {
                self.record(DeviationKind::Unrecognized, None, Schema::Any)?;
                self.unrecognized(json)
            }
        }
    }

    /// The branch that a strict reading takes, or else the one that needs the least repair.
    fn choose(&mut self, json: Recorded<'a>, branches: &[Branch]) -> Option<Choice> {
        if let Some(sound) = fit::choose(json, branches, false) {
            return self.try_branch(json, branches, sound.branch);
        }
        let admitted = (0..branches.len()).filter(|at| may_become(json, &branches[*at]));
        admitted
            .filter_map(|at| self.try_branch(json, branches, at))
            // One that needs no change was refused for a reason that no repair removes.
            .filter(|it| it.changes > 0 && it.evidence.is_convincing())
            .min_by_key(|it| (it.evidence.undeclared + it.evidence.lost, it.changes))
    }

    fn try_branch(&mut self, json: Recorded<'a>, branches: &[Branch], at: usize) -> Option<Choice> {
        let (was_trial, written) = (mem::replace(&mut self.is_trial, true), self.out.len());
        let earlier = mem::take(&mut self.changes);
        let evidence = self.branch(json, &branches[at]);
        self.is_trial = was_trial;
        self.out.truncate(written);
        Some(Choice {
            changes: mem::replace(&mut self.changes, earlier),
            branch: at,
            evidence: evidence?,
        })
    }

    fn branch(&mut self, json: Recorded<'a>, branch: &Branch) -> Option<Evidence> {
        match (branch.schema)() {
            Schema::Object(of) if json.is_object() => self.object(json, of, branch.guards),
            schema => self.value(json, schema),
        }
    }

    /// Writes a value that fits no variant.
    fn unrecognized(&mut self, json: Recorded<'a>) -> Option<Evidence> {
        if !self.is_trial {
            self.value(json, Schema::Any)?;
        }
        Some(Evidence {
            undeclared: json.members().count(),
            ..Evidence::default()
        })
    }

    /// `None` if there is no memory left for it.
    fn record(
        &mut self,
        kind: DeviationKind,
        json: Option<Recorded<'a>>,
        schema: Schema,
    ) -> Option<()> {
        self.changes += 1;
        if self.is_trial || !memory::has_room(0) {
            return memory::has_room(0).then_some(());
        }
        let (mut path, mut general_path) = (String::from("$"), String::from("$"));
        for (segment, is_named) in &self.path {
            write!(path, "{segment}").ok()?;
            match is_named {
                true => write!(general_path, "{segment}").ok()?,
                false => general_path.push_str("[*]"),
            }
        }
        let original = json.map(|json| {
            let mut text = String::new();
            self.literals.copy(json, &mut text);
            text
        });
        let texts = path.capacity() + general_path.capacity();
        self.deviations.push(Deviation {
            path,
            general_path,
            kind,
            found: spelling::found(json),
            expected: spelling::expected(schema),
            original,
        });
        memory::has_room(2 * size_of::<Deviation>() + texts).then_some(())
    }
}

/// Whether the guards would admit `json` once its required members were filled in.
fn may_become(json: Recorded<'_>, branch: &Branch) -> bool {
    branch
        .guards
        .iter()
        .all(|guard| match (guard, (branch.schema)()) {
            (Guard::Has(key), Schema::Object(of)) if json.get(key).is_none() => {
                of.find(key).is_some_and(|(field, _)| field.is_required())
            }
            _ => guard.admits(json),
        })
}
