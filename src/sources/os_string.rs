//! Collecting into an `OsString`.

use crate::iter::ParallelIterator;
use crate::iter::collect::{Direct, Insert, from_extend, gather, par_extend};
use std::borrow::Cow;
use std::ffi::{OsStr, OsString};

/// Runs are not joined as bytes: on Windows, two halves of a character may have to merge.
fn append(target: &mut OsString, pieces: impl ParallelIterator<Item: AsRef<OsStr>>) {
    let runs = pieces.fold(OsString::new, push);
    // Apart from `target`, which a panic must leave as it was.
    let mut first = OsString::new();
    let later = gather::<Direct<OsString>, _>(Some(&mut first), runs);
    target.add(first);
    target.extend(later.into_buffers().flatten());
}

impl Insert<OsString> for OsString {
    fn add(&mut self, run: OsString) {
        match self.capacity() {
            0 => *self = run,
            _ => self.push(run),
        }
    }
}

fn push(mut run: OsString, piece: impl AsRef<OsStr>) -> OsString {
    run.push(piece);
    run
}

macro_rules! collect_from {
    ($([$($life:lifetime)?] $piece:ty),*) => {$(
        par_extend!([$($life)?] OsString: $piece, |string, pieces| append(string, pieces););
        from_extend!([$($life)?] OsString: $piece;);
    )*};
}

collect_from!([] OsString, ['a] &'a OsStr, ['a] Cow<'a, OsStr>);
