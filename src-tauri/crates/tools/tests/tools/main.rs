//! The tools, run through the real registry in a temporary data folder. No program is started.

mod calculating;
mod declarations;
mod files;
mod support;
