//! The tools of a turn.

use footnote_models::ToolSpec;

use super::privacy::Declared;
use super::tool::{AnyTool, Guests, Tool};

#[derive(Default)]
pub struct Toolset {
    offered: Vec<Box<dyn AnyTool>>,
    /// This also covers the tools that are not offered now, since an earlier turn may have called them.
    declared: Declared,
}

impl Toolset {
    pub fn add<T: Tool>(&mut self, tool: T) {
        self.add_if_set_up(Some(tool));
    }

    /// None stands for a tool that lacks something that it needs, and so is not offered.
    pub fn add_if_set_up<T: Tool>(&mut self, tool: Option<T>) {
        const { assert!(T::TITLE.is_of(T::NAME), "a tool's title must be the message `tool-NAME`") };
        self.declared.insert(T::NAME.into(), T::READS);
        if let Some(tool) = tool {
            self.offered.push(Box::new(tool));
        }
    }

    pub fn add_any(&mut self, tool: impl AnyTool + 'static) {
        self.declared.insert(tool.name().into(), tool.reads());
        self.offered.push(Box::new(tool));
    }

    pub fn extend(&mut self, more: Self) {
        self.offered.extend(more.offered);
        self.declared.extend(more.declared);
    }

    pub fn keep_only_for_guests(&mut self) {
        self.offered.retain(|tool| tool.guests() == Guests::Allowed);
    }

    pub(super) fn withdraw(&mut self, name: &str) {
        self.offered.retain(|tool| tool.name() != name);
    }

    pub fn is_empty(&self) -> bool {
        self.offered.is_empty()
    }

    pub fn specs(&self) -> Vec<ToolSpec> {
        self.offered().map(|tool| tool.spec()).collect()
    }

    pub(super) fn offered(&self) -> impl Iterator<Item = &dyn AnyTool> {
        self.offered.iter().map(Box::as_ref)
    }

    pub(super) fn find(&self, name: &str) -> Option<&dyn AnyTool> {
        self.offered().find(|tool| tool.name() == name)
    }

    pub(super) fn declared(&self) -> &Declared {
        &self.declared
    }
}
