//! The source files of a folder can be read in order: their imports form no circle.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

const FOLDERS: &[&str] = &[
    "src/executor",
    "src/iter/drive",
    "src/pool",
    "src/scheduler",
    "src/task",
];

/// The paths that a `use` tree names: `a::{b, c::d}` gives `a::b` and `a::c::d`.
fn flatten(tree: &str) -> Vec<String> {
    let (mut prefixes, mut paths) = (Vec::new(), Vec::new());
    for piece in tree.split_inclusive(['{', ',', '}']) {
        let name = piece.trim_end_matches(['{', ',', '}']).trim();
        if piece.ends_with('{') {
            prefixes.push(name);
        } else if let Some(name) = name.split_whitespace().next() {
            paths.push(prefixes.concat() + name);
        }
        if piece.ends_with('}') {
            prefixes.pop();
        }
    }
    paths
}

/// What a file imports, or else what it re-exports. Inline modules, such as tests, are left out.
fn uses(file: &Path, reexported: bool) -> Vec<String> {
    let text = fs::read_to_string(file).unwrap();
    let trees = text.match_indices("use ").filter_map(|(at, keyword)| {
        let before = text[..at].rsplit('\n').next()?;
        let is_reexport = before.starts_with("pub") && !before.contains("//");
        let is_wanted = before.is_empty() && !reexported || is_reexport && reexported;
        is_wanted.then(|| text[at + keyword.len()..].split(';').next())?
    });
    trees.flat_map(flatten).collect()
}

fn file_of(module: &Path) -> Option<PathBuf> {
    let places = [
        module.with_extension("rs"),
        module.join("mod.rs"),
        module.join("lib.rs"),
    ];
    places.into_iter().find(|file| file.is_file())
}

/// The file that defines `path`, as `file` writes it. `None` for another crate's item.
fn definer(file: &Path, path: &str) -> Option<PathBuf> {
    let mut module = file.with_extension("");
    if module.ends_with("mod") || module.ends_with("lib") {
        module.pop();
    }
    for (position, name) in path.split("::").enumerate() {
        match name {
            "crate" => module = "src".into(),
            "super" => module = module.parent()?.into(),
            "self" => {}
            _ if file_of(&module.join(name)).is_some_and(|_| name == name.to_lowercase()) => {
                module.push(name);
            }
            _ if position == 0 => return None,
            _ => {
                let home = file_of(&module)?;
                let known = [uses(&home, true), uses(&home, false)].concat();
                let source = known
                    .iter()
                    .find(|path| path.ends_with(&format!("::{name}")));
                return source.map_or(Some(home.clone()), |path| definer(&home, path));
            }
        }
    }
    file_of(&module)
}

/// Follows the imports of `file` within `folder`, and panics on getting back to a file of `trail`.
fn visit(folder: &str, file: PathBuf, trail: &mut Vec<PathBuf>, done: &mut BTreeSet<PathBuf>) {
    if let Some(start) = trail.iter().position(|earlier| *earlier == file) {
        panic!("an import circle: {:#?}", &trail[start..]);
    }
    if done.insert(file.clone()) {
        trail.push(file.clone());
        let imports = uses(&file, false).into_iter();
        let imports = imports.filter_map(|path| definer(&file, &path));
        for import in imports.filter(|import| import.starts_with(folder) && *import != file) {
            visit(folder, import, trail, done);
        }
        trail.pop();
    }
}

#[test]
fn imports_form_no_circle() {
    for folder in FOLDERS {
        let mut done = BTreeSet::new();
        for entry in walkdir::WalkDir::new(folder) {
            let file = entry.unwrap().into_path();
            if file.extension().is_some_and(|extension| extension == "rs") {
                visit(folder, file, &mut Vec::new(), &mut done);
            }
        }
    }
}
