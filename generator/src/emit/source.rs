//! From tokens to the text of a file.

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::quote;

use crate::manifest::MARK;
use crate::naming::escaped;

/// The same length as most tables' openings, so that their lines break in the right places.
const TABLE_STAND_IN: &str = "const _: () = ";

#[derive(Default)]
pub struct Source(String);

impl Source {
    /// Adds items, parted by blank lines unless they are imports or declare modules.
    pub fn items(&mut self, tokens: TokenStream) -> syn::Result<()> {
        let text = with_tidy_calls(&prettyplease::unparse(&syn::parse2(tokens)?));
        let mut previous = "";
        for line in text.lines() {
            let ends_block =
                matches!(previous, "}" | "    }") && !line.trim_start().starts_with(['}', ')']);
            let ends_statement =
                previous.ends_with(';') && !previous.starts_with(' ') && !previous.starts_with('/');
            let is_declaration = ["use ", "mod ", "pub use ", "pub mod ", "#[cfg"]
                .iter()
                .any(|it| line.starts_with(it));
            let ends_header = previous.starts_with("//!") && !line.starts_with("//!");
            if previous.is_empty()
                || ends_block
                || ends_header
                || (ends_statement && !is_declaration)
            {
                self.0.push('\n');
            }
            self.0.push_str(line);
            self.0.push('\n');
            previous = line;
        }
        Ok(())
    }

    /// Adds a call of one of the runtime's macros, whose input has the form of a struct literal.
    /// prettyplease lays out that form well, but not as a macro's input.
    pub fn table(&mut self, name: &str, literal: TokenStream) -> syn::Result<()> {
        let text = prettyplease::unparse(&syn::parse2(quote!(const _: () = #literal;))?);
        let literal = text
            .trim_start_matches(TABLE_STAND_IN)
            .trim_end()
            .trim_end_matches(';');
        self.0.push_str(&format!("\nwire::{name}!({literal});\n"));
        Ok(())
    }

    pub fn append(&mut self, other: &Self) {
        self.0.push_str(&other.0);
    }

    pub fn finish(self) -> String {
        format!("// {}\n{}", header(), self.0)
    }
}

/// The first line of every file, as a comment.
pub fn header() -> String {
    format!("{MARK}. Change the document, not this file.")
}

/// prettyplease does not know that the input of `call!` is types, and prints `Vec < T >`.
fn with_tidy_calls(text: &str) -> String {
    const OPENING: &str = "\ncall!(";
    let mut parts = text.split(OPENING);
    let mut tidy = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (types, rest) = part.split_at(part.find(';').unwrap_or(0));
        let types: String = types.split_whitespace().collect();
        tidy.extend([OPENING, &types.replace(',', ", "), rest]);
    }
    tidy
}

/// `name` must come from `naming`, which only gives valid ones.
pub fn ident(name: &str) -> Ident {
    let name = escaped(name);
    match name.strip_prefix("r#") {
        Some(raw) => Ident::new_raw(raw, Span::call_site()),
        None => Ident::new(&name, Span::call_site()),
    }
}

pub fn integer(value: impl Into<i128>) -> Literal {
    Literal::i128_unsuffixed(value.into())
}

/// In its shortest form, such as `1e300`.
pub fn float(value: f64) -> TokenStream {
    format!("{value:?}")
        .parse()
        .unwrap_or_else(|_| quote!(f64::MAX))
}

pub fn option(value: Option<impl quote::ToTokens>) -> TokenStream {
    value.map_or_else(|| quote!(None), |value| quote!(Some(#value)))
}
