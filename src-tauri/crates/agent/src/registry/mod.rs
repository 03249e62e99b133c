//! The only way to run a tool.
//!
//! A call is validated, admitted by the ledger, approved if need be, and run under a deadline and Stop. Whatever
//! happens, it ends in one recorded outcome whose text a model can act on. The calls of a step run side by side, but are
//! admitted and recorded in their order. So limits and source numbers never depend on timing.

mod allowances;
mod approval;
mod arguments;
mod calls;
mod context;
mod ledger;
mod output;
mod privacy;
mod private_text;
#[cfg(test)]
mod tests;
mod tool;
mod toolset;

pub use approval::{Consent, Outgoing};
pub use arguments::mend;
pub use calls::{Registry, number_calls};
pub use context::Context;
pub use output::Output;
pub use privacy::Reads;
pub use tool::{AnyTool, Guests, Policy, Prepared, Tool};
pub use toolset::Toolset;
