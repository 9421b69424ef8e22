//! Cutting a piece beforehand, and having a set number of tasks take its blocks in order.

use super::piece::Piece;
use super::plan::longest_block;
use super::source::Source;
use crate::iter::halt::Halt;
use crate::iter::plumbing::{Consumer, Reducer};
use crate::pool;
use crate::sync::{Mutex, lock};

/// Blocks are this much shorter than the longest of an adaptive loop, since they cannot shrink.
const FINER: usize = 8;

/// How many blocks exist at a time, when `with_max_len` demands very many.
const MOST_BLOCKS: usize = 1 << 13;

/// Runs a piece that has a thread limit.
pub(super) fn limited<S: Source, C: Consumer<S::Item>>(
    piece: Piece<S, C>,
    min: usize,
) -> C::Result {
    let max = piece.source.limits().1;
    let threads = piece.source.thread_limit().min(pool::current_num_threads());
    let block = match S::CUTS.exact {
        true => max,
        false => max.min(longest_block(piece.len, threads) / FINER),
    };
    in_order(piece, min, block.max(1), threads, &Piece::run_whole)
}

pub(super) fn in_order<S: Source, C: Consumer<S::Item>>(
    piece: Piece<S, C>,
    min: usize,
    block: usize,
    threads: usize,
    run: &(dyn Fn(Piece<S, C>) -> C::Result + Sync),
) -> C::Result {
    if piece.len <= block || !piece.can_halve(min) {
        return run(piece);
    }
    if piece.len / block > MOST_BLOCKS {
        let (left, right, reducer) = piece.halve();
        let left = in_order(left, min, block, threads, run);
        return reducer.reduce(left, in_order(right, min, block, threads, run));
    }
    let (mut blocks, mut tree) = (Vec::new(), Vec::new());
    cut(piece, min, block, &mut blocks, &mut tree);
    let mut results = deal(blocks, threads, run);
    let mut stack = Vec::new();
    for step in tree {
        let result = match step {
            None => results.next(),
            Some(reducer) => {
                (stack.pop().zip(stack.pop())).map(|(right, left)| reducer.reduce(left, right))
            }
        };
        stack.extend(result);
    }
    stack.pop().expect("a tree has a root")
}

/// Lists the blocks, and the tree of cuts in postfix order, with `None` for a block.
fn cut<S: Source, C: Consumer<S::Item>>(
    piece: Piece<S, C>,
    min: usize,
    block: usize,
    blocks: &mut Vec<Piece<S, C>>,
    tree: &mut Vec<Option<C::Reducer>>,
) {
    if piece.len > block && piece.can_halve(min) {
        let (left, right, reducer) = piece.halve();
        cut(left, min, block, blocks, tree);
        cut(right, min, block, blocks, tree);
        tree.push(Some(reducer));
    } else {
        blocks.push(piece);
        tree.push(None);
    }
}

/// Maps the blocks on at most `threads` threads, and stops at the next block after a panic.
fn deal<B: Send, R: Send>(
    blocks: Vec<B>,
    threads: usize,
    run: impl Fn(B) -> R + Sync,
) -> impl Iterator<Item = R> {
    let mut results: Vec<Option<R>> = blocks.iter().map(|_| None).collect();
    let threads = threads.min(blocks.len());
    let deck = Mutex::new(blocks.into_iter().zip(&mut results));
    let failed = Halt::default();
    let draw = || (!failed.is_set()).then(|| lock(&deck).next())?;
    on_threads(threads, &|| {
        failed.on_panic(|| {
            while let Some((block, result)) = draw() {
                *result = Some(run(block));
            }
        });
    });
    drop(deck);
    results.into_iter().flatten()
}

fn on_threads(threads: usize, work: &(dyn Fn() + Sync)) {
    pool::scope(|scope| {
        (1..threads).for_each(|_| scope.spawn(|_| work()));
        work();
    });
}
