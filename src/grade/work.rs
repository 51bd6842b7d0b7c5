//! A submission's copy, in a scratch folder that goes when this is dropped.

use std::path::{Path, PathBuf};
use std::{fs, io};

use serde::{Deserialize, Serialize};
use tempfile::TempDir;

use super::language::{Family, Language, is_header};
use super::source::{Source, read_text};
use super::unpack::{Upload, unpack};

pub struct Work {
    scratch: TempDir,
    /// Those that were handed in, by their paths within [`Self::folder`].
    pub(super) files: Vec<PathBuf>,
    /// Those of the helpers too.
    pub(super) sources: Vec<Source>,
    pub checksums: Checksums,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Checksums {
    /// Of the files, whatever they are called.
    pub files: Option<String>,
    /// Of the sources without their white space and comments, or if there are none, of the files.
    pub sources: Option<String>,
}

impl Work {
    pub fn new() -> io::Result<Self> {
        let scratch = TempDir::with_prefix("queens-")?;
        Ok(Self { scratch, files: vec![], sources: vec![], checksums: Checksums::default() })
    }

    /// The `helpers` may be built with the rest, but none of them is a main program.
    pub fn unpack(&mut self, uploads: &[Upload], helpers: &[Upload]) -> io::Result<()> {
        let folder = self.folder();
        self.files = unpack(uploads, &folder)?;
        let (mut files, mut sources) = (Vec::new(), Vec::new());
        for path in self.files.iter().chain(&unpack(helpers, &folder)?) {
            let copy = folder.join(path);
            files.push(checksum(&fs::read(&copy)?));
            let language = Language::of(path);
            // A header is read as the C that it mostly is.
            let header = || Language::of("header.c".as_ref()).filter(|_| is_header(path));
            let Some(read_as) = language.or_else(header) else { continue };
            let source = Source::new(path, read_as, read_text(&fs::read(&copy)?));
            // A script names its own encoding, but a compiler is given UTF-8.
            if read_as.family != Family::Script {
                fs::write(&copy, &source.text)?;
            }
            sources.push(checksum(source.essence().as_bytes()));
            self.sources.extend(language.map(|_| source));
        }
        let files = in_any_order(files);
        self.checksums = Checksums { sources: in_any_order(sources).or(files.clone()), files };
        Ok(())
    }

    pub fn scratch(&self) -> &Path {
        self.scratch.path()
    }

    pub(super) fn folder(&self) -> PathBuf {
        self.scratch().join("sources")
    }

    pub(super) fn handed_in(&self) -> &[Source] {
        let own = self.sources.iter().take_while(|source| self.files.contains(&source.path));
        &self.sources[..own.count()]
    }
}

/// With the length beside it, two texts of a class do not share one by chance.
fn checksum(bytes: &[u8]) -> Option<(u32, usize)> {
    (!bytes.is_empty()).then(|| (crc32fast::hash(bytes), bytes.len()))
}

fn in_any_order(checksums: Vec<Option<(u32, usize)>>) -> Option<String> {
    let add =
        |one: (u32, usize), other: (u32, usize)| (one.0.wrapping_add(other.0), one.1 + other.1);
    checksums.into_iter().flatten().reduce(add).map(|(sum, len)| format!("{sum:08x}-{len}"))
}

/// A program may leave folders that are closed to us, or nested too deep for a path to reach. So
/// each is opened and moved to the top, where it is easy to remove.
#[cfg(unix)]
impl Drop for Work {
    fn drop(&mut self) {
        use std::os::unix::fs::PermissionsExt;

        let open = |folder: &Path| fs::set_permissions(folder, fs::Permissions::from_mode(0o700));
        let mut folders: Vec<_> =
            open(self.scratch()).map(|()| self.scratch().to_owned()).into_iter().collect();
        while let Some(folder) = folders.pop() {
            let entries: Vec<_> = fs::read_dir(folder).into_iter().flatten().flatten().collect();
            for inner in
                entries.iter().filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()))
            {
                let moved = self.scratch().join(fastrand::u64(..).to_string());
                let result = open(&inner.path()).and_then(|()| fs::rename(inner.path(), &moved));
                folders.extend(result.map(|()| moved));
            }
        }
    }
}
