//! Successes of every kind, and downloads.

use depot::parcels::calls::WeighParcelReply;
use futures_util::TryStreamExt;

use crate::server::{Reply, Server};
use crate::support::{builder, client, empty_folder, millis, parcel};

fn pdf(status: u16) -> Reply {
    Reply::bytes(status, "application/pdf", content())
}

fn content() -> Vec<u8> {
    (0..=255).cycle().take(300_000).collect()
}

#[tokio::test]
async fn head_gives_headers_and_waits_for_no_body() {
    let server = Server::script([parcel().header("etag", "v1")]);
    let reply = client(&server).parcels().probe_parcel("7").await.unwrap();
    assert_eq!(reply.headers()["etag"], "v1");
    assert_eq!(server.lines(), ["HEAD /v1/parcels/7"]);
}

#[tokio::test]
async fn the_status_picks_the_type() {
    let server = Server::script([
        parcel(),
        Reply::json(202, r#"{"ticket": "t"}"#),
        Reply::json(203, "1"),
    ]);
    let weigh = async || {
        client(&server)
            .parcels()
            .weigh_parcel("7")
            .await
            .unwrap()
            .into_inner()
    };
    assert!(matches!(weigh().await, WeighParcelReply::Ok(parcel) if parcel.id == 7));
    assert!(matches!(weigh().await, WeighParcelReply::Accepted(it) if it.ticket.is_some()));
    assert!(matches!(weigh().await, WeighParcelReply::Unrecognized(bytes) if bytes == b"1"));
}

#[tokio::test]
async fn no_content_is_read_wherever_the_type_allows() {
    let server = Server::script([Reply::empty(204)]);
    let parcels = client(&server).parcels();
    let unchanged = parcels
        .replace_parcel("7", depot::parcels::Parcel::new(7))
        .await;
    assert_eq!(unchanged.unwrap().into_inner(), None);
    assert_eq!(parcels.take_notice().await.unwrap().ticket, None);
    assert_eq!(
        parcels.get_parcel("7").await.unwrap_err().to_string(),
        "GET /parcels/{id}: the call succeeded with 204 No Content, \
         but its reply cannot be decoded: the body is empty"
    );
}

#[tokio::test]
async fn no_model_is_made_up_for_a_missing_body() {
    let server = Server::script([
        Reply::empty(200),
        Reply::json(200, " \n"),
        Reply::empty(202),
    ]);
    let parcels = client(&server).parcels();
    for error in [
        parcels.take_notice().await.unwrap_err(),
        parcels
            .list_parcels()
            .items()
            .next()
            .await
            .unwrap()
            .unwrap_err(),
        parcels.weigh_parcel("7").await.unwrap_err(),
    ] {
        assert!(error.is_decode() && error.was_carried_out(), "{error}");
        assert!(error.to_string().ends_with("the body is empty"), "{error}");
    }
    assert_eq!(server.count(), 3);
}

#[tokio::test]
async fn any_2xx_is_a_success_whatever_its_media_type_says() {
    let server = Server::script([Reply::bytes(299, "text/plain", "\u{feff}{\"id\": 7}\n")]);
    let reply = client(&server).parcels().get_parcel("7").await.unwrap();
    assert_eq!((reply.status().as_u16(), reply.id), (299, 7));
}

#[tokio::test]
async fn text() {
    let server = Server::script([Reply::bytes(200, "text/plain", "Très vite")]);
    assert_eq!(
        *client(&server).files().get_motto().await.unwrap(),
        "Très vite"
    );
}

#[tokio::test]
async fn a_buffered_reply_is_capped() {
    let server = Server::script([
        parcel(),
        parcel(),
        Reply::bytes(400, "text/plain", "0123456789"),
    ]);
    let get = async |cap| {
        let client = builder(&server).max_reply_size(cap).build().unwrap();
        client.parcels().get_parcel("7").await
    };
    get(9).await.unwrap();
    let error = get(8).await.unwrap_err();
    assert!(error.was_carried_out() && error.is_decode());
    assert!(
        error.to_string().contains("`max_reply_size` of 8 bytes"),
        "{error}"
    );
    let error = get(4).await.unwrap_err();
    assert_eq!(
        (error.status().unwrap().as_u16(), error.body()),
        (400, &b"0123"[..])
    );
}

#[tokio::test]
async fn a_download_is_handed_over_before_it_ends_and_then_times_out() {
    let server = Server::script([pdf(200).stall_in_body()]);
    let call = client(&server).files().get_label().timeout(millis(1000));
    let mut download = call.await.unwrap().into_inner();
    assert_eq!(download.media_type(), Some("application/pdf"));
    assert_eq!(download.content_length(), Some(300_000));
    assert!(content().starts_with(&download.chunk().await.unwrap().unwrap()));
    assert!(download.bytes().await.unwrap_err().is_timeout());
    assert!(download.chunk().await.unwrap_err().is_timeout());
}

#[tokio::test]
async fn the_cap_applies_to_a_download_only_when_it_is_buffered() {
    let server = Server::script([pdf(200)]);
    let files = builder(&server)
        .max_reply_size(1000)
        .build()
        .unwrap()
        .files();
    let download = async || files.get_label().await.unwrap().into_inner();
    assert!(download().await.bytes().await.unwrap_err().is_decode());

    let chunks: Vec<_> = download().await.into_stream().try_collect().await.unwrap();
    assert!(chunks.concat() == content());
    let path = empty_folder("saved").join("label.pdf");
    assert_eq!(download().await.save(&path).await.unwrap(), 300_000);
    assert!(std::fs::read(path).unwrap() == content());
}

#[tokio::test]
async fn a_download_that_breaks_off_leaves_the_old_file() {
    let server = Server::script([pdf(200).cut_off()]);
    let folder = empty_folder("broken");
    std::fs::write(folder.join("label.pdf"), "old").unwrap();
    let mut download = client(&server).files().get_label().await.unwrap();
    download.save(folder.join("label.pdf")).await.unwrap_err();
    assert_eq!(std::fs::read(folder.join("label.pdf")).unwrap(), b"old");
    assert_eq!(folder.read_dir().unwrap().count(), 1);
}

#[tokio::test]
async fn a_range_gives_206() {
    let server = Server::script([pdf(206).header("content-range", "bytes 5-300004/400000")]);
    let call = client(&server)
        .files()
        .get_label()
        .header("range", "bytes=5-300004");
    let mut reply = call.await.unwrap();
    assert_eq!(reply.status(), 206);
    assert_eq!(reply.headers()["content-range"], "bytes 5-300004/400000");
    assert!(reply.bytes().await.unwrap() == content());
    assert_eq!(
        server.only_request().header("range"),
        Some("bytes=5-300004")
    );
}

#[test]
fn a_blocking_download_is_a_reader() {
    let server = Server::script([pdf(200), pdf(200).cut_off()]);
    let files = client(&server).files();
    let mut read = Vec::new();
    let download = || files.get_label().send_blocking().unwrap().into_inner();
    std::io::copy(&mut download().blocking(), &mut read).unwrap();
    assert!(read == content());
    std::io::copy(&mut download().blocking(), &mut read).unwrap_err();
}
