//! `one_call.rs` without the client. `cargo xtask bench` builds it for comparison.

#[derive(Debug, serde::Deserialize)]
struct Page {
    persons: Vec<Person>,
}

#[derive(Debug, serde::Deserialize)]
#[serde(rename_all = "camelCase")]
struct Person {
    id: Option<i64>,
    first_name: Option<String>,
    last_name: Option<String>,
}

#[tokio::main]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let url = format!("{}/people/2/persons", std::env::var("IB_BASE_URL")?);
    let key = format!("App {}", std::env::var("IB_API_KEY")?);
    let request = reqwest::Client::new().get(url).header("Authorization", key);
    let page: Page = request.send().await?.error_for_status()?.json().await?;
    for it in page.persons {
        println!("{:?} {:?} {:?}", it.id, it.first_name, it.last_name);
    }
    Ok(())
}
