//! Running a check for many seeds, and naming the one that fails.

use rand::prelude::*;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

/// Only a broken promise takes this long.
pub const HANG: Duration = Duration::from_secs(30);

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().expect(name))
}

pub fn for_seeds(count: u64, check: fn(&mut StdRng)) {
    let first = setting("TINE_ORACLE_SEED", 0);
    let seeds = first..first + count * setting("TINE_ORACLE_SCALE", 1);
    let (sender, passed) = mpsc::channel();
    let runner = thread::spawn({
        let seeds = seeds.clone();
        move || {
            for seed in seeds {
                check(&mut StdRng::seed_from_u64(seed));
                sender.send(()).unwrap();
            }
        }
    });
    for seed in seeds {
        match passed.recv_timeout(HANG) {
            Ok(()) => {}
            Err(RecvTimeoutError::Timeout) => panic!("TINE_ORACLE_SEED={seed} hangs"),
            Err(RecvTimeoutError::Disconnected) => panic!("TINE_ORACLE_SEED={seed} fails"),
        }
    }
    runner.join().unwrap();
}

/// Shows what a failing check was doing.
pub struct OnFailure<F: Fn() -> String>(pub F);

impl<F: Fn() -> String> Drop for OnFailure<F> {
    fn drop(&mut self) {
        if thread::panicking() {
            eprintln!("{}", self.0());
        }
    }
}
