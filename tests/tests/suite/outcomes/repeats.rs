//! Which of the published operations are sent again after a lost reply.

use crate::models::published::whole_crate;

#[test]
#[ignore = "needs Infobip's document"]
fn a_put_that_creates_or_starts_a_review_is_not_repeatable() {
    let files = &whole_crate().generated.files;
    let is_repeatable = |id: &str| {
        let start = format!("id: {id:?},");
        let (_, rest) = files
            .values()
            .find_map(|text| text.split_once(&start))
            .unwrap();
        rest.split("};")
            .next()
            .unwrap()
            .contains("repeatable: true")
    };
    assert!(is_repeatable("update-a-person"));
    for id in [
        "add-existing-conference-call",
        "import-existing-brand-vet",
        "rcs-template-update",
        "update-brand",
        "update-campaign",
        "update-rcs-sender",
        "upsert-persons-full",
    ] {
        assert!(!is_repeatable(id), "{id}");
    }
}
