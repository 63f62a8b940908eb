//! Timestamps and dates, which keep the spelling that they came in.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;
use std::time::{SystemTime, UNIX_EPOCH};

use jiff::fmt::temporal::Pieces;
use jiff::tz::Offset;

use crate::runtime::wire;
use crate::runtime::wire::macros::serde_impls;
use crate::runtime::wire::{Field, Fields, Limit, Schema, Wire};
use crate::service::SERVICE;

/// A moment in time.
///
/// One that was received is written back exactly as it came; a new one is written in the format
/// that the service expects. Make one from [`jiff::Timestamp`], [`SystemTime`], a string (with
/// `parse`) or, with the `chrono` feature, `chrono::DateTime`. `try_into` converts it back.
///
/// The offset may be `Z`, `+00:00`, `+0000` or missing, which means UTC. The seconds or the whole
/// time may be missing, and a space may stand for `T`. Other text in a reply does not fail the
/// reply: it is kept, and converting it is the error. Timestamps compare as moments.
#[derive(Clone)]
pub struct Timestamp(Box<str>, Source);

/// A calendar day, such as `2030-01-31`.
///
/// Like [`Timestamp`], it keeps the text that was received. It converts from and to
/// [`jiff::civil::Date`] and, with the `chrono` feature, `chrono::NaiveDate`.
#[derive(Clone)]
pub struct Date(Box<str>);

#[derive(Clone, Copy, PartialEq)]
enum Source {
    Received,
    New,
}

/// Text that is not a timestamp or a date.
#[derive(Debug, Clone)]
pub struct ParseTimeError(String);

impl ParseTimeError {
    fn new(text: &str, cause: impl fmt::Display) -> Self {
        Self(format!("{text:?} is not a date or time: {cause}"))
    }
}

impl fmt::Display for ParseTimeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for ParseTimeError {}

impl Timestamp {
    /// The present moment.
    pub fn now() -> Self {
        SystemTime::now().into()
    }

    /// The moment that the text names.
    pub fn to_jiff(&self) -> Result<jiff::Timestamp, ParseTimeError> {
        let fault = |cause| ParseTimeError::new(&self.0, cause);
        let pieces = Pieces::parse(self.as_str()).map_err(fault)?;
        let offset = pieces.to_numeric_offset();
        if offset.is_none() && pieces.time_zone_annotation().is_some() {
            let cause = "a zone's name needs an offset";
            return Err(ParseTimeError::new(&self.0, cause));
        }
        let civil = pieces.date().to_datetime(pieces.time().unwrap_or_default());
        let offset = offset.unwrap_or(Offset::UTC);
        offset.to_timestamp(civil).map_err(fault)
    }

    fn received(text: String) -> Self {
        Self(text.into(), Source::Received)
    }

    /// The day in UTC, unless it was received and so must go back as it came.
    fn date_if_new(&self) -> Option<Date> {
        let moment = self.to_jiff().ok().filter(|_| self.1 == Source::New)?;
        Some(Offset::UTC.to_datetime(moment).date().into())
    }
}

impl Date {
    /// The day that the text names.
    pub fn to_jiff(&self) -> Result<jiff::civil::Date, ParseTimeError> {
        let day = Pieces::parse(self.as_str()).map(|pieces| pieces.date());
        day.map_err(|cause| ParseTimeError::new(&self.0, cause))
    }

    fn received(text: String) -> Self {
        Self(text.into())
    }
}

impl From<jiff::Timestamp> for Timestamp {
    fn from(moment: jiff::Timestamp) -> Self {
        let formatted = SERVICE
            .timestamp_format
            .and_then(|format| jiff::fmt::strtime::format(format, moment).ok());
        let text = formatted.unwrap_or_else(|| moment.to_string());
        Self(text.into(), Source::New)
    }
}

impl From<jiff::ZonedDateTime> for Timestamp {
    fn from(moment: jiff::ZonedDateTime) -> Self {
        moment.timestamp().into()
    }
}

/// A time outside the years -9999 to 9999 becomes the nearest one inside them.
impl From<SystemTime> for Timestamp {
    fn from(time: SystemTime) -> Self {
        let (first, last) = (jiff::Timestamp::MIN, jiff::Timestamp::MAX);
        let nearest = if time < UNIX_EPOCH { first } else { last };
        jiff::Timestamp::try_from(time).unwrap_or(nearest).into()
    }
}

impl From<jiff::civil::Date> for Date {
    fn from(day: jiff::civil::Date) -> Self {
        Self(day.to_string().into())
    }
}

/// Converts `$from`, owned or borrowed, by way of its jiff value.
macro_rules! convert {
    ($from:ident => $to:ty, $convert:expr) => {
        impl TryFrom<&$from> for $to {
            type Error = ParseTimeError;

            fn try_from(value: &$from) -> Result<Self, ParseTimeError> {
                $convert(value.to_jiff()?)
                    .ok_or_else(|| ParseTimeError::new(&value.0, "out of range"))
            }
        }

        impl TryFrom<$from> for $to {
            type Error = ParseTimeError;

            fn try_from(value: $from) -> Result<Self, ParseTimeError> {
                Self::try_from(&value)
            }
        }
    };
}

convert!(Timestamp => jiff::Timestamp, Some);
convert!(Timestamp => SystemTime, system_time);
convert!(Date => jiff::civil::Date, Some);

/// jiff's own conversion panics where the platform's clock is narrower than its range.
fn system_time(moment: jiff::Timestamp) -> Option<SystemTime> {
    let since = moment.as_duration();
    if since.is_negative() {
        UNIX_EPOCH.checked_sub(since.unsigned_abs())
    } else {
        UNIX_EPOCH.checked_add(since.unsigned_abs())
    }
}

#[cfg(feature = "chrono")]
mod with_chrono {
    use chrono::{DateTime, NaiveDate, TimeZone, Utc};

    use super::{Date, ParseTimeError, SystemTime, Timestamp, system_time};

    impl<Zone: TimeZone> From<DateTime<Zone>> for Timestamp {
        fn from(moment: DateTime<Zone>) -> Self {
            SystemTime::from(moment).into()
        }
    }

    impl From<NaiveDate> for Date {
        fn from(day: NaiveDate) -> Self {
            Self(day.to_string().into())
        }
    }

    fn naive_date(day: jiff::civil::Date) -> Option<NaiveDate> {
        NaiveDate::from_yo_opt(day.year().into(), day.day_of_year().try_into().ok()?)
    }

    convert!(Timestamp => DateTime<Utc>, |moment| system_time(moment).map(DateTime::from));
    convert!(Date => NaiveDate, naive_date);
}

/// What both types have as holders of text.
macro_rules! spelled {
    ($name:ident, $jiff:ty) => {
        impl $name {
            /// The text that is sent.
            pub fn as_str(&self) -> &str {
                &self.0
            }

            fn meaning(&self) -> Result<$jiff, &str> {
                self.to_jiff().map_err(|_| self.as_str())
            }
        }

        /// Makes a new value, which has the service's format and precision. To keep a received one
        /// exactly, store it with serde.
        impl FromStr for $name {
            type Err = ParseTimeError;

            fn from_str(text: &str) -> Result<Self, ParseTimeError> {
                Self::received(text.into()).to_jiff().map(Self::from)
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(&self.0)
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Debug::fmt(&self.0, f)
            }
        }

        impl PartialEq for $name {
            fn eq(&self, other: &Self) -> bool {
                self.meaning() == other.meaning()
            }
        }

        impl Eq for $name {}

        impl PartialOrd for $name {
            fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
                Some(self.cmp(other))
            }
        }

        impl Ord for $name {
            fn cmp(&self, other: &Self) -> Ordering {
                self.meaning().cmp(&other.meaning())
            }
        }

        impl Hash for $name {
            fn hash<H: Hasher>(&self, state: &mut H) {
                self.meaning().hash(state);
            }
        }

        serde_impls!(
            $name,
            |deserializer| String::read(deserializer).map(Self::received),
            |self, serializer| serializer.serialize_str(&self.0)
        );
    };
}

spelled!(Timestamp, jiff::Timestamp);
spelled!(Date, jiff::civil::Date);

impl Wire for Timestamp {
    fn schema() -> Schema {
        Schema::Time
    }

    #[inline]
    fn visit<V: Fields>(&self, field: &'static Field, visitor: &mut V) {
        let as_date = (field.limits.iter()).find(|limit| matches!(limit, Limit::DateOnly));
        match as_date.and_then(|_| self.date_if_new()) {
            Some(date) => visitor.present(field, &date),
            None => visitor.present(field, self),
        }
    }
}

impl Wire for Date {
    fn schema() -> Schema {
        Schema::Time
    }
}
