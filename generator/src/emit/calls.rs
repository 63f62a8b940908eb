//! A file of operations: for each, its method, its call and what the transport needs to know.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::aliases;
use super::call_docs;
use super::describe;
use super::doc::Doc;
use super::scope::{Argument, Scope};
use super::source::{Source, ident, integer, option, tokens};
use super::views;
use crate::model::{BodyFormat, Input, Payload, Reply, RequestBody};
use crate::sdk::{Batch, Method, Module, Sdk};

pub fn file(sdk: &Sdk, module: &Module, positions: &[usize]) -> syn::Result<String> {
    let operations: Vec<_> = positions.iter().map(|&at| &sdk.methods[at]).collect();
    let mut scope = Scope::new(sdk, None, &[]);
    let names_a_reader = operations
        .iter()
        .any(|method| method.plan.output.cases.len() == 1);
    scope.import(if names_a_reader {
        "{Call, Reply, call}"
    } else {
        "{Call, call}"
    });
    scope.import("describe::*");
    let (mut methods, mut calls) = (Vec::new(), Source::default());
    for operation in operations {
        let scope = &mut scope;
        let mut emitter = Emitter { operation, scope };
        methods.push(emitter.methods());
        if let (Some(batch), Some(name)) = (&operation.plan.batch, &operation.names.batch_method) {
            methods.push(emitter.batch_method(name, batch));
        }
        emitter.call(&mut calls)?;
    }
    let (module, client) = (scope.module(module.id), ident(&module.client));
    let mut source = scope.imports();
    source.items(quote!(impl #module::#client { #(#methods)* }))?;
    source.append(&calls);
    Ok(source.finish())
}

struct Emitter<'s, 'a> {
    operation: &'a Method<'a>,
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
    /// The operation's own method, and one like it for each further media type of its body.
    fn methods(&mut self) -> TokenStream {
        let operation = self.operation;
        let (names, call) = (&operation.names, ident(&operation.names.call));
        let mut doc = call_docs::of_method(self.scope.sdk, operation);
        let body = (operation.body()).filter(|_| operation.plan.arguments.contains(&Input::Body));
        doc.aliases = aliases::of_method(operation);
        let own = (&names.method, doc, body);
        let others = operation.bodies.iter().skip(1).zip(&names.other_bodies);
        let others = others
            .map(|(body, name)| (name, call_docs::of_other_body(operation, body), Some(body)));
        let methods = [own].into_iter().chain(others).map(|(name, doc, body)| {
            let (signature, conversions, start) = self.start(name, body);
            quote!(#doc #signature -> #call { #conversions #call(#start) })
        });
        methods.collect()
    }

    fn batch_method(&mut self, name: &str, batch: &Batch) -> TokenStream {
        let operation = self.operation;
        let (signature, conversions, start) = self.start(name, None);
        let doc = call_docs::of_batch_method(operation, batch);
        self.scope.import("batch::{self, ListBody}");
        let (entry, output) = (self.scope.ty(&batch.entry), tokens(&self.output()));
        let media_type = operation.body().map(|body| &body.media_type);
        let (property, limit) = (option(batch.property.as_ref()), integer(batch.max_entries));
        let limits = self.scope.limits(&batch.entry_constraints);
        let judge = option(self.hook(operation.judge));
        let signature = quote!(#signature -> batch::Batcher<#entry, #output>);
        let body = quote! {
            #conversions
            batch::Batcher::new(
                #start,
                ListBody { media_type: #media_type, property: #property, limit: #limit, entry_limits: #limits },
                #judge,
            )
        };
        quote!(#doc #signature { #body })
    }

    /// A method's signature, the conversions of its arguments, and the call that it makes of them.
    fn start(
        &mut self,
        name: &str,
        body: Option<&RequestBody>,
    ) -> (TokenStream, TokenStream, TokenStream) {
        let mut inputs = self.operation.plan.arguments.clone();
        if !inputs.contains(&Input::Body) {
            inputs.push(Input::Body);
        }
        let (mut arguments, mut conversions, mut steps) = (vec![], TokenStream::new(), vec![]);
        for input in inputs {
            if let Some(binding) = self.bind(input, body, true) {
                arguments.push(binding.argument);
                conversions.extend(binding.conversion);
                steps.push(binding.step);
            }
        }
        let (name, inline) = (ident(name), inline(&arguments));
        let declarations = arguments
            .iter()
            .map(|argument| tokens(&argument.declaration()));
        let deprecated = call_docs::deprecation(self.scope.sdk, self.operation);
        let (decoder, call) = (self.decoder(), ident(&self.operation.names.call));
        let switch = switch(self.operation, false);
        let check = views::check(self.operation, self.scope);
        (
            quote!(#inline #deprecated pub fn #name(&self #(, #declarations)*)),
            conversions,
            quote!(Call::new(&self.client, #call::OPERATION, #decoder) #check #switch #(#steps)*),
        )
    }

    fn bind(
        &mut self,
        input: Input,
        body: Option<&RequestBody>,
        is_argument: bool,
    ) -> Option<Binding> {
        let operation = self.operation;
        let Input::Parameter(index) = input else {
            return Some(self.bind_body(body?, is_argument));
        };
        let parameter = &operation.parameters[index];
        let name = if is_argument {
            operation.names.input(input)
        } else {
            "value"
        };
        let argument = self.scope.argument(name, &parameter.value.ty);
        let name = &argument.name;
        let mut conversion = argument.is_generic.then(|| {
            let (ty, converted) = (
                self.scope.ty(&parameter.value.ty),
                tokens(&argument.converted),
            );
            quote!(let #name: #ty = #converted;)
        });
        let mut param = describe::parameter(parameter, index);
        if !is_argument {
            conversion = Some(quote!(#conversion let param = #param;));
            param = quote!(param);
        }
        let limits = self.scope.limits(&parameter.value.constraints);
        let about = views::subjects(operation, input, &quote!(Some(&#name)), self.scope);
        let step = quote!(#about .param(#param, &#name, #limits));
        Some(Binding {
            argument,
            conversion,
            step,
        })
    }

    fn bind_body(&mut self, body: &RequestBody, is_argument: bool) -> Binding {
        let name = ident(self.operation.names.input(Input::Body));
        let own = self.scope.spell(&body.value.ty);
        let is_required = body.required || !is_argument;
        let given = if is_required {
            quote!(Some(&#name))
        } else {
            quote!(#name.as_ref())
        };
        let is_plain = (self.operation.body()).is_some_and(|plain| plain.value == body.value);
        let subjects = || views::subjects(self.operation, Input::Body, &given, self.scope);
        let about = is_plain.then(subjects).flatten();

        // An optional body that is used twice is converted first.
        let conversion = (!is_required && about.is_some())
            .then(|| tokens(&format!("let {name}: Option<{own}> = {name}.into();")));
        let (ty, value) = match (is_required, body.format) {
            (true, BodyFormat::Raw) => (format!("impl Into<{own}>"), quote!(Some(&#name.into()))),
            (true, _) => (own.clone(), given),
            (false, _) => {
                let converted = conversion.is_none().then(|| quote!(.into()));
                let value = quote!(#name #converted.as_ref());
                (format!("impl Into<Option<{own}>>"), value)
            }
        };
        let is_generic = ty != own;
        let (media_type, parts) = (&body.media_type, body.parts.iter().map(describe::part));
        let step = match body.format {
            BodyFormat::Json => {
                let limits = self.scope.limits(&body.value.constraints);
                quote!(.json(#media_type, #value, #limits))
            }
            BodyFormat::Form => quote!(.form(#value, &[#(#parts),*])),
            BodyFormat::Multipart => quote!(.multipart(#value, &[#(#parts),*])),
            BodyFormat::Raw => quote!(.raw(#media_type, #value)),
        };
        Binding {
            argument: Argument {
                converted: name.to_string(),
                name,
                ty,
                is_generic,
            },
            conversion,
            step: quote!(#about #step),
        }
    }

    fn call(&mut self, source: &mut Source) -> syn::Result<()> {
        let operation = self.operation;
        let (name, spelled) = (ident(&operation.names.call), self.output());
        let output = tokens(&spelled);
        let doc = call_docs::of_call(self.scope.sdk, operation);
        let optional = operation
            .inputs()
            .filter(|input| !operation.plan.arguments.contains(input));
        let mut members: Vec<_> = optional.filter_map(|input| self.setter(input)).collect();
        members.extend(self.paging(&output));
        let others = operation
            .other_replies()
            .zip(&operation.names.other_replies);
        members.extend(others.map(|(reply, name)| self.other_reply(reply, name)));
        let (reply, description) = (self.reply(), describe::operation(operation));
        source.items(quote! {
            #doc
            #[must_use = "nothing is sent until the call is awaited"]
            pub struct #name(Call<#output>);
        })?;
        source.paragraph(&format!("call!({name}, {spelled});\n"));
        source.items(quote! {
            impl #name {
                #(#members)*
                const OPERATION: &'static Operation = &#description;
            }
            #reply
        })
    }

    fn setter(&mut self, input: Input) -> Option<TokenStream> {
        let Binding {
            argument,
            conversion,
            step,
        } = self.bind(input, self.operation.body(), false)?;
        let mut doc = Doc::default();
        let (name, mut deprecated) = (self.operation.names.input(input), None);
        if let Input::Parameter(index) = input {
            let parameter = &self.operation.parameters[index];
            doc.value(&parameter.docs, &parameter.value.constraints, &[]);
            deprecated = parameter.docs.deprecated.then(|| quote!(#[deprecated]));
        }
        if doc.is_empty() {
            doc.own(format!("Sets `{name}`."));
        }
        let (name, declaration) = (
            format_ident!("with_{name}"),
            tokens(&argument.declaration()),
        );
        let inline = inline(&[argument]);
        Some(
            quote!(#doc #inline #deprecated pub fn #name(self, #declaration) -> Self { #conversion Self(self.0 #step) }),
        )
    }

    /// The method of the call that asks for `reply`.
    fn other_reply(&mut self, reply: &Reply, name: &str) -> TokenStream {
        let doc = call_docs::of_other_reply(self.scope.sdk, self.operation, reply);
        let (media_type, output) = (
            reply.media_type(),
            tokens(&payload(self.scope, &reply.payload)),
        );
        if let Some(framing) = reply.framing {
            let framing = ident(&format!("{framing:?}"));
            let read = match reply.payload {
                Payload::Text => quote!(text_events(#media_type)),
                _ => quote!(json_events(#media_type, crate::runtime::events::Framing::#framing)),
            };
            let switch = switch(self.operation, true);
            let output = quote!(Result<crate::Events<#output>, crate::Error>);
            return quote! {
                #doc
                pub async fn events(self) -> #output { self.0 #switch.#read.await }

                #[doc = " [`events`](Self::events), blocking the thread until the stream begins."]
                #[cfg(feature = "blocking")]
                pub fn events_blocking(self) -> #output { crate::runtime::blocking::block_on(self.events())? }
            };
        }
        let send = match reply.payload {
            Payload::Text => quote!(send_for(|reply| reply.text())),
            Payload::Download => quote!(send_for_download(|reply| reply.download())),
            _ => quote!(send_for(|reply| reply.json())),
        };
        let name = ident(name);
        quote! {
            #doc
            #[inline]
            pub fn #name(self) -> crate::Sending<#output> { self.0.accept(#media_type).#send }
        }
    }

    fn paging(&mut self, output: &TokenStream) -> Option<TokenStream> {
        let paging = self.operation.plan.paging.as_ref()?;
        let (page, item) = (self.scope.ty(&paging.page), self.scope.ty(&paging.item));
        let paging = describe::paging(paging, &quote!(Paging::of::<#page, #item>()));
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

    /// The hand-written function at `path`, if there is one.
    fn hook(&mut self, path: Option<&String>) -> Option<TokenStream> {
        Some(tokens(&self.scope.hook(self.operation.module, path?)))
    }

    fn output(&mut self) -> String {
        let Method { names, plan, .. } = self.operation;
        (names.reply.clone()).unwrap_or_else(|| payload(self.scope, &plan.output.cases[0].payload))
    }

    /// The enum of an operation with several success types.
    fn reply(&mut self) -> Option<TokenStream> {
        let operation = self.operation;
        let name = ident(operation.names.reply.as_ref()?);
        let cases = (operation.plan.output.cases.iter()).zip(&operation.names.cases);
        let variants = cases.map(|(case, name)| {
            let (name, doc) = (ident(name), call_docs::of_case(case));
            let ty = (case.payload != Payload::Empty)
                .then(|| tokens(&payload(self.scope, &case.payload)));
            let held = ty.map(|ty| quote!((#ty)));
            quote!(#doc #name #held)
        });
        let variants: Vec<_> = variants.collect();
        let doc = Doc::of(format!(
            "What [`{}`] gives, by status.",
            operation.names.call
        ));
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

    fn decoder(&mut self) -> TokenStream {
        let (cases, names) = (&self.operation.plan.output.cases, &self.operation.names);
        let reshape = self.hook(self.operation.reshape);
        let reshape = reshape.map(|hook| quote!(.reshape(#hook)));
        let texts = &self.operation.plan.output.texts;
        let or_text = (!texts.is_empty()).then(|| quote!(.or_text(&[#(#texts),*])));
        let reply = quote!(reply #reshape #or_text);
        let Some(name) = names.reply.as_deref().map(ident) else {
            let reader = ident(reader(&cases[0].payload));
            return match reshape.or(or_text) {
                Some(_) => quote!(|reply| Reply::#reader(#reply)),
                None => quote!(Reply::#reader),
            };
        };
        let arms = cases.iter().zip(&names.cases).map(|(case, variant)| {
            let (variant, reader) = (ident(variant), ident(reader(&case.payload)));
            let (first, last) = (integer(case.statuses.0), integer(case.statuses.1));
            let last = (case.statuses.0 != case.statuses.1).then(|| quote!(..=#last));
            match case.payload {
                Payload::Empty => quote!(#first #last => reply.empty().map(|()| #name::#variant)),
                _ => quote!(#first #last => reply.#reader().map(#name::#variant)),
            }
        });
        quote!(|reply| match #reply.status() { #(#arms,)* _ => reply.bytes().map(#name::Unrecognized) })
    }
}

fn inline(arguments: &[Argument]) -> Option<TokenStream> {
    Argument::need_inline(arguments).then(|| quote!(#[inline]))
}

/// The step that turns on the switch of an operation's stream, or that prepares it for the plain call.
/// The latter comes before the arguments, so that a value that the caller gives replaces it.
fn switch(operation: &Method, is_on: bool) -> Option<TokenStream> {
    let switch = operation.plan.output.switch.as_ref()?;

    if let Some(index) = switch.parameter {
        let param = describe::parameter(&operation.parameters[index], index);
        return (is_on || switch.needs_turning_off).then(|| quote!(.param(#param, &#is_on, &[])));
    }
    let (key, needs_turning_off) = (&switch.key, switch.needs_turning_off);
    let media_type = &operation.body()?.media_type;
    Some(if is_on {
        quote!(.switch_on())
    } else {
        quote!(.switch(#key, #needs_turning_off, #media_type))
    })
}

pub fn payload(scope: &mut Scope<'_>, payload: &Payload) -> String {
    match payload {
        Payload::Empty => "()".into(),
        Payload::Json(ty) => scope.spell(ty),
        Payload::OptionalJson(ty) => format!("Option<{}>", scope.spell(ty)),
        Payload::Text => "String".into(),
        Payload::Download => "crate::Download".into(),
    }
}

pub fn reader(payload: &Payload) -> &'static str {
    match payload {
        Payload::Empty => "empty",
        Payload::Json(_) => "json",
        Payload::OptionalJson(_) => "optional_json",
        Payload::Text => "text",
        Payload::Download => "download",
    }
}
