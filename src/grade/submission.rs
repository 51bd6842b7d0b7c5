//! What was handed in, and by whom.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use zip::ZipArchive;

use super::canvas::{CanvasName, Student, earlier_names, read_names};
use super::unpack::{Origin, Upload, entry_path, is_clutter, is_zip};

#[derive(Default)]
pub struct Submission {
    /// Its path, or the start that Canvas gave to the names of its files.
    pub name: String,
    pub student: Option<Student>,
    pub attempt: Attempt,
    pub uploads: Vec<Upload>,
    /// What else the student handed in, and why it is passed over.
    pub notes: Vec<String>,
    /// It was named by itself and not as one of a class, so it may be a part of what was handed in.
    pub is_alone: bool,
}

/// What tells one of a student's attempts from another.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Attempt {
    pub file_ids: BTreeSet<u64>,
    pub is_late: bool,
}

impl Attempt {
    pub fn is_before(&self, other: &Self) -> bool {
        match self.file_ids.last().zip(other.file_ids.last()) {
            Some((own, others)) => own < others,
            None => other.is_late && !self.is_late,
        }
    }

    pub fn is_part_of(&self, other: &Self) -> bool {
        (1..other.file_ids.len()).contains(&self.file_ids.len())
            && self.file_ids.is_subset(&other.file_ids)
    }
}

impl Submission {
    /// One submission that is made of all these files, folders and zips.
    pub fn of(paths: &[PathBuf]) -> Self {
        let names: Vec<_> = paths.iter().map(|path| path.display().to_string()).collect();
        let (students, others): (Vec<_>, Vec<_>) =
            Self::class(paths).into_iter().partition(|one| one.student.is_some());
        let mut whole = match <[_; 1]>::try_from(students) {
            Ok([mut student]) => {
                student.uploads.extend(others.into_iter().flat_map(|other| other.uploads));
                student
            }
            Err(_) => {
                let uploads = paths.iter().map(|path| Upload::at(path)).collect();
                Self { uploads, ..Self::default() }
            }
        };
        whole.name = names.join(" ");
        whole.is_alone = true;
        whole
    }

    /// A submission for each path, as a command takes them.
    pub fn each(paths: &[PathBuf]) -> Vec<Self> {
        let uploads: Vec<_> = paths.iter().map(|path| Upload::at(path)).collect();
        let names = read_names(uploads.iter().map(|upload| &*upload.name));
        let one = |((path, upload), name): ((&PathBuf, Upload), &Option<CanvasName>)| {
            let mut one =
                Self { name: path.display().to_string(), uploads: vec![upload], ..Self::default() };
            let Some(CanvasName { student, file_id, .. }) = name.clone() else { return one };
            if names.iter().flatten().filter(|other| other.student == student).count() > 1 {
                one.notes.push("It gets no ID, since the student has other files too.".into());
            } else {
                one.attempt =
                    Attempt { file_ids: file_id.into_iter().collect(), is_late: student.is_late };
                one.student = Some(student);
            }
            one
        };
        paths.iter().zip(uploads).zip(&names).map(one).collect()
    }

    /// A submission for each path, except that Canvas's files make one for each student.
    pub fn class(paths: &[PathBuf]) -> Vec<Self> {
        let unfold = |path: &PathBuf| download(path).unwrap_or_else(|| vec![Upload::at(path)]);
        let uploads: Vec<_> = paths.iter().flat_map(unfold).collect();
        let names = read_names(uploads.iter().map(|upload| &*upload.name));
        let mut attempts: BTreeMap<_, Vec<_>> = BTreeMap::new();
        let mut others = Vec::new();
        for (upload, name) in uploads.into_iter().zip(names) {
            let (download, label) = match &upload.origin {
                Origin::Path(path) => (path.with_file_name(""), path.display().to_string()),
                Origin::Entry { zip, .. } => (zip.clone(), upload.name.clone()),
            };
            if let Some(name) = name {
                // A download holds one attempt of each student.
                let files = attempts.entry((name.student.clone(), download)).or_default();
                files.push((name, upload.origin));
            } else {
                others.push(Self { name: label, uploads: vec![upload], ..Self::default() });
            }
        }
        let mut students: Vec<Self> = Vec::new();
        for ((student, _), files) in attempts {
            let identity = Some(student.identity());
            let known = students
                .iter_mut()
                .find(|known| known.student.as_ref().map(Student::identity) == identity);
            let new = Self::of_attempt(student.clone(), files);
            match known {
                Some(known) => known.keep_later(new),
                None => students.push(new),
            }
        }
        students.into_iter().chain(others).collect()
    }

    /// Each file gets back its first name, by which the other files know it.
    fn of_attempt(student: Student, mut files: Vec<(CanvasName, Origin)>) -> Self {
        let attempt = Attempt { file_ids: BTreeSet::new(), is_late: student.is_late };
        let mut whole = Self { name: student.label(), attempt, ..Self::default() };
        whole.student = Some(student);
        files.sort_by_key(|(name, _)| name.file_id);
        let first_name = |file: &str| earlier_names(file).map_or(file.into(), |(first, _)| first);
        let mut kept: Vec<(CanvasName, Origin)> = Vec::new();
        // Downloads that were unzipped into one folder leave Queens.java beside Queens-1.java. But
        // part-2.py is no version of part-1.py, unless there was a part.py before both.
        let mut versions: BTreeSet<String> = BTreeSet::new();
        for (name, origin) in files {
            let file = &name.file;
            if earlier_names(file).is_none_or(|(_, before)| versions.contains(&before)) {
                versions.insert(file.clone());
            }
            let is_replaced = |(old, _): &mut (CanvasName, Origin)| {
                let are_versions = versions.contains(file) && versions.contains(&old.file);
                old.file == *file || are_versions && first_name(&old.file) == first_name(file)
            };
            for (old, _) in kept.extract_if(.., is_replaced) {
                whole.notes.push(format!("{} is passed over for the later {file}.", old.file));
            }
            kept.push((name, origin));
        }
        let files: Vec<_> = kept.iter().map(|(name, _)| name.file.clone()).collect();
        for (CanvasName { file, file_id, .. }, origin) in kept {
            let first = first_name(&file);
            let is_taken = |other: &String| first_name(other) == first || *other == first;
            let is_free = files.iter().filter(|other| is_taken(other)).count() == 1;
            whole.uploads.push(Upload { name: if is_free { first } else { file }, origin });
            whole.attempt.file_ids.extend(file_id);
        }
        whole
    }

    fn keep_later(&mut self, other: Self) {
        let note = match other.attempt == self.attempt {
            true => "Its files were found in two places, and graded once.",
            false => LATER_ATTEMPT,
        };
        if !other.attempt.is_before(&self.attempt) {
            *self = other;
        }
        self.notes.retain(|known| known != note);
        self.notes.push(note.into());
    }

    /// Where its files and folders lie, apart from those in Canvas's zip.
    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        self.uploads.iter().filter_map(|upload| match &upload.origin {
            Origin::Path(path) => Some(path.clone()),
            Origin::Entry { .. } => None,
        })
    }
}

pub const LATER_ATTEMPT: &str = "There was an earlier attempt; this later one counts.";

/// The files in a folder or a zip, if most of them are named by Canvas.
fn download(path: &Path) -> Option<Vec<Upload>> {
    // What cannot be listed is taken for one submission, whose report then says why.
    let uploads = contents(path).ok()?;
    let named = read_names(uploads.iter().map(|upload| &*upload.name)).iter().flatten().count();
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
            let inner = entry_path(&entry)?;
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
