//! English plurals, as far as names need them.

use super::is_one_of;

/// Words that end in `s` and are no plurals, beyond those that their ending tells.
const NOT_PLURAL: &str = "alias as atlas bias canvas cms gas has lens ms saas tls was";
/// Plurals that only add an `s`, although they end as others do.
const PLAIN_PLURALS: &str = "aches apis avalanches brownies caches calories cookies cpus emojis freebies \
    gpus headaches hoodies kpis lies menus movies niches pies quiches rookies selfies skus smoothies \
    ties tranches uris zombies";

/// The singular of a regular English plural, which may be the last word of a longer name.
pub fn singular(name: &str) -> Option<String> {
    let stem = name.strip_suffix('s')?;
    let last = &name[name.rfind(|c: char| !c.is_lowercase()).unwrap_or(0)..];
    let word = (last.trim_start_matches(|c: char| !c.is_alphabetic())).to_lowercase();
    let ends_with_any = |endings: &[&str]| endings.iter().any(|ending| word.ends_with(ending));
    if is_one_of(PLAIN_PLURALS, &word) {
        return Some(stem.into());
    }
    if is_one_of(NOT_PLURAL, &word)
        || ends_with_any(&["ss", "us", "is", "news", "series", "species", "mms"])
        || (word.ends_with("sms") && !word.ends_with("isms"))
    {
        return None;
    }
    if let Some(stem) = name.strip_suffix("ies") {
        return Some(format!("{stem}y"));
    }
    if ends_with_any(&["sses", "xes", "ches", "shes", "statuses", "aliases"]) {
        return name.strip_suffix("es").map(Into::into);
    }
    // An abbreviation such as `tts` has no vowel.
    (name.len() > 2 && name.contains(['a', 'e', 'i', 'o', 'u', 'y'])).then(|| stem.into())
}

#[cfg(test)]
mod tests {
    use super::singular;

    #[test]
    fn plurals_lose_their_ending_and_other_words_are_left() {
        for (plural, one) in [
            ("entries", "entry"),
            ("replies", "reply"),
            ("parties", "party"),
            ("movies", "movie"),
            ("sessionCookies", "sessionCookie"),
            ("boxes", "box"),
            ("batches", "batch"),
            ("disk_caches", "disk_cache"),
            ("statuses", "status"),
            ("aliases", "alias"),
            ("tags", "tag"),
            ("forms", "form"),
            ("lineItems", "lineItem"),
            ("schemas", "schema"),
            ("menus", "menu"),
            ("userIDs", "userID"),
        ] {
            assert_eq!(singular(plural).as_deref(), Some(one));
        }
        for word in [
            "status",
            "address",
            "sms",
            "inboundSms",
            "timeoutMs",
            "alias",
            "timeSeries",
            "tts",
            "people",
            "data",
            "s",
        ] {
            assert_eq!(singular(word), None, "{word}");
        }
    }
}
