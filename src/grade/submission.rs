//! What was handed in, and by whom.
//!
//! Canvas gives a class as one flat zip, in which each file is named after its student:
//!
//! ```text
//! NAME[_LATE]_STUDENT-ID_FILE-ID_Queens-1.java
//! ```

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::Regex;
use zip::ZipArchive;

use super::unpack::{Origin, Upload, entry_path, is_clutter, is_zip};

/// A text entry or a link has no file ID, and anonymous grading hides the student's name and ID.
static CANVAS_NAME: LazyLock<Regex> = LazyLock::new(|| {
    let student = r"(?<name>\w+?)(?<late>_LATE)?_(?<id>[1-9][0-9]*)";
    let anonymous = r"(?<anonymous_late>LATE_)?(?<anonymous>anon_\w{5})";
    let file = r"[1-9][0-9]*_(?<file>.+)|(?<page>(?:text|link)\.html)";
    Regex::new(&format!("^(?:{anonymous}|{student})_(?:{file})$")).expect("it is valid")
});

/// Canvas adds `-1`, and then `-2`, to the name of a file that is sent again.
static SENT_AGAIN: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^(.+)-([0-9]{1,2})(\.\w+)$").expect("it is valid"));

pub struct Submission {
    /// Its path, or the start that Canvas gave to the names of its files.
    pub name: String,
    pub student: Option<Student>,
    pub uploads: Vec<Upload>,
}

#[derive(Clone, Hash, PartialEq, Eq, PartialOrd, Ord)]
pub struct Student {
    pub name: String,
    /// Canvas's own, which anonymous grading hides.
    pub id: Option<String>,
    pub is_late: bool,
}

impl Submission {
    /// One submission that is made of all these files, folders and zips.
    pub fn of(paths: &[PathBuf]) -> Self {
        let names: Vec<_> = paths.iter().map(|path| path.display().to_string()).collect();
        let mut uploads: Vec<_> = paths.iter().map(|path| Upload::at(path)).collect();
        let students: Vec<_> = uploads.iter_mut().filter_map(take_student).collect();
        let uploads = if students.is_empty() { uploads } else { latest(uploads) };
        Self { name: names.join(" "), student: students.into_iter().next(), uploads }
    }

    /// A submission for each path, except that Canvas's files make one for each student.
    pub fn class(paths: &[PathBuf]) -> Vec<Self> {
        let mut students: BTreeMap<Student, Vec<Upload>> = BTreeMap::new();
        let mut others = Vec::new();
        for path in paths {
            for mut upload in download(path).unwrap_or_else(|| vec![Upload::at(path)]) {
                if let Some(student) = take_student(&mut upload) {
                    students.entry(student).or_default().push(upload);
                } else {
                    let name = match &upload.origin {
                        Origin::Path(path) => path.display().to_string(),
                        Origin::Entry { .. } => upload.name.clone(),
                    };
                    others.push(Self { name, student: None, uploads: vec![upload] });
                }
            }
        }
        let students = students.into_iter().map(|(student, uploads)| Self {
            name: student.label(),
            student: Some(student),
            uploads: latest(uploads),
        });
        students.chain(others).collect()
    }

    /// Where its files and folders lie, apart from those in Canvas's zip.
    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        self.uploads.iter().filter_map(|upload| match &upload.origin {
            Origin::Path(path) => Some(path.clone()),
            Origin::Entry { .. } => None,
        })
    }
}

impl Student {
    fn label(&self) -> String {
        let parts = [Some(&*self.name), self.is_late.then_some("LATE"), self.id.as_deref()];
        parts.into_iter().flatten().collect::<Vec<_>>().join("_")
    }
}

/// The files in a folder or a zip, if most of them are named by Canvas.
fn download(path: &Path) -> Option<Vec<Upload>> {
    // What cannot be listed is taken for one submission, whose report then says why.
    let uploads = contents(path).ok()?;
    let named = uploads.iter().filter(|upload| CANVAS_NAME.is_match(&upload.name)).count();
    (named > 0 && 2 * named >= uploads.len()).then_some(uploads)
}

fn contents(path: &Path) -> io::Result<Vec<Upload>> {
    let mut uploads = Vec::new();
    if path.is_dir() {
        for entry in fs::read_dir(path)? {
            let entry = entry?;
            if !is_clutter(entry.file_name().as_ref()) && !entry.file_type()?.is_symlink() {
                uploads.push(Upload::at(&entry.path()));
            }
        }
    } else if is_zip(path) && path.is_file() {
        let mut archive = ZipArchive::new(File::open(path)?)?;
        for index in 0..archive.len() {
            let entry = archive.by_index_raw(index)?;
            let inner = entry_path(entry.name_raw());
            if let Some(name) = inner.file_name().filter(|_| !entry.is_dir() && !is_clutter(&inner))
            {
                let origin = Origin::Entry { zip: path.into(), index };
                uploads.push(Upload { name: name.display().to_string(), origin });
            }
        }
    }
    uploads.sort_by(|one, other| one.name.cmp(&other.name));
    Ok(uploads)
}

/// If Canvas named the file, gives it back the name that the student chose.
fn take_student(upload: &mut Upload) -> Option<Student> {
    let parts = CANVAS_NAME.captures(&upload.name)?;
    let part = |name| parts.name(name).map(|part| part.as_str().to_owned());
    let student = Student {
        name: part("name").or(part("anonymous"))?,
        id: part("id"),
        is_late: part("late").or(part("anonymous_late")).is_some(),
    };
    upload.name = part("file").or(part("page"))?;
    Some(student)
}

/// The last version of each file, under its first name, by which the other files know it.
fn latest(uploads: Vec<Upload>) -> Vec<Upload> {
    let mut versions = BTreeMap::new();
    for upload in uploads {
        let version = match SENT_AGAIN.captures(&upload.name).map(|parts| parts.extract()) {
            Some((_, [stem, number, ending])) => (format!("{stem}{ending}"), number.parse().ok()),
            None => (upload.name.clone(), None::<u8>),
        };
        versions.insert(version, upload.origin);
    }
    let last: BTreeMap<_, _> =
        versions.into_iter().map(|((name, _), origin)| (name, origin)).collect();
    last.into_iter().map(|(name, origin)| Upload { name, origin }).collect()
}
