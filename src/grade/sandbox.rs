//! Keeps other people's code away from the grader's files, processes, environment and network.
//!
//! Each program is started by way of a second copy of ourselves, which gives up its rights and
//! then becomes the program. This is the grader's side, and `confined` is the copy's.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use super::confined::{Barrier, Terms};

/// What every program may read. Most of /etc and /proc is left out, since it holds secrets.
const SYSTEM: &[&str] = &[
    "/usr",
    "/bin",
    "/sbin",
    "/lib*",
    "/nix/store",
    "/home/linuxbrew/.linuxbrew",
    "/etc/ld[.-]*",
    "/etc/localtime",
    "/etc/passwd",
    "/etc/java*",
    "/etc/python*",
    "/etc/crypto-policies",
    "/etc/ssl/openssl.cnf",
    "/dev/*random",
    "/dev/zero",
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/proc/stat",
    "/sys/devices/system/cpu",
    "/sys/kernel/mm",
];

/// What a toolchain keeps beside its `bin`. The whole folder would be too much: `~/.local` and
/// `~/.cargo` hold passwords too.
const TOOLCHAIN: &[&str] = &[
    "bin",
    "lib*",
    "include",
    "conf",
    "jre",
    "*-linux-gnu",
    "pyvenv.cfg",
    "shims",
    "version",
    "versions",
    "plugins",
    "pyenv.d",
];

/// The variables by which a toolchain finds its own parts.
const INHERITED: [&str; 4] = ["PATH", "JAVA_HOME", "LD_LIBRARY_PATH", "PYENV_VERSION"];

/// How all the programs of one command are confined.
#[derive(Clone)]
pub struct Confinement {
    pub barrier: Barrier,
    /// For each process.
    pub memory_mb: u64,
    /// What stays unreadable though it lies within the system or the toolchain.
    pub private: Vec<PathBuf>,
}

/// How one of them is.
pub struct Sandbox {
    pub confinement: Confinement,
    /// The only folder that can be written.
    pub scratch: PathBuf,
    /// What can be read beside that, the system and the program's toolchain.
    pub readable: Vec<PathBuf>,
}

impl Sandbox {
    /// The command that runs a program confined, and with none of our environment.
    pub fn command(&self, program: &Path) -> Command {
        let Confinement { barrier, memory_mb, ref private } = self.confinement;
        let private: Vec<_> = private.iter().flat_map(fs::canonicalize).collect();
        let shared = SYSTEM.iter().flat_map(|pattern| matches(pattern)).chain(toolchain(program));
        let mut readable = [&self.readable[..], &[program.into()]].concat();
        for path in shared.flat_map(fs::canonicalize) {
            add_without(&private, path, &mut readable);
        }
        let terms = Terms { barrier, memory_mb, scratch: self.scratch.clone(), readable };
        let mut command = terms.command(program);
        command.env_clear();
        command.envs(INHERITED.iter().filter_map(|name| Some((name, env::var_os(name)?))));
        command.env("HOME", &self.scratch).env("TMPDIR", &self.scratch).env("LANG", "C.UTF-8");
        command
    }
}

fn matches(pattern: &str) -> Vec<PathBuf> {
    glob::glob(pattern).into_iter().flatten().flatten().collect()
}

/// A Python environment's program is a link into a second toolchain, or a copy from one.
fn toolchain(program: &Path) -> Vec<PathBuf> {
    let settings = fs::read_to_string(program.with_file_name("../pyvenv.cfg")).unwrap_or_default();
    let base = settings.lines().filter_map(|line| line.strip_prefix("home = "));
    let programs = base.map(|folder| Path::new(folder).join("python3")).chain([program.into()]);
    let places: Vec<_> =
        programs.flat_map(|path| [std::path::absolute(&path), fs::canonicalize(&path)]).collect();
    let folders = places.iter().flatten().filter_map(|place| place.parent());
    let roots = folders
        .filter(|folder| folder.ends_with("bin") || folder.ends_with("shims"))
        .filter_map(|folder| Some(glob::Pattern::escape(folder.parent()?.to_str()?)));
    let patterns =
        roots.flat_map(|root| TOOLCHAIN.iter().map(move |part| format!("{root}/{part}")));
    patterns.flat_map(|pattern| matches(&pattern)).collect()
}

/// A rule covers all that lies beneath it, so a folder with something private in it is taken apart.
fn add_without(private: &[PathBuf], path: PathBuf, readable: &mut Vec<PathBuf>) {
    if !private.iter().any(|secret| secret.starts_with(&path)) {
        readable.push(path);
    } else if !private.contains(&path) {
        for entry in fs::read_dir(path).into_iter().flatten().flatten() {
            if !entry.path().is_symlink() {
                add_without(private, entry.path(), readable);
            }
        }
    }
}
