//! How many SMS a text takes. The alphabet is that of 3GPP TS 23.038, and the splitting that of TS 23.040.

/// The default alphabet in the order of its codes, without the escape.
const DEFAULT_ALPHABET: &str = "@£$¥èéùìòÇ\nØø\rÅåΔ_ΦΓΛΩΠΨΣΘΞÆæßÉ !\"#¤%&'()*+,-./0123456789:;<=>?\
                                ¡ABCDEFGHIJKLMNOPQRSTUVWXYZÄÖÑÜ§¿abcdefghijklmnopqrstuvwxyzäöñüà";
/// Each of these is sent as the escape and a second code.
const EXTENSION_TABLE: &str = "\u{c}^{}\\[~]|€";

/// The bytes of one SMS.
const USER_DATA: usize = 140;
/// The bytes that each part of a longer text gives to the header that joins the parts.
const CONCATENATION_HEADER: usize = 6;

/// The alphabet in which a text is sent.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Encoding {
    /// An SMS holds 160 characters, or 153 as a part of a longer text. `^{}\[~]|€` and a form feed
    /// count as two.
    Gsm7,
    /// An SMS holds 70 characters, or 67 as a part of a longer text. Those beyond U+FFFF, such as
    /// most emoji, count as two.
    Ucs2,
}

impl Encoding {
    fn bits(self, character: char) -> usize {
        match self {
            Self::Gsm7 if EXTENSION_TABLE.contains(character) => 14,
            Self::Gsm7 => 7,
            Self::Ucs2 => 16 * character.len_utf16(),
        }
    }
}

/// A text as the SMS that carry it, from [`segments`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Segments {
    parts: Vec<String>,
    forced_by: Option<char>,
}

impl Segments {
    /// How many SMS are sent and charged for. An empty text takes one.
    pub fn count(&self) -> usize {
        self.parts.len()
    }

    /// The text of each SMS.
    pub fn parts(&self) -> &[String] {
        &self.parts
    }

    /// The alphabet, which is the same for all parts.
    pub fn encoding(&self) -> Encoding {
        self.forced_by.map_or(Encoding::Gsm7, |_| Encoding::Ucs2)
    }

    /// The first character that GSM-7 lacks, and that so forces UCS-2 on the whole text.
    pub fn forced_by(&self) -> Option<char> {
        self.forced_by
    }
}

/// Splits a text as it is sent, to tell what it will cost. Nothing is asked of the service.
///
/// An escape or a surrogate pair that does not fit goes whole into the next part. The text is counted as
/// it is: a message's `language`, its `transliteration` and shortened URLs can change the count.
pub fn segments(text: impl AsRef<str>) -> Segments {
    let text = text.as_ref();
    let is_gsm =
        |character| DEFAULT_ALPHABET.contains(character) || EXTENSION_TABLE.contains(character);
    let forced_by = text.chars().find(|&character| !is_gsm(character));
    let parts = Vec::new();
    let mut sms = Segments { parts, forced_by };
    let encoding = sms.encoding();

    let total: usize = text.chars().map(|character| encoding.bits(character)).sum();
    let mut room = 8 * USER_DATA;
    if total > room {
        room -= 8 * CONCATENATION_HEADER;
    }
    let (mut start, mut used) = (0, 0);
    for (at, character) in text.char_indices() {
        let bits = encoding.bits(character);
        if used + bits > room {
            sms.parts.push(text[start..at].to_owned());
            (start, used) = (at, 0);
        }
        used += bits;
    }
    sms.parts.push(text[start..].to_owned());
    sms
}
