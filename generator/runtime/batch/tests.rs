use infobip_tests::server::{Reply as Answer, Server};

use super::{Batcher, Judge, ListBody, Outcome, Reason, Verdict};
use crate::desk::{KEY, POST, client};
use crate::runtime::{Call, Reply};

const LIST: ListBody = ListBody {
    media_type: "application/json",
    property: Some("ids"),
    limit: 2,
    entry_limits: &[],
};

fn reason(message: &str) -> Reason {
    Reason::new(message, None)
}

#[test]
fn an_entry_that_was_kept_back_shifts_no_outcome_and_one_that_is_not_listed_is_unknown() {
    let verdict = Verdict::Each(vec![Outcome::Done, Outcome::NotFound]);
    let (outcomes, summary) = verdict.apply(vec![Some(reason("too long")), None, None, None]);
    let expected = [
        Outcome::Failed(reason("too long")),
        Outcome::Done,
        Outcome::NotFound,
    ];
    assert_eq!(outcomes[..3], expected);
    assert!(matches!(outcomes[3], Outcome::Unknown(_)));
    assert_eq!(
        summary.to_string(),
        "1 done, 1 not found, 1 failed, 1 unknown"
    );
}

#[test]
fn counts_explain_no_more_entries_than_were_sent() {
    for (done, failed, expected) in [(1, 1, [1, 1, 1]), (9, 1, [2, 1, 0]), (9, 9, [0, 3, 0])] {
        let reason = reason("some are invalid");
        let (_, summary) = Verdict::Counts {
            done,
            failed,
            reason,
        }
        .apply(vec![None; 3]);
        assert_eq!([summary.done, summary.failed, summary.unknown], expected);
    }
}

#[tokio::test]
async fn a_report_lists_the_entries_that_were_not_found() {
    let server = Server::script([Answer::empty(200)]);
    let call = Call::new(&client(&server), POST, Reply::empty);
    let judge = |_: &_, _: &_| Verdict::Each(vec![Outcome::Done, Outcome::NotFound]);
    let report = Batcher::<i64, ()>::new(call, LIST, Some(judge))
        .send(10..14)
        .finish()
        .await;
    let not_found = report
        .not_found
        .iter()
        .map(|entry| (entry.position, entry.value));
    assert_eq!(not_found.collect::<Vec<_>>(), [(1, 11), (3, 13)]);
    assert!(report.failures.is_empty() && report.summary.not_found == 2);
}

#[tokio::test]
async fn without_a_judge_only_a_final_status_confirms_a_batch() {
    for (status, is_done) in [(200, true), (201, true), (202, false), (207, false)] {
        let server = Server::script([Answer::empty(status)]);
        let call = Call::new(&client(&server), POST, Reply::empty);
        let batch = Batcher::<i64, ()>::new(call, LIST, None)
            .send([7])
            .next()
            .await
            .unwrap();
        assert_eq!(server.only_request().text(), r#"{"ids":[7]}"#);
        assert!(batch.reply().is_some());
        match &batch.entries()[0].outcome {
            Outcome::Unknown(reason) if !is_done => assert_eq!(reason.status().unwrap(), status),
            outcome => assert!(is_done && *outcome == Outcome::Done, "{status}: {outcome}"),
        }
    }
}

#[test]
fn every_outcome_is_serialized_with_the_same_members() {
    let outcomes = [
        Outcome::Done,
        Outcome::NotFound,
        Outcome::Failed(Reason::new("bad", Some(400))),
        Outcome::Unknown(reason("lost")),
        Outcome::Unattributed(reason("1 of 2")),
    ];
    let expected = serde_json::json!([
        {"outcome": "done", "message": null, "status": null},
        {"outcome": "not_found", "message": null, "status": null},
        {"outcome": "failed", "message": "bad", "status": 400},
        {"outcome": "unknown", "message": "lost", "status": null},
        {"outcome": "unattributed", "message": "1 of 2", "status": null},
    ]);
    assert_eq!(serde_json::json!(outcomes), expected);
}

#[tokio::test]
async fn a_judge_s_reasons_show_no_secret() {
    fn echo() -> Reason {
        reason(&format!("{KEY} may not delete"))
    }
    let judges: [Judge<()>; 3] = [
        |_, ()| Verdict::All(Outcome::Failed(echo())),
        |_, ()| Verdict::Each(vec![Outcome::Unknown(echo())]),
        |_, ()| Verdict::Counts {
            done: 0,
            failed: 1,
            reason: echo(),
        },
    ];
    for judge in judges {
        let server = Server::script([Answer::empty(200)]);
        let call = Call::new(&client(&server), POST, Reply::empty);
        let batches = Batcher::<i64, ()>::new(call, LIST, Some(judge)).send([1]);
        let report = batches.finish().await;
        let reason = report.failures[0].outcome.reason().unwrap();
        assert_eq!(reason.message(), "[hidden] may not delete");
    }
}
