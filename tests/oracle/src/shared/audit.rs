//! A consumer that hides another one's type, and fails on calls that rayon's drivers never make.

use super::lib::iter::plumbing::{Consumer, Folder, Reducer, UnindexedConsumer};
use std::cell::RefCell;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

/// Has `drive` run `consumer`. With a `len`, it must cut at true positions.
pub fn audited<C: UnindexedConsumer<u64>>(
    consumer: C,
    len: Option<usize>,
    drive: &mut dyn FnMut(Audited<'_>) -> Receipt,
) -> C::Result {
    let (shelf, books) = (Shelf(Mutex::default()), Books::default());
    let whole = Audited::new(Box::new(Shelving(consumer, &shelf)), &books, vec![0], len);
    let result = shelf.take(drive(whole).slot);
    let is_all_merged = shelf.0.lock().unwrap().iter().all(Option::is_none);
    assert!(is_all_merged, "a part's result was dropped");
    books.close(len.is_some());
    result
}

#[derive(Default)]
struct Books {
    open_folders: AtomicUsize,
    /// Reducers from `split_at` that have not run. Without a length, `to_reducer` may replace them.
    open_cuts: AtomicUsize,
    short_parts: AtomicUsize,
    was_full: AtomicBool,
}

impl Books {
    fn note(&self, is_full: bool) -> bool {
        self.was_full.fetch_or(is_full, Relaxed);
        is_full
    }

    fn close(&self, has_len: bool) {
        let none = |count: &AtomicUsize, fault| assert_eq!(count.load(Relaxed), 0, "{fault}");
        none(&self.open_folders, "a folder was not completed");
        if has_len {
            none(&self.open_cuts, "a cut was not reduced");
        }
        if !self.was_full.load(Relaxed) {
            none(&self.short_parts, "a part got too few items");
        }
    }
}

/// A part's place, as the way to it through the cuts. An earlier part's is less.
type Path = Vec<usize>;

/// Stands for the result of the parts from `first` to `last`.
pub struct Receipt {
    slot: usize,
    first: Path,
    last: Path,
}

pub struct Audited<'a> {
    base: Box<dyn AnyConsumer<'a> + 'a>,
    books: &'a Books,
    path: RefCell<Path>,
    len: Option<usize>,
}

impl<'a> Audited<'a> {
    fn new(
        base: Box<dyn AnyConsumer<'a> + 'a>,
        books: &'a Books,
        path: Path,
        len: Option<usize>,
    ) -> Self {
        let path = RefCell::new(path);
        Audited {
            base,
            books,
            path,
            len,
        }
    }
}

/// Moves `path` on, and gives that of a part before it.
fn advance(path: &mut Path) -> Path {
    let left = [&path[..], &[0]].concat();
    *path.last_mut().unwrap() += 1;
    left
}

impl<'a> Consumer<u64> for Audited<'a> {
    type Folder = Auditing<'a>;
    type Reducer = Seam<'a>;
    type Result = Receipt;

    fn split_at(self, index: usize) -> (Self, Self, Seam<'a>) {
        let (books, mut path) = (self.books, self.path.into_inner());
        let rest = self
            .len
            .map(|len| len.checked_sub(index).expect("a cut past the end"));
        let (left, right, base) = self.base.split_at(index);
        let left = Audited::new(left, books, advance(&mut path), rest.map(|_| index));
        let right = Audited::new(right, books, [&path[..], &[0]].concat(), rest);
        books.open_cuts.fetch_add(1, Relaxed);
        let cut = Some(path);
        (left, right, Seam { base, books, cut })
    }

    fn into_folder(self) -> Auditing<'a> {
        self.books.open_folders.fetch_add(1, Relaxed);
        Auditing {
            base: self.base.into_folder(),
            books: self.books,
            path: self.path.into_inner(),
            due: self.len,
        }
    }

    fn full(&self) -> bool {
        self.books.note(self.base.full())
    }
}

impl UnindexedConsumer<u64> for Audited<'_> {
    fn split_off_left(&self) -> Self {
        assert_eq!(self.len, None, "a cut without a position, despite a length");
        let path = advance(&mut self.path.borrow_mut());
        Audited::new(self.base.split_off_left(), self.books, path, None)
    }

    fn to_reducer(&self) -> Self::Reducer {
        assert_eq!(self.len, None, "a reducer without a cut, despite a length");
        Seam {
            base: self.base.to_reducer(),
            books: self.books,
            cut: None,
        }
    }
}

pub struct Auditing<'a> {
    base: Box<dyn AnyFolder<'a> + 'a>,
    books: &'a Books,
    path: Path,
    due: Option<usize>,
}

fn count_off(due: &mut Option<usize>) {
    *due = due.map(|due| due.checked_sub(1).expect("a part got too many items"));
}

impl Folder<u64> for Auditing<'_> {
    type Result = Receipt;

    fn consume(mut self, item: u64) -> Self {
        count_off(&mut self.due);
        self.base = self.base.consume(item);
        self
    }

    fn consume_iter<I: IntoIterator<Item = u64>>(mut self, items: I) -> Self {
        let mut items = items.into_iter().inspect(|_| count_off(&mut self.due));
        self.base = self.base.consume_iter(&mut items);
        drop(items);
        self.full();
        self
    }

    fn complete(self) -> Receipt {
        self.books.open_folders.fetch_sub(1, Relaxed);
        let is_short = self.due.is_some_and(|due| due > 0);
        self.books.short_parts.fetch_add(is_short.into(), Relaxed);
        Receipt {
            slot: self.base.complete(),
            first: self.path.clone(),
            last: self.path,
        }
    }

    fn full(&self) -> bool {
        self.books.note(self.base.full())
    }
}

pub struct Seam<'a> {
    base: AnyReducer<'a>,
    books: &'a Books,
    cut: Option<Path>,
}

impl Reducer<Receipt> for Seam<'_> {
    fn reduce(self, left: Receipt, right: Receipt) -> Receipt {
        assert!(
            left.last < right.first,
            "results are merged in another order than they were cut in"
        );
        if let Some(cut) = self.cut {
            assert!(
                left.last < cut && cut < right.first,
                "a cut's reducer got other sides"
            );
            self.books.open_cuts.fetch_sub(1, Relaxed);
        }
        Receipt {
            slot: (self.base)(left.slot, right.slot),
            first: left.first,
            last: right.last,
        }
    }
}

/// Holds results, whose type cannot be hidden in a box since they may borrow.
struct Shelf<R>(Mutex<Vec<Option<R>>>);

impl<R> Shelf<R> {
    fn put(&self, result: R) -> usize {
        let mut slots = self.0.lock().unwrap();
        slots.push(Some(result));
        slots.len() - 1
    }

    fn take(&self, slot: usize) -> R {
        self.0.lock().unwrap()[slot].take().unwrap()
    }

    fn reducer<'a>(&'a self, base: impl Reducer<R> + 'a) -> AnyReducer<'a> {
        Box::new(move |left, right| self.put(base.reduce(self.take(left), self.take(right))))
    }
}

type AnyReducer<'a> = Box<dyn FnOnce(usize, usize) -> usize + 'a>;
type Part<'a> = Box<dyn AnyConsumer<'a> + 'a>;

trait AnyConsumer<'a>: Send {
    fn split_at(self: Box<Self>, index: usize) -> (Part<'a>, Part<'a>, AnyReducer<'a>);
    fn split_off_left(&self) -> Part<'a>;
    fn to_reducer(&self) -> AnyReducer<'a>;
    fn into_folder(self: Box<Self>) -> Box<dyn AnyFolder<'a> + 'a>;
    fn full(&self) -> bool;
}

trait AnyFolder<'a> {
    fn consume(self: Box<Self>, item: u64) -> Box<dyn AnyFolder<'a> + 'a>;
    fn consume_iter(
        self: Box<Self>,
        items: &mut dyn Iterator<Item = u64>,
    ) -> Box<dyn AnyFolder<'a> + 'a>;
    fn complete(self: Box<Self>) -> usize;
    fn full(&self) -> bool;
}

/// A consumer or a folder, and where its result goes.
struct Shelving<'a, B, R>(B, &'a Shelf<R>);

impl<'a, C: UnindexedConsumer<u64> + 'a> AnyConsumer<'a> for Shelving<'a, C, C::Result> {
    fn split_at(self: Box<Self>, index: usize) -> (Part<'a>, Part<'a>, AnyReducer<'a>) {
        let (shelf, (left, right, reducer)) = (self.1, self.0.split_at(index));
        let part = |base| Box::new(Shelving(base, shelf));
        (part(left), part(right), shelf.reducer(reducer))
    }

    fn split_off_left(&self) -> Part<'a> {
        Box::new(Shelving(self.0.split_off_left(), self.1))
    }

    fn to_reducer(&self) -> AnyReducer<'a> {
        self.1.reducer(self.0.to_reducer())
    }

    fn into_folder(self: Box<Self>) -> Box<dyn AnyFolder<'a> + 'a> {
        Box::new(Shelving(self.0.into_folder(), self.1))
    }

    fn full(&self) -> bool {
        self.0.full()
    }
}

impl<'a, F: Folder<u64> + 'a> AnyFolder<'a> for Shelving<'a, F, F::Result> {
    fn consume(mut self: Box<Self>, item: u64) -> Box<dyn AnyFolder<'a> + 'a> {
        self.0 = self.0.consume(item);
        self
    }

    fn consume_iter(
        mut self: Box<Self>,
        items: &mut dyn Iterator<Item = u64>,
    ) -> Box<dyn AnyFolder<'a> + 'a> {
        self.0 = self.0.consume_iter(items);
        self
    }

    fn complete(self: Box<Self>) -> usize {
        self.1.put(self.0.complete())
    }

    fn full(&self) -> bool {
        self.0.full()
    }
}
