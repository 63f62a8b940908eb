//! The numbering plans of the world.
//!
//! They come from the `phonenumber` crate, but its parser is not used. That drops a trunk prefix
//! even where it is part of the number, as the 8 of St Petersburg's +7 812 is, and applies the
//! stated region's prefix to foreign numbers. Either would give a wrong hash.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use phonenumber::metadata::{DATABASE, Descriptor, Descriptors};
use phonenumber::{Metadata, Type};
use regex::Regex;

/// The kinds of line that a plan has ranges for, the most common first.
const KINDS: [Type; 10] = [
    Type::Mobile,
    Type::FixedLine,
    Type::Voip,
    Type::PersonalNumber,
    Type::Pager,
    Type::Uan,
    Type::Voicemail,
    Type::TollFree,
    Type::SharedCost,
    Type::PremiumRate,
];

/// One way to understand a number.
pub(super) struct Reading {
    /// The country code and the national number.
    pub digits: String,
    /// The kind of line whose range it is in. Without one it only has the length and the first digits
    /// of a number, and may be in a range that is newer than these plans.
    pub kind: Option<Type>,
    /// The length of the national number.
    pub national_length: usize,
}

impl Reading {
    pub fn is_in_use(&self) -> bool {
        self.kind.is_some()
    }

    pub fn is_mobile(&self) -> bool {
        self.kind == Some(Type::Mobile)
    }

    /// Whether it is a kind of line that people give as their own, unlike a voicemail box.
    pub fn is_personal(&self) -> bool {
        matches!(self.kind, Some(Type::Mobile | Type::FixedLine | Type::Voip))
    }
}

/// The rules of one region.
#[derive(Clone, Copy)]
pub(super) struct Plan(&'static Metadata);

impl Plan {
    pub fn of_region(region: &str) -> Option<Self> {
        let metadata = DATABASE.by_id(&region.to_ascii_uppercase());
        metadata.filter(|_| region.len() == 2).map(Self)
    }

    /// The main plan of the country code that `digits` start with, and the digits after it.
    pub fn of_number(digits: &str) -> Option<(Self, &str)> {
        (1..=3).find_map(|length| {
            let (code, national) = digits.split_at_checked(length)?;
            let code: u16 = code.parse().ok().filter(|_| !code.starts_with('0'))?;
            Some((Self(DATABASE.by_code(&code)?.first()?), national))
        })
    }

    pub fn code(self) -> String {
        self.0.country_code().to_string()
    }

    pub fn has_trunk_prefix(self) -> bool {
        self.0.national_prefix().is_some()
    }

    /// What follows the prefix for calling abroad, such as 011 in the United States.
    pub fn strip_exit_prefix(self, digits: &str) -> Option<&str> {
        let prefix = compiled(self.0.international_prefix()?.as_str(), "")?;
        digits.get(prefix.find(digits)?.end()..)
    }

    /// Reads a national number, which may start with a trunk prefix or only seem to.
    pub fn read(self, national: &str) -> Option<Reading> {
        let stripped = (self.without_trunk_prefix(national)).and_then(|number| self.fit(&number));
        let readings = self.fit(national).into_iter().chain(stripped);
        // Of two that fit equally, this takes the last.
        readings.max_by_key(Reading::is_in_use)
    }

    /// Whether `written`, which gave `reading`, has the trunk prefix or may go without it. It may
    /// in the United States and India, and may not in Germany.
    pub fn is_as_dialled(self, written: &str, reading: &Reading) -> bool {
        let national = reading.digits.strip_prefix(&self.code());
        match self.0.national_prefix() {
            Some(_) if national == Some(written) => !self.needs_trunk_prefix(written),
            Some(prefix) => written.starts_with(prefix),
            None => national == Some(written),
        }
    }

    fn needs_trunk_prefix(self, national: &str) -> bool {
        // Only the main region of a country code lists formats.
        let main = Self::of_number(&self.code()).map_or(self, |(main, _)| main);
        let format = main.0.formats().iter().find(|format| {
            // Each pattern of leading digits refines the one before it.
            let leading = format.leading_digits().last();
            leading.is_none_or(|pattern| matches(pattern.as_str(), "", national))
                && matches(format.pattern().as_str(), "$", national)
        });
        // A rule such as "($FG)" only puts the first group in brackets.
        let has_prefix = |rule: &str| !rule.trim_start_matches('(').starts_with("$FG");
        format.is_none_or(|format| {
            format.national_prefix().is_some_and(has_prefix)
                && !format.is_national_prefix_optional()
        })
    }

    fn without_trunk_prefix(self, national: &str) -> Option<String> {
        let pattern = self.0.national_prefix_for_parsing();
        let pattern = pattern.map(|pattern| pattern.as_str());
        let prefix = compiled(pattern.or(self.0.national_prefix())?, "")?.captures(national)?;
        let mut number = String::new();
        // Some prefixes are rewritten: the 15 inside an Argentine mobile becomes a 9 before it.
        if let Some(rule) = self.0.national_prefix_transform_rule()
            && prefix.get(prefix.len() - 1).is_some()
        {
            prefix.expand(rule, &mut number);
        }
        number.push_str(national.get(prefix.get(0)?.end()..)?);
        Some(number)
    }

    /// Reads a number with no prefix, if it is possible in a region that has this country code.
    fn fit(self, number: &str) -> Option<Reading> {
        let length = u16::try_from(number.len()).ok()?;
        let has_it =
            |range: &'static Descriptor| matches(range.national_number().as_str(), "$", number);
        let regions = DATABASE.by_code(&self.0.country_code())?.into_iter();
        let by_kind =
            |ranges: &'static Descriptors| KINDS.map(|kind| Some((kind, ranges.get(kind)?)));
        let mut ranges = regions
            .map(Metadata::descriptors)
            .filter(|ranges| has_it(ranges.general()))
            .flat_map(by_kind)
            .flatten()
            .filter(|(_, range)| range.possible_length().contains(&length))
            .peekable();
        ranges.peek()?;
        Some(Reading {
            digits: self.code() + number,
            kind: ranges.find_map(|(kind, range)| has_it(range).then_some(kind)),
            national_length: number.len(),
        })
    }
}

fn matches(pattern: &'static str, end: &'static str, number: &str) -> bool {
    compiled(pattern, end).is_some_and(|regex| regex.is_match(number))
}

/// A plan's pattern for the start of a number, or with the `end` `$` for all of it. Each is compiled
/// when first needed, since most lists touch few regions.
fn compiled(pattern: &'static str, end: &'static str) -> Option<Rc<Regex>> {
    /// A pattern goes by its address, which is quicker to hash than its text.
    type Key = (*const str, &'static str);
    thread_local! {
        static COMPILED: RefCell<HashMap<Key, Option<Rc<Regex>>>> = RefCell::default();
    }
    let regex = || Regex::new(&format!("(?x-u)^(?:{pattern}){end}"));
    let compile = || regex().ok().map(Rc::new);
    COMPILED.with_borrow_mut(|all| all.entry((pattern, end)).or_insert_with(compile).clone())
}
