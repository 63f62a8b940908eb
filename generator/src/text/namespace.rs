//! A set of distinct names, and how a name is found when the plain one is taken.

use std::collections::HashSet;

use super::{Alternatives, Case, Speller, style_of, with_symbols_named};

/// A name is also a file's name, in the crate or in its rustdoc.
const LONGEST_NAME: usize = 120;

/// Something that needs a name.
pub struct NameRequest<'a> {
    /// What the document calls it.
    text: String,
    /// The name that it has already, from a pin or from the lock.
    existing: Option<&'a String>,
    /// A word to add if its plain name is taken.
    qualifier: Option<String>,
}

impl<'a> NameRequest<'a> {
    pub fn new(text: impl Into<String>, existing: Option<&'a String>) -> Self {
        Self {
            text: text.into(),
            existing,
            qualifier: None,
        }
    }

    pub fn or_with(mut self, qualifier: impl Into<String>) -> Self {
        self.qualifier = Some(qualifier.into());
        self
    }

    fn fallbacks(&self) -> impl Iterator<Item = String> {
        let (text, named) = (&self.text, with_symbols_named(&self.text));
        let qualified = self.qualifier.as_ref().map(|word| format!("{text} {word}"));
        let styled = format!("{named} {}", style_of(text));
        [named].into_iter().chain(qualified).chain([styled])
    }
}

pub struct Namespace<'a> {
    speller: &'a Speller,
    case: Case,
    reserved: HashSet<&'a str>,
    locked: HashSet<&'a str>,
    taken: HashSet<String>,
    alternatives: Alternatives,
}

impl<'a> Namespace<'a> {
    /// Nothing can get a `reserved` name.
    pub fn new<'r: 'a>(
        speller: &'a Speller,
        case: Case,
        reserved: impl IntoIterator<Item = &'r str>,
    ) -> Self {
        let reserved = reserved.into_iter().map(|name| -> &'a str { name });
        Self {
            speller,
            case,
            reserved: reserved.collect(),
            locked: HashSet::new(),
            taken: HashSet::new(),
            alternatives: Alternatives::default(),
        }
    }

    /// Adds names that earlier runs gave. Only their owners can get them, even if those are gone,
    /// so that an old program never compiles against something else.
    pub fn with_locked<S: AsRef<str> + ?Sized + 'a>(
        mut self,
        names: impl IntoIterator<Item = &'a S>,
    ) -> Self {
        self.locked.extend(names.into_iter().map(AsRef::as_ref));
        self
    }

    pub fn is_free(&self, name: &str) -> bool {
        (1..=LONGEST_NAME).contains(&name.len())
            && !(self.reserved.contains(name) || self.locked.contains(name))
            && !self.taken.contains(name)
    }

    /// Takes a name for its owner, unless it is reserved or taken.
    pub fn reclaim(&mut self, name: &str) -> bool {
        !self.reserved.contains(name) && self.taken.insert(name.into())
    }

    pub fn take(&mut self, name: &str) -> bool {
        self.is_free(name) && self.taken.insert(name.into())
    }

    /// Takes the first free name among the spellings of `texts`, or an alternative of the first.
    pub fn take_first(&mut self, texts: impl IntoIterator<Item = String>) -> String {
        let mut stem = None;
        for text in texts {
            let name = self.speller.spell(&text, self.case);
            if self.take(&name) {
                return name;
            }
            stem = stem.or(Some(name).filter(|name| !name.is_empty()));
        }
        let mut stem = stem.unwrap_or_else(|| "value".into());
        stem.truncate(LONGEST_NAME / 2);
        loop {
            let name = (self.speller).spell(&self.alternatives.next(&stem), self.case);
            if self.take(&name) {
                return name;
            }
        }
    }

    /// Makes each pin its request's existing name, unless it is reserved or another request keeps it.
    pub fn pin<'p>(&self, requests: &mut [NameRequest<'p>], mut pins: Vec<Option<&'p String>>) {
        let fails = |pins: &[Option<&String>], index: usize| {
            let Some(pin) = pins[index] else { return false };
            let has_it = |other: usize| requests[other].existing == Some(pin);
            let keeps_it = |other: usize| match pins[other] {
                Some(rival) => rival == pin && (has_it(other) || other < index),
                None => has_it(other),
            };
            self.reserved.contains(&pin[..]) || (!has_it(index) && (0..pins.len()).any(keeps_it))
        };
        // A request whose pin fails keeps its existing name, which may make another pin fail.
        while let Some(failed) = (0..pins.len()).find(|&index| fails(&pins, index)) {
            pins[failed] = None;
        }
        for (request, pin) in requests.iter_mut().zip(pins) {
            request.existing = pin.or(request.existing);
        }
    }

    /// A name for each request. Of those that want the same one, the nearest to it in spelling wins:
    /// `bake_time` keeps its name, and `bakeTime` becomes `bake_time_camel`.
    pub fn assign(&mut self, requests: &[NameRequest<'_>]) -> Vec<String> {
        let mut names = self.reclaim_all(requests);
        let unnamed = (0..requests.len()).filter(|&index| names[index].is_none());
        let plain = |index: usize| (index, self.speller.spell(&requests[index].text, self.case));
        let mut waiting: Vec<_> = unnamed.map(plain).collect();
        waiting.sort_by_cached_key(|(index, plain)| {
            let text = &requests[*index].text;
            let symbols = text.matches(|c: char| !c.is_alphanumeric() && c != '_');
            (text != plain, symbols.count())
        });
        for (index, plain) in &waiting {
            names[*index] = self.take(plain).then(|| plain.clone());
        }
        for (index, _) in waiting {
            names[index].get_or_insert_with(|| self.take_first(requests[index].fallbacks()));
        }
        names.into_iter().flatten().collect()
    }

    /// The existing name of each request that can keep it.
    pub fn reclaim_all(&mut self, requests: &[NameRequest<'_>]) -> Vec<Option<String>> {
        let existing = requests.iter().map(|request| request.existing);
        let kept = existing.map(|name| name.filter(|name| self.reclaim(name)).cloned());
        kept.collect()
    }

    pub fn assign_one(&mut self, request: NameRequest<'_>) -> String {
        self.assign(&[request]).concat()
    }
}

#[cfg(test)]
mod tests {
    use super::{Case, NameRequest, Namespace, Speller};

    fn names(texts: &[&str]) -> Vec<String> {
        let requests: Vec<_> = texts
            .iter()
            .map(|text| NameRequest::new(*text, None))
            .collect();
        Namespace::new(&Speller::new(&[]), Case::Snake, []).assign(&requests)
    }

    #[test]
    fn colliding_names_say_how_they_differ() {
        assert_eq!(
            names(&["bakeTime", "bake_time", "bake-time"]),
            ["bake_time_camel", "bake_time", "bake_time_kebab"]
        );
        assert_eq!(
            names(&["@type", "type", "type_"]),
            ["at_type", "type", "type_underscore"]
        );
        assert_eq!(
            names(&["G", "g", "_", "", "<="]),
            ["g_upper", "g", "underscore", "empty", "less_equal"]
        );
    }
}
