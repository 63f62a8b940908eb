//! The validation keywords that the client checks before it sends a value.

/// Mirrors the runtime's `Limit`.
#[derive(Debug, Clone, PartialEq)]
pub enum Constraint {
    MinLength(u64),
    MaxLength(u64),
    Pattern(String),
    Minimum(i128),
    Maximum(i128),
    AtLeast(f64),
    AtMost(f64),
    Above(f64),
    Below(f64),
    MultipleOf(f64),
    MinItems(u64),
    MaxItems(u64),
    UniqueItems,
    MinProperties(u64),
    MaxProperties(u64),
    Closed,
    /// A timestamp that is sent without its time.
    DateOnly,
    /// Those on each item of a list, or each value of a map.
    Items(Vec<Constraint>),
    /// A keyword that the runtime has no check for, and its value. It is never among the checked.
    Other(String, String),
}

/// What a constraint compares a value with.
#[derive(Clone, Copy)]
pub enum Operand<'a> {
    /// The keyword's value is this, and the runtime's variant has none.
    Flag(bool),
    Count(u64),
    Integer(i128),
    Number(f64),
    Text(&'a str),
    Items(&'a [Constraint]),
}

/// What a constraint is called: in a schema, in the runtime's `Limit`, and in a stored digest.
pub struct Spellings<'a> {
    pub keyword: &'a str,
    pub variant: &'static str,
    pub digest: &'static str,
}

impl Constraint {
    /// The one table that printing, digests and `diff` go by.
    pub fn parts(&self) -> (Spellings<'_>, Operand<'_>) {
        use Operand::*;
        let (keyword, variant, digest, operand) = match self {
            Self::MinLength(it) => ("minLength", "MinLength", "min length", Count(*it)),
            Self::MaxLength(it) => ("maxLength", "MaxLength", "max length", Count(*it)),
            Self::Pattern(it) => ("pattern", "Pattern", "pattern", Text(it)),
            Self::Minimum(it) => ("minimum", "Minimum", "minimum", Integer(*it)),
            Self::Maximum(it) => ("maximum", "Maximum", "maximum", Integer(*it)),
            Self::AtLeast(it) => ("minimum", "AtLeast", "at least", Number(*it)),
            Self::AtMost(it) => ("maximum", "AtMost", "at most", Number(*it)),
            Self::Above(it) => ("exclusiveMinimum", "Above", "above", Number(*it)),
            Self::Below(it) => ("exclusiveMaximum", "Below", "below", Number(*it)),
            Self::MultipleOf(it) => ("multipleOf", "MultipleOf", "multiple of", Number(*it)),
            Self::MinItems(it) => ("minItems", "MinItems", "min items", Count(*it)),
            Self::MaxItems(it) => ("maxItems", "MaxItems", "max items", Count(*it)),
            Self::UniqueItems => ("uniqueItems", "UniqueItems", "unique", Flag(true)),
            Self::MinProperties(it) => (
                "minProperties",
                "MinProperties",
                "min properties",
                Count(*it),
            ),
            Self::MaxProperties(it) => (
                "maxProperties",
                "MaxProperties",
                "max properties",
                Count(*it),
            ),
            Self::Closed => ("additionalProperties", "Closed", "closed", Flag(false)),
            Self::DateOnly => ("maxLength", "DateOnly", "date only", Flag(true)),
            Self::Items(it) => ("items", "Items", "items", Items(it)),
            Self::Other(keyword, it) => (keyword.as_str(), "Other", "other", Text(it)),
        };
        (
            Spellings {
                keyword,
                variant,
                digest,
            },
            operand,
        )
    }

    /// Whether every value that keeps this one keeps `other`.
    pub fn implies(&self, other: &Self) -> bool {
        use Constraint::*;
        match (self, other) {
            (MinLength(old), MinLength(new))
            | (MinItems(old), MinItems(new))
            | (MinProperties(old), MinProperties(new)) => old >= new,
            (MaxLength(old), MaxLength(new))
            | (MaxItems(old), MaxItems(new))
            | (MaxProperties(old), MaxProperties(new)) => old <= new,
            (Minimum(old), Minimum(new)) => old >= new,
            (Maximum(old), Maximum(new)) => old <= new,
            (AtLeast(old) | Above(old), AtLeast(new)) | (Above(old), Above(new)) => old >= new,
            (AtMost(old) | Below(old), AtMost(new)) | (Below(old), Below(new)) => old <= new,
            (AtLeast(old), Above(new)) => old > new,
            (AtMost(old), Below(new)) => old < new,
            (MultipleOf(old), MultipleOf(new)) => {
                let times = old / new;
                (times - times.round()).abs() < 1e-9 && times > 0.5
            }
            (Items(old), Items(new)) => new.iter().all(|new| old.iter().any(|it| it.implies(new))),
            _ => self == other,
        }
    }

    pub fn of_items(constraints: &[Self]) -> &[Self] {
        let items = constraints.iter().find_map(|it| match it {
            Self::Items(items) => Some(items.as_slice()),
            _ => None,
        });
        items.unwrap_or_default()
    }
}
