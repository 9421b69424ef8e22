//! Gives the contenders their turns at one case, and holds each output against rayon's.

use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

use crate::Result;
use crate::case::Case;
use crate::contender::{Contender, Pool};

/// Lets the last contender's workers stop spinning.
const PAUSE: Duration = Duration::from_millis(1);

pub struct Plan {
    /// Each heat has new processes, since one can be lucky in its memory layout for its whole life.
    heats: usize,
    heat: Duration,
    turn: Duration,
    /// Rounds at the start of a heat whose times do not count.
    warm_up: usize,
    /// A heat has at least this many more, however slow the case is.
    min_rounds: usize,
}

impl Plan {
    pub const TIME: Self = Self {
        heats: 3,
        heat: Duration::from_millis(1200),
        turn: Duration::from_millis(10),
        warm_up: 1,
        min_rounds: 4,
    };

    /// A turn is a single run, so that every output is compared.
    pub const CHECK: Self = Self {
        heats: 1,
        heat: Duration::from_secs(1),
        turn: Duration::ZERO,
        warm_up: 0,
        min_rounds: 1,
    };
}

/// The seconds that a run took in three neighbouring turns, by [`Pool`].
pub type Round = [f64; 3];

/// The rounds of one set of processes.
pub type Heat = Vec<Round>;

pub fn run(case: Case, on_tine: &Path, plan: &Plan) -> Result<Vec<Heat>> {
    let mut heats = Vec::new();
    for _ in 0..plan.heats {
        let start = |pool| Contender::start(pool, case, on_tine);
        let contenders = [start(Pool::Rayon)?, start(Pool::Fixed)?, start(Pool::Open)?];
        let threads = contenders.each_ref().map(|contender| contender.threads);
        if threads != [threads[0]; 3] {
            return Err(format!("the pools differ in size: {threads:?}").into());
        }
        heats.push(heat(contenders, plan)?.split_off(plan.warm_up));
    }
    Ok(heats)
}

fn heat(mut contenders: [Contender; 3], plan: &Plan) -> Result<Heat> {
    let start = Instant::now();
    let mut rounds = Vec::new();
    let mut rayons_first = None;
    while rounds.len() < plan.warm_up + plan.min_rounds || start.elapsed() < plan.heat {
        let mut round = Round::default();
        for contender in &mut contenders {
            thread::sleep(PAUSE);
            let (pool, turn) = (contender.pool, contender.turn(plan.turn)?);
            if turn.digest != *rayons_first.get_or_insert(turn.digest) {
                return Err(format!("{pool:?}'s output differs from rayon's first").into());
            }
            round[pool as usize] = turn.seconds;
        }
        rounds.push(round);
        // So that each follows both of the others equally often, and never itself.
        contenders.swap(1, 2);
    }
    Ok(rounds)
}
