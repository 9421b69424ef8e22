//! A user's extension traits do not collide with the hidden items of the library's traits.

use std::fs;
use std::path::Path;
use tine::iter::plumbing::{Consumer, Producer, ProducerCallback};
use tine::prelude::*;

trait Mine: Sized {
    const IS_ARRAY: &'static str = "mine";

    fn into_array(self) -> &'static str {
        "mine"
    }

    fn max_threads(&self) -> &'static str {
        "mine"
    }

    fn hand_over(&mut self) -> &'static str {
        "mine"
    }
}

impl<T> Mine for T {}

struct Probe;

impl<T> ProducerCallback<T> for Probe {
    type Output = &'static str;

    fn callback<P: Producer<Item = T>>(self, producer: P) -> &'static str {
        producer.max_threads()
    }
}

#[expect(dead_code, reason = "it only has to compile")]
fn on_a_consumer(mut consumer: impl Consumer<u8>) -> &'static str {
    consumer.hand_over()
}

#[test]
fn the_users_items_are_the_ones_found() {
    assert_eq!((0..3).into_par_iter().into_array(), "mine");
    assert_eq!(<tine::range::Iter<u8>>::IS_ARRAY, "mine");
    assert_eq!((0..3).into_par_iter().with_producer(Probe), "mine");
}

/// The declaration after each `#[doc(hidden)]` under `folder`.
fn hidden_items(folder: &Path, found: &mut Vec<String>) {
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            hidden_items(&path, found);
            continue;
        }
        let source = fs::read_to_string(path).unwrap();
        for rest in source.split("#[doc(hidden)]\n").skip(1) {
            let mut lines = rest.lines().map(str::trim);
            found.extend(
                lines
                    .find(|line| !line.starts_with(['#', '/']))
                    .map(String::from),
            );
        }
    }
}

#[test]
#[cfg_attr(miri, ignore = "reads files")]
fn every_hidden_trait_item_has_the_reserved_prefix() {
    let mut items = Vec::new();
    hidden_items(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join("src"),
        &mut items,
    );
    // An item of a trait has no visibility of its own.
    items.retain(|item| !item.starts_with("pub "));
    assert!(!items.is_empty());
    let reserved = ["fn tine_", "const TINE_", "type Tine"];
    items.retain(|item| !reserved.iter().any(|prefix| item.contains(prefix)));
    assert_eq!(items, [""; 0]);
}
