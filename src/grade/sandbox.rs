//! Keeps other people's code away from the grader's files, environment and network.
//!
//! Linux's restrictions bind the thread that asks for them, and all that it starts. So each
//! program is started by a short-lived thread, which restricts itself first.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io, thread};

/// The memory that each process may take, and the size of each file that it writes.
const MEMORY_MB: u64 = 2048;
const FILE_MB: u64 = 256;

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

#[derive(Clone)]
pub struct Sandbox {
    /// The only folder that can be written.
    pub scratch: PathBuf,
    /// What can be read beside that, the system and the program's toolchain.
    pub readable: Vec<PathBuf>,
    /// What stays unreadable though it lies within the system or the toolchain.
    pub private: Vec<PathBuf>,
}

impl Sandbox {
    /// Fails, and says why, where programs cannot be confined.
    pub fn try_out() -> io::Result<()> {
        in_thread(|| restrict(&[], &[]))
    }

    /// The command that runs a program with little memory, and none of our environment.
    pub fn command(&self, program: &Path) -> Command {
        // Limits bind a whole process, so they are set by a shell that then becomes the program.
        let kilobytes = MEMORY_MB * 1024;
        let blocks = FILE_MB * 2048;
        let script =
            format!(r#"ulimit -d {kilobytes}; ulimit -f {blocks}; ulimit -c 0; exec "$@""#);
        let mut command = Command::new("/bin/sh");
        command.args(["-c", &script, "sh"]).arg(program).env_clear();
        command.envs(INHERITED.iter().filter_map(|name| Some((name, env::var_os(name)?))));
        command.env("HOME", &self.scratch).env("TMPDIR", &self.scratch).env("LANG", "C.UTF-8");
        command
    }

    /// Calls `spawn` in such a way that what it starts is confined.
    pub fn around<T: Send>(
        &self,
        program: &Path,
        spawn: impl FnOnce() -> io::Result<T> + Send,
    ) -> io::Result<T> {
        let private: Vec<_> = self.private.iter().flat_map(fs::canonicalize).collect();
        let shared = SYSTEM.iter().flat_map(|pattern| matches(pattern)).chain(toolchain(program));
        let mut readable = [&self.readable[..], &[program.into()]].concat();
        for path in shared.flat_map(fs::canonicalize) {
            add_without(&private, path, &mut readable);
        }
        in_thread(|| {
            restrict(&readable, &[self.scratch.clone(), "/dev/null".into()])?;
            spawn()
        })
    }
}

fn in_thread<T: Send>(work: impl FnOnce() -> io::Result<T> + Send) -> io::Result<T> {
    thread::scope(|scope| {
        thread::Builder::new().spawn_scoped(scope, work)?.join().expect("it does not panic")
    })
}

fn matches(pattern: &str) -> Vec<PathBuf> {
    glob::glob(pattern).into_iter().flatten().flatten().collect()
}

/// The program may be a link into a second toolchain, as that of a Python environment is.
fn toolchain(program: &Path) -> Vec<PathBuf> {
    let places = [std::path::absolute(program), fs::canonicalize(program)];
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

/// Restricts the calling thread for good.
#[cfg(target_os = "linux")]
fn restrict(readable: &[PathBuf], writable: &[PathBuf]) -> io::Result<()> {
    use landlock::{
        ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, Ruleset, RulesetAttr,
        RulesetCreatedAttr, Scope, path_beneath_rules,
    };
    use nix::libc::{EACCES, SYS_io_uring_setup, SYS_socket};
    use rustix::process::{DumpableBehavior, set_dumpable_behavior};
    use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities};
    use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

    /// Before this one, any file could be emptied.
    const OLDEST: ABI = ABI::V3;
    const NEWEST: ABI = ABI::V9;

    let needed = Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(AccessFs::from_all(OLDEST))
        .map_err(|_| io::Error::other("that takes Linux 6.2 or later, with Landlock turned on"))?;
    let landlock = || {
        needed
            .set_compatibility(CompatLevel::BestEffort)
            .handle_access(AccessFs::from_all(NEWEST))?
            .handle_access(AccessNet::from_all(NEWEST))?
            .scope(Scope::from_all(NEWEST))?
            .create()?
            .add_rules(path_beneath_rules(readable, AccessFs::from_read(NEWEST)))?
            .add_rules(path_beneath_rules(writable, AccessFs::from_all(NEWEST)))?
            .restrict_self()
    };
    landlock().map_err(io::Error::other)?;

    // Most kernels' Landlock lets a program reach the desktop's services, which would act for it.
    let no_sockets = || {
        let calls = [SYS_socket, SYS_io_uring_setup].map(|call| (call as _, Vec::new()));
        let refuse = SeccompAction::Errno(EACCES as u32);
        let processor = env::consts::ARCH.try_into()?;
        let filter = SeccompFilter::new(calls.into(), SeccompAction::Allow, refuse, processor)?;
        seccompiler::apply_filter(&BpfProgram::try_from(filter)?)
    };
    no_sockets().map_err(io::Error::other)?;

    // For a moment this thread shares the sandbox with the program, which must not trace it.
    set_dumpable_behavior(DumpableBehavior::NotDumpable)?;
    // In a container the grader is often root, who could lift the limits again.
    let none = CapabilitySet::empty();
    Ok(set_capabilities(
        None,
        CapabilitySets { effective: none, permitted: none, inheritable: none },
    )?)
}

#[cfg(not(target_os = "linux"))]
fn restrict(_: &[PathBuf], _: &[PathBuf]) -> io::Result<()> {
    Err(io::Error::other("that takes Linux"))
}
