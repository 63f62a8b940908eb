//! Normal forms and hashes of phones and emails.

use infobip::messenger::IdentifierError::{
    AmbiguousNumber, Empty, ImpossibleNumber, InvalidEmail, NoCountryCode, NotAPhone,
    UnexpectedCharacter, UnknownRegion,
};
use infobip::messenger::{AudienceUser, normalize_email, normalize_phone};

const VIETNAM: &str = "25cc2f7574420a2d46c9f2d6cf94cdbb242ef7d479afe92ed6e8eb33a7493093";
const UNITED_STATES: &str = "e323ec626319ca94ee8bff2e4c87cf613be6ea19919ed1364124e16807ab3176";
const ITALY: &str = "472e1123cd4e2f66f1df06bd488dc6135dab8f80cbfcc4af144d042c005f0fb2";
const EMAIL: &str = "b4c9a289323b21a01c3e940f150eb9b8c542587f1abfd8f0e1cc1ffc5e475514";

/// A region, a number as it is written there and abroad, and its normal form.
const COUNTRIES: [(&str, &str, &str, &str); 22] = [
    (
        "AR",
        "011 15-2345-6789",
        "+54 9 11 2345-6789",
        "5491123456789",
    ),
    ("AU", "0412 345 678", "+61 412 345 678", "61412345678"),
    (
        "BR",
        "(55) 99123-4567",
        "+55 55 99123-4567",
        "5555991234567",
    ),
    ("BY", "8 029 491-19-11", "+375 29 491-19-11", "375294911911"),
    ("CA", "1 (506) 234-5678", "+1 506-234-5678", "15062345678"),
    ("CH", "078 123 45 67", "+41 78 123 45 67", "41781234567"),
    (
        "CI",
        "01 23 45 67 89",
        "+225 01 23 45 67 89",
        "2250123456789",
    ),
    ("CN", "131 2345 6789", "+86 131 2345 6789", "8613123456789"),
    (
        "DE",
        "01512 3456789",
        "+49 (0)1512 / 3456789",
        "4915123456789",
    ),
    ("ES", "612 34 56 78", "+34 (0)612 34 56 78", "34612345678"),
    (
        "FR",
        "06.12.34.56.78",
        "+33 (0)6 12 34 56 78",
        "33612345678",
    ),
    (
        "GB",
        "020 7946 0958",
        "+44 (0) 20 7946 0958",
        "442079460958",
    ),
    ("HR", "092 123 4567", "+385 92 123 4567", "385921234567"),
    ("HU", "06 20 123 4567", "+36 20 123 4567", "36201234567"),
    ("IN", "91234 56789", "+91 91234 56789", "919123456789"),
    ("IT", "06 1234 5678", "+39 (0)6 1234 5678", "390612345678"),
    ("IT", "393 123 4567", "+39 393 123 4567", "393931234567"),
    ("JP", "090-1234-5678", "+81 90-1234-5678", "819012345678"),
    ("KZ", "8 (771) 000 9998", "+7 771 000 9998", "77710009998"),
    ("NG", "0802 123 4567", "+234 0802 123 4567", "2348021234567"),
    ("RU", "8 (812) 123-45-67", "+7 812 123-45-67", "78121234567"),
    ("VN", "091 234 56 78", "(+84) 091-2345678", "84912345678"),
];

#[test]
fn known_hashes_hold() {
    let phones = [
        ("(+84) 091-2345678", VIETNAM),
        ("+1 (650) 555-1212", UNITED_STATES),
        ("+39 06 1234 5678", ITALY),
    ];
    for (phone, hash) in phones {
        assert_eq!(
            AudienceUser::from_phone(phone),
            Ok(AudienceUser::new().with_phone(hash))
        );
    }
    let email = AudienceUser::new().with_email(EMAIL);
    assert_eq!(
        AudienceUser::from_email(" User@Example.com "),
        Ok(email.clone())
    );

    let both = Ok(email.with_phone(ITALY));
    assert_eq!(
        AudienceUser::from_phone_and_email("0039 0612345678", "USER@example.com"),
        both
    );
    let national = AudienceUser::from_national_phone("06 1234 5678", "it").unwrap();
    assert_eq!(national.and_email("user@example.com"), both);
}

#[test]
fn every_spelling_of_a_number_has_one_normal_form() {
    for (region, national, international, normal) in COUNTRIES {
        let spellings = [
            (national, Some(region)),
            (international, None),
            (international, Some("GB")),
            (&international.replace('+', "00"), None),
            (&international.replace('+', "00"), Some(region)),
            (&international.replace('+', "011 "), Some("US")),
            (normal, None),
            (normal, Some(region)),
        ];
        for (text, region) in spellings {
            assert_eq!(
                normalize_phone(text, region).as_deref(),
                Ok(normal),
                "{text} in {region:?}"
            );
        }
    }
}

#[test]
fn ordinary_spellings_that_resemble_doubtful_ones_are_read() {
    let cases = [
        ("6465551212", "US", "16465551212"),
        ("650/555/1212", "US", "16505551212"),
        ("650.555.0000", "US", "16505550000"),
        ("7400123456", "GB", "447400123456"),
        ("9607712345", "IN", "919607712345"),
        ("491701234567", "DE", "491701234567"),
        ("491701234567.0", "DE", "491701234567"),
        ("+49.1701234567", "DE", "491701234567"),
        ("033203 / 12345", "DE", "493320312345"),
        ("030 12345-0", "DE", "4930123450"),
        ("06.12.34.56.00", "FR", "33612345600"),
        ("06/12/34/56/78", "FR", "33612345678"),
        ("20.12.34", "NC", "687201234"),
    ];
    for (text, region, normal) in cases {
        let read = normalize_phone(text, Some(region));
        assert_eq!(read.as_deref(), Ok(normal), "{text} in {region}");
    }
}

#[test]
fn digits_and_spaces_of_any_script_are_read() {
    let spellings = [
        "＋８４（０）９１－２３４５６７８",
        "+٨٤ ٩١٢٣٤٥٦٧٨",
        "+۸۴ ۹۱۲۳۴۵۶۷۸",
        "+८४ ९१२३४५६७८",
        "\u{202a}+84\u{a0}91\u{2011}234\u{202f}5678\u{202c}",
        "\u{feff}'+84\t[91] 234–56.78\r\n",
        "840912345678",
    ];
    for text in spellings {
        assert_eq!(
            normalize_phone(text, None).as_deref(),
            Ok("84912345678"),
            "{text}"
        );
    }
}

#[test]
fn a_range_that_is_not_known_needs_a_plus() {
    assert_eq!(
        normalize_phone("+44 7700 900123", None).as_deref(),
        Ok("447700900123")
    );
    assert_eq!(normalize_phone("447700900123", None), Err(ImpossibleNumber));
}

#[test]
fn what_cannot_be_a_phone_is_an_error() {
    let cases = [
        ("", None, Empty),
        (" (+) - ", None, Empty),
        ("+1 800 FLOWERS", None, UnexpectedCharacter),
        ("+1 650 555 1212 x12", None, UnexpectedCharacter),
        ("+49 30 123456,78", None, UnexpectedCharacter),
        ("+49 30 123456#78", None, UnexpectedCharacter),
        ("+1 650 555 1212 +1 650 555 1213", None, UnexpectedCharacter),
        ("1.65056E+10", None, UnexpectedCharacter),
        ("+1 650 555 121²", None, UnexpectedCharacter),
        ("user@example.com", None, UnexpectedCharacter),
        (VIETNAM, None, UnexpectedCharacter),
        ("020 7946 0958", None, NoCountryCode),
        ("+999 1234 5678", None, NoCountryCode),
        ("+0044 20 7946 0958", None, NoCountryCode),
        ("00", None, NoCountryCode),
        ("+44", None, ImpossibleNumber),
        ("12345", None, ImpossibleNumber),
        ("+1 650 555 121", None, ImpossibleNumber),
        ("+1 650 555 12123", None, ImpossibleNumber),
        ("+1 000 000 0000", None, ImpossibleNumber),
        ("+44 20 7946 0958 1234 5678 9012", None, ImpossibleNumber),
        // A national number, which starts like Singapore's code.
        ("(650) 555-1212", None, ImpossibleNumber),
        ("(646) 555-1212", None, NoCountryCode),
        ("555-1212", Some("US"), ImpossibleNumber),
        ("41781234567", Some("GB"), ImpossibleNumber),
        // 00 and Thailand, or Thailand's own 006 and Indonesia.
        ("006626195193", Some("TH"), AmbiguousNumber),
        // A mobile with a needless zero, or a line in Monza.
        ("+39 (0)393 123 4567", None, AmbiguousNumber),
        // Foreign numbers in use, whose home readings lack a trunk prefix or are merely possible.
        ("41793026727", Some("DE"), AmbiguousNumber),
        // A French mobile, or an Italian voicemail box.
        ("33612345678", Some("IT"), AmbiguousNumber),
        ("16505551212", Some("BR"), AmbiguousNumber),
        ("902123456789", Some("BR"), AmbiguousNumber),
        // The country code, or an area code without its zero.
        ("846961808", Some("VN"), AmbiguousNumber),
        ("4921123456", Some("DE"), AmbiguousNumber),
        ("+49 30 123456 / 654321", None, UnexpectedCharacter),
        ("030/123456/7", Some("DE"), UnexpectedCharacter),
        ("+49 30 123456 (12)", None, UnexpectedCharacter),
        ("+49 30 123456\n654321", None, UnexpectedCharacter),
        ("31.12.2024", Some("DE"), NotAPhone),
        ("4. 11. 2024", Some("DE"), NotAPhone),
        ("04.11.24", Some("DE"), NotAPhone),
        ("12/31/2024", Some("DE"), NotAPhone),
        ("2024-12-31", Some("DK"), NotAPhone),
        ("2024-12-31 10:30", Some("DE"), NotAPhone),
        ("+49 170 1234567.0", None, NotAPhone),
        ("030123456.50", Some("DE"), NotAPhone),
        ("-7654321", Some("DE"), NotAPhone),
        ("020 7946 0958", Some("UK"), UnknownRegion),
        ("+44 20 7946 0958", Some(""), UnknownRegion),
        ("12345678", Some("001"), UnknownRegion),
    ];
    for (text, region, error) in cases {
        assert_eq!(
            normalize_phone(text, region),
            Err(error),
            "{text} in {region:?}"
        );
    }
}

#[test]
fn an_email_is_only_trimmed_and_put_in_lower_case() {
    let cases = [
        (
            "\u{feff}\tFirst.Last+Tag@Mail.Example.com\u{a0}\r\n",
            "first.last+tag@mail.example.com",
        ),
        ("O'Neil@ex-ample.com", "o'neil@ex-ample.com"),
        ("ÜSER@Bücher.example", "üser@bücher.example"),
        ("ユーザー1@例え.jp", "ユーザー1@例え.jp"),
        ("_ann@example.xn--p1ai", "_ann@example.xn--p1ai"),
        ("संपर्क@उदाहरण.भारत", "संपर्क@उदाहरण.भारत"),
    ];
    for (text, normal) in cases {
        assert_eq!(normalize_email(text).as_deref(), Ok(normal));
    }
}

#[test]
fn what_cannot_be_an_email_is_an_error() {
    assert_eq!(AudienceUser::from_email(" "), Err(Empty));
    let long = format!("{}@example.com", "a".repeat(65));
    let cases = [
        "user",
        "user@",
        "@example.com",
        "user@example",
        "a@b@example.com",
        "us er@example.com",
        "user@example..com",
        "user@example.com.",
        ".user@example.com",
        "user@-example.com",
        "user@1.2.3.4",
        "User <user@example.com>",
        "mailto:user@example.com",
        "a@example.com,b@example.com",
        "“user@example.com”",
        "us\u{200b}er@example.com",
        "ann@example.com（work）",
        "ann@example.com、",
        "📧ann@example.com",
        "ann@example.com\u{fe0f}",
        "ann@example.com様",
        "邮箱ann@example.com",
        "ａｎｎ@example.com",
        "\u{430}nn@example.com",
        "u\u{308}ser@example.com",
        "o\u{fb03}ce@example.com",
        "'ann@example.com",
        "ann@example.com-old",
        "ann@example.com2",
        "+1 650 555 1212",
        EMAIL,
        &long,
    ];
    for text in cases {
        assert_eq!(AudienceUser::from_email(text), Err(InvalidEmail), "{text}");
    }
}

#[test]
fn any_text_gives_an_error_or_a_normal_form_that_reads_as_itself() {
    let pieces = [
        "+", "00", "0", "(0)", " ", "1", "7", "8", "39", "44", "54", "15", "234", "5678", "٣", "x",
        "@", ".",
    ];
    let regions = [None, None, Some("RU"), Some("AR"), Some("US")];
    let mut random = fastrand::Rng::with_seed(5);
    let mut accepted = 0;
    for _ in 0..20_000 {
        let length = random.usize(..10);
        let text: String = (0..length).filter_map(|_| random.choice(pieces)).collect();
        assert!(normalize_email(&text).is_err() || text.contains('@'));
        if let Ok(normal) = normalize_phone(&text, random.choice(regions).flatten()) {
            accepted += 1;
            assert_eq!(
                normalize_phone(&format!("+{normal}"), None),
                Ok(normal),
                "{text}"
            );
        }
    }
    assert!(accepted > 100, "{accepted}");
}
