//! A file is called whole only when it is, on its way down or up.

use depot::{Download, Upload};

use crate::server::{Reply, Server};
use crate::support::{client, empty_folder, millis};

fn file(status: u16) -> Reply {
    Reply::bytes(status, "application/pdf", vec![7; 10_000])
}

async fn download(server: &Server) -> Download {
    client(server)
        .files()
        .get_label()
        .await
        .unwrap()
        .into_inner()
}

#[tokio::test]
async fn a_save_that_was_cancelled_cannot_be_finished() {
    let server = Server::script([file(200).stall_in_body()]);
    let folder = empty_folder("cancelled");
    let mut download = download(&server).await;
    let saving = tokio::time::timeout(millis(1000), download.save(folder.join("a")));
    saving.await.unwrap_err();
    let error = download.save(folder.join("a")).await.unwrap_err();
    assert!(error.to_string().contains("read already"), "{error}");
    download.bytes().await.unwrap_err();
    download.chunk().await.unwrap_err();
    assert_eq!(folder.read_dir().unwrap().count(), 0);
}

#[tokio::test]
async fn a_second_save_gives_the_whole_file_or_an_error() {
    let server = Server::script([file(200)]);
    let folder = empty_folder("saved-twice");
    let path = folder.join("a");

    // Nothing is read before the folder is known to be missing.
    let mut first = download(&server).await;
    first.save(folder.join("missing/a")).await.unwrap_err();
    assert_eq!(first.save(&path).await.unwrap(), 10_000);
    first.save(&path).await.unwrap_err();

    // Only the last step finds that a folder is in the way.
    std::fs::create_dir(folder.join("taken")).unwrap();
    let mut second = download(&server).await;
    second.save(folder.join("taken")).await.unwrap_err();
    second.save(&path).await.unwrap_err();
    assert_eq!(std::fs::read(&path).unwrap().len(), 10_000);
}

#[tokio::test]
async fn a_success_that_is_not_the_file_is_not_saved() {
    let folder = empty_folder("not-the-file");
    for (reply, expected) in [
        (Reply::empty(202), "not ready"),
        (Reply::empty(204), "no file"),
        (file(206), "a part of the file"),
        (
            Reply::json(200, r#"{"error": {"message": "Expired"}}"#),
            "Expired",
        ),
        (
            Reply::chunked(
                "application/json",
                [r#"{"error": "#, r#"{"message": "Gone"}}"#],
            )
            .pausing(std::time::Duration::from_millis(50)),
            "Gone",
        ),
    ] {
        let server = Server::script([reply]);
        let error = download(&server)
            .await
            .save(folder.join("a"))
            .await
            .unwrap_err();
        assert!(error.to_string().contains(expected), "{error}");
    }
    assert_eq!(folder.read_dir().unwrap().count(), 0);
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_file_that_states_no_size_is_sent_whole() {
    let server = Server::script([Reply::empty(204)]);
    let path = "/proc/self/cmdline";
    assert_eq!(std::fs::metadata(path).unwrap().len(), 0);
    client(&server)
        .files()
        .put_label(Upload::from_path(path))
        .await
        .unwrap();
    assert_eq!(server.only_request().body, std::fs::read(path).unwrap());
}

#[cfg(unix)]
#[tokio::test]
async fn a_device_or_pipe_is_not_opened_again_for_a_retry() {
    let server = Server::script([Reply::empty(503), Reply::empty(204)]);
    let call = client(&server)
        .files()
        .put_label(Upload::from_path("/dev/null"));
    assert!(call.await.unwrap_err().is_server_error());
    assert_eq!(server.count(), 1);
}

#[test]
fn serialising_does_not_drop_the_name_or_the_media_type() {
    let plain = Upload::from_bytes("Hello");
    assert_eq!(serde_json::to_value(&plain).unwrap(), "Hello");
    serde_json::to_value(plain.clone().with_name("a.txt")).unwrap_err();
    serde_json::to_value(plain.with_media_type("text/csv")).unwrap_err();
}
