//! The guards of `docs/threat-model.md`, against a model that does whatever a page tells it and against services that
//! quote their keys back. Every address is of a server that the test started, and every file is one that it made.

mod addresses;
mod collector;
mod databases;
mod exports;
mod markup;
mod private_hosts;
mod private_material;
mod queries;
mod scene;
mod secrets;
mod window;
mod workspace;
