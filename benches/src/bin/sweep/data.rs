//! The inputs of one size, each made when a case first needs it.

use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, LinkedList, VecDeque};
use std::sync::OnceLock;
use tine_benches::inputs::numbers;

/// Node-based collections stop growing here, where one pass already takes many milliseconds.
const MOST_NODES: usize = 300_000;

#[derive(Default)]
pub struct Data {
    pub len: usize,
    pub v: Vec<u64>,
    text: OnceLock<String>,
    collections: OnceLock<Collections>,
}

pub struct Collections {
    pub hash_map: HashMap<u64, u64>,
    pub hash_set: HashSet<u64>,
    pub btree_map: BTreeMap<u64, u64>,
    pub btree_set: BTreeSet<u64>,
    pub heap: BinaryHeap<u64>,
    pub list: LinkedList<u64>,
    pub deque: VecDeque<u64>,
}

impl Data {
    pub fn new(len: usize) -> Data {
        Data {
            len,
            v: numbers(len),
            ..Data::default()
        }
    }

    /// The items that go into node-based collections.
    pub fn few(&self) -> &[u64] {
        &self.v[..self.len.min(MOST_NODES)]
    }

    /// `len` characters, in words and lines.
    pub fn text(&self) -> &str {
        let letter = |item: &u64| match item % 48 {
            0 => '\n',
            1..8 => ' ',
            8 => 'é',
            other => char::from(b'A' + other as u8),
        };
        self.text
            .get_or_init(|| self.v.iter().map(letter).collect())
    }

    pub fn std(&self) -> &Collections {
        let items = || self.few().iter().copied();
        self.collections.get_or_init(|| Collections {
            hash_map: items().zip(items()).collect(),
            hash_set: items().collect(),
            btree_map: items().zip(items()).collect(),
            btree_set: items().collect(),
            heap: items().collect(),
            list: items().collect(),
            deque: items().collect(),
        })
    }
}
