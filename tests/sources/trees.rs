use crate::support::*;
use proptest::prelude::*;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use tine::iter::{walk_tree, walk_tree_postfix, walk_tree_prefix};
use tine::prelude::*;

/// The children of each node. A short reach makes a deep tree, and a long one a wide tree.
fn trees() -> impl Strategy<Value = Vec<Vec<usize>>> {
    let reaches = prop::sample::select(vec![1_usize, 3, 30, 9000]);
    let hops =
        (reaches, lengths()).prop_flat_map(|(reach, len)| prop::collection::vec(0..reach, len));
    hops.prop_map(|hops| {
        let mut children = vec![Vec::new(); hops.len() + 1];
        for (before, hop) in hops.into_iter().enumerate() {
            children[before.saturating_sub(hop)].push(before + 1);
        }
        children
    })
}

fn recurse(tree: &[Vec<usize>], node: usize, prefix: &mut Vec<usize>, postfix: &mut Vec<usize>) {
    prefix.push(node);
    tree[node]
        .iter()
        .for_each(|&child| recurse(tree, child, prefix, postfix));
    postfix.push(node);
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn walks_match_a_recursion(tree in trees()) {
        let (mut prefix, mut postfix) = (Vec::new(), Vec::new());
        recurse(&tree, 0, &mut prefix, &mut postfix);
        let children = |&node: &usize| tree[node].clone();
        let is_hit = |node: &usize| node % 11 == 10;
        on_each_pool(|| {
            assert_eq!(walk_tree_prefix(0, children).collect::<Vec<_>>(), prefix);
            assert_eq!(walk_tree_postfix(0, children).collect::<Vec<_>>(), postfix);
            assert_eq!(walk_tree(0, children).sum::<usize>(), prefix.iter().sum());
            assert_eq!(walk_tree_prefix(0, children).find_first(is_hit), prefix.iter().copied().find(is_hit));
            assert_eq!(walk_tree_postfix(0, children).find_last(is_hit), postfix.iter().copied().rfind(is_hit));
            let twice = (0..2).into_par_iter().flat_map(|_| walk_tree_prefix(0, children));
            assert_eq!(twice.collect::<Vec<_>>(), prefix.repeat(2));
        });
    }

    #[test]
    fn each_node_is_dropped_once_after_a_panic(tree in trees(), in_closure: bool) {
        on_each_pool(|| {
            let (census, nodes) = Census::of(tree.len());
            let nodes: Vec<_> = nodes.into_iter().map(|node| Mutex::new(Some(node))).collect();
            let take = |&id: &usize| nodes[id].lock().unwrap().take().unwrap();
            let check = |node: &Counted, is_armed| if is_armed && node.id == tree.len() / 2 { fail() };
            let children = |node: &Counted| {
                check(node, in_closure);
                Vec::from_iter(tree[node.id].iter().map(take))
            };
            let walk = walk_tree_postfix(take(&0), children);
            assert_fails(|| walk.inspect(|node| check(node, !in_closure)).collect::<Vec<_>>());
            drop(nodes);
            census.assert_each_dropped_once();
        });
    }
}

#[test]
fn deep_trees_do_not_overflow_the_stack() {
    const DEPTH: usize = 40_000;
    on_each_pool(|| {
        // A spine of even nodes: bare, with a leaf after each, and with a leaf before each.
        for steps in [&[2][..], &[2, 1], &[1, 2]] {
            let children = |&node: &usize| {
                let steps = if node % 2 == 0 && node < 2 * DEPTH {
                    steps
                } else {
                    &[]
                };
                steps.iter().map(move |step| node + step)
            };
            assert_eq!(
                walk_tree_prefix(0, children).count(),
                DEPTH * steps.len() + 1
            );
            assert_eq!(
                walk_tree_postfix(0, children).count(),
                DEPTH * steps.len() + 1
            );
        }
    });
}

#[test]
fn slow_leaves_under_a_long_trunk_run_at_once() {
    let children = |&node: &usize| match node {
        ..500 => node + 1..node + 2,
        500 => 501..505,
        _ => 0..0,
    };
    let meetings = [4; 2].map(Meeting::of);
    pool(4).install(|| {
        walk_tree_prefix(0, children)
            .filter(|&node| node > 500)
            .for_each(|_| meetings[0].attend());
        walk_tree_postfix(0, children)
            .filter(|&node| node > 500)
            .for_each(|_| meetings[1].attend());
    });
}

#[test]
fn a_hit_or_a_panic_ends_the_walk_of_an_endless_tree() {
    on_each_pool(|| {
        let endless = || walk_tree(0_u64, |&depth| [depth + 1; 2]);
        assert_eq!(endless().find_any(|&depth| depth == 300), Some(300));
        let seen = AtomicUsize::new(0);
        assert_fails(|| {
            endless().for_each(|_| {
                if seen.fetch_add(1, Relaxed) == 5000 {
                    fail()
                }
            })
        });
    });
}
