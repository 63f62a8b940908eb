//! Calls a server with its certificate authority, and then without.

use depot::Client;
use depot::http::Method;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, url, authority] = &Vec::from_iter(std::env::args())[..] else {
        return Err("give a URL and a PEM file".into());
    };
    let builder = Client::builder().base_url(url);
    // reqwest would panic here if the builder had not chosen the provider for rustls.
    depot::reqwest::Client::builder().build()?;
    let trusting = builder.clone().root_certificates(std::fs::read(authority)?);
    for builder in [trusting, builder] {
        match builder.build()?.raw_call(Method::GET, "/").send_blocking() {
            Ok(reply) => println!("{}", reply.status()),
            Err(error) if error.is_connect() && error.to_string().contains("certificate") => {
                println!("refused after {} attempt", error.attempts());
            }
            Err(error) => return Err(error.into()),
        }
    }
    Ok(())
}
