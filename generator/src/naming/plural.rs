//! English plurals, as far as names need them.

/// The singular of a regular English plural.
pub fn singular(word: &str) -> Option<String> {
    let ends_with_any = |endings: &[&str]| endings.iter().any(|ending| word.ends_with(ending));
    if let Some(stem) = word.strip_suffix("ies") {
        return (!ends_with_any(&["series", "species", "cookies"])).then(|| format!("{stem}y"));
    }
    if ends_with_any(&["sses", "xes", "ches", "shes", "tatuses", "liases"]) {
        return word.strip_suffix("es").map(Into::into);
    }
    let is_plural = word.len() > 2
        && word.contains(['a', 'e', 'i', 'o', 'u', 'y'])
        && !ends_with_any(&["ss", "us", "is", "as", "ms", "news"])
        || ends_with_any(&["items", "Items", "params"]);
    word.strip_suffix('s').filter(|_| is_plural).map(Into::into)
}

#[cfg(test)]
mod tests {
    use super::singular;

    #[test]
    fn plurals_lose_their_ending_and_other_words_are_left() {
        for (plural, one) in [
            ("entries", "entry"),
            ("boxes", "box"),
            ("statuses", "status"),
            ("tags", "tag"),
        ] {
            assert_eq!(singular(plural).as_deref(), Some(one));
        }
        for word in ["status", "address", "sms", "tts", "people", "data", "s"] {
            assert_eq!(singular(word), None, "{word}");
        }
    }
}
