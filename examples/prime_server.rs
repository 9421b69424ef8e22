//! An async server whose one thread stays responsive while the pool computes.

use anyhow::{Context, Result, anyhow, bail};
use clap::Parser;
use std::net::{Ipv4Addr, SocketAddr};
use std::time::Duration;
use tine::task::{CancelToken, Cancelled};
use tine::{pool, prelude::*};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};

const LONGEST_LINE: u64 = 64;

/// Answers each number that a TCP client sends, one to a line, with the count of primes up to it.
#[derive(Parser)]
#[command(name = "prime_server")]
struct Options {
    /// The port to listen on, at 127.0.0.1 [default: any that is free]
    #[arg(long)]
    port: Option<u16>,
    /// Milliseconds after which a request is cancelled
    #[arg(long, default_value_t = 5000)]
    time_limit: u64,
}

fn is_prime(n: u32) -> bool {
    (2..=n.isqrt()).all(|divisor| !n.is_multiple_of(divisor))
}

fn count_primes(last: u32) -> Result<u32, Cancelled> {
    let token = CancelToken::current();
    (2..=last)
        .into_par_iter()
        .map(|n| token.check().map(|()| u32::from(is_prime(n))))
        .sum()
}

async fn answer(request: &str, limit: Duration) -> Result<u32> {
    let last = (request.parse())
        .map_err(|_| anyhow!("{request:?} is not a number from 0 to {}", u32::MAX))?;
    // When the timeout drops the handle, the loop stops.
    let count = pool::submit(move || count_primes(last)).cancel_on_drop();
    match tokio::time::timeout(limit, count).await {
        Ok(count) => Ok(count??),
        Err(_) => bail!("no answer within {limit:?}"),
    }
}

async fn serve(stream: TcpStream, limit: Duration) -> Result<()> {
    let mut stream = BufReader::new(stream);
    loop {
        let mut line = Vec::new();
        let mut bounded = (&mut stream).take(LONGEST_LINE + 1);
        match bounded.read_until(b'\n', &mut line).await? as u64 {
            0 => return Ok(()),
            1..=LONGEST_LINE => {}
            _ => bail!("a line is longer than {LONGEST_LINE} bytes"),
        }
        let reply = match answer(String::from_utf8_lossy(&line).trim(), limit).await {
            Ok(count) => format!("{count}\n"),
            Err(error) => format!("error: {error}\n"),
        };
        stream.write_all(reply.as_bytes()).await?;
    }
}

async fn listen(options: Options) -> Result<()> {
    let address = SocketAddr::from((Ipv4Addr::LOCALHOST, options.port.unwrap_or(0)));
    let listener = TcpListener::bind(address).await;
    let listener = listener.with_context(|| format!("cannot listen on {address}"))?;
    println!("listening on {}", listener.local_addr()?);
    let limit = Duration::from_millis(options.time_limit);
    loop {
        let (stream, peer) = listener.accept().await?;
        tokio::spawn(async move {
            if let Err(error) = serve(stream, limit).await {
                eprintln!("dropped {peer}: {error}");
            }
        });
    }
}

fn main() -> Result<()> {
    let options = Options::parse();
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?;
    runtime.block_on(listen(options))
}
