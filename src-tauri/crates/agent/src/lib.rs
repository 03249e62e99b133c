//! The agent: the loop, its prompt, the model as one turn uses it, and the registry that runs tools. This crate knows no
//! particular tool.

mod prompt;
mod registry;
mod reply;
mod sources;
mod steps;
mod streaming;
mod writer;

pub use footnote_models::tokens;
pub use prompt::{Demand, FixedCall};
pub use registry::{
    AnyTool, Consent, Context, Guests, Outgoing, Output, Policy, Prepared, Reads, Registry, Tool, Toolset, mend,
};
pub use reply::{obtain_reply, side_reply};
pub use sources::{budget_for, number_sources};
pub use steps::{Calls, Finish, run_steps};
pub use writer::{Writer, model_fit_to_judge};
