//! Copies a submission's files, folders and zips into a scratch folder, within limits.
//!
//! No link in a folder is followed and none in a zip is made, since it could lead to the grader's
//! own files.

use std::fs::{self, File};
use std::io::{self, Cursor, Read, Write};
use std::path::{Component, Path, PathBuf};

use encoding_rs::{GBK, IBM866};
use zip::ZipArchive;
use zip::read::ZipFile;

use super::language::regex;

/// The size of one submission, with both its zips and what they hold.
const MOST_BYTES: u64 = 100_000_000;
const MOST_FILES: usize = 10_000;
const MOST_NESTED_ZIPS: usize = 3;

/// Folders that tools fill, with sources that are not the student's.
const CLUTTER: [&str; 6] =
    ["__MACOSX", "__pycache__", "CMakeFiles", "node_modules", "site-packages", "venv"];

/// A file, folder or zip that was handed in.
pub struct Upload {
    /// What its copy is called. `.` has no name, and its files are copied by themselves.
    pub name: String,
    pub origin: Origin,
}

pub enum Origin {
    Path(PathBuf),
    Entry { zip: PathBuf, index: usize },
}

impl Upload {
    pub fn at(path: &Path) -> Self {
        let name = path.file_name().map_or(String::new(), |name| name.display().to_string());
        Self { name, origin: Origin::Path(path.into()) }
    }
}

/// Gives the files' paths within `folder`, in order. A zip becomes a folder of the same name.
pub fn unpack(uploads: &[Upload], folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut copy = Unpacker { folder, files: Vec::new(), bytes: 0 };
    for Upload { name, origin } in uploads {
        let copied = match origin {
            Origin::Path(path) => copy.path(path, name.as_ref()),
            Origin::Entry { zip, index } => {
                let mut archive = ZipArchive::new(File::open(zip)?)?;
                let entry = archive.by_index(*index).map_err(io::Error::from);
                entry.and_then(|entry| copy.file(entry, name.as_ref(), 0))
            }
        };
        let name = if name.is_empty() { "the folder" } else { name };
        copied.map_err(|error| io::Error::other(format!("cannot read {name}: {error}")))?;
    }
    copy.files.sort();
    Ok(copy.files)
}

struct Unpacker<'a> {
    folder: &'a Path,
    files: Vec<PathBuf>,
    bytes: u64,
}

impl Unpacker<'_> {
    fn path(&mut self, from: &Path, to: &Path) -> io::Result<()> {
        if !from.is_dir() {
            return self.file(File::open(from)?, to, 0);
        }
        for entry in fs::read_dir(from)? {
            let entry = entry?;
            let kind = entry.file_type()?;
            if (kind.is_file() || kind.is_dir()) && !is_clutter(entry.file_name().as_ref()) {
                self.path(&entry.path(), &to.join(entry.file_name()))?;
            }
        }
        Ok(())
    }

    fn file(&mut self, from: impl Read, to: &Path, zips_around: usize) -> io::Result<()> {
        let refuse = |why: String| Err(io::Error::other(why));
        let mut bytes = Vec::new();
        self.bytes += from.take(MOST_BYTES + 1 - self.bytes).read_to_end(&mut bytes)? as u64;
        if self.bytes > MOST_BYTES {
            return refuse(format!("a submission may hold at most {} MB", MOST_BYTES / 1_000_000));
        } else if self.files.len() == MOST_FILES {
            return refuse(format!("a submission may hold at most {MOST_FILES} files"));
        } else if is_zip(to) && zips_around == MOST_NESTED_ZIPS {
            return refuse(format!("zips may be nested at most {MOST_NESTED_ZIPS} deep"));
        } else if is_zip(to) {
            return self.zip(&bytes, to, zips_around + 1);
        } else if !stays_inside(to) {
            return refuse(format!("{} leads out of its folder", to.display()));
        }
        let path = self.folder.join(to);
        fs::create_dir_all(path.parent().unwrap_or(self.folder))?;
        self.files.push(to.into());
        File::create_new(path)?.write_all(&bytes)
    }

    fn zip(&mut self, bytes: &[u8], to: &Path, depth: usize) -> io::Result<()> {
        let mut archive = ZipArchive::new(Cursor::new(bytes))?;
        for index in 0..archive.len() {
            let entry = archive.by_index(index)?;
            let inner = entry_path(&entry)?;
            if !entry.is_dir() && !entry.is_symlink() && !is_clutter(&inner) {
                self.file(entry, &to.join(inner), depth)?;
            }
        }
        Ok(())
    }
}

/// A zip seldom says how its names are encoded, and Windows writes them in its code page. The
/// first reading counts that gives letters of that page's own script.
pub fn entry_path(entry: &ZipFile<impl Read>) -> io::Result<PathBuf> {
    let bytes = entry.name_raw();
    let western = entry.name()?;
    let readings = [
        (String::from_utf8_lossy(bytes), r"^[^\x{fffd}]*$"),
        (western.clone(), r"^[ -~À-ÿ]*$"),
        (IBM866.decode(bytes).0, r"^[ -~А-яЁё№]*$"),
        (GBK.decode(bytes).0, r"^[^\x{fffd}]*$"),
    ];
    let fitting = readings.into_iter().find(|(name, letters)| regex(letters).is_match(name));
    Ok(fitting.map_or(western, |(name, _)| name).replace('\\', "/").into())
}

fn stays_inside(path: &Path) -> bool {
    path.components().all(|part| matches!(part, Component::Normal(_)))
}

pub fn is_zip(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip"))
}

/// Whether it is hidden, as an editor's settings are, or was put there by a tool.
pub fn is_clutter(path: &Path) -> bool {
    path.components().any(|part| match part {
        Component::Normal(name) => {
            name.as_encoded_bytes().starts_with(b".") || CLUTTER.iter().any(|&known| known == name)
        }
        _ => false,
    })
}
