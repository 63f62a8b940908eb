//! Whether JSON is of the declared type, or an error or something else in its place.
//!
//! Lenient reading could make a model of almost any object, so the evidence is weighed here.

#[cfg(test)]
mod tests;

use super::{Verdict, signs};
use crate::runtime::wire::forms::{forms_of, holds, item_schema, member_schemas};
use crate::runtime::wire::{RawJson, Schema};

/// A list is judged by its first items.
const ITEMS_JUDGED: usize = 16;

pub const MIXED: Verdict = Verdict::Unconfirmed("reports an error beside its data");
pub const ERROR: Verdict = Verdict::Failure("reports an error");
pub const UNRELATED: Verdict = Verdict::Failure("has none of the declared members");
pub const OTHER_TYPE: Verdict = Verdict::Failure("is not what the document describes");

/// `declared` is `None` if no JSON is expected. Malformed JSON is left for its reader to report.
pub fn classify(json: RawJson<'_>, declared: Option<Schema>) -> Verdict {
    let forms = declared.map(forms_of).unwrap_or_default();
    let item = item_schema(&forms);
    if json.is_object() {
        // A lone object where only a list is declared is read as a list of one.
        let lone_item = item.filter(|_| forms.len() == 1);
        return classify_object(json, &lone_item.map_or(forms, forms_of));
    }
    if declared.is_some_and(|schema| !holds(schema, json)) {
        return OTHER_TYPE;
    }
    // Some services answer with a list of errors in place of the list of items.
    let item = item.unwrap_or(Schema::Any);
    let verdicts = json.items(ITEMS_JUDGED).into_iter().map(|value| {
        if value.is_object() {
            classify_object(value, &forms_of(item))
        } else if holds(item, value) {
            Verdict::Success
        } else {
            OTHER_TYPE
        }
    });
    verdicts.min().unwrap_or(Verdict::Success)
}

/// A member of an object, and how it stands to the declared type.
struct Member<'a> {
    key: String,
    value: RawJson<'a>,
    is_declared: bool,
    /// Whether it is declared, and its value is of the declared JSON type.
    is_held: bool,
    /// Whether it is a list, or stands in the place of one.
    is_list: bool,
    /// Whether its name is none that an error envelope has.
    is_specific: bool,
}

fn classify_object(json: RawJson<'_>, forms: &[Schema]) -> Verdict {
    let members = json.members().into_iter().map(|(key, value)| {
        let mut schemas = member_schemas(forms, &key);
        schemas.extend(forms.iter().filter_map(|form| entry_schema(*form, value)));
        Member {
            is_declared: !schemas.is_empty(),
            is_held: schemas.iter().any(|schema| holds(*schema, value)),
            is_list: value.is_list() || schemas.iter().any(|schema| schema.item().is_some()),
            is_specific: !signs::belongs_to_envelope(&key),
            key,
            value,
        }
    });
    let members: Vec<_> = members.collect();
    if members.is_empty() && !json.is_empty() {
        return Verdict::Success;
    }
    let any = |test: fn(&Member<'_>) -> bool| members.iter().any(test);
    let undeclared = || members.iter().filter(|member| !member.is_declared);
    let has_undeclared = |sign: fn(&str, RawJson<'_>) -> bool| {
        undeclared().any(|member| sign(&member.key, member.value))
    };
    // A union keeps what fits no variant, so only a struct can lack anything.
    let fields = match forms {
        [Schema::Object(object)] => object.fields,
        _ => &[],
    };
    let required = || fields.iter().filter(|field| field.is_required());
    let held = || members.iter().filter(|member| member.is_held);
    let is_lacking = !required().all(|field| held().any(|member| member.key == field.key));
    let is_open = forms.iter().any(|form| takes_any_member(*form));

    let has_data = has_data(&members, is_open);
    let has_message = has_undeclared(signs::is_message);
    let is_refused = has_message && has_undeclared(signs::is_error_status);
    if is_refused || has_undeclared(signs::reports_error) {
        let is_whole = has_data && !is_lacking;
        return if is_whole { MIXED } else { ERROR };
    }
    // Where a model is declared, a member that it lacks may be the envelope's own.
    let is_own = |member: &&Member<'_>| member.is_declared || is_open || forms.is_empty();
    // Against a message, the counts beside an empty list show no record.
    let needs_text = has_message && !has_data && !forms.is_empty();
    let is_record = (members.iter().filter(is_own))
        .filter(|member| !needs_text || member.value.as_str().starts_with('"'))
        .any(|member| member.is_specific && !member.value.is_empty());
    // Plain JSON may be a job's `{"status": "FAILED"}`, so there a hint needs a message too.
    let has_hint = (has_undeclared(signs::hints_at_error) && !is_open)
        || (has_message && any(|member| signs::hints_at_error(&member.key, member.value)));
    if has_hint && !is_record {
        return ERROR;
    }
    if forms.is_empty() || is_open {
        return Verdict::Success;
    }
    if has_message && (held().all(|member| member.value.is_null()) || (is_lacking && !is_record)) {
        return ERROR;
    }

    // Repair needs all the required members, or as many fitting members as new ones.
    let declared = members.iter().filter(|member| member.is_declared);
    let (fitting, misfits): (Vec<&Member<'_>>, Vec<_>) =
        declared.partition(|member| member.is_held || member.value.is_null());
    let needs_repair = is_lacking || (!misfits.is_empty() && required().next().is_none());
    let has_too_little = needs_repair && fitting.len() < undeclared().count().max(1);
    if has_too_little && any(|member| member.is_declared && member.is_specific) {
        Verdict::Incomplete
    } else if has_too_little || (fitting.is_empty() && !members.is_empty()) {
        UNRELATED
    } else {
        Verdict::Success
    }
}

/// Whether an object holds something that an error would cost its reader. A zero is not that, nor
/// are the counts beside a list that is empty or null.
fn has_data(members: &[Member<'_>], is_open: bool) -> bool {
    let fits = |member: &Member<'_>| member.is_held || member.value.is_null() || is_open;
    let own = (members.iter()).filter(|member| member.is_specific && fits(member));
    let (lists, others): (Vec<_>, Vec<_>) = own.partition(|member| member.is_list);
    let data = if lists.is_empty() { others } else { lists };
    (data.iter()).any(|member| !member.value.is_empty() && member.value.as_str() != "0")
}

/// Whether it is plain JSON or a map, which needs no declared member to be of its type.
fn takes_any_member(form: Schema) -> bool {
    match form {
        Schema::Object(of) => of.fields.is_empty() || !matches!((of.others)(), Schema::Any),
        _ => matches!(form, Schema::Any),
    }
}

/// The schema of a map's entries, if `value` is plainly one: `{"errors": 3}` is data in a map of
/// counts. Text shows nothing, since an error has that too.
fn entry_schema(form: Schema, value: RawJson<'_>) -> Option<Schema> {
    let Schema::Object(of) = form else {
        return None;
    };
    let entry = (of.others)();
    let is_declared = |key: &str| !member_schemas(&forms_of(entry), key).is_empty();
    let is_entry = match entry {
        Schema::Any => false,
        _ if value.is_object() => value.members().iter().any(|(key, _)| is_declared(key)),
        _ => holds(entry, value) && !value.as_str().starts_with('"'),
    };
    is_entry.then_some(entry)
}
