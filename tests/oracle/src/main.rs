//! Runs the same seeded programs on tine and on the real rayon: `cargo test -p tine-oracle`.
//!
//! `shared` is compiled once for each. A test that fails on rayon asks for more than rayon gives, or
//! uses the plumbing in a way that rayon does not allow.
//!
//! `TINE_ORACLE_SEED` sets the first seed (default 0), and `TINE_ORACLE_SCALE` multiplies their number.
//! The seeded tests share their pools, so run one alone to see all that it prints.
#![expect(clippy::duplicate_mod, reason = "once for each library")]

mod seeds;

#[path = "."]
mod on_tine {
    use tine as lib;
    pub mod shared;

    const IS_RAYON: bool = false;

    /// One of each kind.
    fn pools_of(threads: usize) -> Vec<lib::ThreadPool> {
        let builder = || lib::ThreadPoolBuilder::new().num_threads(threads);
        let build = |is_open| builder().caller_runs(is_open).build().unwrap();
        vec![build(true), build(false)]
    }
}

#[path = "."]
mod on_rayon {
    use rayon as lib;
    pub mod shared;

    const IS_RAYON: bool = true;

    fn pools_of(threads: usize) -> Vec<lib::ThreadPool> {
        let builder = lib::ThreadPoolBuilder::new().num_threads(threads);
        vec![builder.build().unwrap()]
    }
}
