//! The validation keywords that the client checks before it sends a value.

pub use crate::document::Constraint;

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

impl Constraint {
    /// Its keyword in a schema, its variant of the runtime's `Limit`, and its value. It is the one
    /// table that printing, the lock's digests and `diff` go by.
    pub fn parts(&self) -> (&str, &'static str, Operand<'_>) {
        use Operand::*;
        match *self {
            Self::MinLength(count) => ("minLength", "MinLength", Count(count)),
            Self::MaxLength(count) => ("maxLength", "MaxLength", Count(count)),
            Self::Pattern(ref text) => ("pattern", "Pattern", Text(text)),
            Self::Minimum(bound) => ("minimum", "Minimum", Integer(bound)),
            Self::Maximum(bound) => ("maximum", "Maximum", Integer(bound)),
            Self::AtLeast(bound) => ("minimum", "AtLeast", Number(bound)),
            Self::AtMost(bound) => ("maximum", "AtMost", Number(bound)),
            Self::Above(bound) => ("exclusiveMinimum", "Above", Number(bound)),
            Self::Below(bound) => ("exclusiveMaximum", "Below", Number(bound)),
            Self::MultipleOf(step) => ("multipleOf", "MultipleOf", Number(step)),
            Self::MinItems(count) => ("minItems", "MinItems", Count(count)),
            Self::MaxItems(count) => ("maxItems", "MaxItems", Count(count)),
            Self::UniqueItems => ("uniqueItems", "UniqueItems", Flag(true)),
            Self::MinProperties(count) => ("minProperties", "MinProperties", Count(count)),
            Self::MaxProperties(count) => ("maxProperties", "MaxProperties", Count(count)),
            Self::Closed => ("additionalProperties", "Closed", Flag(false)),
            Self::DateOnly => ("maxLength", "DateOnly", Flag(true)),
            Self::Items(ref rules) => ("items", "Items", Items(rules)),
            Self::Other(ref keyword, ref text) => (keyword.as_str(), "Other", Text(text)),
        }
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
            (Items(old), Items(new)) => {
                new.iter().all(|new| old.iter().any(|old| old.implies(new)))
            }
            _ => self == other,
        }
    }

    /// The rule of a list or a map whose items have these `rules`.
    pub fn on_items(rules: Vec<Self>) -> Option<Self> {
        (!rules.is_empty()).then_some(Self::Items(rules))
    }

    pub fn of_items(constraints: &[Self]) -> &[Self] {
        let items = constraints.iter().find_map(|rule| match rule {
            Self::Items(items) => Some(items.as_slice()),
            _ => None,
        });
        items.unwrap_or_default()
    }
}
