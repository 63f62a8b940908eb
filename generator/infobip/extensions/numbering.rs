//! The numbering plans of the world.
//!
//! They come from the `phonenumber` crate, but its parser is not used. That drops a trunk prefix
//! even where it is part of the number, as the 8 of St Petersburg's +7 812 is, and applies the
//! stated region's prefix to foreign numbers. Either would give a wrong hash.

use std::collections::BTreeMap;
use std::sync::{LazyLock, OnceLock};

use phonenumber::Metadata;
use phonenumber::metadata::{DATABASE, Descriptor, Format};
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
    /// Whether it is in a range of mobiles.
    pub is_mobile: bool,
    /// The length of the national number.
    pub national_length: usize,
}

/// The rules of one region.
pub(super) struct Plan {
    code: String,
    metadata: &'static Metadata,
    /// Compiled when first needed: most lists touch few regions.
    patterns: OnceLock<Patterns>,
    layouts: OnceLock<Vec<Layout>>,
}

struct Patterns {
    trunk_prefix: Option<Regex>,
    exit_prefix: Option<Regex>,
    possible: Option<Regex>,
    mobile: Option<Regex>,
    /// Each kind of line, with the lengths that it comes in.
    kinds: Vec<(&'static [u16], Option<Regex>)>,
}

/// One of the ways in which a region groups the digits of its numbers.
struct Layout {
    leading_digits: Option<Regex>,
    whole: Option<Regex>,
    needs_trunk_prefix: bool,
}

impl Plan {
    fn new(metadata: &'static Metadata) -> Self {
        Self {
            code: metadata.country_code().to_string(),
            metadata,
            patterns: OnceLock::new(),
            layouts: OnceLock::new(),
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
        Some(Reading {
            digits: [self.code(), number].concat(),
            fit,
            is_mobile: matches(&self.patterns().mobile, number),
            national_length: number.len(),
        })
    }

    /// Whether `written`, which gave `reading`, has the trunk prefix or may go without it. It may
    /// in the United States and India, and may not in Germany.
    pub fn is_as_dialled(&self, written: &str, reading: &Reading) -> bool {
        let national = reading.digits.strip_prefix(self.code());
        match self.metadata.national_prefix() {
            Some(_) if national == Some(written) => !self.needs_trunk_prefix(written),
            Some(prefix) => written.starts_with(prefix),
            None => national == Some(written),
        }
    }

    fn needs_trunk_prefix(&self, national: &str) -> bool {
        // Only the main region of a country code lists layouts.
        let main = Self::of_number(&self.code).map_or(self, |(main, _)| main);
        let formats = main.metadata.formats().iter();
        let layouts = main
            .layouts
            .get_or_init(|| formats.map(Layout::new).collect());
        let layout = layouts.iter().find(|layout| {
            matches(&layout.leading_digits, national) && matches(&layout.whole, national)
        });
        layout.is_none_or(|layout| layout.needs_trunk_prefix)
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
        let numbers = |kind: &Descriptor| whole(kind.national_number().as_str());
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
            possible: numbers(all.general()),
            mobile: all.mobile().and_then(numbers),
            kinds: kinds
                .map(|kind| (kind.possible_length(), numbers(kind)))
                .collect(),
        }
    }

    fn fit(&self, number: &str) -> Option<Fit> {
        if !matches(&self.possible, number) {
            return None;
        }
        let length = u16::try_from(number.len()).ok()?;
        let mut fit = None;
        for (_, pattern) in self
            .kinds
            .iter()
            .filter(|(lengths, _)| lengths.contains(&length))
        {
            if matches(pattern, number) {
                return Some(Fit::InUse);
            }
            fit = Some(Fit::Possible);
        }
        fit
    }
}

impl Layout {
    fn new(format: &Format) -> Self {
        // Each pattern of leading digits refines the one before it.
        let leading_digits = format.leading_digits().last().map_or("", |it| it.as_str());
        // A rule such as "($FG)" only puts the first group in brackets.
        let has_prefix = |rule: &str| !rule.trim_start_matches('(').starts_with("$FG");
        Self {
            leading_digits: start(leading_digits),
            whole: whole(format.pattern().as_str()),
            needs_trunk_prefix: format.national_prefix().is_some_and(has_prefix)
                && !format.is_national_prefix_optional(),
        }
    }
}

fn start(pattern: &str) -> Option<Regex> {
    Regex::new(&format!("(?x-u)^(?:{pattern})")).ok()
}

fn whole(pattern: &str) -> Option<Regex> {
    start(&format!("(?:{pattern})$"))
}

fn matches(pattern: &Option<Regex>, number: &str) -> bool {
    pattern.as_ref().is_some_and(|it| it.is_match(number))
}
