//! The items that wait for their turn: a list with a segment for each part of the consumer.

use crate::iter::plumbing::SegmentId;
use std::collections::BTreeMap;
use std::mem;

pub(super) struct Segments<T> {
    by_id: BTreeMap<SegmentId, Segment<T>>,
    front: Option<SegmentId>,
    last_id: SegmentId,
    /// The items, and one for each segment that has ended.
    load: usize,
}

struct Segment<T> {
    items: Vec<T>,
    state: State,
    next: Option<SegmentId>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum State {
    Open,
    Ended,
    /// It was cut short by a panic, so later items would follow a gap.
    Broken,
}

/// What the front of the list has to give.
pub(super) enum Front<T> {
    Items(Vec<T>),
    Nothing,
    Broken,
}

impl<T> Segment<T> {
    fn before(next: Option<SegmentId>) -> Self {
        Segment {
            items: Vec::new(),
            state: State::Open,
            next,
        }
    }
}

impl<T> Segments<T> {
    pub(super) const FIRST: SegmentId = 0;

    pub(super) fn new() -> Self {
        Segments {
            by_id: BTreeMap::from([(Self::FIRST, Segment::before(None))]),
            front: Some(Self::FIRST),
            last_id: Self::FIRST,
            load: 0,
        }
    }

    fn open(&mut self, id: SegmentId) -> &mut Segment<T> {
        self.by_id.get_mut(&id).expect("the segment is open")
    }

    pub(super) fn insert_after(&mut self, id: SegmentId) -> SegmentId {
        self.last_id += 1;
        let new = self.last_id;
        let next = self.open(id).next.replace(new);
        self.by_id.insert(new, Segment::before(next));
        new
    }

    pub(super) fn append(&mut self, id: SegmentId, mut items: Vec<T>, state: State) {
        self.load += items.len() + usize::from(state != State::Open);
        let segment = self.open(id);
        segment.state = state;
        match segment.items.is_empty() {
            true => segment.items = items,
            false => segment.items.append(&mut items),
        }
    }

    pub(super) fn load(&self) -> usize {
        self.load
    }

    pub(super) fn is_front(&self, id: SegmentId) -> bool {
        self.front == Some(id)
    }

    pub(super) fn len_of(&self, id: SegmentId) -> usize {
        (self.by_id.get(&id)).map_or(0, |segment| segment.items.len())
    }

    pub(super) fn is_open(&self, id: SegmentId) -> bool {
        (self.by_id.get(&id)).is_some_and(|segment| segment.state == State::Open)
    }

    /// Whether [`take_front`](Self::take_front) would do anything.
    pub(super) fn can_advance(&self) -> bool {
        (self.front).is_some_and(|front| self.len_of(front) > 0 || !self.is_open(front))
    }

    pub(super) fn take_front(&mut self) -> Front<T> {
        while let Some(id) = self.front {
            let segment = self.by_id.get_mut(&id).expect("the front is listed");
            if !segment.items.is_empty() {
                self.load -= segment.items.len();
                return Front::Items(mem::take(&mut segment.items));
            }
            match segment.state {
                State::Open => break,
                State::Broken => return Front::Broken,
                State::Ended => self.front = segment.next,
            }
            self.by_id.remove(&id);
            self.load -= 1;
        }
        Front::Nothing
    }
}
