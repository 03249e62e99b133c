//! A draft as its writer typed it, with the addresses that it cites.

mod citations;
mod marks;
mod reference_list;
mod text;

pub use text::Draft;
