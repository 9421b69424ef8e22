//! What a node of a program can be, each as a parallel iterator and as a sequential model.
//!
//! Nodes are joined by erased iterators, which the library must treat as foreign. So the `fused`
//! shapes are whole chains, which also run straight into the library's own consumers.

use super::driver::Driven;
use super::foreign::Lopsided;
use super::lib::iter::{self, Either};
use super::lib::prelude::*;
use super::program::{Program, Visit, VisitIndexed};
use super::{mix, stall};
use std::collections::{BTreeSet, LinkedList, VecDeque};
use std::ops::Range;

/// What a shape needs of an input.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Indexed,
    Any,
    /// It runs once for each item of another input.
    Inner,
}

/// Each row is `Name [inputs] parallel, sequential;`.
macro_rules! shapes {
    (|$p:ident, $n:ident|
     indexed { $($indexed:ident [$($i_in:ident)*] $i_par:expr, $i_seq:expr;)* }
     unindexed { $($any:ident [$($a_in:ident)*] $a_par:expr, $a_seq:expr;)* }
     fused { $($fused:ident [$($f_in:ident)*] $f_par:expr, $f_seq:expr;)* }) => {
        #[derive(Clone, Copy, Debug)]
        pub enum Shape { $($indexed,)* $($any,)* $($fused,)* }

        impl Shape {
            pub const INDEXED: &[Shape] = &[$(Shape::$indexed),*];
            pub const FUSED: &[Shape] = &[$(Shape::$fused),*];
            pub const ALL: &[Shape] = &[$(Shape::$indexed,)* $(Shape::$any,)* $(Shape::$fused,)*];

            pub fn inputs(self) -> &'static [Kind] {
                match self {
                    $(Shape::$indexed => &[$(Kind::$i_in),*],)*
                    $(Shape::$any => &[$(Kind::$a_in),*],)*
                    $(Shape::$fused => &[$(Kind::$f_in),*],)*
                }
            }
        }

        impl Program {
            pub fn model(&self) -> Vec<u64> {
                let ($p, $n) = (self, self.n);
                match self.shape {
                    $(Shape::$indexed => Vec::from_iter($i_seq),)*
                    $(Shape::$any => Vec::from_iter($a_seq),)*
                    $(Shape::$fused => Vec::from_iter($f_seq),)*
                }
            }

            pub fn visit<V: Visit>(&self, visitor: V) -> V::Output {
                let ($p, $n) = (self, self.n);
                match self.shape {
                    $(Shape::$indexed => apart(|| visitor.visit($i_par)),)*
                    $(Shape::$any => apart(|| visitor.visit($a_par)),)*
                    _ => self.visit_fused(visitor),
                }
            }

            pub fn visit_indexed<V: VisitIndexed>(&self, visitor: V) -> V::Output {
                let ($p, $n) = (self, self.n);
                match self.shape {
                    $(Shape::$indexed => apart(|| visitor.visit($i_par)),)*
                    _ => unreachable!(),
                }
            }

            pub fn visit_fused<V: Visit>(&self, visitor: V) -> V::Output {
                let ($p, $n) = (self, self.n);
                match self.shape {
                    $(Shape::$fused => apart(|| visitor.visit($f_par)),)*
                    _ => unreachable!(),
                }
            }
        }
    };
}

/// Gives an arm its own stack frame.
fn apart<R>(arm: impl FnOnce() -> R) -> R {
    arm()
}

shapes! {
    |p, n|
    indexed {
        Owned [] p.data.clone().into_par_iter().inspect(stall), data(p);
        Slice [] p.data.par_iter().cloned(), data(p);
        Deque [] wrapped(p).into_par_iter(), data(p);
        Counting [] span(p).into_par_iter().map(|at| at as u64), span(p).map(|at| at as u64);
        Inclusive [] (3..=p.data.len() as u16).into_par_iter().map(u64::from), 3..=p.data.len() as u64;
        Repeated [] iter::repeat_n(8, p.data.len()), data(p).map(|_| 8);
        Optional [] p.data.first().copied().into_par_iter(), data(p).take(1);
        SliceChunks [] p.data.par_chunks(n).map(digest), p.data.chunks(n).map(digest);
        BackChunks [] p.data.par_rchunks_exact(n).map(digest), p.data.rchunks_exact(n).map(digest);
        Windows [] p.data.par_windows(n).map(digest), p.data.windows(n).map(digest);

        Driver [Indexed] driven::<true>(p), p.sequential(0);
        Map [Indexed] p.indexed(0).update(|item| *item += 1).panic_fuse(), p.sequential(0).map(|item| item + 1);
        MapWith [Indexed] p.indexed(0).map_with(3, |n, item| mix(item, *n)), p.sequential(0).map(|item| mix(item, 3));
        Rev [Indexed] p.indexed(0).rev(), p.sequential(0).rev();
        Skip [Indexed] p.indexed(0).skip(n), p.sequential(0).skip(n);
        Take [Indexed] p.indexed(0).take(n * n - 1), p.sequential(0).take(n * n - 1);
        StepBy [Indexed] p.indexed(0).step_by(n), p.sequential(0).step_by(n);
        Enumerate [Indexed] p.indexed(0).enumerate().map(numbered), p.sequential(0).enumerate().map(numbered);
        Chunks [Indexed] p.indexed(0).chunks(n).map(digest), p.inputs[0].items.chunks(n).map(digest);
        FoldChunks [Indexed] p.indexed(0).fold_chunks_with(n, 1, mix), p.inputs[0].items.chunks(n).map(digest);
        Limits [Indexed] p.indexed(0).with_min_len(n % 3).with_max_len(n), p.sequential(0);
        Spaced [Indexed] p.indexed(0).intersperse(10), spaced(p.sequential(0), 10);
        Zip [Indexed Indexed] p.indexed(0).zip(p.indexed(1)).map(paired), p.sequential(0).zip(p.sequential(1)).map(paired);
        Chain [Indexed Indexed] p.indexed(0).chain(p.indexed(1)), p.sequential(0).chain(p.sequential(1));
        Interleave [Indexed Indexed] p.indexed(0).interleave(p.indexed(1)), alternating(p, false);
        Shortest [Indexed Indexed] p.indexed(0).interleave_shortest(p.indexed(1)), alternating(p, true);
    }
    unindexed {
        Set [] BTreeSet::from_iter(data(p)).into_par_iter(), BTreeSet::from_iter(data(p));
        List [] LinkedList::from_iter(data(p)).into_par_iter(), data(p);
        Chars [] p.text.par_char_indices().map(located), p.text.char_indices().map(located);
        Bytes [] p.text.par_bytes().map(u64::from), p.text.bytes().map(u64::from);
        Lines [] p.text.par_lines().map(spelled), p.text.lines().map(spelled);
        Words [] p.text.par_split_whitespace().map(spelled), p.text.split_whitespace().map(spelled);
        Fields [] p.text.par_split(['1', 'é']).map(spelled), p.text.split(['1', 'é']).map(spelled);
        Pieces [] p.data.par_split_inclusive(multiple(n)).map(digest), p.data.split_inclusive(multiple(n)).map(digest);
        Runs [] p.data.par_chunk_by(|a, b| a < b).map(digest), p.data.chunk_by(|a, b| a < b).map(digest);
        Halved [] iter::split(&p.data[..], halves).flat_map_iter(|part| part.iter().copied()), data(p);
        Prefix [] iter::walk_tree_prefix(span(p), subtrees).map(size), walk(span(p), true);
        Postfix [] iter::walk_tree_postfix(span(p), subtrees).map(size), walk(span(p), false);
        Uneven [] Lopsided(&p.data), data(p);
        // Where any items may come, or in any order, they are all the same.
        Bridged [] data(p).par_bridge().inspect(stall).map(|_| 6), data(p).map(|_| 6);
        TakeAny [Any] p.any(0).map(|_| 6).take_any(n * n - 1), p.sequential(0).map(|_| 6).take(n * n - 1);
        SkipAny [Any] p.any(0).map(|_| 6).skip_any(n), p.sequential(0).map(|_| 6).skip(n);

        LooseDriver [Indexed] driven::<false>(p), p.sequential(0);
        Doubling [Indexed] p.indexed(0).by_exponential_blocks(), p.sequential(0);
        Positions [Indexed] p.indexed(0).positions(|item| item % 2 == 0).map(|at| at as u64),
            p.sequential(0).zip(0..).filter(|(item, _)| item % 2 == 0).map(|(_, at)| at);
        Filter [Any] p.any(0).filter(multiple(n)), p.sequential(0).filter(multiple(n));
        Whiles [Any] p.any(0).map(Some).while_some().take_any_while(|_| true).skip_any_while(|_| false), p.sequential(0);
        Fold [Any] p.any(0).fold(Vec::new, push).flatten_iter(), p.sequential(0);
        Separated [Any] p.any(0).intersperse(10), spaced(p.sequential(0), 10);
        Append [Any Any] p.any(0).chain(p.any(1)), p.sequential(0).chain(p.sequential(1));
        Choice [Any Any] if n % 2 == 0 { Either::Left(p.any(0)) } else { Either::Right(p.any(1)) }, p.sequential(n % 2);
    }
    fused {
        Steered [Indexed] driven::<false>(p).map(|item| item / 2), p.sequential(0).map(|item| item / 2);
        Reshaped [Any] p.inputs[0].plain().chain(p.inputs[0].plain().rev()).skip(n).with_max_len(n * n),
            p.sequential(0).chain(p.sequential(0).rev()).skip(n);
        Blocks [Any] p.inputs[0].plain().by_uniform_blocks(n).map_init(|| 3, |n, item| mix(item, *n)),
            p.sequential(0).map(|item| mix(item, 3));
        EvenlySeparated [Any] first(p).intersperse(10), spaced(p.sequential(0), 10);
        Pairs [Any] first(p).flat_map_iter(|item| [item, item + 1]), p.sequential(0).flat_map(|item| [item, item + 1]);
        Refolded [Any] first(p).try_fold(Vec::new, |run, item| Some(push(run, item))).flat_map_iter(Option::unwrap), p.sequential(0);
        TwiceSeparated [Any Any] first(p).filter(multiple(n)).chain(p.any(1)).intersperse(10).intersperse(21),
            spaced(spaced(p.sequential(0).filter(multiple(n)).chain(p.sequential(1)), 10), 21);
        Nested [Any Inner Inner] first(p).flat_map(|item| p.any(choose(item)).map(move |inner| mix(item, inner))),
            p.sequential(0).flat_map(|item| p.sequential(choose(item)).map(move |inner| mix(item, inner)));
        NestedSeparators [Any Inner Inner] first(p).flat_map(|item| p.any(choose(item)).chain(iter::once(item)).intersperse(10)),
            p.sequential(0).flat_map(|item| spaced(p.sequential(choose(item)).chain([item]), 10));
        SeparatedNests [Any Inner] first(p).flat_map(|item| p.inputs[1].plain().filter(multiple(item as usize % 3 + 1))).intersperse(10),
            spaced(p.sequential(0).flat_map(|item| p.sequential(1).filter(multiple(item as usize % 3 + 1))), 10);
        TwiceNested [Any Inner] p.any(0).flat_map(|item| few(item).into_par_iter().map(|_| p.inputs[1].either_way()).flatten()),
            p.sequential(0).flat_map(|item| few(item).flat_map(|_| p.sequential(1)));
        Short [Any] first(p).flat_map(|item| few(item).into_par_iter().fold(Vec::new, push).flatten_iter()), p.sequential(0).flat_map(few);
    }
}

impl Shape {
    pub fn is_driver(self) -> bool {
        matches!(self, Shape::Driver | Shape::LooseDriver | Shape::Steered)
    }

    pub fn intersperses(self) -> bool {
        use Shape::*;
        matches!(
            self,
            Spaced
                | Separated
                | EvenlySeparated
                | TwiceSeparated
                | NestedSeparators
                | SeparatedNests
        )
    }
}

fn data(program: &Program) -> impl Iterator<Item = u64> {
    program.data.iter().copied()
}

fn first(program: &Program) -> impl ParallelIterator<Item = u64> {
    program.inputs[0].either_way()
}

fn driven<const INDEXED: bool>(program: &Program) -> Driven<'_, INDEXED> {
    Driven {
        base: program.indexed(0),
        seed: program.seed,
        heeds: program.heeds(),
    }
}

fn span(program: &Program) -> Range<usize> {
    program.n..program.n + program.data.len()
}

/// A queue in two pieces.
fn wrapped(program: &Program) -> VecDeque<u64> {
    let (front, back) = program.data.split_at(program.data.len() / 3);
    let mut deque = VecDeque::with_capacity(program.data.len());
    deque.extend(back);
    front.iter().rev().for_each(|item| deque.push_front(*item));
    deque
}

fn digest(items: impl AsRef<[u64]>) -> u64 {
    items.as_ref().iter().copied().fold(1, mix)
}

fn spelled(text: &str) -> u64 {
    text.bytes().map(u64::from).fold(1, mix)
}

fn numbered((at, item): (usize, u64)) -> u64 {
    mix(item, at as u64)
}

fn located((at, letter): (usize, char)) -> u64 {
    numbered((at, letter.into()))
}

fn paired((a, b): (u64, u64)) -> u64 {
    mix(a, b)
}

pub fn multiple(of: usize) -> impl Fn(&u64) -> bool + Copy {
    move |item| item.is_multiple_of(of as u64)
}

pub fn push(mut items: Vec<u64>, item: u64) -> Vec<u64> {
    items.push(item);
    items
}

fn few(item: u64) -> Range<u64> {
    item..item + item % 4
}

fn choose(item: u64) -> usize {
    1 + item as usize % 2
}

fn spaced(items: impl Iterator<Item = u64>, separator: u64) -> impl Iterator<Item = u64> {
    items.flat_map(move |item| [separator, item]).skip(1)
}

fn alternating(program: &Program, ends_with_either: bool) -> Vec<u64> {
    let [a, b] = [0, 1].map(|input| &program.inputs[input].items);
    let turns = (0..a.len().max(b.len())).flat_map(|at| [a.get(at), b.get(at)]);
    let turns = turns.take_while(|item| item.is_some() || !ends_with_either);
    turns.flatten().copied().collect()
}

fn halves(items: &[u64]) -> (&[u64], Option<&[u64]>) {
    let (left, right) = items.split_at(items.len().div_ceil(2));
    (left, (!right.is_empty()).then_some(right))
}

fn subtrees(tree: &Range<usize>) -> Vec<Range<usize>> {
    let (start, middle) = (tree.start + 1, tree.start + 1 + tree.len() / 3);
    let sides = [start..middle, middle..tree.end];
    sides.into_iter().filter(|side| !side.is_empty()).collect()
}

fn size(tree: Range<usize>) -> u64 {
    mix(tree.start as u64, tree.end as u64)
}

fn walk(tree: Range<usize>, is_parent_first: bool) -> Vec<u64> {
    let below = subtrees(&tree).into_iter();
    let mut nodes: Vec<_> = below.flat_map(|side| walk(side, is_parent_first)).collect();
    nodes.insert(if is_parent_first { 0 } else { nodes.len() }, size(tree));
    nodes
}
