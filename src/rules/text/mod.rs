//! Text helpers: decoding files, English grammar, "did you mean" suggestions and escaping for terminals.

mod decode;
mod english;
mod named;
mod suggestions;
mod terminal;

pub(crate) use decode::decode;
pub(crate) use english::{
    NUMERALS, capitalised, listed, numeral, plural, with_article, with_own_article,
};
pub(crate) use named::Named;
pub use suggestions::BadInput;
pub(crate) use suggestions::{likeness, suggest};
pub(crate) use terminal::{printable, shown};
