//! The settings file and the keys.

mod access;
mod addresses;
mod backup;
mod choice;
mod forms;
mod inline_secrets;
mod preferences;
mod upgrade;

pub use access::Config;
pub use addresses::{is_free_entry, is_plain_name, key_addresses, service_address, wolfram_address};
pub use choice::{chosen_model, chosen_providers, has_own_searxng, hosted_at};
pub(crate) use inline_secrets::without_secrets;
pub use preferences::{INSTRUCTION_CHARS, system_language};
