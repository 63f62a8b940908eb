//! An SMS and its report, against the stand-in.

use infobip::sms::SendRequest;
use infobip_tests::stand_in::Fault;

use super::start;

#[tokio::test]
async fn an_sms_is_sent_and_its_report_is_handed_out_once() {
    let (server, client) = start(0);
    let sms = client.sms();
    let request = SendRequest::text("Bakery", "447700900123", "Ready");
    let reply = sms.send_messages(request).await.unwrap();
    assert_eq!(reply.ensure_accepted(), Ok(()));
    assert_eq!(
        server.state().sms.delivered,
        [("447700900123".into(), "Ready".into())]
    );

    let id = reply.recipients().remove(0).message_id.unwrap();
    let reports = || sms.get_delivery_reports().with_message_id(&id);
    let first = reports().await.unwrap().into_inner().results.unwrap();
    let status = first[0].status.as_ref().unwrap();
    assert_eq!(status.name.as_deref(), Some("DELIVERED_TO_HANDSET"));
    assert_eq!(reports().await.unwrap().results, Some(Vec::new()));
}

#[tokio::test]
async fn neither_a_send_nor_a_read_of_reports_is_repeated_after_a_lost_reply() {
    let (server, client) = start(0);
    server.state().gate.script = [Some(Fault::ResetAfter), Some(Fault::ResetAfter)].into();
    let request = SendRequest::text("Bakery", "447700900123", "Ready");
    let sent = client.sms().send_messages(request).await;
    assert!(sent.unwrap_err().may_have_been_carried_out());
    let read = client.sms().get_delivery_reports().await;
    assert!(read.unwrap_err().may_have_been_carried_out());
    assert_eq!(server.state().gate.requests, 2);
}
