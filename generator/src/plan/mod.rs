//! What the crate's types and methods look like, apart from their names: which fields are optional or
//! boxed, what constructors and methods take, what a call returns, and how it pages and splits.

mod arguments;
mod batch;
mod output;
mod paging;
mod repeatable;
mod structs;
mod successor;
mod switch;

use rayon::prelude::*;

pub use self::batch::Batch;
pub use self::output::{Case, Output};
pub use self::paging::Paging;
pub use self::structs::{FieldPlan, Presence, StructPlan};
use crate::config::{Config, OperationSettings};
use crate::diagnostic::Diagnostic;
use crate::matching::Matches;
use crate::merge::Merged;
use crate::model::Input;

pub struct Plan {
    /// One for each type. It is empty for a type that is no struct.
    pub structs: Vec<StructPlan>,
    /// In the order of the API's operations.
    pub operations: Vec<OperationPlan>,
}

pub struct OperationPlan {
    /// What the method takes, in order. Every other input has a setter.
    pub arguments: Vec<Input>,
    pub output: Output,
    /// Whether sending it twice does no harm.
    pub repeatable: bool,
    /// Whether a 429 may be about one recipient, and not the whole account.
    pub limited_per_recipient: bool,
    pub paging: Option<Paging>,
    pub batch: Option<Batch>,
    /// The position of the operation that takes its place, if it is superseded.
    pub successor: Option<usize>,
}

pub fn plan(
    merged: &Merged,
    matches: &Matches,
    config: &Config,
    warnings: &mut Vec<Diagnostic>,
) -> Plan {
    let (api, settings) = (merged.api, &config.settings);
    let unrepeatable = repeatable::listed(api, matches, config);
    let no_rules = OperationSettings::default();
    let planned = (api.operations.par_iter().zip(&matches.operations)).map(|(operation, found)| {
        let mut warnings = Vec::new();
        let mut warn = |key: &str, why: &str| {
            let place = format!("operations.{:?}.{key}", found.setting_key);
            warnings.push(config.diagnostic(place, why));
        };
        let rules = found.rules.unwrap_or(&no_rules);
        if rules.variant.is_some() {
            let why = "only a webhook has a variant, so this is ignored";
            warn("variant", why);
        }
        let output = output::of(operation, merged);
        let paging = paging::of(operation, &output, merged, rules.paging.as_ref(), settings);
        let batch = batch::of(operation, merged, rules.batch.as_ref());
        let successor = successor::of(operation, api, rules.successor.as_ref());
        if let Err(why) = &successor
            && config.is_own(&["operations", found.setting_key, "successor"])
        {
            warn("successor", why);
        }
        let infer = || repeatable::infer(operation, api, &unrepeatable);
        let repeatable = rules.repeatable.map_or_else(infer, Ok);
        let plan = OperationPlan {
            arguments: arguments::of(operation, found.locked),
            output,
            repeatable: repeatable.inspect_err(|why| warn("repeatable", why)) == Ok(true),
            limited_per_recipient: rules.limited_per_recipient,
            paging: (paging.inspect_err(|why| warn("paging", why))).unwrap_or(None),
            batch: batch.inspect_err(|why| warn("batch", why)).unwrap_or(None),
            successor: successor.unwrap_or(None),
        };
        (plan, warnings)
    });
    let (operations, of_each): (Vec<_>, Vec<_>) = planned.unzip();
    warnings.extend(of_each.into_iter().flatten());
    let paged = operations.iter().filter_map(|plan| plan.paging.as_ref());
    for (key, value) in paging::unused(&settings.paging, &paged.collect::<Vec<_>>()) {
        let why = format!("no operation is paged by `{value}`");
        warnings.push(config.diagnostic(format!("paging.{key}"), why));
    }
    Plan {
        structs: structs::of(merged, settings.service.replies_lack_required),
        operations,
    }
}
