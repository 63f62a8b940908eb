//! The unions with a tag in generated code, for `programs/models/tags.rs` to try each tag of.

use std::fs;

use infobip_codegen::{Generated, Inputs, generate};
use infobip_tests::reference::shared;
use infobip_tests::scratch::Scratch;
use syn::{Expr, ExprStruct, Item, Member};

pub struct Union {
    module: String,
    name: String,
    variants: Vec<Variant>,
    /// The file that defines it, without white space.
    code: String,
}

struct Variant {
    label: String,
    /// As a literal.
    tag: String,
    held: String,
}

pub fn unions(generated: &Generated) -> Vec<Union> {
    let files = generated.files.iter();
    files
        .flat_map(|(path, text)| unions_in(path, text))
        .collect()
}

pub fn unions_in(path: &str, text: &str) -> Vec<Union> {
    if !text.contains("\nwire::tagged!") {
        return Vec::new();
    }
    let code: String = text.split_whitespace().collect();
    let items = syn::parse_file(text).unwrap().items.into_iter();
    let tables = items.filter_map(|item| match item {
        Item::Macro(call) if call.mac.path.segments.last()?.ident == "tagged" => {
            Some(call.mac.parse_body::<ExprStruct>().unwrap())
        }
        _ => None,
    });
    let union = |table: ExprStruct| {
        let name = table.path.segments[0].ident.to_string();
        let (_, definition) = text.split_once(&format!("\npub enum {name} {{")).unwrap();
        let variants = table.fields.iter().map(|row| {
            let Member::Named(label) = &row.member else {
                panic!("{name} has a variant without a name")
            };
            let (_, held) = definition.split_once(&format!("\n    {label}(")).unwrap();
            let held: String = held.split_once(')').unwrap().0.split_whitespace().collect();
            Variant {
                label: label.to_string(),
                tag: first_literal(&row.expr),
                held: held.trim_end_matches(',').into(),
            }
        });
        Union {
            module: path.split('/').nth(1).unwrap().into(),
            variants: variants.collect(),
            name,
            code: code.clone(),
        }
    };
    tables.map(union).collect()
}

fn first_literal(tags: &Expr) -> String {
    match tags {
        Expr::Binary(tags) => first_literal(&tags.left),
        Expr::Lit(tag) => match &tag.lit {
            syn::Lit::Str(text) => text.token().to_string(),
            _ => panic!("a tag is no text"),
        },
        _ => panic!("a tag is no literal"),
    }
}

/// Writes a statement for each union, with a function that takes a value out of it and converts it back.
pub fn write(scratch: &Scratch, unions: &[Union]) {
    assert!(!unions.is_empty());
    let mut code = String::from("{\n");
    for Union {
        module,
        name,
        variants,
        ..
    } in unions
    {
        let path = format!("infobip::{module}::{name}");
        code += &format!("    try_each_tag::<{path}>(|union| match union {{\n");
        for Variant { label, held, .. } in variants {
            let value = if held.starts_with("Box<") {
                "(*value)"
            } else {
                "value"
            };
            code += &format!("        {path}::{label}(value) => Some({value}.into()),\n");
        }
        code += "        _ => None,\n    });\n";
    }
    scratch.write("tests/tags.in", &format!("{code}}}\n"));
}

/// Compiling these crates would take minutes. `From` can lose a tag only where several variants hold
/// one type, and the programs run conversions of this form on other documents.
#[test]
#[ignore = "needs ../shared"]
fn each_conversion_of_the_corpus_picks_the_variant_by_the_tag() {
    let (mut tags, mut shared_tags) = (0, 0);
    for entry in fs::read_dir(shared("corpus")).unwrap() {
        let document = entry.unwrap().path();
        if !fs::read_to_string(&document)
            .unwrap()
            .contains("propertyName")
        {
            continue;
        }
        for union in unions(&generate(&Inputs::new(&document)).unwrap()) {
            for (position, Variant { label, tag, held }) in union.variants.iter().enumerate() {
                let unboxed = held
                    .strip_prefix("Box<")
                    .and_then(|held| held.strip_suffix('>'));
                let start = format!("implFrom<{}>for{}{{", unboxed.unwrap_or(held), union.name);
                let (_, conversion) = union.code.split_once(&start).expect(&start);
                let conversion = conversion.split("implFrom<").next().unwrap();
                let is_first = !union.variants[..position]
                    .iter()
                    .any(|other| other.held == *held);
                let tag: String = tag.split_whitespace().collect();
                let arm = if is_first {
                    String::new()
                } else {
                    format!("Some({tag})=>")
                };
                let makes = |brace| conversion.contains(&format!("{arm}{brace}Self::{label}("));
                assert!(makes("") || makes("{"), "{}::{label}", union.name);
                tags += 1;
                shared_tags += usize::from(!is_first);
            }
        }
    }
    println!("{tags} tags, of which {shared_tags} share a type with an earlier one");
    assert!(tags > 100, "{tags}");
}
