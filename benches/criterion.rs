//! Runs every case under Criterion, for its statistics and saved baselines.

use criterion::{Criterion, criterion_group, criterion_main};
use std::time::Duration;

fn every_case(criterion: &mut Criterion) {
    for case in tine_benches::suites::all() {
        let mut group = criterion.benchmark_group(format!("{}/{}", case.family, case.name));
        group
            .sample_size(10)
            .warm_up_time(Duration::from_millis(100))
            .measurement_time(Duration::from_millis(500));
        for mut contender in (case.prepare)() {
            group.bench_function(contender.name, |bencher| {
                bencher.iter_custom(&mut contender.time)
            });
        }
        group.finish();
    }
}

criterion_group!(benches, every_case);
criterion_main!(benches);
