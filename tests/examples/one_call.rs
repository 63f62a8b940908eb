//! The smallest useful program: it prints the first page of people. `cargo xtask bench` builds it.

#[tokio::main]
async fn main() -> Result<(), infobip::Error> {
    let client = infobip::Client::from_env()?;
    let people = client.people().list_people();
    println!("{:?}", people.await?.into_inner());
    Ok(())
}
