//! The product from outside: the real command, and the real window, against servers that the tests start on loopback.
//! Only hosted models are scripted. `scripts/test` installs the real parts that these need.

mod answering;
mod browsing;
mod checker_setup;
mod checking;
mod documents;
mod downloads;
mod drafts;
mod entailer;
mod exports;
mod failures;
#[cfg(target_os = "linux")]
mod faults;
mod formats;
mod grid;
mod history;
#[cfg(target_os = "linux")]
mod hostile;
mod judging;
#[cfg(target_os = "linux")]
mod kept_meaning;
#[cfg(target_os = "linux")]
mod keys;
mod library;
mod limits;
#[cfg(unix)]
mod live;
mod local_model;
mod local_runtime;
#[cfg(target_os = "linux")]
mod mcp;
mod no_model;
mod pictures;
#[cfg(target_os = "linux")]
mod private_searxng;
mod projects;
mod protocols;
mod proxies;
#[cfg(target_os = "linux")]
mod python;
mod reading;
mod records;
mod reports;
mod requests;
mod research;
mod revising;
#[cfg(target_os = "linux")]
mod sandbox;
mod searching;
mod sessions;
#[cfg(target_os = "linux")]
mod small_stack;
mod support;
mod tables;
mod telling;
mod tools;
mod weak_models;
#[cfg(target_os = "linux")]
mod window;
#[cfg(target_os = "linux")]
mod window_check;
#[cfg(target_os = "linux")]
mod window_desktop;
#[cfg(target_os = "linux")]
mod window_grid;
#[cfg(target_os = "linux")]
mod window_history;
#[cfg(target_os = "linux")]
mod window_keeping;
#[cfg(target_os = "linux")]
mod window_library;
#[cfg(target_os = "linux")]
mod window_pictures;
#[cfg(target_os = "linux")]
mod window_reports;
mod window_research;
#[cfg(target_os = "linux")]
mod window_setup;
#[cfg(target_os = "linux")]
mod window_tables;
#[cfg(target_os = "linux")]
mod window_walk;
mod wolfram;
