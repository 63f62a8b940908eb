//! Counts that add up, and plain data that never leaves.

use infobip::http::StatusCode;
use infobip::messenger::{AudienceUser, AudienceUsersRequest};
use infobip_tests::stand_in::Fault;
use serde_json::json;

use super::{AUDIENCE, counts, hash, kinds, start, user};

const PLAIN: &str = "442079460007";

fn unfit_users() -> Vec<AudienceUser> {
    let from_json = |json| serde_json::from_value(json).unwrap();
    vec![
        AudienceUser::new(),
        AudienceUser::new().with_phone(PLAIN),
        AudienceUser::new().with_phone(hash(10).to_uppercase()),
        AudienceUser::new().with_phone(hash(1) + "\n"),
        AudienceUser::new().with_email(format!("{PLAIN:x<64}")),
        user(1).with_email(""),
        from_json(json!({"mobile": hash(1)})),
        from_json(json!({"phone": hash(1), "mobile": PLAIN})),
        from_json(json!({"phone": hash(1), "more": {"mobile": PLAIN}})),
    ]
}

#[tokio::test]
async fn a_plain_call_with_an_unfit_user_is_refused_before_sending() {
    let (server, client) = start(0);
    for unfit in unfit_users() {
        let users = AudienceUsersRequest::new([user(0), unfit]);
        let upload = client
            .messenger()
            .upload_audience_users(AUDIENCE, users.clone());
        let removal = client.messenger().remove_audience_users(AUDIENCE, users);
        for error in [upload.await.unwrap_err(), removal.await.unwrap_err()] {
            assert!(
                error.violations()[0].path().starts_with("$.data[1]"),
                "{error}"
            );
            assert!(!format!("{error} {error:?}").contains(PLAIN), "{error}");
        }
    }
    assert_eq!(server.state().gate.requests, 0);
}

#[tokio::test]
async fn an_unfit_user_is_refused_even_where_limits_are_not_checked() {
    let (server, _) = start(0);
    let client = super::builder(&server).check_limits(false).build().unwrap();
    let messenger = client.messenger();
    let users = AudienceUsersRequest::new(unfit_users());
    let call = messenger.upload_audience_users(AUDIENCE, users);
    assert!(call.await.unwrap_err().is_invalid_request());
    let batcher = messenger.upload_audience_users_in_batches(AUDIENCE);
    let report = batcher.send(unfit_users()).finish().await;
    assert_eq!(counts(report.summary), [0, 0, unfit_users().len(), 0]);
    assert_eq!(server.state().gate.requests, 0);
}

#[tokio::test]
async fn in_a_batch_an_unfit_user_fails_alone() {
    let (server, client) = start(0);
    let batcher = || {
        client
            .messenger()
            .upload_audience_users_in_batches(AUDIENCE)
    };
    let report = batcher().send(unfit_users()).finish().await;
    assert_eq!(counts(report.summary), [0, 0, unfit_users().len(), 0]);
    assert_eq!(server.state().gate.requests, 0);

    let users = [user(0), AudienceUser::new().with_phone(PLAIN), user(2)];
    let batch = batcher().send(users).next().await.unwrap();
    assert_eq!(kinds(&batch), ["done", "failed", "done"]);
    assert_eq!(batch.reply().unwrap().num_received, Some(2));
    assert_eq!(
        server.state().account.audiences[AUDIENCE],
        [hash(0), hash(2)].into()
    );
}

#[tokio::test]
async fn the_counts_of_any_reply_add_up_to_the_input() {
    let reply = |received: i64, invalid: i64| json!({"numReceived": received, "numInvalidEntries": invalid});
    let with_subscribers = |mut reply: serde_json::Value, invalid: i64| {
        reply["subscriptionInfo"] = json!({"numSubscribersInvalidEntries": invalid});
        reply
    };
    // Ten users are sent. An eleventh is kept back, and is the one failure in every row.
    let cases = [
        (reply(10, 0), [10, 0, 1, 0], "done"),
        (json!({"numReceived": 10}), [10, 0, 1, 0], "done"),
        (reply(10, 3), [7, 0, 4, 0], "unattributed"),
        (reply(7, 3), [7, 0, 4, 0], "unattributed"),
        (reply(8, 1), [7, 0, 2, 2], "unattributed"),
        (reply(8, 0), [8, 0, 1, 2], "unattributed"),
        (with_subscribers(reply(10, 0), 0), [10, 0, 1, 0], "done"),
        (
            with_subscribers(reply(10, 0), 2),
            [8, 0, 3, 0],
            "unattributed",
        ),
        (
            with_subscribers(reply(10, 3), 2),
            [5, 0, 4, 2],
            "unattributed",
        ),
        (with_subscribers(reply(10, 0), 10), [0, 0, 11, 0], "failed"),
        (reply(10, 10), [0, 0, 11, 0], "failed"),
        (reply(0, 0), [0, 0, 1, 10], "unknown"),
        (reply(11, 0), [0, 0, 1, 10], "unknown"),
        (reply(10, 11), [0, 0, 1, 10], "unknown"),
        (reply(10, -1), [0, 0, 1, 10], "unknown"),
        (reply(i64::MAX, i64::MAX), [0, 0, 1, 10], "unknown"),
        (json!({}), [0, 0, 1, 10], "unknown"),
    ];
    let (server, client) = start(0);
    for (reply, expected, kind) in cases {
        server.state().gate.script = [Some(Fault::Reply(StatusCode::OK, reply.clone()))].into();
        let users = (0..10).map(user).chain([AudienceUser::new()]);
        let batcher = client
            .messenger()
            .remove_audience_users_in_batches(AUDIENCE);
        let batch = batcher.send(users).next().await.unwrap();
        assert_eq!(counts(batch.summary()), expected, "{reply}");
        assert_eq!(kinds(&batch)[..10], [kind; 10], "{reply}");
    }
}

#[tokio::test]
async fn an_unknown_audience_is_a_failure() {
    let (_server, client) = start(0);
    let batcher = client.messenger().remove_audience_users_in_batches("other");
    let batch = batcher.send([user(0)]).next().await.unwrap();
    assert_eq!(kinds(&batch), ["failed"]);
    assert!(batch.error().unwrap().is_not_found());
}
