//! Writing results into napkin's source.

use std::fmt::Debug;
use std::path::{Path, PathBuf};

use crate::Fallible;

/// A path from the top of the project, wherever the tool is run.
pub fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

/// Replaces a file of the project.
pub fn save(path: &str, contents: impl AsRef<[u8]>) -> Fallible<()> {
    std::fs::write(in_project(path), contents).map_err(|cause| format!("cannot write {path}: {cause}").into())
}

/// Replaces the list that a source file gives to `name`, and leaves the rest as it is.
pub fn rewrite_list(path: &str, name: &str, values: &[impl Debug]) -> Fallible<()> {
    let text = std::fs::read_to_string(in_project(path))?;
    save(path, with_list(&text, name, values).ok_or(format!("{path} has no list called {name}"))?)
}

fn with_list(text: &str, name: &str, values: &[impl Debug]) -> Option<String> {
    let named = text.find(&format!(" {name} = [")).or_else(|| text.find(&format!(" {name}: [")))?;
    let start = named + text[named..].find("= [")? + "= ".len();
    let end = start + text[start..].find(';')?;
    Some(format!("{}{values:?}{}", &text[..start], &text[end..]))
}

#[test]
fn only_the_named_list_changes() {
    let text = "    AB = [1];\n    B = [2, 3];\npub const C: [f64; 1] = [0.5];\n";
    assert_eq!(with_list(text, "B", &[-4, 5]), Some(text.replace("[2, 3]", "[-4, 5]")));
    assert_eq!(with_list(text, "C", &[2.0]), Some(text.replace("[0.5]", "[2.0]")));
    assert_eq!(with_list(text, "D", &[0]), None);
}
