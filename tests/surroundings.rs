//! The global pool in unusual processes. Each test runs itself again in a process of its own.
#![cfg(target_os = "linux")]

#[path = "support/heap.rs"]
mod heap;
mod support;

use std::process::Command;
use std::sync::mpsc;
use support::*;
use tine::prelude::*;

/// Runs `body` in a new process with these variables, and returns what it wrote to standard error.
/// In that process it returns `None`.
fn isolated(variables: &[(&str, &str)], body: impl FnOnce() + Send + 'static) -> Option<String> {
    let case = format!("{variables:?}");
    if let Ok(chosen) = std::env::var("TINE_TEST_CASE") {
        if chosen == case {
            watched(body);
            println!("the case has run");
        }
        return None;
    }
    let test = std::thread::current().name().unwrap().to_owned();
    let mut command = Command::new(std::env::current_exe().unwrap());
    command
        .args(["--exact", &test, "--nocapture"])
        .env("TINE_TEST_CASE", case);
    command
        .env_remove("TINE_CALLER_RUNS")
        .env_remove("TINE_NUM_THREADS")
        .env_remove("RAYON_NUM_THREADS");
    let output = command.envs(variables.iter().copied()).output().unwrap();
    let [printed, errors] =
        [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    assert!(
        output.status.success() && printed.contains("the case has run"),
        "{printed}{errors}"
    );
    Some(errors)
}

fn do_some_of_everything() {
    assert_eq!(fib(15), 610);
    assert_eq!((0..1000).into_par_iter().sum::<u32>(), 499_500);
    let mut slots = [0; 2];
    let [first, second] = &mut slots;
    tine::scope(|scope| scope.spawn(|_| *first = 1));
    tine::in_place_scope(|scope| scope.spawn(|_| *second = 2));
    assert_eq!(slots, [1, 2]);
}

#[test]
fn the_size_comes_from_the_environment() {
    let cpus = tine::executor::sizing::cpu_bound();
    for (tine, rayon, size) in [("3", "5", 3), ("", "5", 5), ("0", "0", cpus)] {
        let variables = [("TINE_NUM_THREADS", tine), ("RAYON_NUM_THREADS", rayon)];
        let errors = isolated(&variables, move || {
            assert_eq!(tine::current_num_threads(), size)
        });
        assert_eq!(errors.unwrap_or_default(), "");
    }
}

#[test]
fn a_size_that_is_not_a_number_warns_once() {
    let errors = isolated(&[("TINE_NUM_THREADS", "many")], || {
        assert_eq!(
            tine::current_num_threads(),
            tine::executor::sizing::cpu_bound()
        );
        assert_eq!(
            pool(0).current_num_threads(),
            tine::executor::sizing::cpu_bound()
        );
    });
    let warning = "tine: ignoring TINE_NUM_THREADS=\"many\", which is not a number of threads\n";
    assert!(
        errors.as_deref().is_none_or(|errors| errors == warning),
        "{errors:?}"
    );
}

#[test]
fn the_environment_sets_only_the_default_kind_of_pool() {
    use tine::ThreadPoolBuilder;

    let usual = !cfg!(feature = "broadcast");
    let bad = "tine: ignoring TINE_CALLER_RUNS=\"yes\", which is not 0 or 1\n";
    let cases = [
        ("1", true, ""),
        ("0", false, ""),
        ("", usual, ""),
        ("yes", usual, bad),
    ];
    for (value, is_open, warning) in cases {
        let errors = isolated(&[("TINE_CALLER_RUNS", value)], move || {
            let id = || std::thread::current().id();
            let on_caller =
                |builder: ThreadPoolBuilder| builder.build().unwrap().install(id) == id();
            let new = ThreadPoolBuilder::new;
            assert_eq!(tine::join(id, || ()).0 == id(), is_open);
            assert_eq!(on_caller(new()), is_open);
            assert!(on_caller(new().caller_runs(true)));
            assert!(!on_caller(new().caller_runs(false)));
            assert!(!on_caller(new().stack_size(1 << 20)));
        });
        assert_eq!(errors.as_deref().unwrap_or(warning), warning);
    }
}

#[test]
fn bridges_take_turns_on_a_pool_of_one() {
    for is_open in ["0", "1"] {
        isolated(
            &[("TINE_NUM_THREADS", "1"), ("TINE_CALLER_RUNS", is_open)],
            || {
                let crowd = Crowd::default();
                let run = |_| {
                    assert_eq!(tine::current_thread_index(), Some(0));
                    crowd.during(|| nap(200));
                };
                std::thread::scope(|callers| {
                    for _ in 0..4 {
                        callers.spawn(|| (0..20).par_bridge().for_each(run));
                    }
                });
                assert_eq!(crowd.most.into_inner(), 1);
            },
        );
    }
}

#[test]
fn a_bridge_folds_and_reduces_inside_the_pool() {
    for is_open in ["0", "1"] {
        isolated(
            &[("TINE_NUM_THREADS", "3"), ("TINE_CALLER_RUNS", is_open)],
            || {
                let meeting = Meeting::of(3);
                let add = |left, right| {
                    assert!(tine::current_thread_index().is_some());
                    left + right
                };
                let items = (1..=3).par_bridge().inspect(|_| meeting.attend());
                assert_eq!(items.reduce(|| add(0, 0), add), 6);
            },
        );
    }
}

/// Leaves room in the address space for this many more stacks of a gibibyte.
fn allow_threads(count: u64) {
    let statm = std::fs::read_to_string("/proc/self/statm").unwrap();
    let pages: u64 = statm.split(' ').next().unwrap().parse().unwrap();
    // SAFETY: no preconditions.
    let page = unsafe { libc::sysconf(libc::_SC_PAGESIZE) } as u64;
    let bytes = pages * page + (count << 30) + (900 << 20);
    let limit = libc::rlimit {
        rlim_cur: bytes,
        rlim_max: bytes,
    };
    // SAFETY: `limit` is valid for the call.
    assert_eq!(unsafe { libc::setrlimit(libc::RLIMIT_AS, &limit) }, 0);
}

const HUGE_STACKS: [(&str, &str); 2] =
    [("TINE_NUM_THREADS", "6"), ("RUST_MIN_STACK", "1073741824")];

#[test]
fn the_pool_runs_on_the_threads_that_it_gets() {
    isolated(&HUGE_STACKS, || {
        allow_threads(2);
        do_some_of_everything();
        assert_eq!(tine::current_num_threads(), 2);
        let meeting = Meeting::of(2);
        tine::join(|| meeting.attend(), || meeting.attend());
    });
}

#[test]
fn the_pool_runs_on_the_caller_alone() {
    isolated(&HUGE_STACKS, || {
        allow_threads(0);
        do_some_of_everything();
        assert_eq!(tine::current_num_threads(), 1);
        let (sender, log) = mpsc::channel();
        let spawn = |task| {
            let sender = sender.clone();
            tine::spawn(move || sender.send(task).unwrap());
        };
        spawn(1);
        assert!(log.try_recv().is_err());
        assert_eq!(
            (tine::yield_now(), log.try_recv()),
            (Some(tine::Yield::Executed), Ok(1))
        );
        spawn(2);
        assert_eq!((fib(2), log.try_recv()), (1, Ok(2)));
        assert!(tine::ThreadPoolBuilder::new().build().is_err());
    });
}

/// Runs `body` in a forked child, and says whether it returned.
fn succeeds_in_child(body: impl FnOnce()) -> bool {
    // SAFETY: the child only runs `body` and exits.
    let child = unsafe { libc::fork() };
    if child == 0 {
        // SAFETY: no preconditions. It ends a child that hangs.
        unsafe { libc::alarm(HANG.as_secs() as u32) };
        let failed = std::panic::catch_unwind(std::panic::AssertUnwindSafe(body)).is_err();
        // SAFETY: no preconditions.
        unsafe { libc::_exit(failed.into()) };
    }
    let mut status = 1;
    // SAFETY: `status` is valid for the call.
    unsafe { libc::waitpid(child, &mut status, 0) };
    status == 0
}

#[test]
fn pools_work_in_a_child_and_a_grandchild_after_fork() {
    isolated(&[("TINE_NUM_THREADS", "3")], || {
        let own = pool(2);
        let exercise = || {
            do_some_of_everything();
            let meetings = [Meeting::of(3), Meeting::of(2)];
            (0..3).into_par_iter().for_each(|_| meetings[0].attend());
            own.join(|| meetings[1].attend(), || meetings[1].attend());
            let (sender, receiver) = mpsc::channel();
            tine::spawn(move || sender.send(()).unwrap());
            receiver.recv().unwrap();
        };
        exercise();
        assert!(succeeds_in_child(|| {
            exercise();
            assert!(succeeds_in_child(exercise));
        }));
        exercise();
        assert!(succeeds_in_child(|| own.shutdown_and_wait()));
    });
}

#[test]
fn a_pool_with_the_current_thread_works_in_a_child_after_fork() {
    for scope in ["global", "own"] {
        isolated(&[("TINE_NUM_THREADS", "5"), ("POOL", scope)], move || {
            let builder = tine::ThreadPoolBuilder::new()
                .num_threads(2)
                .use_current_thread();
            let own = match scope {
                "global" => builder.build_global().map(|()| None),
                _ => builder.build().map(Some),
            };
            let own = own.unwrap();
            let exercise = || {
                let (sender, sizes) = mpsc::channel();
                let report = move || sender.send(tine::current_num_threads()).unwrap();
                tine::spawn(report.clone());
                assert_eq!(sizes.recv(), Ok(2));
                if let Some(own) = &own {
                    own.spawn(report);
                    assert_eq!(sizes.recv(), Ok(2));
                    assert!(tine::join(|| own.current_thread_index(), || ()).0.is_some());
                }
                do_some_of_everything();
                let meeting = Meeting::of(2);
                tine::join(|| meeting.attend(), || meeting.attend());
                assert_eq!(tine::submit(|| 7).join().unwrap(), 7);
                #[cfg(feature = "broadcast")]
                assert_eq!(tine::broadcast(|context| context.index()), [0, 1]);
            };
            exercise();
            assert!(succeeds_in_child(|| {
                assert!(succeeds_in_child(exercise));
                exercise();
                assert!(succeeds_in_child(exercise));
            }));
            exercise();
            assert_eq!(tine::current_thread_index(), Some(0));
            drop(own);
            assert!(succeeds_in_child(|| {
                do_some_of_everything();
                assert_eq!(tine::submit(|| 7).join().unwrap(), 7);
            }));
        });
    }
}

#[test]
fn an_idle_pool_is_never_scheduled() {
    isolated(&[("TINE_NUM_THREADS", "8")], || {
        do_some_of_everything();
        let switches = || -> Vec<String> {
            let tasks = std::fs::read_dir("/proc/self/task").unwrap();
            let status =
                tasks.map(|task| std::fs::read_to_string(task.unwrap().path().join("status")));
            let workers = status.flatten().filter(|status| status.contains("tine-"));
            let relevant =
                |line: &&str| line.starts_with("State") || line.contains("ctxt_switches");
            workers
                .map(|status| status.lines().filter(relevant).collect())
                .collect()
        };
        eventually(|| {
            let before = switches();
            nap(100_000);
            let asleep = before
                .iter()
                .filter(|worker| worker.contains("sleeping"))
                .count();
            asleep == 8 && switches() == before
        });
    });
}

#[cfg(not(feature = "broadcast"))]
#[test]
fn small_calls_allocate_only_their_results() {
    let (pool, data) = (pool(2), vec![1_u64; 100]);
    // A call that is preempted gets robbed, which may allocate. Most are not.
    let usually = |work: &(dyn Fn() + Sync)| {
        let count = |_| heap::usage_here(|| pool.install(work)).calls;
        (0..1000).map(count).min().unwrap()
    };
    assert_eq!(usually(&|| assert_eq!(fib(3), 2)), 0);
    assert_eq!(
        usually(&|| assert_eq!(data.par_iter().sum::<u64>(), 100)),
        0
    );
    assert_eq!(
        usually(&|| assert_eq!(data.par_iter().copied().collect::<Vec<_>>(), data)),
        1
    );
    assert_eq!(
        usually(&|| tine::scope(|scope| (0..20).for_each(|_| scope.spawn(|_| ())))),
        0
    );
}

#[cfg(not(feature = "broadcast"))]
#[test]
fn large_closures_share_their_allocations() {
    let (pool, census) = (pool(1), Census::default());
    let spawn_all = || {
        tine::scope(|scope| {
            for number in 0..1000 {
                let (counted, words) = (census.make(number), [number; 12]);
                scope.spawn(move |_| assert_eq!(words, [{ counted }.0; 12]));
            }
        });
    };
    assert!(pool.install(|| heap::usage_here(spawn_all).calls) < 100);
    assert_eq!(census.alive(), 0);
}

#[test]
#[ignore = "`.ci/quota` runs it, under a quota"]
fn the_size_follows_a_quota() {
    assert_eq!(tine::current_num_threads(), 1);
    assert_eq!(tine::executor::sizing::cpu_bound(), 1);
    do_some_of_everything();
}

#[test]
fn the_size_follows_the_affinity_mask() {
    isolated(&[], || {
        // SAFETY: all zeros is the empty set.
        let mut cpus: libc::cpu_set_t = unsafe { std::mem::zeroed() };
        // SAFETY: no preconditions.
        let cpu = unsafe { libc::sched_getcpu() };
        // SAFETY: the index is checked against the set's size.
        unsafe { libc::CPU_SET(cpu.try_into().unwrap(), &mut cpus) };
        // SAFETY: `cpus` is valid for the call.
        let status = unsafe { libc::sched_setaffinity(0, size_of_val(&cpus), &cpus) };
        assert_eq!((status, tine::current_num_threads()), (0, 1));
        do_some_of_everything();
        // Eight threads on that one core: none may spin on another for good.
        let meeting = Meeting::of(8);
        pool(8).install(|| {
            (0..8).into_par_iter().for_each(|_| meeting.attend());
            do_some_of_everything();
        });
    });
}

#[test]
fn an_absurd_size_is_clamped() {
    isolated(&[("TINE_NUM_THREADS", "4000000000")], || {
        for asked in [0, usize::MAX] {
            let mut workers = 0;
            let builder = tine::ThreadPoolBuilder::new().num_threads(asked);
            let builder = builder.thread_name(|index| index.to_string());
            let count = |_| {
                workers += 1;
                Ok(())
            };
            let size = (builder.spawn_handler(count).build().unwrap()).current_num_threads();
            assert_eq!([size, workers], [tine::max_num_threads(); 2]);
        }
    });
}

/// A C library's destructors can run after std has dropped its handle to the thread.
#[test]
fn a_join_can_wait_after_std_has_let_go_of_the_thread() {
    use std::sync::atomic::{AtomicU32, Ordering::SeqCst};

    static KEY: AtomicU32 = AtomicU32::new(0);
    static RESULT: AtomicU32 = AtomicU32::new(0);

    fn arm(round: usize) {
        // SAFETY: the key exists, and its value is only a number.
        unsafe { libc::pthread_setspecific(KEY.load(SeqCst), std::ptr::without_provenance(round)) };
    }

    extern "C" fn destructor(round: *mut libc::c_void) {
        // Destructors run in rounds, and std is done after two.
        if round.addr() < 3 {
            return arm(round.addr() + 1);
        }
        assert!(std::panic::catch_unwind(std::thread::current).is_err());
        let meeting = Meeting::of(2);
        let slow = || {
            meeting.attend();
            nap(50_000);
            7
        };
        RESULT.store(tine::join(|| meeting.attend(), slow).1, SeqCst);
    }

    isolated(&[("TINE_NUM_THREADS", "2")], || {
        do_some_of_everything();
        // SAFETY: the pointer is valid for the call.
        let status = unsafe { libc::pthread_key_create(KEY.as_ptr(), Some(destructor)) };
        assert_eq!(status, 0);
        std::thread::spawn(|| arm(1)).join().unwrap();
        assert_eq!(RESULT.load(SeqCst), 7);
    });
}

/// The flags of the mapping that holds `address`.
fn flags_at(address: usize) -> String {
    let maps = std::fs::read_to_string("/proc/self/smaps").unwrap();
    let holds = |line: &str| {
        let (start, end) = line.split(' ').next()?.split_once('-')?;
        let [start, end] = [start, end].map(|bound| usize::from_str_radix(bound, 16).ok());
        Some((start?..end?).contains(&address))
    };
    let mut lines = maps.lines().skip_while(|line| holds(line) != Some(true));
    lines
        .find(|line| line.starts_with("VmFlags"))
        .unwrap()
        .to_owned()
}

#[test]
fn huge_pages_are_asked_for_only_while_a_large_buffer_is_filled() {
    let mode = std::fs::read_to_string("/sys/kernel/mm/transparent_hugepage/enabled");
    let is_on_request = mode.is_ok_and(|mode| mode.contains("[madvise]"));
    for (setting, len, is_asked) in [
        ("1", 600, is_on_request),
        ("", 300, false),
        ("0", 600, false),
    ] {
        isolated(&[("TINE_HUGE_PAGES", setting)], move || {
            let mut pages: Vec<[bool; 8192]> = Vec::with_capacity(len);
            let middle = pages.as_ptr().wrapping_add(len / 2).addr();
            let is_huge = || flags_at(middle).contains(" hg");
            let page = |at| [at == 0 && is_huge(); 8192];
            (0..len)
                .into_par_iter()
                .map(page)
                .collect_into_vec(&mut pages);
            assert_eq!((pages[0][0], is_huge()), (is_asked, false));
        });
    }
}
