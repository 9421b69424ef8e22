//! Writing a case once for the sequential code, and once for both tine and rayon.

/// The three usual contenders, on one shared input. `$parallel` is compiled twice: with each
/// library's prelude in scope, and the library itself under the name `lib`.
#[macro_export]
macro_rules! race {
    ($input:expr, |$name:pat_param| $sequential:expr, $parallel:expr $(,)?) => {{
        let input = std::rc::Rc::new($input);
        vec![
            $crate::race!(@one "sequential", input, |$name| $sequential),
            $crate::race!(@one "tine", input, |$name| $crate::with!(tine, $parallel)),
            $crate::race!(@one "rayon", input, |$name| $crate::with!(rayon, $parallel)),
        ]
    }};
    (@one $label:expr, $input:ident, |$name:pat_param| $work:expr) => {{
        let input = $input.clone();
        $crate::Contender::new($label, move || {
            let $name = std::hint::black_box(&*input);
            $work
        })
    }};
}

/// Evaluates `$work` with one library's prelude in scope, and that library as `lib`.
#[macro_export]
macro_rules! with {
    ($library:ident, $work:expr) => {{
        #[allow(unused_imports)]
        use $library::{self as lib, prelude::*};
        $work
    }};
}
