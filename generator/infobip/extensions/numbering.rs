//! The numbering plans of the world.
//!
//! They come from the `phonenumber` crate, but its parser is not used. That drops a trunk prefix
//! even where it is part of the number, as the 8 of St Petersburg's +7 812 is, and applies the
//! stated region's prefix to foreign numbers. Either would give a wrong hash.

use std::collections::BTreeMap;
use std::sync::{LazyLock, OnceLock};

use phonenumber::Metadata;
use phonenumber::metadata::{DATABASE, Descriptor};
use regex::Regex;

/// The plan of every region. Those of one country code are together, the main one first.
static PLANS: LazyLock<BTreeMap<String, Vec<Plan>>> = LazyLock::new(|| {
    let codes = DATABASE.iter().map(Metadata::country_code);
    // Codes that belong to no country share one region id, so `iter` shows only one of them.
    let codes = codes.chain(800..1000);
    let plans = |code| {
        Some(
            DATABASE
                .by_code(&code)?
                .into_iter()
                .map(Plan::new)
                .collect(),
        )
    };
    codes
        .filter_map(|code| Some((code.to_string(), plans(code)?)))
        .collect()
});

/// How well a number fits its plan.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    /// It has the length and the first digits of a number. It may be in a range that is newer than
    /// these plans.
    Possible,
    /// It is in a range that is known to be in use.
    InUse,
}

/// One way to understand a number.
pub(super) struct Reading {
    /// The country code and the national number.
    pub digits: String,
    pub fit: Fit,
}

/// The rules of one region.
pub(super) struct Plan {
    code: String,
    metadata: &'static Metadata,
    /// Compiled when first needed: most lists touch few regions.
    patterns: OnceLock<Patterns>,
}

struct Patterns {
    trunk_prefix: Option<Regex>,
    exit_prefix: Option<Regex>,
    possible: Option<Regex>,
    /// Each kind of line, with the lengths that it comes in.
    kinds: Vec<(&'static [u16], Option<Regex>)>,
}

impl Plan {
    fn new(metadata: &'static Metadata) -> Self {
        Self {
            code: metadata.country_code().to_string(),
            metadata,
            patterns: OnceLock::new(),
        }
    }

    pub fn of_region(region: &str) -> Option<&'static Self> {
        let region = region.to_ascii_uppercase();
        let code = DATABASE
            .by_id(&region)
            .filter(|_| region.len() == 2)?
            .country_code();
        let mut plans = PLANS.get(&code.to_string())?.iter();
        plans.find(|plan| plan.metadata.id() == region)
    }

    /// The main plan of the country code that `digits` start with, and the digits after it.
    pub fn of_number(digits: &str) -> Option<(&'static Self, &str)> {
        (1..=3).find_map(|length| {
            let (code, national) = digits.split_at_checked(length)?;
            Some((PLANS.get(code)?.first()?, national))
        })
    }

    pub fn code(&self) -> &str {
        &self.code
    }

    pub fn has_trunk_prefix(&self) -> bool {
        self.metadata.national_prefix().is_some()
    }

    /// What follows the prefix for calling abroad, such as 011 in the United States.
    pub fn strip_exit_prefix<'a>(&self, digits: &'a str) -> Option<&'a str> {
        digits.get(self.patterns().exit_prefix.as_ref()?.find(digits)?.end()..)
    }

    /// Reads a national number, which may start with a trunk prefix or only seem to.
    pub fn read(&self, national: &str) -> Option<Reading> {
        let stripped = self.without_trunk_prefix(national);
        let candidates = [Some(national), stripped.as_deref()].into_iter().flatten();
        let fitting = candidates.filter_map(|number| Some((self.fit(number)?, number)));
        // Of two that fit equally, this takes the last.
        let (fit, number) = fitting.max_by_key(|&(fit, _)| fit)?;
        let digits = [self.code(), number].concat();
        Some(Reading { digits, fit })
    }

    fn without_trunk_prefix(&self, national: &str) -> Option<String> {
        let prefix = self.patterns().trunk_prefix.as_ref()?.captures(national)?;
        let mut number = String::new();
        // Some prefixes are rewritten: the 15 inside an Argentine mobile becomes a 9 before it.
        if let Some(rule) = self.metadata.national_prefix_transform_rule()
            && prefix.get(prefix.len() - 1).is_some()
        {
            prefix.expand(rule, &mut number);
        }
        number.push_str(national.get(prefix.get(0)?.end()..)?);
        Some(number)
    }

    /// The best fit in any region that shares this one's country code.
    fn fit(&self, number: &str) -> Option<Fit> {
        let mut best = None;
        for plan in PLANS.get(&self.code)? {
            best = best.max(plan.patterns().fit(number));
            if best == Some(Fit::InUse) {
                break;
            }
        }
        best
    }

    fn patterns(&self) -> &Patterns {
        self.patterns.get_or_init(|| Patterns::new(self.metadata))
    }
}

impl Patterns {
    fn new(metadata: &'static Metadata) -> Self {
        let start = |pattern: &str| Regex::new(&format!("(?x-u)^(?:{pattern})")).ok();
        let whole = |kind: &Descriptor| start(&format!("(?:{})$", kind.national_number().as_str()));
        let trunk_prefix = metadata.national_prefix_for_parsing().map(|it| it.as_str());
        let all = metadata.descriptors();
        let kinds = [
            all.mobile(),
            all.fixed_line(),
            all.voip(),
            all.personal_number(),
            all.pager(),
            all.uan(),
            all.voicemail(),
            all.toll_free(),
            all.shared_cost(),
            all.premium_rate(),
        ];
        let kinds = kinds.into_iter().flatten();
        Self {
            trunk_prefix: trunk_prefix.or(metadata.national_prefix()).and_then(start),
            exit_prefix: metadata
                .international_prefix()
                .and_then(|it| start(it.as_str())),
            possible: whole(all.general()),
            kinds: kinds
                .map(|kind| (kind.possible_length(), whole(kind)))
                .collect(),
        }
    }

    fn fit(&self, number: &str) -> Option<Fit> {
        let matches =
            |pattern: &Option<Regex>| pattern.as_ref().is_some_and(|it| it.is_match(number));
        if !matches(&self.possible) {
            return None;
        }
        let length = u16::try_from(number.len()).ok()?;
        let mut fit = None;
        for (_, pattern) in self
            .kinds
            .iter()
            .filter(|(lengths, _)| lengths.contains(&length))
        {
            if matches(pattern) {
                return Some(Fit::InUse);
            }
            fit = Some(Fit::Possible);
        }
        fit
    }
}
