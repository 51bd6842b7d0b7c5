//! Reads the names that Canvas gives to the files of a download.
//!
//! ```text
//! NAME[_LATE]_STUDENT-ID_FILE-ID_Queens-1.java       an assignment, where NAME may be a group's
//! [LATE_]anon_CODE_FILE-ID_Queens.java               the same, graded anonymously
//! NAMEID_question_QUESTION_FILE-ID_Queens.java       a quiz, where no sign ends the name
//! ```
//!
//! Nothing marks where a group's name ends or the file's own begins, and ordinary names have
//! numbers too. So a name may have several readings, and the other files help to choose.

use regex::Captures;

use super::language::regex;

/// A text entry or a link has no file ID.
const FORMS: [&str; 4] = [
    r"^(?<name>.+?\d)_question_\d+_(?<number>\d+)_(?<file>.+)$",
    r"^(?<late>LATE_)?(?<name>anon_\w{5})_(?:(?<number>\d+)_(?<file>.+)|(?<page>(?:text|link)\.html))$",
    r"^(?<name>.+?)(?<late>_LATE)?_(?<id>[1-9]\d*)_(?:(?<number>[1-9]\d*)_(?<file>.+)|(?<page>(?:text|link)\.html))$",
    // Canvas takes out any number but the last that stands between underscores in a name.
    r"^(?<name>.+?_\d+)(?<late>_LATE)?_(?<id>[1-9]\d*)_(?:(?<number>[1-9]\d*)_(?<file>.+)|(?<page>(?:text|link)\.html))$",
];

#[derive(Clone, Hash, PartialEq, Eq, PartialOrd, Ord)]
pub struct Student {
    pub name: String,
    /// Canvas's own, if the file's name leaves no doubt of it.
    pub id: Option<String>,
    pub is_late: bool,
}

impl Student {
    pub fn label(&self) -> String {
        let parts = [Some(&*self.name), self.is_late.then_some("LATE"), self.id.as_deref()];
        parts.into_iter().flatten().collect::<Vec<_>>().join("_")
    }

    /// What stays the same from one attempt to the next.
    pub fn identity(&self) -> &str {
        self.id.as_ref().unwrap_or(&self.name)
    }
}

#[derive(Clone)]
pub struct CanvasName {
    pub student: Student,
    /// Canvas counts these up, so a later upload has a higher one.
    pub file_id: Option<u64>,
    /// What the file is called after that.
    pub file: String,
}

/// Gives each name's reading, or `None` if it is an ordinary name.
pub fn read_names<'a>(names: impl Iterator<Item = &'a str>) -> Vec<Option<CanvasName>> {
    let all: Vec<_> = names.map(readings).collect();
    let sure: Vec<_> = all.iter().filter_map(|readings| only(readings, is_plausible)).collect();
    let is_known = |reading: &CanvasName| sure.iter().any(|other| other.student == reading.student);
    // The files of one assignment were uploaded within weeks of each other.
    let is_near = |reading: &CanvasName| {
        let mut pairs = sure.iter().filter_map(|other| other.file_id.zip(reading.file_id));
        pairs.any(|(other, own)| other.abs_diff(own) <= other / 8)
    };
    let choose = |readings: &Vec<CanvasName>| {
        let chosen = only(readings, is_plausible)
            .or_else(|| only(readings, is_known))
            .or_else(|| only(readings, is_near));
        chosen.cloned().or_else(|| {
            let [short, long] = &readings[..] else { return None };
            let student = Student { id: None, ..long.student.clone() };
            is_plausible(short).then(|| CanvasName { student, file_id: None, ..long.clone() })
        })
    };
    all.iter().map(choose).collect()
}

fn only(readings: &[CanvasName], test: impl Fn(&CanvasName) -> bool) -> Option<&CanvasName> {
    let mut passed = readings.iter().filter(|reading| test(reading));
    passed.next().filter(|_| passed.next().is_none())
}

fn readings(name: &str) -> Vec<CanvasName> {
    let mut found: Vec<_> = FORMS.iter().filter_map(|form| regex(form).captures(name)).collect();
    found.dedup_by_key(|parts| parts.name("name").map(|name| name.len()));
    let mut found: Vec<_> = found.iter().map(reading).collect();
    // Only the last two forms can be taken for each other.
    if found.first().is_some_and(|first| first.student.id.is_none() || first.student.is_late) {
        found.truncate(1);
    }
    found.retain(|reading| !regex(r"_\d+_").is_match(&reading.student.name));
    found
}

fn reading(parts: &Captures) -> CanvasName {
    let part = |name| parts.name(name).map(|part| part.as_str().to_owned());
    let is_late = part("late").is_some();
    CanvasName {
        student: Student { name: parts["name"].into(), id: part("id"), is_late },
        file_id: part("number").and_then(|number| number.parse().ok()),
        file: part("file").or(part("page")).unwrap_or_default(),
    }
}

/// Whether its numbers are unlike those that people and cameras put in names.
fn is_plausible(CanvasName { student, file_id, .. }: &CanvasName) -> bool {
    let is_date = |number: &str| regex(r"^20[1-3]\d(?:[01]\d[0-3]\d)?$").is_match(number);
    let is_id = |number: &str, digits| number.len() >= digits && !is_date(number);
    student.is_late
        || student.id.as_ref().is_none_or(|id| {
            is_id(id, 2) && file_id.is_none_or(|number| is_id(&number.to_string(), 3))
        })
}

/// To a name that the student has used before, Canvas adds `-1` to `-7`, and after that a UUID.
/// Gives the name without that, and the name of the upload before it.
pub fn earlier_names(file: &str) -> Option<(String, String)> {
    let form = r"^(.+)-([1-7]|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})((?:\.\w+)*)$";
    let (_, [stem, addition, ending]) = regex(form).captures(file)?.extract();
    let before = match addition.parse::<u8>() {
        Ok(number @ 2..) => format!("{stem}-{}{ending}", number - 1),
        _ => format!("{stem}{ending}"),
    };
    Some((format!("{stem}{ending}"), before))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(names: &[&str]) -> Vec<String> {
        let show = |name: CanvasName| {
            format!("{} {} {}", name.student.name, name.student.id.unwrap_or("?".into()), name.file)
        };
        read_names(names.iter().copied()).into_iter().map(|n| n.map_or("".into(), show)).collect()
    }

    #[test]
    fn a_name_by_itself_is_read_rightly_or_gets_no_id() {
        for (name, expected) in [
            ("o'neil-de la cruz_45_901_a.py", "o'neil-de la cruz 45 a.py"),
            ("student_4501_901_8_queens.py", "student 4501 8_queens.py"),
            ("student_4501_901_2026_hw.py", "student 4501 2026_hw.py"),
            ("student_4501_901_hw_33_444_a.py", "student 4501 hw_33_444_a.py"),
            ("student_LATE_4501_901_777_a.py", "student 4501 777_a.py"),
            ("team_1_4501_901_queens.py", "team_1 4501 queens.py"),
            ("team_12_LATE_4501_901_queens.py", "team_12 4501 queens.py"),
            ("team_12_4501_901_queens.py", "team_12 ? queens.py"),
            ("student014501_question_77_901_a.py", "student014501 ? a.py"),
            ("hw_3_1_queens.py", ""),
            ("hw_3_12345678_queens.py", ""),
            ("queens_12345678_2026_final.py", ""),
            ("Screenshot_20261001_101500_Chrome.jpg", ""),
            ("Screenshot_2026_10_11_101500_Chrome.jpg", ""),
        ] {
            assert_eq!(read(&[name]), [expected]);
        }
    }

    #[test]
    fn the_other_files_settle_a_doubt() {
        let names = [
            "one_4502_90100_a.py",
            "one_4502_90101_90102_a.py",
            "team_12_4501_90110_a.py",
            "two_4503_90120_12345678_a.py",
            "three_2026_90130_a.py",
            "hw_3_1_queens.py",
        ];
        let expected = [
            "one 4502 a.py",
            "one 4502 90102_a.py",
            "team_12 4501 a.py",
            "two 4503 12345678_a.py",
            "three 2026 a.py",
            "",
        ];
        assert_eq!(read(&names), expected);
    }
}
