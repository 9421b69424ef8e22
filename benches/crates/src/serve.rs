//! A contender's side of the pipe.
//!
//! It prints `THREADS CALLER_RUNS` when ready. It then answers each line, a turn's length in
//! milliseconds, with `SECONDS DIGEST`.

use std::time::Duration;
use std::{io, thread};

use crate::{Result, workloads};

pub fn serve(name: &str) -> Result<()> {
    let case = workloads::cases()
        .find(|case| case.name() == name)
        .ok_or_else(|| format!("no case is named {name:?}"))?;
    let caller_runs = caller_runs();
    let job = case.prepare();
    println!("{} {caller_runs}", rayon::current_num_threads());

    for line in io::stdin().lines() {
        let line = line?;
        let length = line
            .parse()
            .map_err(|_| format!("{line:?} is not a number of milliseconds"))?;
        let turn = job(Duration::from_millis(length));
        println!("{:e} {}", turn.seconds, turn.digest);
    }
    Ok(())
}

/// Whether the global pool is open. It asks again, since a busy one hands the call to a worker.
fn caller_runs() -> bool {
    (0..10).any(|_| {
        thread::sleep(Duration::from_millis(1));
        rayon::join(|| thread::current().id(), || ()).0 == thread::current().id()
    })
}
