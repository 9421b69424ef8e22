//! The producer of a product's pairs, and their sequential iterator.

use crate::iter::adaptors::limits_of;
use crate::iter::plumbing::{Cutting, Folder, Producer};
use crate::iter::total::by_words;
use crate::unwind::then_drop;
use std::ops::Range;

/// Some of the cells of a grid, which are numbered row by row. Both producers have `tine_copy`, and
/// stay whole.
pub(super) struct Grid<P, Q> {
    rows: P,
    columns: Q,
    width: usize,
    cells: Range<usize>,
}

#[inline]
fn part_of<P: Producer>(whole: &P, range: Range<usize>) -> P::IntoIter {
    let front = whole.tine_copy().split_at(range.end).0;
    front.split_at(range.start).1.into_iter()
}

impl<P: Producer<Item: Clone>, Q: Producer> Grid<P, Q> {
    #[inline]
    pub(super) fn new(rows: P, columns: Q, (height, width): (usize, usize)) -> Self {
        Grid {
            rows,
            columns,
            width,
            cells: 0..height * width,
        }
    }

    /// These columns of one row, unless there are none.
    #[inline]
    fn row(&self, row: usize, columns: Range<usize>) -> Option<Row<P, Q>> {
        (!columns.is_empty()).then_some(())?;
        let item = part_of(&self.rows, row..row + 1).next()?;
        Some(Row(item, part_of(&self.columns, columns)))
    }
}

impl<P: Producer<Item: Clone>, Q: Producer> Producer for Grid<P, Q> {
    type Item = (P::Item, Q::Item);
    type IntoIter = Cells<P, Q>;
    const TINE_CUTTING: Cutting = P::TINE_CUTTING.and(Q::TINE_CUTTING).and(Cutting::FOLDS);
    const TINE_COPIES: bool = true;

    #[inline]
    fn tine_copy(&self) -> Self {
        Grid {
            rows: self.rows.tine_copy(),
            columns: self.columns.tine_copy(),
            width: self.width,
            cells: self.cells.clone(),
        }
    }

    #[inline]
    fn into_iter(self) -> Cells<P, Q> {
        let (Range { start, end }, width) = (self.cells.clone(), self.width.max(1));
        let (top, left) = (start / width, start % width);
        let (bottom, right) = (end / width, end % width);
        let (front, whole, back) = match (top == bottom, left) {
            (true, _) => (left..right, top..top, 0..0),
            (false, 0) => (0..0, top..bottom, 0..right),
            (false, _) => (left..width, top + 1..bottom, 0..right),
        };
        Cells {
            front: self.row(top, front),
            back: self.row(bottom, back),
            rows: part_of(&self.rows, whole),
            columns: self.columns,
            width,
        }
    }

    limits_of!(rows, columns);

    #[inline]
    fn split_at(mut self, index: usize) -> (Self, Self) {
        let (mut left, middle) = (self.tine_copy(), self.cells.start + index);
        (left.cells.end, self.cells.start) = (middle, middle);
        (left, self)
    }

    #[inline]
    fn fold_with<F: Folder<Self::Item>>(self, mut folder: F) -> F {
        let feed = |folder: F, row: Row<P, Q>| by_words(folder.consume_iter(row.into_pairs()));
        let mut cells = self.into_iter();
        if let Some(row) = cells.front.take() {
            folder = feed(folder, row);
        }
        // A loop of its own, in which every row has the same length.
        while !folder.full()
            && let Some(item) = cells.rows.next()
        {
            folder = feed(folder, Row::whole(item, &cells.columns));
        }
        if let Some(row) = cells.back.take_if(|_| !folder.full()) {
            folder = feed(folder, row);
        }
        then_drop(folder, cells)
    }
}

/// A row's item, and the columns that it has yet to meet.
struct Row<P: Producer, Q: Producer>(P::Item, Q::IntoIter);

impl<P: Producer<Item: Clone>, Q: Producer> Row<P, Q> {
    #[inline]
    fn whole(item: P::Item, columns: &Q) -> Self {
        Row(item, columns.tine_copy().into_iter())
    }

    #[inline]
    fn into_pairs(self) -> impl Iterator<Item = (P::Item, Q::Item)> {
        self.1.map(move |column| (self.0.clone(), column))
    }

    #[inline]
    fn pair(
        &mut self,
        take: impl FnOnce(&mut Q::IntoIter) -> Option<Q::Item>,
    ) -> Option<(P::Item, Q::Item)> {
        take(&mut self.1).map(|column| (self.0.clone(), column))
    }
}

/// A row that has been begun, if any.
type End<P, Q> = Option<Row<P, Q>>;

/// The rest of a row, some whole rows, and the start of another.
pub(super) struct Cells<P: Producer, Q: Producer> {
    front: End<P, Q>,
    rows: P::IntoIter,
    back: End<P, Q>,
    columns: Q,
    width: usize,
}

impl<P: Producer<Item: Clone>, Q: Producer> Cells<P, Q> {
    /// The row after `front`.
    #[inline]
    fn next_row(&mut self) -> Option<Row<P, Q>> {
        let whole = self.rows.next().map(|item| Row::whole(item, &self.columns));
        whole.or_else(|| self.back.take())
    }

    /// The row before `back`.
    #[inline]
    fn next_row_back(&mut self) -> Option<Row<P, Q>> {
        let whole = self
            .rows
            .next_back()
            .map(|item| Row::whole(item, &self.columns));
        whole.or_else(|| self.front.take())
    }
}

impl<P: Producer<Item: Clone>, Q: Producer> Iterator for Cells<P, Q> {
    type Item = (P::Item, Q::Item);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(pair) = self.front.as_mut().and_then(|row| row.pair(Iterator::next)) {
                return Some(pair);
            }
            self.front = Some(self.next_row()?);
        }
    }

    fn nth(&mut self, skipped: usize) -> Option<Self::Item> {
        let ends = (&mut self.front, &mut self.back);
        let rows = (&mut self.rows, Iterator::nth as Nth<P>);
        skip_to(
            skipped,
            ends,
            rows,
            (&self.columns, Iterator::nth),
            self.width,
        )
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let len_of = |row: &Option<Row<P, Q>>| row.as_ref().map_or(0, |row| row.1.len());
        let len = len_of(&self.front) + self.rows.len() * self.width + len_of(&self.back);
        (len, Some(len))
    }

    #[inline]
    fn fold<B, F: FnMut(B, Self::Item) -> B>(mut self, mut total: B, mut step: F) -> B {
        while let Some(row) = self.front.take().or_else(|| self.next_row()) {
            total = row.into_pairs().fold(total, &mut step);
        }
        then_drop(total, self)
    }
}

impl<P: Producer<Item: Clone>, Q: Producer> DoubleEndedIterator for Cells<P, Q> {
    #[inline]
    fn next_back(&mut self) -> Option<Self::Item> {
        let last = DoubleEndedIterator::next_back;
        loop {
            if let Some(pair) = self.back.as_mut().and_then(|row| row.pair(last)) {
                return Some(pair);
            }
            self.back = Some(self.next_row_back()?);
        }
    }

    fn nth_back(&mut self, skipped: usize) -> Option<Self::Item> {
        let ends = (&mut self.back, &mut self.front);
        let rows = (&mut self.rows, DoubleEndedIterator::nth_back as Nth<P>);
        let columns = (&self.columns, DoubleEndedIterator::nth_back as Nth<Q>);
        skip_to(skipped, ends, rows, columns, self.width)
    }
}

impl<P: Producer<Item: Clone>, Q: Producer> ExactSizeIterator for Cells<P, Q> {}

/// `nth` or `nth_back`.
type Nth<P> = fn(&mut <P as Producer>::IntoIter, usize) -> Option<<P as Producer>::Item>;

/// The pair after `skipped` others, counted from the `near` end, without a step for each.
#[inline]
fn skip_to<P: Producer<Item: Clone>, Q: Producer>(
    mut skipped: usize,
    (near, far): (&mut End<P, Q>, &mut End<P, Q>),
    (rows, nth_row): (&mut P::IntoIter, Nth<P>),
    (columns, nth_column): (&Q, Nth<Q>),
    width: usize,
) -> Option<(P::Item, Q::Item)> {
    loop {
        if let Some(row) = near {
            let len = row.1.len();
            if skipped < len {
                return row.pair(|columns| nth_column(columns, skipped));
            }
            (skipped, *near) = (skipped - len, None);
        }
        let passed = (skipped / width).min(rows.len());
        skipped -= passed * width;
        let whole = nth_row(rows, passed).map(|item| Row::whole(item, columns));
        *near = Some(whole.or_else(|| far.take())?);
    }
}
