//! A set of distinct names, and how a name is found when the plain one is taken.

use std::collections::HashSet;

use super::words::{Alternatives, Case, Speller, style_of, with_symbols_named};

/// A name is also a file's name, in the crate or in its rustdoc.
const LONGEST_NAME: usize = 120;

/// Something that needs a name.
#[derive(Default)]
pub struct Wish<'a> {
    pub text: String,
    /// The name that a pin or the lock has given it.
    pub issued: Option<&'a str>,
    /// A word to add if its plain name is taken.
    pub qualifier: Option<String>,
}

impl<'a> Wish<'a> {
    pub fn new(text: impl Into<String>, issued: Option<&'a String>) -> Self {
        Self {
            text: text.into(),
            issued: issued.map(String::as_str),
            qualifier: None,
        }
    }

    pub fn or_with(self, qualifier: impl Into<String>) -> Self {
        Self {
            qualifier: Some(qualifier.into()),
            ..self
        }
    }
}

pub struct Namespace<'a> {
    speller: &'a Speller,
    case: Case,
    reserved: HashSet<String>,
    /// Issued earlier, and so not for newcomers.
    held: HashSet<String>,
    taken: HashSet<String>,
    alternatives: Alternatives,
}

impl<'a> Namespace<'a> {
    pub fn new<'r>(
        speller: &'a Speller,
        case: Case,
        reserved: impl IntoIterator<Item = &'r str>,
    ) -> Self {
        let reserved = reserved.into_iter().map(Into::into).collect();
        Self {
            speller,
            case,
            reserved,
            held: HashSet::new(),
            taken: HashSet::new(),
            alternatives: Alternatives::default(),
        }
    }

    /// Keeps names that were issued earlier from newcomers, even if their owners are gone.
    pub fn holding<'r>(mut self, names: impl IntoIterator<Item = &'r String>) -> Self {
        self.held.extend(names.into_iter().cloned());
        self
    }

    pub fn is_free(&self, name: &str) -> bool {
        !name.is_empty()
            && name.len() <= LONGEST_NAME
            && ![&self.reserved, &self.held, &self.taken]
                .iter()
                .any(|names| names.contains(name))
    }

    /// Takes a name that was issued earlier, unless it is reserved or taken.
    pub fn reclaim(&mut self, name: &str) -> bool {
        !self.reserved.contains(name) && self.taken.insert(name.into())
    }

    pub fn take(&mut self, name: &str) -> bool {
        self.is_free(name) && self.taken.insert(name.into())
    }

    /// Takes the first free name among the spellings of `texts`, or an alternative of the first.
    pub fn take_first(&mut self, texts: impl IntoIterator<Item = String>) -> String {
        let (speller, case) = (self.speller, self.case);
        let mut stem = None;
        for text in texts {
            let name = speller.spell(&text, case);
            if self.take(&name) {
                return name;
            }
            stem = stem.or(Some(name).filter(|name| !name.is_empty()));
        }
        let mut stem = stem.unwrap_or_else(|| "value".into());
        stem.truncate(LONGEST_NAME / 2);
        loop {
            let name = speller.spell(&self.alternatives.next(&stem), case);
            if self.take(&name) {
                return name;
            }
        }
    }

    /// Puts each pin in the place of its wish's issued name, unless it is reserved or another wish
    /// is to keep it.
    pub fn pin<'w>(&self, wishes: &mut [Wish<'w>], mut pins: Vec<Option<&'w String>>) {
        let is_met = |pins: &[Option<&String>], index: usize, pin: &str| {
            let has_it = |other: usize| wishes[other].issued == Some(pin);
            let keeps_it = |other: usize| match pins[other] {
                Some(rival) => rival == pin && (has_it(other) || other < index),
                None => has_it(other),
            };
            !self.reserved.contains(pin) && (has_it(index) || !(0..pins.len()).any(keeps_it))
        };
        // A wish whose pin fails keeps its issued name, which may fail another pin.
        while let Some(unmet) =
            (0..pins.len()).find(|&index| pins[index].is_some_and(|pin| !is_met(&pins, index, pin)))
        {
            pins[unmet] = None;
        }
        for (wish, pin) in wishes.iter_mut().zip(pins) {
            wish.issued = pin.map(String::as_str).or(wish.issued);
        }
    }

    /// A name for each wish. Of those that want the same one, the nearest to it in spelling wins.
    pub fn grant(&mut self, wishes: &[Wish<'_>]) -> Vec<String> {
        let issued = wishes
            .iter()
            .map(|wish| wish.issued.filter(|name| self.reclaim(name)));
        let mut names: Vec<_> = issued.map(|name| name.map(String::from)).collect();
        let waiting = (0..wishes.len()).filter(|&index| names[index].is_none());
        let mut waiting: Vec<_> = waiting
            .map(|index| (index, self.speller.spell(&wishes[index].text, self.case)))
            .collect();
        waiting.sort_by_cached_key(|(index, plain)| {
            let text = &wishes[*index].text;
            (
                text != plain,
                text.chars()
                    .filter(|c| !c.is_alphanumeric() && *c != '_')
                    .count(),
            )
        });
        for (index, plain) in &waiting {
            names[*index] = Some(plain.clone()).filter(|plain| self.take(plain));
        }
        for (index, _) in waiting {
            if names[index].is_none() {
                names[index] = Some(self.take_first(wishes[index].fallbacks()));
            }
        }
        names.into_iter().flatten().collect()
    }
}

impl Wish<'_> {
    fn fallbacks(&self) -> impl Iterator<Item = String> {
        let named = with_symbols_named(&self.text);
        let qualified = self
            .qualifier
            .iter()
            .map(|word| format!("{} {word}", self.text));
        let styled = format!("{named} {}", style_of(&self.text));
        [named].into_iter().chain(qualified).chain([styled])
    }
}

#[cfg(test)]
mod tests {
    use super::{Case, Namespace, Speller, Wish};

    fn names(texts: &[&str]) -> Vec<String> {
        let wishes: Vec<_> = texts.iter().map(|text| Wish::new(*text, None)).collect();
        Namespace::new(&Speller::new(&[]), Case::Snake, []).grant(&wishes)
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
