mod config;
mod document;
mod embedded;
mod diagnostic;
