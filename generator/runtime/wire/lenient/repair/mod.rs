//! Rewriting JSON so that its type can read it, with a record of each change.

#[cfg(feature = "_unions")]
mod unions;

use std::collections::BTreeMap;
use std::rc::Rc;

use serde::de::DeserializeSeed;
use serde_json::Value;

use super::spelling::{self, Literals, begin_item, begin_member, respelled};
use super::{Deviation, DeviationKind};
use crate::runtime::wire::input::originals::{ORIGINALS_KEY, Original, Originals, REPAIRED};
use crate::runtime::wire::input::{memory, numbers, path::Segment};
use crate::runtime::wire::tape::{Recorded, Recorder, Tape, Token};
use crate::runtime::wire::values::scalars::Scalar;
use crate::runtime::wire::{Properties, Schema, Wire};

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
    let recorded = Recorder(&mut tape).deserialize(&mut parser);
    recorded.and_then(|()| parser.end()).or(Err(None))?;
    let tape = &Rc::new(tape);
    let mut repair = Repair {
        literals: Literals::new(json, tape),
        out: String::with_capacity(json.len()),
        has_broken_text,
        ..Repair::default()
    };
    // The text is held three more times: mended, on the tape, and repaired.
    memory::has_room(3 * json.len());
    match repair.value(Recorded { tape, index: 0 }, schema) {
        Some(_) => Ok((repair.out, repair.deviations)),
        None => Err(repair.fault),
    }
}

/// What the members or items of a value show of whether it is of its type at all.
#[derive(Clone, Copy, Default)]
struct Evidence {
    recognized: usize,
    undeclared: usize,
    /// Those that were filled in or left out.
    lost: usize,
    /// The required members that were read, and those that were filled in.
    required: usize,
    filled: usize,
}

impl Evidence {
    /// Anything could be turned into any struct. So where a value's place does not vouch for its
    /// type, as in a union, its required members must, or half of them all.
    fn is_convincing(self) -> bool {
        self.lost == 0
            || (self.required > 0 && self.filled == 0)
            || self.recognized >= self.undeclared.max(1)
    }
}

/// The evidence of a member or an item, if it was read. The outer `None` gives up its parent too.
type Written = Option<Option<Evidence>>;

/// How far the repair had come, so that what it did after can be undone.
#[derive(Clone, Copy)]
struct Mark {
    out: usize,
    deviations: usize,
    unkept: usize,
}

#[derive(Default)]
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
    /// While a union's branch is only being tried, changes are counted here and not recorded.
    trial: Option<usize>,
    #[cfg(feature = "_unions")]
    choices: unions::Choices,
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
            Schema::Tagged(property, _) => self.tagged(json, property, schema),
            #[cfg(feature = "_unions")]
            Schema::Untagged(branches) => self.untagged(json, branches),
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
        if self.trial.is_some() {
            return Some(());
        }

        let written = &self.out[start..];
        let is_rounded = match schema {
            Schema::Float => numbers::rounds(written),
            _ => numbers::is_rounded(written),
        };
        if is_rounded {
            self.record(DeviationKind::Rounded, Some(json), schema)?;
        }
        if self.has_broken_text && json.text().is_some_and(|text| text.contains('\u{fffd}')) {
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
            let read = match value {
                Some(value) if !is_required => self.value_or_skip(value, schema, start),
                _ => self.value_or_fill(value, schema),
            };
            self.path.pop();
            let is_read = read?.is_some();
            // A map has nowhere to keep an original, and leaves that to the struct around it.
            if !of.fields.is_empty() && self.unkept.len() > start.unkept {
                let original = self.take_original(value, start, value_start)?;
                originals.insert(key.to_owned(), original);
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
        let left_out = skipped.filter_map(|deviation| deviation.original.clone());
        let original = Original {
            came: came.map(|json| self.literals.text_of(json)),
            read: self.out.get(value_start..).map(str::to_owned),
            left_out: left_out.collect(),
            is_loss: own().any(Deviation::is_loss),
        };
        let texts = original.came.as_ref().map_or(0, String::len);
        memory::count_entry::<Original, serde_json::Error>(0).ok()?;
        memory::has_room(3 * texts).then_some(original)
    }

    /// Gives the value's evidence if it was written. If not, all since `start` is undone.
    fn value_or_skip(&mut self, json: Recorded<'a>, schema: Schema, start: Mark) -> Written {
        let evidence = self.value(json, schema);
        if evidence.is_none() {
            self.undo(start);
            self.record(DeviationKind::Skipped, Some(json), schema)?;
        }
        Some(evidence)
    }

    /// Gives the value's evidence if it was written, and not an empty one in its place.
    fn value_or_fill(&mut self, json: Option<Recorded<'a>>, schema: Schema) -> Written {
        let start = self.mark();
        let evidence = json.and_then(|json| self.value(json, schema));
        if evidence.is_none() {
            self.undo(start);
            self.record(DeviationKind::Filled, json, schema)?;
            if spelling::write_empty(schema, 0, &mut self.out).is_none() {
                let recorded = self.deviations.last().filter(|_| self.trial.is_none());
                self.fault = recorded.map(Deviation::fault);
                return None;
            }
        }
        Some(evidence)
    }

    /// `None` if there is no memory left for it.
    fn record(
        &mut self,
        kind: DeviationKind,
        json: Option<Recorded<'a>>,
        schema: Schema,
    ) -> Option<()> {
        use DeviationKind::{BrokenText, Unrecognized};

        memory::has_room(0).then_some(())?;
        if let Some(changes) = &mut self.trial {
            *changes += 1;
            return Some(());
        }
        let (mut path, mut general_path) = (String::from("$"), String::from("$"));
        for (segment, is_named) in &self.path {
            let segment = &segment.to_string();
            path += segment;
            general_path += if *is_named { segment } else { "[*]" };
        }
        if !matches!(kind, Unrecognized | BrokenText) {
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
            original: json.map(|json| self.literals.text_of(json)),
        });
        memory::has_room(2 * size_of::<Deviation>() + texts).then_some(())
    }
}
