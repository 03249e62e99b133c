//! The compiler keeps the crates in order. This test does the same for the modules inside the six layers.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use syn::{Item, UseTree};
use walkdir::WalkDir;

/// A module's path within its crate, such as `["view", "turns"]`.
type Module = Vec<String>;
type Imports = BTreeMap<Module, BTreeSet<Module>>;

#[test]
fn no_modules_import_each_other_in_a_cycle() {
    let mut cycles = Vec::new();
    for layer in ["record", "services", "agent", "tools", "jobs", "engine"] {
        let imports = imports_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(layer).join("src"));
        assert!(imports.values().any(|used| !used.is_empty()), "no imports were found in {layer}");
        cycles.extend(in_cycles(imports).iter().map(|module| format!("{layer}::{}", module.join("::"))));
    }
    assert_eq!(cycles, Vec::<String>::new());
}

#[test]
fn a_cycle_through_a_folder_is_found() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("b")).unwrap();
    for (name, text) in [
        ("a.rs", "use crate::b::C;"),
        ("b/mod.rs", "pub use c::C;"),
        ("b/c.rs", "use super::super::{a::A, d};"),
        ("d.rs", ""),
    ] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    assert_eq!(in_cycles(imports_in(folder.path())), [vec!["a"], vec!["b"], vec!["b", "c"]]);
}

fn imports_in(source: &Path) -> Imports {
    let paths = WalkDir::new(source).into_iter().map(|entry| entry.unwrap().into_path()).filter(|path| path.is_file());
    let files: BTreeMap<Module, PathBuf> =
        paths.map(|path| (module_of(path.strip_prefix(source).unwrap()), path)).collect();
    let mut imports = Imports::new();
    for (module, path) in &files {
        let mut used = Vec::new();
        for item in syn::parse_file(&std::fs::read_to_string(path).unwrap()).unwrap().items {
            if let Item::Use(item) = item {
                gather(&item.tree, module.clone(), &mut used);
            }
        }
        let owner = |path: &Module| files.keys().filter(|file| path.starts_with(file)).max_by_key(|file| file.len());
        imports
            .insert(module.clone(), used.iter().filter_map(owner).filter(|owner| *owner != module).cloned().collect());
    }
    imports
}

fn module_of(file: &Path) -> Module {
    let names = file.with_extension("").iter().map(|name| name.to_string_lossy().into()).collect::<Vec<String>>();
    names.into_iter().filter(|name| name != "mod" && name != "lib").collect()
}

/// A path into another crate comes out as one into `path` itself, which is then ignored.
fn gather(tree: &UseTree, mut path: Module, used: &mut Vec<Module>) {
    match tree {
        UseTree::Path(step) => {
            match step.ident.to_string().as_str() {
                "crate" => path.clear(),
                "super" => drop(path.pop()),
                "self" => {}
                name => path.push(name.into()),
            }
            gather(&step.tree, path, used);
        }
        UseTree::Group(group) => {
            for tree in &group.items {
                gather(tree, path.clone(), used);
            }
        }
        UseTree::Name(syn::UseName { ident }) | UseTree::Rename(syn::UseRename { ident, .. }) => {
            path.push(ident.to_string());
            used.push(path);
        }
        UseTree::Glob(_) => used.push(path),
    }
}

/// Takes away the modules that import nothing which is left, until only cycles and their users remain.
fn in_cycles(mut imports: Imports) -> Vec<Module> {
    while let Some(leaf) = imports.iter().find(|(_, used)| used.iter().all(|one| !imports.contains_key(one))) {
        let leaf = leaf.0.clone();
        imports.remove(&leaf);
    }
    imports.into_keys().collect()
}
