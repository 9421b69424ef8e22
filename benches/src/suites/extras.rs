//! Methods that rayon lacks, beside what its users write instead.

use crate::inputs::{burn, numbers};
use crate::{Case, Contender, with};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::hint::black_box;
use std::rc::Rc;
use std::sync::{Arc, mpsc};

/// `par_bridge` on another thread, and a buffer that puts its results back in order.
fn reordered(len: u64, map: impl Fn(u64) -> u64 + Sync, mut write: impl FnMut(u64)) {
    let (sender, results) = mpsc::channel();
    let send = |sender: &mut mpsc::Sender<_>, item| sender.send((item, map(item))).unwrap();
    rayon::in_place_scope(|scope| {
        scope.spawn(|_| with!(rayon, (0..len).par_bridge().for_each_with(sender, send)));
        let (mut early, mut next) = (BTreeMap::new(), 0);
        for (at, result) in results {
            early.insert(at, result);
            while let Some(result) = early.remove(&next) {
                write(result);
                next += 1;
            }
        }
    });
}

fn stream(
    len: u64,
    window: usize,
    map: impl Fn(u64) -> u64 + Copy + Sync + 'static,
) -> Vec<Contender> {
    let write = |result| _ = black_box(result);
    let source = move || (0..len).map(black_box);
    vec![
        Contender::new("sequential", move || source().map(map).for_each(write)),
        Contender::new("tine", move || {
            with!(
                tine,
                source().par_map_ordered(window, map, |results| results.for_each(write))
            )
        }),
        Contender::new("rayon", move || reordered(len, map, write)),
    ]
}

/// Rayon's users collect and then write, or keep memory down by putting results back in order.
fn ordered(len: u64, map: impl Fn(u64) -> u64 + Copy + Send + Sync + 'static) -> Vec<Contender> {
    let write = |result| _ = black_box(result);
    vec![
        Contender::new("sequential", move || (0..len).map(map).for_each(write)),
        Contender::new("tine", move || {
            with!(
                tine,
                (0..len).into_par_iter().map(map).for_each_ordered(write)
            )
        }),
        Contender::new("rayon", move || {
            let results: Vec<_> = with!(rayon, (0..len).into_par_iter().map(map).collect());
            results.into_iter().for_each(write);
        }),
        Contender::new("rayon-bridge", move || reordered(len, map, write)),
    ]
}

fn ordered_rows(height: u64, width: u64) -> Vec<Contender> {
    let write = |result| _ = black_box(result);
    let work = |item: u64| burn(100 + item % 8);
    vec![
        Contender::new("sequential", move || {
            (0..height).flat_map(|_| 0..width).map(work).for_each(write)
        }),
        Contender::new("tine", move || {
            with!(tine, {
                let items = (0..height).into_par_iter().flat_map(|_| 0..width);
                items.map(work).for_each_ordered(write)
            })
        }),
        Contender::new("rayon", move || {
            let results: Vec<_> = with!(rayon, {
                let items = (0..height).into_par_iter().flat_map(|_| 0..width);
                items.map(work).collect()
            });
            results.into_iter().for_each(write);
        }),
    ]
}

fn float_sums(len: usize) -> Vec<Contender> {
    let terms = move || {
        numbers(len)
            .into_iter()
            .map(|n| n as f64)
            .collect::<Vec<_>>()
    };
    let [a, b, c] = [terms(), terms(), terms()];
    let by_chunks = |terms: &[f64]| {
        with!(
            rayon,
            terms
                .par_chunks(4096)
                .map(|chunk| chunk.iter().sum())
                .collect::<Vec<f64>>()
        )
    };
    vec![
        Contender::new("tine", move || {
            with!(tine, a.par_iter().reproducible().sum::<f64>())
        }),
        Contender::new("adaptive", move || with!(tine, b.par_iter().sum::<f64>())),
        Contender::new("rayon", move || by_chunks(&c).iter().sum::<f64>()),
    ]
}

fn scans(
    len: usize,
    op: impl Fn(&u64, &u64) -> u64 + Copy + Send + Sync + 'static,
) -> Vec<Contender> {
    let scan = move |items: &[u64]| {
        let mut total = 0;
        items
            .iter()
            .map(|item| {
                total = op(&total, item);
                total
            })
            .collect::<Vec<_>>()
    };
    let by_chunks = move |items: &[u64]| {
        with!(rayon, {
            let chunks: Vec<_> = items
                .par_chunks(items.len().div_ceil(8))
                .map(scan)
                .collect();
            let lasts: Vec<_> = [0]
                .into_iter()
                .chain(chunks.iter().map(|chunk| chunk[chunk.len() - 1]))
                .collect();
            let offsets = chunks.into_par_iter().zip(scan(&lasts));
            offsets
                .flat_map_iter(|(chunk, before)| {
                    chunk.into_iter().map(move |total| op(&before, &total))
                })
                .collect::<Vec<_>>()
        })
    };
    let [a, b, c] = [len; 3].map(numbers);
    vec![
        Contender::new("sequential", move || scan(&a)),
        Contender::new("tine", move || {
            with!(tine, b.par_iter().copied().prefix_scan(op))
        }),
        Contender::new("rayon", move || by_chunks(&c)),
    ]
}

fn results(tasks: u64) -> Vec<Contender> {
    let by_channel = |task| {
        let (sender, result) = mpsc::channel();
        rayon::spawn(move || _ = sender.send(burn(task % 8)));
        result
    };
    vec![
        Contender::new("tine", move || {
            let handles: Vec<_> = (0..tasks)
                .map(|task| tine::submit(move || burn(task % 8)))
                .collect();
            handles.into_iter().flat_map(|handle| handle.join()).count()
        }),
        Contender::new("rayon", move || {
            let results: Vec<_> = (0..tasks).map(by_channel).collect();
            results.into_iter().flat_map(|result| result.recv()).count()
        }),
    ]
}

/// Each task is logged by its number and name. With rayon, its closure has to carry them.
fn identities(tasks: u64) -> Vec<Contender> {
    let (name, other_name) = (Arc::<str>::from("task"), Arc::<str>::from("task"));
    let log = || _ = black_box(tine::task::Identity::current());
    let executor = tine::executor::ThreadPoolExecutor::builder();
    let executor = executor.before_task(log).build().unwrap();
    vec![
        Contender::new("tine", move || {
            (0..tasks).for_each(|_| executor.named(name.clone()).execute(|| ()).unwrap());
            executor.submit(|| ()).unwrap().join()
        }),
        Contender::new("rayon", move || {
            for identity in (0..tasks).map(|number| (number, other_name.clone())) {
                rayon::spawn_fifo(move || _ = black_box(identity));
            }
            let (sender, done) = mpsc::channel();
            rayon::spawn_fifo(move || _ = sender.send(()));
            done.recv()
        }),
    ]
}

fn limited(len: u64) -> Vec<Contender> {
    let work = |item: u64| burn(black_box(item % 400));
    let second_pool = || {
        rayon::ThreadPoolBuilder::new()
            .num_threads(2)
            .build()
            .unwrap()
    };
    vec![
        Contender::new("tine", move || {
            with!(
                tine,
                (0..len).into_par_iter().with_max_threads(2).map(work).max()
            )
        }),
        Contender::new("rayon", move || {
            with!(
                rayon,
                second_pool().install(|| (0..len).into_par_iter().map(work).max())
            )
        }),
    ]
}

/// Items that each wait for a millisecond. Rayon's users let them hold a thread, or build a large pool.
fn reads(len: usize) -> Vec<Contender> {
    let read = || std::thread::sleep(std::time::Duration::from_millis(1));
    let large = rayon::ThreadPoolBuilder::new()
        .num_threads(64)
        .build()
        .unwrap();
    let on_rayon = move || with!(rayon, (0..len).into_par_iter().for_each(|_| read()));
    vec![
        Contender::new("tine", move || {
            with!(
                tine,
                (0..len).into_par_iter().for_each(|_| tine::blocking(read))
            )
        }),
        Contender::new("rayon", on_rayon),
        Contender::new("rayon-64", move || large.install(on_rayon)),
    ]
}

/// A loop on one thread of the global pool. Rayon's users keep a second pool.
fn on_one_thread(len: u64) -> Vec<Contender> {
    let small = rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .build()
        .unwrap();
    let item = |item| burn(black_box(100)) ^ item;
    vec![
        Contender::new("tine", move || {
            tine::set_max_active(1);
            let total = with!(tine, (0..len).into_par_iter().map(item).max());
            tine::set_max_active(usize::MAX);
            total
        }),
        Contender::new("rayon", move || {
            small.install(|| with!(rayon, (0..len).into_par_iter().map(item).max()))
        }),
    ]
}

fn histogram(len: usize) -> Vec<Contender> {
    let [a, b, c, d] = [len; 4].map(numbers);
    let zeros = || vec![0_u64; 256];
    let merge = |mut left: Vec<u64>, right: Vec<u64>| {
        left.iter_mut().zip(right).for_each(|(sum, n)| *sum += n);
        left
    };
    let count = |mut counts: Vec<u64>, n: &u64| {
        counts[*n as usize % 256] += 1;
        counts
    };
    vec![
        Contender::new("sequential", move || a.iter().fold(zeros(), count)),
        Contender::new("tine", move || {
            let counts = tine::PerThread::new(zeros);
            let count = |n: &u64| counts.with(|counts| counts[*n as usize % 256] += 1);
            with!(tine, b.par_iter().for_each(count));
            counts.into_iter().reduce(merge)
        }),
        Contender::new("rayon", move || {
            with!(rayon, c.par_iter().fold(zeros, count).reduce_with(merge))
        }),
        Contender::new("thread_local", move || {
            let counts = thread_local::ThreadLocal::new();
            let own = || counts.get_or(|| RefCell::new(zeros())).borrow_mut();
            with!(
                rayon,
                d.par_iter().for_each(|n| own()[*n as usize % 256] += 1)
            );
            counts.into_iter().map(RefCell::into_inner).reduce(merge)
        }),
    ]
}

fn pairs(height: usize, width: usize) -> Vec<Contender> {
    let sides = Rc::new((numbers(height), numbers(width)));
    let [a, b, c, d] = [(); 4].map(|()| sides.clone());
    let work = |row: &u64, column: &u64| (row ^ column).wrapping_mul(*column) >> 40;
    let row = move |row, columns: &[u64]| -> u64 {
        columns.iter().map(|column| work(&row, column)).sum()
    };
    vec![
        Contender::new("sequential", move || {
            a.0.iter().map(|item| row(*item, &a.1)).sum::<u64>()
        }),
        Contender::new("tine", move || {
            let pairs = with!(tine, b.0.par_iter().cartesian_product(&b.1));
            with!(tine, pairs.map(|(x, y)| work(x, y)).sum::<u64>())
        }),
        Contender::new("by hand", move || {
            let (rows, columns) = &*c;
            with!(
                tine,
                rows.par_iter().map(|item| row(*item, columns)).sum::<u64>()
            )
        }),
        Contender::new("rayon", move || {
            let (rows, columns) = &*d;
            with!(rayon, {
                let row = |x| columns.par_iter().map(move |y| work(x, y));
                rows.par_iter().flat_map(row).sum::<u64>()
            })
        }),
    ]
}

fn four_arms(rounds: u64) -> Vec<Contender> {
    let arm = move || burn(black_box(rounds));
    vec![
        Contender::new("sequential", move || (arm(), arm(), arm(), arm())),
        Contender::new("tine", move || tine::join!(arm, arm, arm, arm)),
        Contender::new("rayon", move || {
            rayon::join(|| rayon::join(arm, arm), || rayon::join(arm, arm))
        }),
    ]
}

pub fn cases() -> Vec<Case> {
    fn case(name: &str, prepare: impl Fn() -> Vec<Contender> + 'static) -> Case {
        Case::new("extras", name, prepare)
    }
    let add = |a: &u64, b: &u64| a.wrapping_add(*b);
    let costly_add =
        move |a: &u64, b: &u64| add(a, b) ^ (black_box(burn(black_box(100))) & black_box(0));
    vec![
        case("par_map_ordered, trivial, window 1024", || {
            stream(100_000, 1024, |item| item + 1)
        }),
        case("par_map_ordered, trivial, window 64", || {
            stream(100_000, 64, |item| item + 1)
        }),
        case("par_map_ordered, 10 ns, window 256", || {
            stream(100_000, 256, |item| burn(16 + item % 8))
        }),
        case("par_map_ordered, 1 us, window 256", || {
            stream(10_000, 256, |item| burn(1000 + item % 8))
        }),
        case("par_map_ordered, 10 us, window 64", || {
            stream(2_000, 64, |item| burn(10_000 + item % 8))
        }),
        case("for_each_ordered, trivial, 10", || {
            ordered(10, |item| item + 1)
        }),
        case("for_each_ordered, trivial, 100000", || {
            ordered(100_000, |item| item + 1)
        }),
        case("for_each_ordered, 20 ns, 100000", || {
            ordered(100_000, |item| burn(16 + item % 8))
        }),
        case("for_each_ordered, 1 us, 10000", || {
            ordered(10_000, |item| burn(1000 + item % 8))
        }),
        case("for_each_ordered, 100 us, 100", || {
            ordered(100, |item| burn(100_000 + item % 8))
        }),
        case("for_each_ordered, 25000 rows of 4", || {
            ordered_rows(25_000, 4)
        }),
        case("for_each_ordered, 100 rows of 1000", || {
            ordered_rows(100, 1000)
        }),
        case("for_each_ordered, 10 rows of 20000", || {
            ordered_rows(10, 20_000)
        }),
        case("reproducible, 100000", || float_sums(100_000)),
        case("reproducible, 4000000", || float_sums(4_000_000)),
        case("prefix_scan, addition, 1000", move || scans(1_000, add)),
        case("prefix_scan, addition, 100000", move || scans(100_000, add)),
        case("prefix_scan, addition, 4000000", move || {
            scans(4_000_000, add)
        }),
        case("prefix_scan, 100 ns, 20000", move || {
            scans(20_000, costly_add)
        }),
        case("submit, 1 task", || results(1)),
        case("submit, 10000 tasks", || results(10_000)),
        case("named tasks, 10000", || identities(10_000)),
        case("with_max_threads, 100", || limited(100)),
        case("with_max_threads, 20000", || limited(20_000)),
        case("blocking, 64 of 1 ms", || reads(64)),
        case("set_max_active(1), 1000 of 100 ns", || on_one_thread(1000)),
        case("PerThread, histogram", || histogram(1_000_000)),
        case("cartesian_product, 2 by 1000000", || pairs(2, 1_000_000)),
        case("cartesian_product, 1400 by 1400", || pairs(1400, 1400)),
        case("cartesian_product, 1000000 by 2", || pairs(1_000_000, 2)),
        case("join!, four of 10 ns", || four_arms(10)),
        case("join!, four of 100 us", || four_arms(100_000)),
    ]
}
