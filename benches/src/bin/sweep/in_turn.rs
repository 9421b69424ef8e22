//! The parallel names for std's sequential methods, so that most chains are written once.

pub trait Iterable: IntoIterator + Sized {
    fn into_par_iter(self) -> Self::IntoIter {
        self.into_iter()
    }
}

impl<I: IntoIterator> Iterable for I {}

pub trait Borrowable {
    fn par_iter<'a>(&'a self) -> <&'a Self as IntoIterator>::IntoIter
    where
        &'a Self: IntoIterator,
    {
        self.into_iter()
    }
}

impl<T: ?Sized> Borrowable for T {}
