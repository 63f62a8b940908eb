//! libphonenumber's example numbers of every region. The `phonenumber` crate's own formatter writes
//! them, and the SDK does not use that.

use infobip::messenger::normalize_phone;
use phonenumber::metadata::DATABASE;
use phonenumber::{Metadata, Mode};

struct Example {
    region: &'static str,
    /// The country code and the national number.
    digits: String,
    national_number: &'static str,
    national: String,
    international: String,
    /// Whether it is a mobile or a fixed line, as people's own numbers are.
    is_personal: bool,
}

fn regions() -> impl Iterator<Item = &'static Metadata> {
    DATABASE.iter().filter(|region| region.id().len() == 2)
}

fn examples() -> Vec<Example> {
    let mut examples = Vec::new();
    for region in regions() {
        let all = region.descriptors();
        let personal = [all.mobile(), all.fixed_line()].map(|kind| (kind, true));
        let others = [
            all.voip(),
            all.personal_number(),
            all.pager(),
            all.uan(),
            all.voicemail(),
            all.toll_free(),
            all.shared_cost(),
            all.premium_rate(),
        ];
        for (kind, is_personal) in personal.into_iter().chain(others.map(|kind| (kind, false))) {
            let Some(national_number) = kind.and_then(|kind| kind.example()) else {
                continue;
            };
            let digits = format!("{}{national_number}", region.country_code());
            let international = format!("+{digits}");
            // The crate's parser drops a few numbers' first digits. Those go unformatted.
            let parsed = phonenumber::parse(None, &international).ok();
            let parsed = parsed.filter(|it| it.to_string() == international);
            let written = |mode| Some(parsed.as_ref()?.format().mode(mode).to_string());
            let prefix = region.national_prefix().unwrap_or_default();
            examples.push(Example {
                region: region.id(),
                national: written(Mode::National).unwrap_or(format!("{prefix}{national_number}")),
                international: written(Mode::International).unwrap_or(international.clone()),
                digits,
                national_number,
                is_personal,
            });
        }
    }
    assert!(examples.len() > 1_000);
    examples
}

fn digits_of(text: &str) -> String {
    text.chars().filter(char::is_ascii_digit).collect()
}

#[test]
fn a_usual_spelling_gives_the_right_number_or_an_error() {
    let mut wrong = Vec::new();
    for example in examples() {
        let (national, international) = (&example.national, &example.international);
        let home = Some(example.region);
        let spellings = [
            (international.clone(), None),
            (international.clone(), home),
            (international.replace('+', "00"), None),
            (international.replace('+', "00"), home),
            (international.replace(' ', "."), None),
            (format!("+{}", example.digits), None),
            (example.digits.clone(), None),
            (example.digits.clone(), home),
            (national.clone(), home),
            (national.replace([' ', '-'], "."), home),
            (national.replacen(' ', " / ", 1), home),
            (digits_of(national), home),
            (example.national_number.into(), home),
        ];
        for (text, region) in spellings {
            let zeros: &[&str] = if text.bytes().all(|it| it.is_ascii_digit()) {
                &["", ".0", ".00", ".000", ".000000"]
            } else {
                &["", ".0"]
            };
            for text in zeros.iter().map(|it| format!("{text}{it}")) {
                match normalize_phone(&text, region) {
                    Ok(read) if read != example.digits => {
                        wrong.push(format!("{text} in {region:?} is {read}"));
                    }
                    _ => {}
                }
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn international_and_national_formats_are_read() {
    let mut refused = Vec::new();
    for example in examples().iter().filter(|it| it.is_personal) {
        let spellings = [
            (&example.international, None),
            (&example.digits, None),
            (&example.national, Some(example.region)),
        ];
        for (text, region) in spellings {
            if let Err(error) = normalize_phone(text, region) {
                refused.push(format!("{text} in {region:?}: {error}"));
            }
        }
    }
    assert!(refused.is_empty(), "{refused:#?}");
}

#[test]
fn foreign_digits_become_a_home_number_only_if_it_is_in_use_and_dialled_so() {
    // Here the trunk prefix is written in the national format, yet may be left out.
    let prefix_is_optional = |region: &Metadata| {
        let main = DATABASE.by_code(&region.country_code()).unwrap()[0];
        main.formats()
            .iter()
            .any(|it| it.is_national_prefix_optional())
    };
    let (mut wrong, mut taken) = (Vec::new(), 0);
    let examples = examples();
    for region in regions() {
        for Example { digits, .. } in &examples {
            let Some(read) = normalize_phone(digits, Some(region.id()))
                .ok()
                .filter(|it| it != digits)
            else {
                continue;
            };
            taken += 1;
            let code = region.country_code().to_string();
            let national = read.strip_prefix(&code).unwrap_or_default();
            let prefix = region.national_prefix().unwrap_or_default();
            let number = phonenumber::parse(None, format!("+{read}")).unwrap();
            let dialled = digits_of(&number.format().mode(Mode::National).to_string());
            // The crate's parser takes the 8 of +7 861 for a trunk prefix, so its plans are asked too.
            let is_fixed_line =
                |it: &&Metadata| it.descriptors().fixed_line().unwrap().is_match(national);
            let plans = DATABASE.by_code(&region.country_code()).unwrap();
            let is_in_use = number.is_valid() || code == "7" && plans.iter().any(is_fixed_line);
            let is_dialled_so = *digits == dialled
                || *digits == format!("{prefix}{national}")
                || digits == national && prefix_is_optional(region);
            if !(is_in_use && is_dialled_so) {
                wrong.push(format!("{digits} in {} is {read}", region.id()));
            }
        }
    }
    assert!(taken > 0 && wrong.is_empty(), "{wrong:#?}");
}
