//! Timestamps and dates, in Infobip's format and in every spelling that it sends.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use chrono::{DateTime, FixedOffset, NaiveDate, Utc};
use infobip::{Date, Timestamp};
use serde_json::json;

/// 2026-01-02T03:04:05Z.
const SECOND: u64 = 1_767_323_045;

fn received(text: &str) -> Timestamp {
    serde_json::from_value(json!(text)).unwrap()
}

fn moment(nanoseconds: u32) -> SystemTime {
    UNIX_EPOCH + Duration::new(SECOND, nanoseconds)
}

#[test]
fn every_spelling_is_read_and_written_back_as_it_came() {
    let earlier = |seconds| moment(0) - Duration::from_secs(seconds);
    for (text, expected) in [
        ("2026-01-02T03:04:05.678+0000", moment(678_000_000)),
        ("2026-01-02T04:34:05.678+0130", moment(678_000_000)),
        ("2026-01-01T22:04:05-05:00", moment(0)),
        ("2026-01-02T03:04:05+00:00", moment(0)),
        ("2026-01-02T03:04:05Z", moment(0)),
        ("2026-01-02t03:04:05z", moment(0)),
        ("2026-01-02T03:04:05", moment(0)),
        ("2026-01-02T03:04:05.1", moment(100_000_000)),
        ("2026-01-02T03:04:05.123456789Z", moment(123_456_789)),
        ("2026-01-02 03:04:05", moment(0)),
        ("2026-01-02T03:04", earlier(5)),
        ("2026-01-02T03:04Z", earlier(5)),
        ("2026-01-02 04:04+0100", earlier(5)),
        ("2026-01-02", earlier(3 * 3600 + 4 * 60 + 5)),
    ] {
        let timestamp = received(text);
        assert_eq!(json!(timestamp), json!(text));
        assert_eq!(SystemTime::try_from(timestamp).unwrap(), expected, "{text}");
    }
}

#[test]
fn a_new_one_is_written_in_the_format_of_the_service() {
    let written = "2026-01-02T03:04:05.678+0000";
    let parsed: Timestamp = "2026-01-02T05:04:05.678+02:00".parse().unwrap();
    assert_eq!(parsed.as_str(), written);
    assert_eq!(Timestamp::from(moment(678_900_000)).as_str(), written);
    assert_eq!(Timestamp::from(parsed.to_jiff().unwrap()).as_str(), written);
    let whole = Timestamp::from(moment(0));
    assert_eq!(whole.to_string(), "2026-01-02T03:04:05.000+0000");
}

#[test]
fn the_name_of_a_zone_is_not_taken_for_utc() {
    let error = "2026-07-01T12:00[Europe/Zagreb]".parse::<Timestamp>();
    assert!(error.unwrap_err().to_string().contains("needs an offset"));
    let zoned: Timestamp = "2026-07-01T12:00+02:00[Europe/Zagreb]".parse().unwrap();
    assert_eq!(zoned.as_str(), "2026-07-01T10:00:00.000+0000");
}

#[test]
fn it_converts_to_and_from_chrono() {
    let utc = DateTime::<Utc>::try_from(received("2026-01-02T04:04:05.678+0100")).unwrap();
    assert_eq!(SystemTime::from(utc), moment(678_000_000));
    let zoned = utc.with_timezone(&FixedOffset::east_opt(7200).unwrap());
    assert_eq!(
        Timestamp::from(zoned).as_str(),
        "2026-01-02T03:04:05.678+0000"
    );

    let before_1970 = DateTime::<Utc>::try_from(received("1969-12-31T23:59:59.5Z")).unwrap();
    assert_eq!(before_1970.timestamp_millis(), -500);

    let day = NaiveDate::from_ymd_opt(2028, 2, 29).unwrap();
    assert_eq!(json!(Date::from(day)), json!("2028-02-29"));
    assert_eq!(NaiveDate::try_from(Date::from(day)).unwrap(), day);
}

#[test]
fn the_farthest_times_become_the_nearest_that_can_be_written() {
    let last = Timestamp::from(DateTime::<Utc>::MAX_UTC);
    let first = Timestamp::from(DateTime::<Utc>::MIN_UTC);
    assert!(last.as_str().starts_with("9999-12-"), "{last}");
    assert!(first.as_str().starts_with("-9999-01-"), "{first}");
}

#[test]
fn a_date_converts_to_and_from_jiff() {
    let date: Date = serde_json::from_value(json!("2030-01-31T00:00:00")).unwrap();
    assert_eq!(date.as_str(), "2030-01-31T00:00:00");
    assert_eq!(Date::from(date.to_jiff().unwrap()).as_str(), "2030-01-31");
    assert!("2030-02-30".parse::<Date>().is_err());
}

#[test]
fn timestamps_compare_as_moments() {
    assert_eq!(
        received("2026-01-02T04:00+0100"),
        received("2026-01-02 03:00:00")
    );
    assert!(received("2026-01-02T04:00+0200") < received("2026-01-02T03:00Z"));
}

#[test]
fn other_text_is_kept_and_fails_only_its_conversion() {
    let timestamp = received("yesterday");
    assert_eq!(json!(timestamp), json!("yesterday"));
    let error = timestamp.to_jiff().unwrap_err().to_string();
    assert!(error.starts_with("\"yesterday\" is not a date"), "{error}");
    assert!("yesterday".parse::<Timestamp>().is_err());
}
