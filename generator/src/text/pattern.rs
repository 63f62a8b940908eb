//! A document's pattern, in the syntax of regex-lite, which the generated crate matches with.
//!
//! OpenAPI asks for ECMAScript, but documents carry whatever their server's framework takes. A
//! pattern is checked only to spare a request, so where dialects differ the value passes, and a
//! pattern whose meaning is in doubt is not translated at all.

use std::str::Chars;

use regex_lite::RegexBuilder;
use regex_syntax::hir::{Class, ClassUnicode, ClassUnicodeRange, HirKind};

/// Matching takes time in proportion to the text and to this, the bytes of a compiled expression.
const MAX_SIZE: usize = 1 << 20;
/// Java gives these names to classes of ASCII, and other dialects to other classes or to none.
const JAVA_CLASSES: &str =
    "Alnum Alpha Blank Cntrl Digit Graph Lower Print Punct Space Upper XDigit";

/// An expression that must match somewhere in a text, or must not.
#[derive(Debug, PartialEq)]
pub struct Rule {
    pub must_match: bool,
    pub regex: String,
}

/// Why a pattern is not checked. It completes "the pattern ...".
type Doubt = &'static str;

/// The rules that together stand for `pattern`. The last is its body, and the others are the
/// lookaheads at its start, as in `^(?=.*[a-z])\w+$`.
pub fn translate_pattern(pattern: &str) -> Result<Vec<Rule>, Doubt> {
    let (mut rest, flags) = without_delimiters(pattern)?;
    if rest.starts_with(['/', '#', '~', '%', '@', '!']) && rest[1..].starts_with('^') {
        return Err("has delimiters or flags that dialects read differently");
    }
    let ignores_case = flags.contains('i') || pattern.contains("(?i");
    if ignores_case && (!pattern.is_ascii() || pattern.contains(r"\u") || pattern.contains(r"\x")) {
        return Err("ignores the case of letters beyond ASCII");
    }
    let (mut rules, mut anchor) = (Vec::new(), "");
    if (rest.starts_with("^(?=") || rest.starts_with("^(?!")) && !flags.contains('m') {
        (anchor, rest) = rest.split_at(1);
    }
    while !anchor.is_empty() && (rest.starts_with("(?=") || rest.starts_with("(?!")) {
        let must_match = rest.starts_with("(?=");
        let (regex, after, _) = translate(&rest[3..], must_match)?;
        let regex = format!("{flags}^(?:{regex})");
        rules.push(Rule { must_match, regex });
        rest = after.ok_or("has a group that does not end")?;
    }
    let (regex, after, has_alternatives) = translate(rest, true)?;
    // A lookahead holds for all of the body only if it is not repeated, and the body has no other way in.
    let is_repeated = rest.starts_with(['*', '?', '{']);
    if after.is_some() || (!rules.is_empty() && (is_repeated || has_alternatives)) {
        return Err(NOT_LINEAR);
    }
    let (must_match, regex) = (true, format!("{flags}{anchor}{regex}"));
    rules.push(Rule { must_match, regex });
    for rule in &rules {
        let compiled = RegexBuilder::new(&rule.regex).size_limit(MAX_SIZE).build();
        compiled.map_err(|_| NOT_LINEAR)?;
    }
    Ok(rules)
}

const NOT_LINEAR: Doubt = "is invalid, or cannot be matched in linear time";
const NESTED_CLASS: Doubt = "has a class that dialects read differently";
const OTHER_ESCAPE: Doubt = "has a backreference, or an escape that dialects read differently";

/// Takes apart `/body/flags`, as JavaScript and PHP write it. A server that reads the slashes as
/// text takes only values that the body matches too.
fn without_delimiters(pattern: &str) -> Result<(&str, String), Doubt> {
    let parts = (pattern.strip_prefix('/')).and_then(|rest| rest.rsplit_once('/'));
    match parts.filter(|(_, flags)| flags.chars().all(|flag| "gimsux".contains(flag))) {
        Some((_, flags)) if flags.contains('x') => Err("has the flag `x`"),
        Some((body, flags)) => {
            let flags = flags.chars().filter(|flag| "ims".contains(*flag));
            Ok((body, flags.map(|flag| format!("(?{flag})")).collect()))
        }
        None => Ok((pattern, String::new())),
    }
}

/// Goes on to the end, or to a `)` that closes no group. It gives the expression, the text after
/// that `)`, and whether there is a `|` outside all groups.
fn translate(pattern: &str, must_match: bool) -> Result<(String, Option<&str>, bool), Doubt> {
    let (mut rest, mut regex) = (pattern.chars(), String::new());
    let (mut depth, mut has_alternatives) = (0_usize, false);
    while let Some(character) = rest.next() {
        match character {
            '\\' => regex += &escape(&mut rest, must_match, ["[", "]"])?,
            '[' => regex += &class(&mut rest, must_match)?,
            // It is what remains of `[[:alpha:]]`, or of Java's `[a-z&&[^b]]`.
            ']' => return Err(NESTED_CLASS),
            ')' if depth == 0 => return Ok((regex, Some(rest.as_str()), has_alternatives)),
            _ => regex.push(character),
        }
        depth = depth + usize::from(character == '(') - usize::from(character == ')');
        has_alternatives |= character == '|' && depth == 0;
    }
    Ok((regex, None, has_alternatives))
}

/// Reads what follows a `[`.
fn class(rest: &mut Chars, must_match: bool) -> Result<String, Doubt> {
    let is_negated = rest.as_str().starts_with('^');
    let (mut regex, mut follows_set) = (String::from("["), false);
    loop {
        let is_set = starts_with_set(rest.as_str());
        match rest.next().ok_or(NOT_LINEAR)? {
            ']' if regex == "[" || regex == "[^" => return Err(NESTED_CLASS),
            ']' => return Ok(regex + "]"),
            '\\' => regex += &escape(rest, must_match != is_negated, ["", ""])?,
            '[' => regex += r"\[",
            // Beside a set, as in `[\w-.]`, it makes no range.
            '-' if follows_set || starts_with_set(rest.as_str()) => regex += r"\-",
            character => regex.push(character),
        }
        follows_set = is_set;
    }
}

/// Reads what follows a `\`. A set gets the brackets that are given, since a class has its own.
fn escape(rest: &mut Chars, is_wide: bool, [open, close]: [&str; 2]) -> Result<String, Doubt> {
    let letter = rest.next().ok_or(NOT_LINEAR)?;
    let mut written = format!(r"\{letter}");
    match letter {
        'w' | 'W' | 's' | 'S' => {}
        'p' | 'P' => {
            let braced = (rest.as_str().strip_prefix('{')).and_then(|rest| rest.split_once('}'));
            let (name, after) = braced.ok_or(OTHER_ESCAPE)?;
            if super::is_one_of(JAVA_CLASSES, name) {
                return Err(NESTED_CLASS);
            }
            (*rest, written) = (after.chars(), format!("{written}{{{name}}}"));
        }
        'Z' => return Ok(r"(?:\n?\z)".into()),
        'A' | 'z' | 'd' | 'D' | 'f' | 'n' | 'r' | 't' | 'u' | 'x' => return Ok(written),
        _ if letter.is_ascii_alphanumeric() => return Err(OTHER_ESCAPE),
        _ if letter.is_ascii() && !"<>".contains(letter) => return Ok(written),
        _ => return Ok(letter.into()),
    }
    Ok(format!("{open}{}{close}", ranges_of(&written, is_wide)?))
}

/// A set such as `\w` or `\p{L}`. It is exact within ASCII. Beyond that, dialects and versions of
/// Unicode disagree, so it has all of those characters or none, whichever lets a value pass.
fn ranges_of(set: &str, is_wide: bool) -> Result<String, Doubt> {
    let parsed = regex_syntax::parse(set).map(|hir| hir.into_kind());
    let Ok(HirKind::Class(Class::Unicode(mut set))) = parsed else {
        return Err(OTHER_ESCAPE);
    };
    let beyond_ascii = ClassUnicode::new([ClassUnicodeRange::new('\u{80}', char::MAX)]);
    set.difference(&beyond_ascii);
    if is_wide {
        set.union(&beyond_ascii);
    }
    let spell = |character: char| match character {
        '0'..='9' | 'A'..='Z' | 'a'..='z' => character.to_string(),
        _ => format!(r"\x{{{:X}}}", u32::from(character)),
    };
    let ranges = (set.iter()).map(|range| [range.start(), range.end()].map(spell).join("-"));
    (ranges.reduce(|all, range| all + &range)).ok_or(NESTED_CLASS)
}

fn starts_with_set(text: &str) -> bool {
    let escaped = text.strip_prefix('\\');
    escaped.is_some_and(|rest| rest.starts_with(['d', 'D', 'w', 'W', 's', 'S', 'p', 'P']))
}

#[cfg(test)]
mod tests {
    use regex_lite::Regex;

    use super::translate_pattern;

    fn accepts(pattern: &str, text: &str) -> bool {
        let rules = translate_pattern(pattern).unwrap_or_else(|doubt| panic!("{pattern} {doubt}"));
        (rules.iter())
            .all(|rule| Regex::new(&rule.regex).unwrap().is_match(text) == rule.must_match)
    }

    #[test]
    fn a_pattern_takes_what_its_server_takes_and_still_refuses_the_rest() {
        for (pattern, taken, refused) in [
            ("/^[A-Z0-9]+$/", "AB12", "ab"),
            ("/^[A-Z]+$/i", "sale", "50%"),
            ("^/[a-z]+/$", "/tea/", "tea"),
            (r"^[\w.-]+$", "Zoë", "Zoë Z"),
            (r"^[^\W]+$", "Zoë", "Z!"),
            (r"^[\w-.]+$", "a-.", "a,"),
            (r"^[+-\d]+$", "+-1", ","),
            (r"\A[a-z]+\z", "tea", "tea\n"),
            (r"\A[a-z]+\Z", "tea\n", "tea!"),
            (r"^[\p{L}\p{N}\-_\ ]{4,20}$", "Žofia 7", "Žofia!"),
            (r"^\p{Lu}\d$", "Ž1", "z1"),
            (r"^\d+$", "12", "١٢"),
            (r"(?i)https?:\/\/\S+", "HTTP://é", "http:// "),
            (r"^[^[\]]\<$", "a<", "[<"),
            (r"^(?=.*[a-z])(?!.*--)[a-z0-9-]+$", "7-a", "7--a"),
            (r"^(?=.*[a-z])(?:[a-z]|\d)+$", "7a", "77"),
            (r"^(?!\s*$).+", " é", "  "),
        ] {
            assert!(accepts(pattern, taken), "{pattern} refuses {taken:?}");
            assert!(!accepts(pattern, refused), "{pattern} takes {refused:?}");
        }
    }

    #[test]
    fn a_pattern_whose_meaning_is_in_doubt_is_not_translated() {
        let patterns = r"^[[:alpha:]]+$ ^\p{Alpha}+$ [a-z&&[^b]] []a] [^] (a)\1 \bé\b (?i)é /a/x \h \
            (unclosed a) [a a(?=b) (?<!a)b ^(?=a)b|c ^(?=a ^(?=a)? \p{Nothing} \pL ((a{999}){999}){999}";
        for pattern in patterns.split_whitespace() {
            assert!(translate_pattern(pattern).is_err(), "{pattern}");
        }
    }

    #[test]
    fn a_plain_pattern_stays_as_it_is() {
        let rules = translate_pattern(r"^\+?[0-9a-f\-]{64}$").unwrap();
        assert_eq!((rules.len(), &*rules[0].regex), (1, r"^\+?[0-9a-f\-]{64}$"));
    }

    #[test]
    fn other_delimiters_and_flags_are_in_doubt() {
        for pattern in ["/^[A-Z]+$/D", "#^[A-Z]+$#", r"~^\d+$~i"] {
            assert!(super::translate_pattern(pattern).is_err(), "{pattern}");
        }
    }
}
