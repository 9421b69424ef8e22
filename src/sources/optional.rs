//! What `Option` and `Result` have in common as sources.

/// Defines the three iterators of `$source`, given how it turns into an `Option`.
macro_rules! optional_source {
    ($source:ident<T $(, $error:ident)?>, $variant:literal, $to_option:path) => {
        use crate::iter::generators::single::single_source;

        #[doc = concat!("A parallel iterator over the value in `", $variant, "`, or over nothing.")]
        #[derive(Clone, Debug)]
        pub struct IntoIter<T>(Option<T>);

        /// [`IntoIter`] by shared reference.
        #[derive(Debug)]
        pub struct Iter<'a, T>(Option<&'a T>);

        /// [`IntoIter`] by mutable reference.
        #[derive(Debug)]
        pub struct IterMut<'a, T>(Option<&'a mut T>);

        impl<T> Clone for Iter<'_, T> {
            fn clone(&self) -> Self {
                Iter(self.0)
            }
        }

        single_source!([T: Send] IntoIter<T> => T);
        single_source!(['a, T: Sync] Iter<'a, T> => &'a T);
        single_source!(['a, T: Send] IterMut<'a, T> => &'a mut T);

        super::into_par_iter! {
            [T: Send $(, $error)?] $source<T $(, $error)?> => IntoIter<T>,
                |value| IntoIter($to_option(value));
            ['a, T: Sync $(, $error)?] &'a $source<T $(, $error)?> => Iter<'a, T>,
                |value| Iter($to_option(value.as_ref()));
            ['a, T: Send $(, $error)?] &'a mut $source<T $(, $error)?> => IterMut<'a, T>,
                |value| IterMut($to_option(value.as_mut()));
        }
    };
}
pub(super) use optional_source;
