//! Citations and references in a citation style, such as APA. hayagriva follows the style's rules.

mod citing;
mod item;
mod style;

pub use citing::apply;
pub use style::CitationStyle;
