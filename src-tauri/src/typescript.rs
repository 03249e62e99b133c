//! Writes commands and events as TypeScript, and exports the types that they name.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::Path;

use heck::ToLowerCamelCase;
use ts_rs::{Config, TS, TypeVisitor};

pub struct Signature {
    pub name: &'static str,
    pub docs: &'static [&'static str],
    /// Each argument's name and type.
    pub arguments: Vec<(&'static str, String)>,
    pub reply: String,
}

pub struct Types {
    config: Config,
    imported: BTreeSet<String>,
}

impl Types {
    pub fn exported_to(folder: &Path) -> Self {
        Self { config: Config::new().with_large_int("number").with_out_dir(folder), imported: BTreeSet::new() }
    }

    /// Returns how TypeScript spells the type, and exports what that spelling names.
    pub fn name<T: TS + 'static>(&mut self) -> String {
        self.visit::<T>();
        T::visit_generics(self);
        T::name(&self.config)
    }

    pub fn module(&self, commands: &[Signature], events: &[(&str, String)]) -> String {
        let mut text = "// This file was generated from src-tauri/src/commands/table.rs and src-tauri/src/events.rs. Do not edit it.\n".to_owned();
        for name in &self.imported {
            writeln!(text, "import type {{ {name} }} from \"./{name}\";").unwrap();
        }
        text += "\n/** A command that fails rejects with a `Problem`. */\nexport interface Commands {\n";
        for Signature { name, docs, arguments, reply } in commands {
            if !docs.is_empty() {
                writeln!(text, "  /**{} */", docs.concat()).unwrap();
            }
            let typed: Vec<String> =
                arguments.iter().map(|(name, kind)| format!("{}: {kind}", name.to_lower_camel_case())).collect();
            let reply = if reply == "null" { "void" } else { reply };
            writeln!(text, "  {}({}): Promise<{reply}>;", name.to_lower_camel_case(), typed.join(", ")).unwrap();
        }
        text += "}\n\nexport function commands(invoke: <T>(name: string, args: Record<string, unknown>) => Promise<T>): Commands {\n  return {\n";
        for Signature { name, arguments, .. } in commands {
            let names = arguments.iter().map(|(name, _)| name.to_lower_camel_case()).collect::<Vec<_>>().join(", ");
            writeln!(text, "    {}: ({names}) => invoke(\"{name}\", {{ {names} }}),", name.to_lower_camel_case())
                .unwrap();
        }
        text +=
            "  };\n}\n\n/** Each of these returns the function that stops listening. */\nexport interface Events {\n";
        for (name, payload) in events {
            writeln!(text, "  {}(listener: (payload: {payload}) => void): () => void;", name.to_lower_camel_case())
                .unwrap();
        }
        text += "}\n\nexport function events(listen: <T>(name: string, listener: (payload: T) => void) => () => void): Events {\n  return {\n";
        for (name, _) in events {
            writeln!(text, "    {}: (listener) => listen(\"{name}\", listener),", name.to_lower_camel_case()).unwrap();
        }
        text + "  };\n}\n"
    }
}

impl TypeVisitor for Types {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_some() {
            T::export_all(&self.config).unwrap();
            self.imported.insert(T::ident(&self.config));
        }
    }
}
