//! A file of operations: for each, its method, its call and what the transport needs to know.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::call_docs;
use super::describe;
use super::doc::Doc;
use super::scope::{Argument, Scope};
use super::source::{Source, ident, integer, option};
use crate::model::{Api, Batch, BodyFormat, Case, Input, Operation, Payload, RequestBody};

pub fn file(api: &Api, operations: &[&Operation]) -> syn::Result<String> {
    let mut scope = Scope::new(api, None, &[]);
    let names_a_reader = operations.iter().any(|it| it.output.cases.len() == 1);
    scope.import(if names_a_reader {
        "{Call, Reply, call}"
    } else {
        "{Call, call}"
    });
    scope.import("describe::*");
    let (mut methods, mut calls) = (Vec::new(), Vec::new());
    for operation in operations {
        let scope = &mut scope;
        let mut emitter = Emitter { operation, scope };
        methods.push(emitter.method());
        methods.extend(
            operation
                .batch
                .as_ref()
                .map(|batch| emitter.batch_method(batch)),
        );
        calls.push(emitter.call());
    }
    let client = operations.first().map(|it| {
        (
            scope.module(it.module),
            ident(&api.module(it.module).client),
        )
    });
    let (module, client): (Vec<_>, Vec<_>) = client.into_iter().unzip();

    let mut source = Source::default();
    scope
        .imports()?
        .into_iter()
        .try_for_each(|group| source.items(group))?;
    source.items(quote!(impl #(#module::#client)* { #(#methods)* } #(#calls)*))?;
    Ok(source.finish())
}

struct Emitter<'s, 'a> {
    operation: &'a Operation,
    scope: &'s mut Scope<'a>,
}

/// An input as an argument, and the step that puts it in the request.
struct Binding {
    argument: Argument,
    /// Gives the argument its own type, where the step cannot infer it.
    conversion: Option<TokenStream>,
    step: TokenStream,
}

impl Emitter<'_, '_> {
    fn method(&mut self) -> TokenStream {
        let operation = self.operation;
        let (signature, conversions, start) =
            self.start(&operation.names.method, operation.arguments.iter().copied());
        let (doc, call) = (
            call_docs::of_method(self.scope.api, operation),
            ident(&operation.names.call),
        );
        quote!(#doc #signature -> #call { #conversions #call(#start) })
    }

    fn batch_method(&mut self, batch: &Batch) -> TokenStream {
        let operation = self.operation;
        let parameters = operation
            .arguments
            .iter()
            .copied()
            .filter(|input| *input != Input::Body);
        let (signature, conversions, start) = self.start(&operation.names.batch_method, parameters);
        let doc = call_docs::of_batch_method(operation, batch);
        self.scope.import("batch::{self, ListBody}");
        let (entry, output) = (self.scope.ty(&batch.entry), self.output());
        let media_type = operation.body.as_ref().map(|body| &body.media_type);
        let (property, limit) = (option(batch.property.as_ref()), integer(batch.limit));
        let limits = self.scope.limits(&batch.entry_limits);
        let judge = option(batch.judge.as_ref().map(|path| {
            let (module, path) = (
                self.scope.module(operation.module),
                path.split("::").map(ident),
            );
            quote!(#module #(::#path)*)
        }));
        quote! {
            #doc #signature -> batch::Batcher<#entry, #output> {
                #conversions
                batch::Batcher::new(
                    #start,
                    ListBody { media_type: #media_type, property: #property, limit: #limit, entry_limits: &[#(#limits),*] },
                    #judge,
                )
            }
        }
    }

    /// A method's signature, the conversions of its arguments, and the call that it makes of them.
    fn start(
        &mut self,
        name: &str,
        inputs: impl Iterator<Item = Input>,
    ) -> (TokenStream, TokenStream, TokenStream) {
        let bindings: Vec<_> = inputs.filter_map(|input| self.bind(input, true)).collect();
        let conversions = bindings
            .iter()
            .filter_map(|it| it.conversion.clone())
            .collect();
        let (arguments, steps): (Vec<_>, Vec<_>) = bindings
            .into_iter()
            .map(|it| (it.argument, it.step))
            .unzip();
        let (name, attributes) = (ident(name), Argument::attributes(&arguments, true));
        let declarations = arguments.iter().map(Argument::declaration);
        let deprecated = call_docs::deprecation(self.scope.api, self.operation);
        let (decoder, call) = (self.decoder(), ident(&self.operation.names.call));
        (
            quote!(#attributes #deprecated pub fn #name(&self #(, #declarations)*)),
            conversions,
            quote!(Call::new(&self.client, #call::OPERATION, #decoder) #(#steps)*),
        )
    }

    fn bind(&mut self, input: Input, is_argument: bool) -> Option<Binding> {
        let operation = self.operation;
        let Input::Parameter(index) = input else {
            return Some(self.bind_body(operation.body.as_ref()?, is_argument));
        };
        let parameter = &operation.parameters[index];
        let argument = self.scope.argument(
            if is_argument {
                &parameter.name
            } else {
                "value"
            },
            &parameter.value.ty,
        );
        let Argument {
            name, converted, ..
        } = &argument;
        let ty = argument
            .is_generic
            .then(|| self.scope.ty(&parameter.value.ty));
        let mut conversion = ty.map(|ty| quote!(let #name: #ty = #converted;));
        let mut param = describe::parameter(parameter, index);
        if !is_argument {
            conversion = Some(quote!(#conversion let param = #param;));
            param = quote!(param);
        }
        let limits = self.scope.limits(&parameter.value.limits);
        let step = quote!(.param(#param, &#name, &[#(#limits),*]));
        Some(Binding {
            argument,
            conversion,
            step,
        })
    }

    fn bind_body(&mut self, body: &RequestBody, is_argument: bool) -> Binding {
        let (name, ty) = (
            ident(&self.operation.names.body),
            self.scope.ty(&body.value.ty),
        );
        let (ty, value, is_generic) = match (body.required || !is_argument, body.format) {
            (true, BodyFormat::Raw) => (quote!(impl Into<#ty>), quote!(Some(&#name.into())), true),
            (true, _) => (ty, quote!(Some(&#name)), false),
            (false, _) => (
                quote!(impl Into<Option<#ty>>),
                quote!(#name.into().as_ref()),
                true,
            ),
        };
        let (media_type, parts) = (&body.media_type, body.parts.iter().map(describe::part));
        let step = match body.format {
            BodyFormat::Json => {
                let limits = self.scope.limits(&body.value.limits);
                quote!(.json(#media_type, #value, &[#(#limits),*]))
            }
            BodyFormat::Form => quote!(.form(#value, &[#(#parts),*])),
            BodyFormat::Multipart => quote!(.multipart(#value, &[#(#parts),*])),
            BodyFormat::Raw => quote!(.raw(#media_type, #value)),
        };
        Binding {
            argument: Argument {
                converted: quote!(#name),
                name,
                ty,
                is_generic,
            },
            conversion: None,
            step,
        }
    }

    fn call(&mut self) -> TokenStream {
        let operation = self.operation;
        let (name, output) = (ident(&operation.names.call), self.output());
        let doc = call_docs::of_call(self.scope.api, operation);
        let optional = operation
            .inputs()
            .filter(|input| !operation.arguments.contains(input));
        let mut members: Vec<_> = optional.filter_map(|input| self.setter(input)).collect();
        members.extend(self.paging(&output));
        let (reply, description) = (self.reply(), describe::operation(operation));
        quote! {
            #doc
            #[must_use = "nothing is sent until the call is awaited"]
            pub struct #name(Call<#output>);
            call!(#name, #output);
            impl #name {
                #(#members)*
                const OPERATION: &'static Operation = &#description;
            }
            #reply
        }
    }

    fn setter(&mut self, input: Input) -> Option<TokenStream> {
        let Binding {
            argument,
            conversion,
            step,
        } = self.bind(input, false)?;
        let mut doc = Doc::default();
        let (name, deprecated) = match input {
            Input::Parameter(index) => {
                let parameter = &self.operation.parameters[index];
                doc.value(&parameter.docs, &parameter.value.limits, &[]);
                (
                    &parameter.name,
                    parameter.docs.deprecated.then(|| quote!(#[deprecated])),
                )
            }
            Input::Body => (&self.operation.names.body, None),
        };
        if doc.is_empty() {
            doc.own(format!("Sets `{name}`."));
        }
        let (name, declaration) = (format_ident!("with_{name}"), argument.declaration());
        let attributes = Argument::attributes(&[argument], true);
        Some(
            quote!(#doc #attributes #deprecated pub fn #name(self, #declaration) -> Self { #conversion Self(self.0 #step) }),
        )
    }

    fn paging(&mut self, output: &TokenStream) -> Option<TokenStream> {
        let paging = self.operation.paging.as_ref()?;
        let (item, paging) = (self.scope.ty(&paging.item), describe::paging(paging));
        Some(quote! {
            #[doc = " Every page, from the first or from the one that a setter chose."]
            #[inline]
            pub fn pages(self) -> crate::Pages<#output> { self.0.pages(&Self::PAGING) }

            #[doc = " Every item of every page."]
            #[inline]
            pub fn items(self) -> crate::Items<#item> { self.0.items(&Self::PAGING) }

            const PAGING: Paging = #paging;
        })
    }

    fn output(&mut self) -> TokenStream {
        match &self.operation.output.cases[..] {
            [only] => self.payload(&only.payload),
            _ => quote::ToTokens::into_token_stream(ident(&self.operation.names.reply)),
        }
    }

    fn payload(&mut self, payload: &Payload) -> TokenStream {
        match payload {
            Payload::Empty => quote!(()),
            Payload::Json(ty) => self.scope.ty(ty),
            Payload::OptionalJson(ty) => {
                let ty = self.scope.ty(ty);
                quote!(Option<#ty>)
            }
            Payload::Text => quote!(String),
            Payload::Download => quote!(crate::Download),
        }
    }

    /// The enum of an operation with several success types.
    fn reply(&mut self) -> Option<TokenStream> {
        let operation = self.operation;
        let cases = Some(&operation.output.cases).filter(|cases| cases.len() > 1)?;
        let variants = cases.iter().map(|case| {
            let (name, doc) = (ident(&case.name), call_docs::of_case(case));
            let ty = (case.payload != Payload::Empty).then(|| self.payload(&case.payload));
            let held = ty.map(|ty| quote!((#ty)));
            quote!(#doc #name #held)
        });
        let variants: Vec<_> = variants.collect();
        let (name, doc) = (
            ident(&operation.names.reply),
            Doc::of(format!(
                "What [`{}`] gives, by status.",
                operation.names.call
            )),
        );
        Some(quote! {
            #doc
            #[derive(Debug)]
            #[non_exhaustive]
            #[allow(clippy::large_enum_variant, reason = "there is one for each call, and it is taken apart at once")]
            pub enum #name {
                #(#variants,)*
                #[doc = " The body of a success that the document does not declare."]
                Unrecognized(Vec<u8>),
            }
        })
    }

    fn decoder(&self) -> TokenStream {
        let cases = &self.operation.output.cases;
        if let [only] = &cases[..] {
            let reader = reader(&only.payload);
            return quote!(Reply::#reader);
        }
        let name = ident(&self.operation.names.reply);
        let arms = cases.iter().map(
            |Case {
                 statuses: (first, last),
                 payload,
                 name: variant,
             }| {
                let (variant, reader) = (ident(variant), reader(payload));
                let last = (first != last)
                    .then(|| integer(*last))
                    .map(|last| quote!(..=#last));
                let first = integer(*first);
                match payload {
                    Payload::Empty => quote!(#first #last => Ok(#name::#variant)),
                    _ => quote!(#first #last => reply.#reader().map(#name::#variant)),
                }
            },
        );
        quote!(|reply| match reply.status() { #(#arms,)* _ => reply.bytes().map(#name::Unrecognized) })
    }
}

fn reader(payload: &Payload) -> TokenStream {
    match payload {
        Payload::Empty => quote!(empty),
        Payload::Json(_) => quote!(json),
        Payload::OptionalJson(_) => quote!(optional_json),
        Payload::Text => quote!(text),
        Payload::Download => quote!(download),
    }
}
