//! Which names hold secrets. The generated crate goes by the same list.

include!("../../runtime/wire/secret_names.rs");

#[cfg(test)]
mod tests {
    use super::names_a_secret;

    #[test]
    fn fields_and_headers_go_by_one_list() {
        let secrets = "authToken sessionToken token oldPasswords client_secret APIKEY set-cookie \
            proxy-authorization x-csrf-token x-hub-signature Ocp-Apim-Subscription-Key \
            api.key jwt userPwd credentials";
        for name in secrets.split(' ').chain(["Api Key"]) {
            assert!(names_a_secret(name), "{name}");
        }
        for name in "nextPageToken Idempotency-Key numberKey key tokenType address s é".split(' ')
        {
            assert!(!names_a_secret(name), "{name}");
        }
    }
}
