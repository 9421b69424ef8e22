//! Handles and permits as futures.

use crate::support::*;
use std::sync::Arc;
use std::task::Poll;
use tine::executor::*;

async fn sum_through_permits(pool: &ThreadPoolExecutor) -> u64 {
    let mut handles = Vec::new();
    for n in 0..1_000 {
        handles.push(pool.reserve().await.unwrap().submit(move || n).unwrap());
    }
    let mut sum = 0;
    for handle in handles {
        sum += handle.await.unwrap();
    }
    assert!(
        pool.reserve()
            .await
            .unwrap()
            .submit(fail)
            .unwrap()
            .await
            .unwrap_err()
            .is_panic()
    );
    sum
}

#[test]
fn under_a_plain_block_on() {
    let pool = sized(1, 2, Queue::HandOff).build().unwrap();
    assert_eq!(block_on(sum_through_permits(&pool)), 499_500);
    assert_eq!(finish(&pool).rejected, 0);
}

#[test]
fn under_tokio() {
    let runtime = tokio::runtime::Builder::new_current_thread()
        .build()
        .unwrap();
    let pool = Arc::new(sized(2, 2, Queue::Bounded(2)).build().unwrap());
    let clients = [(); 4].map(|()| {
        let pool = pool.clone();
        runtime.spawn(async move { sum_through_permits(&pool).await })
    });
    assert_eq!(
        clients.map(|client| runtime.block_on(client).unwrap()),
        [499_500; 4]
    );
    assert_eq!(finish(&pool).rejected, 0);
}

#[test]
fn a_handle_wakes_the_last_waker_that_polled_it() {
    let pool = ThreadPoolExecutor::single();
    let gate = Gate::default();
    let mut handle = pool.submit(gate.task()).unwrap();
    assert!(poll_once(&mut handle).is_pending());
    block_on(std::future::poll_fn(|context| {
        let poll = std::pin::Pin::new(&mut handle).poll(context);
        gate.open();
        poll
    }))
    .unwrap();
}

#[test]
fn a_permit_holds_its_room_against_other_submitters() {
    let pool = sized(1, 1, Queue::Bounded(1)).build().unwrap();
    let gate = occupy(&pool, 1);
    let unused = block_on(pool.reserve()).unwrap();
    assert!(pool.execute(|| ()).is_err());
    drop(unused);
    let permit = block_on(pool.reserve()).unwrap();
    assert!(pool.execute(|| ()).is_err());
    let handle = permit.submit(|| 7).unwrap();
    gate.open();
    assert_eq!(result(handle).unwrap(), 7);
}

#[test]
fn a_permit_is_honoured_after_the_pool_shrinks() {
    let pool = sized(1, 2, Queue::HandOff).build().unwrap();
    let gate = occupy(&pool, 1);
    let permit = block_on(pool.reserve()).unwrap();
    pool.resize(1, 1).unwrap();
    let handle = permit.submit(|| 7).unwrap();
    gate.open();
    assert_eq!(result(handle).unwrap(), 7);
    assert_eq!(finish(&pool).largest_pool_size, 1);
}

#[test]
fn room_goes_to_waiters_in_order_and_passes_over_those_that_gave_up() {
    let pool = sized(1, 1, Queue::HandOff).build().unwrap();
    let held = block_on(pool.reserve()).unwrap();
    let [mut first, mut second, mut third, mut last] = [(); 4].map(|()| pool.reserve());
    for waiter in [&mut first, &mut second, &mut third, &mut last] {
        assert!(poll_once(waiter).is_pending());
    }
    drop(second);
    drop(held);
    assert!(poll_once(&mut third).is_pending());
    drop(first);
    assert!(poll_once(&mut last).is_pending());
    let Poll::Ready(Ok(permit)) = poll_once(&mut third) else {
        panic!("the room that the first gave up goes to the third");
    };
    pool.shutdown();
    assert!(matches!(
        poll_once(&mut last),
        Poll::Ready(Err(RejectReason::Shutdown))
    ));
    assert!(matches!(
        permit.execute(|| ()).unwrap_err().reason(),
        RejectReason::Shutdown
    ));
    assert_eq!(finish(&pool).rejected, 2);
}
