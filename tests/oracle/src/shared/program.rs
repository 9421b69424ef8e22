//! A random tree of sources and adaptors, with the items that it must give.

use super::erased::Erased;
use super::lib::iter::Either;
use super::lib::iter::plumbing::UnindexedConsumer;
use super::lib::prelude::*;
use super::shapes::{Kind, Shape};
use super::{IS_RAYON, stall};
use rand::prelude::*;
use std::fmt;

/// Gets a program as the iterator that it really is.
pub trait Visit {
    type Output;

    fn visit(self, items: impl ParallelIterator<Item = u64>) -> Self::Output;
}

pub trait VisitIndexed {
    type Output;

    fn visit(self, items: impl IndexedParallelIterator<Item = u64>) -> Self::Output;
}

pub struct Program {
    pub shape: Shape,
    /// The shape's parameter, from 1 up.
    pub n: usize,
    pub seed: u64,
    pub data: Vec<u64>,
    /// `data` as words.
    pub text: String,
    pub inputs: Vec<Program>,
    pub items: Vec<u64>,
    pub opt_len: Option<usize>,
}

impl Program {
    /// One of at most about `room` items.
    pub fn random(random: &mut StdRng, shapes: &[Shape], depth: u32, room: usize) -> Program {
        let shape = loop {
            let shape = *shapes.choose(random).unwrap();
            if shape.inputs().is_empty() == (depth == 0) {
                break shape;
            }
        };
        let is_nested = shape.inputs().contains(&Kind::Inner);
        let outer_room = if is_nested {
            random.random_range(1..=room.isqrt())
        } else {
            room
        };
        let inputs = shape.inputs().iter().map(|kind| {
            let depth = random.random_range(depth.saturating_sub(2)..depth);
            match kind {
                Kind::Indexed => Program::random(random, Shape::INDEXED, depth, outer_room),
                Kind::Any => Program::random(random, Shape::ALL, depth, outer_room),
                Kind::Inner => Program::random(random, Shape::ALL, depth, room / outer_room),
            }
        });
        let inputs = inputs.collect();
        let most = *[3, 40, room, room].choose(random).unwrap();
        let len = random.random_range(0..=most.min(room));
        let data: Vec<u64> = (0..len).map(|_| random.random_range(0..1000)).collect();
        let most = *[2, 5, 70].choose(random).unwrap();
        let mut program = Program {
            shape,
            n: random.random_range(1..=most),
            seed: random.random(),
            text: data
                .iter()
                .map(|item| format!("{item}{}", ["\n", " ", "\u{2003}é "][*item as usize % 3]))
                .collect(),
            data,
            inputs,
            items: Vec::new(),
            opt_len: None,
        };
        program.items = program.model();
        program.opt_len = program.visit(OptLen);
        assert!(
            program.opt_len.is_none_or(|len| len == program.items.len()),
            "{program:?}"
        );
        program
    }

    pub fn any(&self, input: usize) -> Erased<'_, false> {
        Erased(&self.inputs[input])
    }

    pub fn indexed(&self, input: usize) -> Erased<'_, true> {
        Erased(&self.inputs[input])
    }

    pub fn sequential(
        &self,
        input: usize,
    ) -> impl DoubleEndedIterator<Item = u64> + ExactSizeIterator + Clone {
        self.inputs[input].items.iter().copied()
    }

    /// The items by an erased iterator, or else by one whose consumer the library can see through.
    pub fn either_way(&self) -> impl ParallelIterator<Item = u64> {
        match self.seed % 2 {
            0 => Either::Left(Erased::<false>(self)),
            _ => Either::Right(Veiled(self.plain(), self.seed % 4 == 1)),
        }
    }

    pub fn plain(&self) -> impl IndexedParallelIterator<Item = u64> {
        self.items.par_iter().copied().inspect(stall)
    }

    /// Whether its foreign drivers stop when they are told to. Rayon's `find_any` needs them to.
    pub fn heeds(&self) -> bool {
        IS_RAYON || !self.seed.is_multiple_of(8)
    }

    pub fn all_heed(&self) -> bool {
        (self.heeds() || !self.shape.is_driver()) && self.inputs.iter().all(Program::all_heed)
    }

    /// Rayon's `intersperse` misplaces a separator after an empty part.
    pub fn is_beyond_library(&self) -> bool {
        IS_RAYON
            && (self.shape.intersperses() || self.inputs.iter().any(Program::is_beyond_library))
    }
}

impl fmt::Debug for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{:?}(n = {}, {} items)",
            self.shape,
            self.n,
            self.items.len()
        )?;
        match self.inputs[..] {
            [] => Ok(()),
            _ => write!(f, " of {:?}", self.inputs),
        }
    }
}

struct OptLen;

impl Visit for OptLen {
    type Output = Option<usize>;

    fn visit(self, items: impl ParallelIterator<Item = u64>) -> Option<usize> {
        items.opt_len()
    }
}

/// An iterator, and whether it tells its length.
struct Veiled<I>(I, bool);

impl<I: ParallelIterator> ParallelIterator for Veiled<I> {
    type Item = I::Item;

    fn drive_unindexed<C: UnindexedConsumer<I::Item>>(self, consumer: C) -> C::Result {
        self.0.drive_unindexed(consumer)
    }

    fn opt_len(&self) -> Option<usize> {
        self.0.opt_len().filter(|_| self.1)
    }
}
