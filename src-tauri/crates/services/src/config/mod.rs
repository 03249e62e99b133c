//! The settings file and the keys.

mod access;
mod addresses;
mod choice;
mod forms;
mod preferences;

pub use access::Config;
pub use addresses::{is_free_entry, is_plain_name, key_addresses, service_address, wolfram_address};
pub use choice::{chosen_model, chosen_providers, hosted_at};
pub use preferences::{INSTRUCTION_CHARS, system_language};
