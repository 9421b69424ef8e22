//! Programs that the compiler must refuse. Each follows a twin that it accepts, so that none can
//! fail for a typo. Only rustdoc's tests see this module.

/// The first program compiles; the second differs by one substitution, and fails with `$code`.
macro_rules! refused {
    ($name:ident, $code:literal, [$good:literal | $bad:literal] $rest:literal) => {
        #[doc = concat!("```\nuse tine::prelude::*;\n", $good, "\n", $rest, "\n```")]
        #[doc = concat!("```compile_fail,", $code, "\nuse tine::prelude::*;\n", $bad, "\n", $rest, "\n```")]
        mod $name {}
    };
}

refused!(join_shares_an_rc, "E0277",
    ["use std::sync::Arc as Shared;" | "use std::rc::Rc as Shared;"]
    "let value = Shared::new(1); tine::join(|| value.clone(), || ());");

refused!(join_borrows_mutably_twice, "E0499",
    ["macro_rules! other { ($a:ident, $b:ident) => { $b } }" | "macro_rules! other { ($a:ident, $b:ident) => { $a } }"]
    "let (mut a, mut b) = (0, 0); tine::join(|| a += 1, || other!(a, b) += 1);");

refused!(loop_shares_a_cell, "E0277",
    ["use std::sync::RwLock as Shared;" | "use std::cell::Cell as Shared;"]
    "let value = Shared::new(1); (0..2).into_par_iter().for_each(|_| drop(&value));");

refused!(loop_yields_an_rc, "E0277",
    ["use std::sync::Arc as Shared;" | "use std::rc::Rc as Shared;"]
    "(0..2).into_par_iter().map(Shared::new).count();");

refused!(task_borrows_from_the_scopes_body, "E0373",
    ["macro_rules! task { ($e:expr) => { move |_| $e } }" | "macro_rules! task { ($e:expr) => { |_| $e } }"]
    "tine::scope(|scope| { let local = 1; scope.spawn(task!(assert_eq!(local, 1))) });");

refused!(scope_escapes, "E0521",
    ["macro_rules! keep { ($e:expr) => { () } }" | "macro_rules! keep { ($e:expr) => { $e } }"]
    "let mut kept = None; tine::scope(|scope| kept = Some(keep!(scope)));");

refused!(detached_spawn_borrows, "E0373",
    ["macro_rules! task { ($e:expr) => { move || $e } }" | "macro_rules! task { ($e:expr) => { || $e } }"]
    "let local = 1; tine::spawn(task!(assert_eq!(local, 1)));");

refused!(subtask_borrows_from_the_scopes_body, "E0373",
    ["macro_rules! task { ($e:expr) => { move || $e } }" | "macro_rules! task { ($e:expr) => { || $e } }"]
    "tine::fork_scope(|scope| { let local = 1; scope.fork(task!(local + 1)).join() });");

refused!(fork_handle_changes_threads, "E0277",
    ["fn take<T>(_: T) {}" | "fn take<T: Send>(_: T) {}"]
    "tine::fork_scope(|scope| take(scope.fork(|| 1)));");

refused!(join_context_changes_threads, "E0277",
    ["fn take<T>(_: T) {}" | "fn take<T: Send>(_: T) {}"]
    "tine::join_context(|context| take(context), |_| ());");
