//! Reading a phone number as people write it.

use super::identifier::IdentifierError;
use super::numbering::{Plan, Reading};
use super::phone_text::{BREAK, is_date_or_time, simplify, without_fraction};

/// The most digits that an area code has, as in Germany and Britain.
const LONGEST_AREA_CODE: usize = 5;
/// More than any number has, with its prefixes. It bounds the work on a long text.
const MOST_DIGITS: usize = 30;

/// Gives a phone's country code and national number, in ASCII digits alone. That is what is
/// hashed, and how People keeps a phone.
///
/// A number is international if it starts with `+` or `00`. Otherwise it is read as dialled in
/// `region`, an ISO 3166 code such as `"GB"`, or with no region as starting with its country code.
/// A trunk prefix is dropped where the country has one. Letters, extensions, dates and digits that
/// can be read as two different numbers are refused.
///
/// # What is refused
///
/// | Written | Region | Why |
/// |---|---|---|
/// | `+16505551212 x12`, `+4930123456 / 654321` | | An extension or a second number |
/// | `31.12.2024`, `10:30:15` | DE | A date or a time |
/// | `+49 1701234567.0`, `4930123456.000`, `-1234688` | | A spreadsheet's number, or an extension |
/// | `+1650555121` | | The country has no such number |
/// | `+5215512345678`, `+551187654321` | | Forms that Mexico and Brazil have dropped |
/// | `447700900123` | | Bare digits outside the ranges in use may be a national number |
/// | `(646) 555-1212` | | It is grouped as in New York, though `6465551212` is in New Zealand |
/// | `41781234567` | GB | With a region, a foreign number needs `+` or the prefix for calling abroad |
/// | `41793026727` | DE | A Swiss mobile, or a German line without its zero |
/// | `33612345678` | IT | A French mobile, or an Italian voicemail box |
/// | `846961808` | VN | 84 is the country code, or starts a mobile without its zero |
/// | `+39 (0)3931234567` | | A line in Monza with the zero, and a mobile without |
///
/// A national number that has lost its trunk prefix is read, unless its digits are also a foreign number
/// in use. The home reading then wins only if it is a person's line, in use and written as it is dialled.
/// A mobile with the region's own country code always wins, or every German mobile would be refused:
/// `491701234567` is also a long number in Leer (0491).
pub fn normalize_phone(text: &str, region: Option<&str>) -> Result<String, IdentifierError> {
    let home = region.map(|region| Plan::of_region(region).ok_or(IdentifierError::UnknownRegion));
    let home = home.transpose()?;
    let text = simplify(text)?;
    if text.matches(char::is_numeric).count() > MOST_DIGITS {
        return Err(IdentifierError::ImpossibleNumber);
    }
    if is_date_or_time(&text, home.is_none_or(Plan::has_trunk_prefix)) {
        return Err(IdentifierError::NotAPhone);
    }
    let text = without_fraction(&text)?;
    if goes_on_after_a_number(text, home) {
        return Err(IdentifierError::UnexpectedCharacter);
    }
    // People put "(0)" even before numbers that are never dialled with one.
    let reading = match text.split_once("(0)") {
        Some((before, after)) if before.contains(char::is_numeric) => {
            unambiguous(read(text, home), read(&format!("{before}{after}"), home))?
        }
        _ => read(text, home)?,
    };
    // North America groups a national number so. Iceland's 354 555 1234 does start with its code.
    let groups = text.split(|c: char| !c.is_ascii_digit()).map(str::len);
    let is_american = groups.filter(|&length| length > 0).eq([3, 3, 4]);
    if is_american && home.is_none() && !text.starts_with(['+', '0']) && reading.national_length > 7
    {
        return Err(IdentifierError::NoCountryCode);
    }
    // A Brazilian mobile from before they gained a ninth digit has the shape of a fixed line.
    match reading.digits.as_bytes() {
        [b'5', b'5', _, _, b'6'..=b'9', _, _, _, _, _, _, _] if !reading.is_in_use() => {
            Err(IdentifierError::ImpossibleNumber)
        }
        _ => Ok(reading.digits),
    }
}

type Attempt = Result<Reading, IdentifierError>;

/// Whether a slash or a bracket follows a whole number, as in `030 123456 / 654321`, and not just an
/// area code, as in `030 / 123456`. Where numbers vary in length, all its digits would fit as one.
fn goes_on_after_a_number(text: &str, home: Option<Plan>) -> bool {
    let mut is_after_break = false;
    let mut groups = text.char_indices().filter(|&(_, c)| {
        let starts_group = is_after_break && c.is_ascii_digit();
        is_after_break = matches!(c, BREAK | '(') || is_after_break && !starts_group;
        starts_group
    });
    groups.any(|(start, _)| match read(&text[..start], home) {
        Ok(before) => before.national_length > LONGEST_AREA_CODE,
        Err(error) => error == IdentifierError::AmbiguousNumber,
    })
}

fn read(text: &str, home: Option<Plan>) -> Attempt {
    let digits: String = text.chars().filter(char::is_ascii_digit).collect();
    match (home, digits.strip_prefix("00")) {
        _ if text.starts_with('+') => international(&digits),
        (Some(home), _) => dialled_in(home, &digits),
        (None, Some(digits)) => international(digits),
        (None, None) => bare(&digits),
    }
}

fn international(digits: &str) -> Attempt {
    let (plan, national) = Plan::of_number(digits).ok_or(IdentifierError::NoCountryCode)?;
    plan.read(national).ok_or(IdentifierError::ImpossibleNumber)
}

/// Bare digits may be a national number that only looks as if it began with a country code, so
/// they must be in a range that is known to be in use.
fn bare(digits: &str) -> Attempt {
    let in_use = Some(international(digits)?).filter(Reading::is_in_use);
    in_use.ok_or(IdentifierError::ImpossibleNumber)
}

/// Lists mix national numbers with international ones that lost their plus, and spreadsheets drop
/// a leading zero. So digits are read in each of these ways, and one reading must stand out.
fn dialled_in(home: Plan, digits: &str) -> Attempt {
    let national = home.read(digits).ok_or(IdentifierError::ImpossibleNumber);
    let is_sure = |reading: &Reading| reading.is_personal() && home.is_as_dialled(digits, reading);
    let abroad = dialled_abroad(home, digits);
    let at_home = if digits.starts_with(&home.code()) {
        match (international(digits), national) {
            (Ok(with_code), Ok(national)) => {
                let is_sure = is_sure(&national);
                with_or_without_code(with_code, national, is_sure)
            }
            (with_code, national) => with_code.or(national),
        }
    } else if bare(digits).is_ok() && (national.is_ok() || matches!(abroad, Some(Ok(_)))) {
        // The digits are also a foreign number that is in use.
        let national = national.ok().filter(is_sure);
        return national.ok_or(IdentifierError::AmbiguousNumber);
    } else {
        national
    };
    match abroad {
        Some(ambiguous @ Err(IdentifierError::AmbiguousNumber)) => ambiguous,
        Some(abroad) => better(abroad, at_home),
        None => at_home,
    }
}

/// Chooses for digits that start with the region's own country code, or with an area code like it.
/// `is_sure` says that the national number is a personal one in use, and is written as it is dialled.
fn with_or_without_code(with_code: Reading, national: Reading, is_sure: bool) -> Attempt {
    // Every German mobile, 49 170…, is also an overlong line in Leer, 0491 70…, without its zero.
    let only_mobile = with_code.is_mobile() && !national.is_mobile() && !is_sure;
    match (with_code.is_in_use(), national.is_in_use()) {
        _ if with_code.digits == national.digits => Ok(with_code),
        (true, false) => Ok(with_code),
        (true, true) if only_mobile => Ok(with_code),
        (false, true) if is_sure => Ok(national),
        _ => Err(IdentifierError::AmbiguousNumber),
    }
}

/// Some regions' own prefixes start with 00, such as Korea's 008, so a number may have two readings.
fn dialled_abroad(home: Plan, digits: &str) -> Option<Attempt> {
    let common = digits.strip_prefix("00").map(international);
    let local = home.strip_exit_prefix(digits).map(international);
    match (common, local) {
        (Some(common), Some(local)) => Some(unambiguous(common, local)),
        (common, local) => common.or(local),
    }
}

/// The reading that fits its plan best, or an error if two numbers fit equally.
fn unambiguous(first: Attempt, second: Attempt) -> Attempt {
    match (&first, &second) {
        (Ok(a), Ok(b)) if a.is_in_use() == b.is_in_use() && a.digits != b.digits => {
            Err(IdentifierError::AmbiguousNumber)
        }
        _ => better(first, second),
    }
}

/// The reading that fits its plan best, or the first if they are equal.
fn better(first: Attempt, second: Attempt) -> Attempt {
    let fit = |attempt: &Attempt| attempt.as_ref().ok().map(Reading::is_in_use);
    // Of two that are equal, this takes the one that it is given last.
    std::cmp::max_by_key(second, first, fit)
}
