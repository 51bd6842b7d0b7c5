//! `~` and wildcards in file names. No shell expands them at the prompt, nor any shell of Windows.

use std::path::{Component, Path, PathBuf};

use glob::{MatchOptions, Pattern};

use super::failure::Failure;
use super::wording::Quoted;

/// The paths that a word stands for, in order. If none matches, it stands for itself.
pub fn expand(word: &Path) -> Vec<PathBuf> {
    let literal = with_home(word);
    let found = if literal.exists() { None } else { matches(word) };
    found.filter(|paths| !paths.is_empty()).unwrap_or_else(|| vec![literal])
}

/// Like [`expand`], where only one file will do.
pub fn expand_to_one(word: &Path) -> Result<PathBuf, Failure> {
    match <[_; 1]>::try_from(expand(word)) {
        Ok([path]) => Ok(path),
        Err(paths) => Err(Failure::new(format!(
            "{} matches {} files; give one file at a time",
            Quoted(&word.to_string_lossy()),
            paths.len()
        ))),
    }
}

/// Whether a word names any file or folder.
pub fn exists(word: &Path) -> bool {
    expand(word).iter().any(|path| path.exists())
}

/// Expands `~` alone, for a name that is still being typed.
pub fn with_home(word: &Path) -> PathBuf {
    match (word.strip_prefix("~"), dirs::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => word.into(),
    }
}

fn matches(word: &Path) -> Option<Vec<PathBuf>> {
    // Brackets alone make no pattern, or the placement [2,4,1,3] would match a file called 4.
    let text = word.to_str().filter(|text| text.contains(['*', '?']))?;
    let pattern = match word.starts_with("~") {
        true => Pattern::escape(dirs::home_dir()?.to_str()?) + &text[1..],
        false => text.into(),
    };
    // glob's own way to pass over hidden files panics on a name that is not UTF-8.
    let options = MatchOptions { case_sensitive: !cfg!(windows), ..MatchOptions::new() };
    let hidden_by_name = hidden_components(Path::new(&pattern));
    let found = glob::glob_with(&pattern, options).ok()?.flatten();
    // glob drops a leading `./`, without which a program is looked for on the PATH.
    let start = Path::new(if word.starts_with(".") { "." } else { "" });
    let shown = found.filter(|path| hidden_components(path) <= hidden_by_name);
    Some(shown.map(|path| start.join(path)).collect())
}

fn hidden_components(path: &Path) -> usize {
    let is_hidden = |component: &Component| matches!(component, Component::Normal(name) if name.as_encoded_bytes().starts_with(b"."));
    path.components().filter(is_hidden).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Tests run in the crate's root.
    #[test]
    fn a_leading_dot_is_kept_and_never_added() {
        for start in [Path::new("."), Path::new("")] {
            assert_eq!(expand(&start.join("Cargo.t*")), [start.join("Cargo.toml")]);
            assert_eq!(expand(&start.join("s*/lib.rs")), [start.join("src/lib.rs")]);
        }
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_name_that_is_not_utf8_spoils_no_other() {
        use std::os::unix::ffi::OsStrExt;
        let folder = tempfile::tempdir().unwrap();
        let good = folder.path().join("a.txt");
        for path in [&good, &folder.path().join(std::ffi::OsStr::from_bytes(b"\xff"))] {
            std::fs::write(path, "").unwrap();
        }
        assert_eq!(expand(&folder.path().join("*.txt")), [good]);
    }
}
