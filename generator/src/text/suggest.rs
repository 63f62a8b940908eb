//! Finds what a mistyped word was meant to be.

/// The candidate that is most like `word`, if any is close.
pub fn suggest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    let scored = candidates.into_iter().map(|candidate| {
        let candidate_lower = candidate.to_lowercase();
        let edits = strsim::normalized_damerau_levenshtein(&word, &candidate_lower);
        let is_part = word.len().min(candidate.len()) >= 3
            && (candidate_lower.contains(&word) || word.contains(&candidate_lower));
        (if is_part { edits.max(0.6) } else { edits }, candidate)
    });
    let close = scored.filter(|(likeness, _)| *likeness >= 0.6);
    // Of equals, the first.
    Some(close.min_by(|a, b| b.0.total_cmp(&a.0))?.1)
}

/// The end of a message, with the closest candidate. Empty if none is close.
pub fn hint<'a, S: AsRef<str> + ?Sized + 'a>(
    word: &str,
    candidates: impl IntoIterator<Item = &'a S>,
) -> String {
    let near = suggest(word, candidates.into_iter().map(AsRef::as_ref));
    near.map_or(String::new(), |near| format!("; did you mean `{near}`?"))
}
