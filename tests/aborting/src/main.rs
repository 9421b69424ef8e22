//! Runs the checks, and then panics in one arm of a `join` while the other never ends.

fn main() {
    checks::check_joins_and_scopes();
    checks::check_iterators();
    checks::check_extensions();
    checks::check_sorts();
    checks::check_detached_work();
    println!("the checks have passed");
    let wait_for_ever = || loop {
        std::thread::park();
    };
    tine::join(|| panic!("on purpose"), wait_for_ever);
}
