//! The referee's side of the pipe: a child process that runs one case when told to.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::str::FromStr;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{env, thread};

use crate::Result;
use crate::case::{Case, Turn};

/// Far more than any turn takes, even unoptimised on a busy machine.
const PATIENCE: Duration = Duration::from_secs(120);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pool {
    Rayon,
    Fixed,
    Open,
}

pub struct Contender {
    pub pool: Pool,
    pub threads: usize,
    child: Child,
    lines: Receiver<String>,
}

impl Contender {
    /// Returns when the input is ready.
    pub fn start(pool: Pool, case: Case, on_tine: &Path) -> Result<Self> {
        let program = match pool {
            Pool::Rayon => &env::current_exe()?,
            Pool::Fixed | Pool::Open => on_tine,
        };
        let open = pool == Pool::Open;
        let mut child = Command::new(program)
            .args(["--serve", &case.name()])
            .env_remove("TINE_CALLER_RUNS")
            .envs(open.then_some(("TINE_CALLER_RUNS", "1")))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .map_err(|error| format!("cannot start {program:?}: {error}"))?;

        // A read from a pipe cannot time out, but one from a channel can.
        let output = BufReader::new(child.stdout.take().expect("it is piped"));
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            let mut lines = output.lines().map_while(|line| line.ok());
            lines.try_for_each(|line| sender.send(line))
        });

        let mut contender = Self {
            pool,
            threads: 0,
            child,
            lines,
        };
        let caller_runs: bool;
        (contender.threads, caller_runs) = contender.answer()?;
        if caller_runs != open {
            return Err(format!("{pool:?} has the wrong kind of pool").into());
        }
        Ok(contender)
    }

    pub fn turn(&mut self, length: Duration) -> Result<Turn> {
        let input = self.child.stdin.as_mut().expect("it is piped");
        // If the child has died, `answer` says how.
        _ = writeln!(input, "{}", length.as_millis());
        let (seconds, digest) = self.answer()?;
        Ok(Turn { seconds, digest })
    }

    fn answer<A: FromStr, B: FromStr>(&mut self) -> Result<(A, B)> {
        let pool = self.pool;
        let line = match self.lines.recv_timeout(PATIENCE) {
            Ok(line) => line,
            Err(RecvTimeoutError::Timeout) => {
                return Err(format!("{pool:?} gave no answer in {PATIENCE:?}").into());
            }
            Err(RecvTimeoutError::Disconnected) => {
                return Err(format!("{pool:?} ended with {}", self.child.wait()?).into());
            }
        };
        line.split_once(' ')
            .and_then(|(a, b)| a.parse().ok().zip(b.parse().ok()))
            .ok_or_else(|| format!("{pool:?} answered {line:?}").into())
    }
}

impl Drop for Contender {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
