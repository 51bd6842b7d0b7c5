//! The system calls that a confined program may make. Any other fails as if the kernel lacked it.
//!
//! None of these changes a file's mode, owner or times, leaves the process group, opens a socket,
//! or makes anything that outlives the processes and their folder.

use std::collections::BTreeMap;
use std::{env, process};

use nix::libc::*;
use seccompiler::SeccompCmpOp::{self, Eq, MaskedEq, Ne};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCondition, SeccompFilter, SeccompRule,
};

#[rustfmt::skip]
const ALLOWED: &[c_long] = &[
    // Open files.
    SYS_read, SYS_readv, SYS_pread64, SYS_preadv, SYS_write, SYS_writev, SYS_pwrite64, SYS_pwritev,
    SYS_lseek, SYS_close, SYS_close_range, SYS_dup, SYS_dup3, SYS_pipe2, SYS_fstat, SYS_fstatfs,
    SYS_ftruncate, SYS_fsync, SYS_fdatasync, SYS_flock, SYS_getdents64, SYS_sendto, SYS_recvfrom,
    SYS_sendmsg, SYS_recvmsg, SYS_shutdown, SYS_getsockname, SYS_getsockopt,
    // Paths, as far as the barrier lets it.
    SYS_openat, SYS_newfstatat, SYS_statx, SYS_statfs, SYS_faccessat, SYS_faccessat2,
    SYS_readlinkat, SYS_mkdirat, SYS_unlinkat, SYS_renameat2, SYS_symlinkat, SYS_truncate,
    SYS_getcwd, SYS_chdir, SYS_fchdir, SYS_umask,
    #[cfg(not(any(target_arch = "riscv64", target_arch = "loongarch64")))]
    SYS_renameat,
    // Memory.
    SYS_brk, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_msync, SYS_membarrier,
    // Processes, threads and its own signals.
    SYS_execve, SYS_exit, SYS_exit_group, SYS_wait4, SYS_waitid, SYS_futex, SYS_rseq,
    SYS_set_tid_address, SYS_set_robust_list, SYS_sched_yield, SYS_rt_sigaction, SYS_sigaltstack,
    SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigsuspend, SYS_rt_sigtimedwait,
    // Time, and waiting.
    SYS_clock_gettime, SYS_clock_getres, SYS_gettimeofday, SYS_times, SYS_clock_nanosleep,
    SYS_nanosleep, SYS_setitimer, SYS_timer_create, SYS_timer_settime, SYS_timer_delete, SYS_ppoll,
    SYS_pselect6, SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait, SYS_eventfd2,
    SYS_restart_syscall,
    // Questions.
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getpgid, SYS_getuid, SYS_geteuid, SYS_getresuid,
    SYS_getgid, SYS_getegid, SYS_getresgid, SYS_getgroups, SYS_getrusage, SYS_getrandom,
    SYS_getcpu, SYS_sched_getaffinity, SYS_sched_getparam, SYS_sched_getscheduler, SYS_sysinfo,
    SYS_uname,
];

/// Older forms of those, which newer processors never had.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const OLDER: &[c_long] = &[
    SYS_open, SYS_creat, SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_mkdir, SYS_rmdir,
    SYS_unlink, SYS_rename, SYS_symlink, SYS_getdents, SYS_dup2, SYS_pipe, SYS_fork, SYS_vfork,
    SYS_arch_prctl, SYS_time, SYS_alarm, SYS_pause, SYS_poll, SYS_select, SYS_epoll_create,
    SYS_epoll_wait, SYS_getpgrp, SYS_getrlimit,
];
#[cfg(not(target_arch = "x86_64"))]
const OLDER: &[c_long] = &[];

/// Would have the kernel signal another process. libc has no name for it.
const F_SETOWN_EX: c_int = 15;

/// Which argument, how it is compared, and with what.
type Test = (u8, SeccompCmpOp, c_int);

/// The calls that are allowed only if their arguments pass all the tests of some row.
fn with_arguments(are_signals_confined: bool) -> Vec<(c_long, Vec<Test>)> {
    let lacks = |argument, flags: c_int| (argument, MaskedEq(flags as u64), 0);
    let mut rows = vec![
        (SYS_clone, vec![lacks(0, CLONE_NEWUSER | CLONE_PARENT)]),
        (SYS_prlimit64, vec![(0, Eq, 0)]),
        // The limit on memory counts neither stacks nor what is shared.
        (SYS_mmap, vec![lacks(3, MAP_GROWSDOWN | MAP_SHARED)]),
        (SYS_mmap, vec![lacks(3, MAP_GROWSDOWN | MAP_ANONYMOUS)]),
        // A datagram can be addressed to any socket.
        (SYS_socketpair, vec![(0, Eq, AF_UNIX), (1, MaskedEq(0xf), SOCK_STREAM)]),
        (SYS_fcntl, vec![(1, Ne, F_SETOWN), (1, Ne, F_SETOWN_EX)]),
        (SYS_prctl, vec![(0, Eq, PR_SET_NAME)]),
    ];
    let requests = [TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX];
    rows.extend(requests.map(|request| (SYS_ioctl, vec![(1, Eq, request as c_int)])));
    // Otherwise it may signal only its first process, and its whole group.
    let first = process::id() as c_int;
    let targets = match are_signals_confined {
        true => vec![(0, Ne, -1)],
        false => [first, -first, 0].map(|target| (0, Eq, target)).into(),
    };
    for target in targets {
        rows.extend([SYS_kill, SYS_tkill, SYS_tgkill].map(|call| (call, vec![target.clone()])));
    }
    rows
}

/// A call in the manner of another processor kills the program.
pub fn allow_only_these(are_signals_confined: bool) -> seccompiler::Result<()> {
    let mut rules: BTreeMap<_, _> =
        ALLOWED.iter().chain(OLDER).map(|&call| (call, Vec::new())).collect();
    for (call, tests) in with_arguments(are_signals_confined) {
        let conditions = tests.into_iter().map(|(argument, comparison, value): Test| {
            let value = value.cast_unsigned().into();
            SeccompCondition::new(argument, SeccompCmpArgLen::Dword, comparison, value)
        });
        let rule = SeccompRule::new(conditions.collect::<Result<_, _>>()?)?;
        rules.entry(call).or_default().push(rule);
    }
    // With this error the C library falls back on an older call, as from clone3 on clone.
    let refuse = SeccompAction::Errno(ENOSYS as u32);
    let processor = env::consts::ARCH.try_into()?;
    let filter = SeccompFilter::new(rules, refuse, SeccompAction::Allow, processor)?;
    seccompiler::apply_filter(&BpfProgram::try_from(filter)?)
}

#[cfg(test)]
mod tests {
    use std::process::Command;
    use std::thread;

    use nix::errno::Errno;
    use nix::sys::signal::kill;
    use nix::unistd::Pid;

    #[test]
    fn where_landlock_cannot_stop_a_signal_the_filter_does() {
        let mut bystander = Command::new("sleep").arg("600").spawn().unwrap();
        let number = Pid::from_raw(bystander.id() as i32);
        let reaches = |are_signals_confined| {
            let filtered =
                move || super::allow_only_these(are_signals_confined).map(|()| kill(number, None));
            thread::spawn(filtered).join().unwrap().unwrap()
        };
        let reached = [reaches(true), reaches(false)];
        bystander.kill().and_then(|()| bystander.wait()).unwrap();
        assert_eq!(reached, [Ok(()), Err(Errno::ENOSYS)]);
    }
}
