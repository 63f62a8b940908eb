//! Webhook signatures, by the second test case of RFC 2202 and RFC 4231.

use depot::webhook::{Algorithm, Verifier};

const SECRET: &str = "Jefe";
const BODY: &str = "what do ya want for nothing?";
const HEX: &str = "5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843";
const BASE64: &str = "W9zBRr9gdU5qBCQmCJV1x1oAPwidJzmDnexYuWTsOEM=";

#[test]
fn each_algorithm_accepts_its_own_signature_alone() {
    let signatures = [
        (Algorithm::Md5, "750c783e6ab0b503eaa86e310a5db738"),
        (Algorithm::Sha1, "effcdf6ae5eb2fa2d27416d5f184df9c259a7c79"),
        (
            Algorithm::Sha224,
            "a30e01098bc6dbbf45690f3a7e9e6d0f8bbea2a39e6148008fd05e44",
        ),
        (
            Algorithm::Sha256,
            "5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843",
        ),
        (
            Algorithm::Sha384,
            "af45d2e376484031617f78d2b58a6b1b9c7ef464f5a01b47e42ec3736322445e8e2240ca5e69e2c78b3239ecfab21649",
        ),
        (
            Algorithm::Sha512,
            "164b7a7bfcf819e2e395fbe73b56e0a387bd64222e831fd610270cd7ea2505549758bf75c05a994a6d034f65f8f0e6fdcaeab1a34d4a6b4b636e070a38bce737",
        ),
    ];
    for (chosen, _) in signatures {
        for (used, signature) in signatures {
            let outcome = Verifier::new(chosen, SECRET).verify(BODY, signature);
            assert_eq!(outcome.is_ok(), chosen == used);
        }
    }
}

#[test]
fn hex_and_base64_are_read_with_or_without_a_label() {
    let verifier = Verifier::new(Algorithm::Sha256, SECRET);
    for signature in [HEX, &HEX.to_uppercase(), BASE64] {
        verifier.verify(BODY, signature).unwrap();
        verifier
            .verify(BODY, format!(" SHA256={signature}\n"))
            .unwrap();
    }
}

#[test]
fn anything_else_is_refused() {
    let verifier = Verifier::new(Algorithm::Sha256, SECRET);
    for signature in ["", "=", "sha256=", "é", &HEX[..62], &format!("{HEX}00")] {
        verifier.verify(BODY, signature).unwrap_err();
    }
    verifier.verify(format!("{BODY} "), HEX).unwrap_err();
    Verifier::new(Algorithm::Sha256, "jefe")
        .verify(BODY, HEX)
        .unwrap_err();
    assert!(!format!("{verifier:?}").contains(SECRET));
}

#[test]
fn an_empty_secret_verifies_nothing() {
    let of_nothing = "74e6f7298a9c2d168935f58c001bad88";
    Verifier::new(Algorithm::Md5, "")
        .verify("", of_nothing)
        .unwrap_err();
}
