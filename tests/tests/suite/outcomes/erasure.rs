//! A person is erased only if the reply shows it.

use infobip::batch::Outcome;
use infobip::messenger::AudienceUser;
use infobip::people::IdentityQuery;
use infobip_tests::server::{Reply, Server};
use serde_json::{Value, json};

use super::{client, envelopes};

async fn erase(phones: &[&str], replies: impl IntoIterator<Item = Reply>) -> Vec<Outcome> {
    let server = Server::script(replies);
    let batcher = client(&server).people().batch_people_delete_in_batches();
    let people = phones.iter().map(|phone| IdentityQuery::phone(*phone));
    let entries = batcher.send(people).next().await.unwrap().into_entries();
    entries.into_iter().map(|entry| entry.outcome).collect()
}

/// What becomes of `phones` when the reply lists these phones, statuses and messages.
async fn listing(phones: &[&str], failures: &[(&str, u16, &str)]) -> Vec<String> {
    let results = failures.iter().map(|&(phone, status, message)| {
        let query = IdentityQuery::phone(phone);
        json!({"query": query, "status": status, "errors": [{"message": message}]})
    });
    let reply = Reply::json(207, json!({"results": results.collect::<Value>()}));
    let outcomes = erase(phones, [reply]).await;
    outcomes.iter().map(Outcome::to_string).collect()
}

#[tokio::test]
async fn only_a_200_in_the_documented_form_says_that_nothing_failed() {
    let none = || json!({"results": []});
    for body in [none(), json!({}), json!({"results": [], "took": 3})] {
        assert_eq!(
            erase(&["1"], [Reply::json(200, body)]).await,
            [Outcome::Done]
        );
    }
    let see_other = Reply::empty(303).header("location", "/status");
    for (row, replies) in [
        vec![Reply::json(207, "{}")],
        vec![Reply::json(207, none())],
        vec![Reply::json(201, none())],
        vec![Reply::json(202, none())],
        vec![Reply::json(206, none())],
        vec![Reply::empty(202)],
        vec![Reply::empty(204)],
        vec![Reply::empty(200)],
        vec![Reply::json(200, "null")],
        vec![Reply::json(200, "[]")],
        vec![Reply::json(200, json!({"status": "queued"}))],
        // A lenient reading leaves these out, and the rest would say that nothing failed.
        vec![Reply::json(200, json!({"results": ["1 is locked"]}))],
        vec![Reply::json(200, json!({"results": [null]}))],
        vec![Reply::json(200, json!({"results": "all failed"}))],
        vec![Reply::json(
            200,
            json!({"results": [], "errors": ["Locked"]}),
        )],
        vec![see_other, Reply::json(200, none())],
    ]
    .into_iter()
    .enumerate()
    {
        let outcomes = erase(&["1"], replies).await;
        assert!(
            matches!(outcomes[..], [Outcome::Unknown(_)]),
            "{row}: {outcomes:?}"
        );
    }
}

#[tokio::test]
async fn an_error_envelope_in_a_200_is_unknown_and_keeps_its_message() {
    for envelope in envelopes() {
        let outcomes = erase(&["1"], [Reply::json(200, envelope)]).await;
        let [Outcome::Unknown(reason)] = &outcomes[..] else {
            panic!("{outcomes:?}")
        };
        assert!(reason.message().contains("Busy for [hidden]"), "{reason}");
        assert_eq!(reason.status().unwrap(), 200);
    }
}

#[tokio::test]
async fn an_audience_s_counts_are_believed_only_in_a_plain_200() {
    let counts = json!({"numReceived": 1, "numInvalidEntries": 0});
    for reply in [
        Reply::json(202, &counts),
        Reply::json(207, &counts),
        Reply::json(200, json!({"numReceived": 1, "errorCode": "E1"})),
    ] {
        let server = Server::script([reply]);
        let messenger = client(&server).messenger();
        let batcher = messenger.remove_audience_users_in_batches("a");
        let user = AudienceUser::new().with_phone("0".repeat(64));
        assert_eq!(batcher.send([user]).finish().await.summary.unknown, 1);
    }
}

#[tokio::test]
async fn a_conflict_is_not_found_only_in_the_documented_words() {
    for (status, message, is_absent) in [
        (409, "No person matching it", true),
        (409, "Person with this phone does not exist.", true),
        (409, "Locked by a merge", false),
        (409, "Sender 7 does not exist", false),
        (500, "No person matching it", false),
    ] {
        let expected = if is_absent {
            "not found".into()
        } else {
            format!("failed: {message}")
        };
        assert_eq!(listing(&["1"], &[("1", status, message)]).await, [expected]);
    }
}

#[tokio::test]
async fn two_spellings_of_a_phone_do_not_swap_their_outcomes() {
    let phones = ["+41 79", "4179"];
    let absent = |phone| (phone, 409, "No person matching");
    let locked = |phone| (phone, 500, "Locked");
    let echoed = listing(&phones, &[locked("4179"), absent("+41 79")]).await;
    assert_eq!(echoed, ["not found", "failed: Locked"]);
    assert_eq!(
        listing(&phones, &[absent("+41 79")]).await,
        ["not found", "done"]
    );

    // The server has respelt a phone, or may have.
    let unknown = "unknown: one of 2 entries with this query failed: Locked";
    assert_eq!(
        listing(&phones, &[locked("4179"), absent("4179")]).await,
        [unknown; 2]
    );
    assert_eq!(listing(&phones, &[locked("4179")]).await, [unknown; 2]);
}
