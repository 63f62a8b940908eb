//! Rewriting JSON so that its type can read it, with a record of each change.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Write;
use std::mem;
use std::rc::Rc;

use serde::de::DeserializeSeed;
use serde_json::Value;

use super::evidence::Evidence;
use super::spelling::{self, Literals, begin_item, begin_member, respelled};
use super::{Deviation, DeviationKind};
use crate::runtime::wire::input::originals::{ORIGINALS_KEY, Original, Originals, REPAIRED};
use crate::runtime::wire::input::path::Segment;
use crate::runtime::wire::schema::shape::{Branch, Guard, Properties, Schema};
#[cfg(feature = "_unions")]
use crate::runtime::wire::unions::fit;
use crate::runtime::wire::unions::tape::{Recorded, Tape, Token};
use crate::runtime::wire::values::scalars::Scalar;
use crate::runtime::wire::{Wire, input::memory, input::numbers};

/// JSON that `schema` reads strictly, and how `json` differs from it. The error is the fault that
/// could not be repaired, if one place is to blame.
pub(super) fn repair(
    json: &[u8],
    schema: Schema,
) -> Result<(String, Vec<Deviation>), Option<String>> {
    let mended = spelling::without_broken_characters(json);
    let has_broken_text = mended.as_bytes() != json;
    let json = mended.as_bytes();
    let (mut tape, mut parser) = (Tape::default(), serde_json::Deserializer::from_slice(json));
    let place = tape.deserialize(&mut parser);
    let place = place.and_then(|place| parser.end().map(|()| place));
    let (place, tape) = (place.or(Err(None))?, Rc::new(tape));
    let mut repair = Repair {
        literals: Literals::new(json, &tape),
        out: String::with_capacity(json.len()),
        path: Vec::new(),
        deviations: Vec::new(),
        unkept: Vec::new(),
        fault: None,
        has_broken_text,
        is_trial: false,
        changes: 0,
        choices: HashMap::new(),
    };
    // The text is held three more times: mended, on the tape, and repaired.
    memory::has_room(3 * json.len());
    match repair.value(place.on(&tape), schema) {
        Some(_) => Ok((repair.out, repair.deviations)),
        None => Err(repair.fault),
    }
}

/// The branch of a union that takes the least repair.
#[derive(Clone, Copy)]
struct Choice {
    branch: usize,
    evidence: Evidence,
    changes: usize,
}

/// How far the repair had come, so that what it did after can be undone.
#[derive(Clone, Copy)]
struct Mark {
    out: usize,
    deviations: usize,
    unkept: usize,
}

struct Repair<'a> {
    literals: Literals<'a>,
    out: String,
    /// Each segment, and whether the schema names it.
    path: Vec<(Segment<'a>, bool)>,
    deviations: Vec<Deviation>,
    /// The indexes of the deviations whose originals no struct has taken yet.
    unkept: Vec<usize>,
    /// Why the value that is being given up has no repair.
    fault: Option<String>,
    has_broken_text: bool,
    /// Whether a branch is only being tried, so that changes are counted and not recorded.
    is_trial: bool,
    changes: usize,
    /// By the index of the value and the address of the branches, so that nested unions take
    /// linear time.
    choices: HashMap<(usize, usize), Option<Choice>>,
}

impl<'a> Repair<'a> {
    fn mark(&self) -> Mark {
        Mark {
            out: self.out.len(),
            deviations: self.deviations.len(),
            unkept: self.unkept.len(),
        }
    }

    fn undo(&mut self, mark: Mark) {
        self.out.truncate(mark.out);
        self.deviations.truncate(mark.deviations);
        self.unkept.truncate(mark.unkept);
    }

    /// Writes `json` as `schema` can read it. `None` if there is no way, or no memory left.
    fn value(&mut self, json: Recorded<'a>, schema: Schema) -> Option<Evidence> {
        match schema {
            Schema::Nullable(inner) if !json.is_null() => self.value(json, inner()),
            Schema::List(item) if json.is_list() => self.list(json, item()),
            Schema::List(item) if json.is_object() => self.list_of_one(json, item(), schema),
            Schema::Object(properties) if json.is_object() => self.object(json, properties),
            Schema::Any if json.is_list() => self.list(json, schema),
            Schema::Any if json.is_object() => self.object(json, Properties::of_map(Value::schema)),
            #[cfg(feature = "_unions")]
            Schema::Tagged(property, _) => match (json.variant(schema), json.get(property)) {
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
            #[cfg(feature = "_unions")]
            Schema::Untagged(branches) => self.union(json, branches),
            _ => self.scalar(json, schema).map(|()| Evidence::default()),
        }
    }

    fn scalar(&mut self, json: Recorded<'a>, schema: Schema) -> Option<()> {
        let is_sound = match (schema, json.token()) {
            (Schema::Any | Schema::Nullable(_), _)
            | (Schema::Boolean, Token::Bool(_))
            | (Schema::Decimal, Token::Number(_)) => true,
            (Schema::Signed, Token::Number(number)) => i64::from_number(number).is_some(),
            (Schema::Unsigned, Token::Number(number)) => u64::from_number(number).is_some(),
            (Schema::Float, Token::Number(number)) => number.as_f64().is_some(),
            (_, token) => schema.is_text() && matches!(token, Token::Text(_)),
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
        if self.has_broken_text
            && !self.is_trial
            && json.text().is_some_and(|text| text.contains('\u{fffd}'))
        {
            self.record(DeviationKind::BrokenText, None, schema)?;
        }
        Some(())
    }

    /// Some services give a list of one object as that object.
    fn list_of_one(&mut self, json: Recorded<'a>, item: Schema, list: Schema) -> Option<Evidence> {
        // A list that holds only itself would be opened without end.
        if matches!(item.non_null(), Schema::List(_)) {
            return None;
        }
        self.out.push('[');
        let evidence = self.value(json, item)?;
        (evidence.recognized > 0 && evidence.is_convincing()).then_some(())?;
        self.out.push(']');
        self.record(DeviationKind::Converted, Some(json), list)?;
        Some(evidence)
    }

    fn list(&mut self, json: Recorded<'a>, schema: Schema) -> Option<Evidence> {
        let mut evidence = Evidence::default();
        self.out.push('[');
        for (index, item) in json.items().enumerate() {
            let start = self.mark();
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

    fn object(&mut self, json: Recorded<'a>, of: Properties) -> Option<Evidence> {
        let (mut evidence, mut originals) = (Evidence::default(), BTreeMap::new());
        self.out.push('{');
        let missing = of
            .fields
            .iter()
            .filter(|field| field.is_required() && json.get(field.key).is_none());
        let given = json.members().map(|(key, value)| (key, Some(value)));
        for (key, value) in given.chain(missing.map(|field| (field.key, None))) {
            let declared = of.find(key);
            let is_required = declared.is_some_and(|(field, _)| field.is_required());
            let schema = declared.map_or_else(of.others, |(_, schema)| schema);
            let start = self.mark();
            begin_member(key, &mut self.out);
            let value_start = self.out.len();
            self.path.push((Segment::Key(key), declared.is_some()));
            let is_read = match value {
                Some(value) if !is_required => self
                    .value_or_skip(value, schema, start)
                    .map(|read| read.is_some()),
                _ => self.value_or_fill(value, schema),
            };
            self.path.pop();
            let is_read = is_read?;
            // A map has nowhere to keep an original, and leaves that to the struct around it.
            if !of.fields.is_empty() && self.unkept.len() > start.unkept {
                originals.insert(
                    key.to_owned(),
                    self.take_original(value, start, value_start)?,
                );
            }
            evidence.lost += usize::from(!is_read);
            evidence.required += usize::from(is_required && is_read);
            evidence.filled += usize::from(is_required && !is_read);
            if declared.is_some() || of.fields.is_empty() {
                evidence.recognized += usize::from(is_read || value.is_some_and(Recorded::is_null));
            } else {
                evidence.undeclared += 1;
            }
        }
        if !originals.is_empty() {
            begin_member(ORIGINALS_KEY, &mut self.out);
            REPAIRED.with_borrow_mut(|all| {
                self.out += &all.len().to_string();
                all.push(Originals(Some(originals.into())));
            });
        }
        self.out.push('}');
        Some(evidence)
    }

    /// What a struct must remember of the member that was just written. `None` if there is no memory left.
    fn take_original(
        &mut self,
        came: Option<Recorded<'a>>,
        start: Mark,
        value_start: usize,
    ) -> Option<Original> {
        let own = self.unkept.split_off(start.unkept);
        let own = || own.iter().map(|&index| &self.deviations[index]);
        let skipped = own().filter(|deviation| deviation.kind == DeviationKind::Skipped);
        let original = Original {
            came: came.map(|json| self.literals.text_of(json)),
            read: self.out.get(value_start..).map(str::to_owned),
            left_out: skipped
                .filter_map(|deviation| deviation.original.clone())
                .collect(),
            is_loss: own().any(Deviation::is_loss),
        };
        let texts = original.came.as_ref().map_or(0, String::len);
        memory::count_entry::<Original, serde_json::Error>(0).ok()?;
        memory::has_room(3 * texts).then_some(original)
    }

    /// Gives the value's evidence if it was written. If not, all since `start` is undone.
    fn value_or_skip(
        &mut self,
        json: Recorded<'a>,
        schema: Schema,
        start: Mark,
    ) -> Option<Option<Evidence>> {
        let evidence = self.value(json, schema);
        if evidence.is_none() {
            self.undo(start);
            self.record(DeviationKind::Skipped, Some(json), schema)?;
        }
        Some(evidence)
    }

    /// Says whether the value was written, and not an empty one in its place.
    fn value_or_fill(&mut self, json: Option<Recorded<'a>>, schema: Schema) -> Option<bool> {
        let start = self.mark();
        if json.and_then(|json| self.value(json, schema)).is_some() {
            return Some(true);
        }
        self.undo(start);
        self.record(DeviationKind::Filled, json, schema)?;
        if spelling::write_empty(schema, 0, &mut self.out).is_none() {
            let recorded = self.deviations.last().filter(|_| !self.is_trial);
            self.fault = recorded.map(Deviation::fault);
            return None;
        }
        Some(false)
    }

    #[cfg(feature = "_unions")]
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
            Some(choice) => self.value(json, (branches[choice.branch].schema)()),
            None => {
                self.record(DeviationKind::Unrecognized, None, Schema::Any)?;
                self.unrecognized(json)
            }
        }
    }

    /// The branch that a strict reading takes, or else the one that needs the least repair.
    #[cfg(feature = "_unions")]
    fn choose(&mut self, json: Recorded<'a>, branches: &[Branch]) -> Option<Choice> {
        if let Some(sound) = fit::choose(json, branches, false) {
            return self.try_branch(json, branches, sound.branch);
        }
        let admitted = (0..branches.len()).filter(|at| may_become(json, &branches[*at]));
        admitted
            .filter_map(|at| self.try_branch(json, branches, at))
            // One that needs no change was refused for a reason that no repair removes.
            .filter(|choice| choice.changes > 0 && choice.evidence.is_convincing())
            .min_by_key(|choice| {
                (
                    choice.evidence.undeclared + choice.evidence.lost,
                    choice.changes,
                )
            })
    }

    #[cfg(feature = "_unions")]
    fn try_branch(&mut self, json: Recorded<'a>, branches: &[Branch], at: usize) -> Option<Choice> {
        let (was_trial, written) = (mem::replace(&mut self.is_trial, true), self.out.len());
        let earlier = mem::take(&mut self.changes);
        let evidence = self.value(json, (branches[at].schema)());
        self.is_trial = was_trial;
        self.out.truncate(written);
        Some(Choice {
            changes: mem::replace(&mut self.changes, earlier),
            branch: at,
            evidence: evidence?,
        })
    }

    /// Writes a value that fits no variant.
    #[cfg(feature = "_unions")]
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
            if *is_named {
                write!(general_path, "{segment}").ok()?;
            } else {
                general_path.push_str("[*]");
            }
        }
        let original = json.map(|json| self.literals.text_of(json));
        if !matches!(
            kind,
            DeviationKind::Unrecognized | DeviationKind::BrokenText
        ) {
            self.unkept.push(self.deviations.len());
        }
        let texts = path.capacity() + general_path.capacity();
        let cause = self.fault.take();
        self.deviations.push(Deviation {
            cause: cause.and_then(|cause| Some(cause.strip_prefix(&path)?.to_owned())),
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
#[cfg(feature = "_unions")]
fn may_become(json: Recorded<'_>, branch: &Branch) -> bool {
    branch
        .guards
        .iter()
        .all(|guard| match (guard, (branch.schema)()) {
            (Guard::Has(key), Schema::Object(of)) if json.get(key).is_none() => {
                of.find(key).is_some_and(|(field, _)| field.is_required())
            }
            _ => json.passes(*guard),
        })
}
