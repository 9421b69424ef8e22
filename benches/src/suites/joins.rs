//! A join for every node, with no sequential cut-off.

use crate::{Case, Contender, race};
use std::hint::black_box;

struct Tree {
    value: u64,
    children: Option<Box<(Tree, Tree)>>,
}

/// A tree of about `nodes` nodes, with this percentage of each subtree on the left.
fn tree(nodes: u64, left_percent: u64) -> Tree {
    let children = (nodes >= 3).then(|| {
        let left = ((nodes - 1) * left_percent / 100).clamp(1, nodes - 2);
        Box::new((
            tree(left, left_percent),
            tree(nodes - 1 - left, left_percent),
        ))
    });
    Tree {
        value: nodes,
        children,
    }
}

fn in_turn<A, B>(a: impl FnOnce() -> A, b: impl FnOnce() -> B) -> (A, B) {
    (a(), b())
}

macro_rules! fib {
    ($join:path, $n:expr) => {{
        fn fib(n: u64) -> u64 {
            if n < 2 {
                return n;
            }
            let (a, b) = $join(|| fib(n - 1), || fib(n - 2));
            a + b
        }
        fib($n)
    }};
}

macro_rules! sum {
    ($join:path, $tree:expr) => {{
        fn sum(tree: &Tree) -> u64 {
            let Some((left, right)) = tree.children.as_deref() else {
                return tree.value;
            };
            let (left, right) = $join(|| sum(left), || sum(right));
            tree.value + left + right
        }
        sum($tree)
    }};
}

fn chili_fib(scope: &mut chili::Scope<'_>, n: u64) -> u64 {
    if n < 2 {
        return n;
    }
    let (a, b) = scope.join(|s| chili_fib(s, n - 1), |s| chili_fib(s, n - 2));
    a + b
}

fn chili_sum(scope: &mut chili::Scope<'_>, tree: &Tree) -> u64 {
    let Some((left, right)) = tree.children.as_deref() else {
        return tree.value;
    };
    let (left, right) = scope.join(|s| chili_sum(s, left), |s| chili_sum(s, right));
    tree.value + left + right
}

pub fn cases() -> Vec<Case> {
    let mut cases = Vec::new();
    for n in [15, 22, 30] {
        cases.push(Case::new("joins", format!("fib({n})"), move || {
            let mut all = race!(n, |&n| fib!(in_turn, n), fib!(lib::join, n));
            all.push(Contender::new("chili", move || {
                chili_fib(&mut chili::Scope::global(), black_box(n))
            }));
            all
        }));
    }
    for (shape, percent) in [("balanced", 50), ("left-heavy", 85), ("right-heavy", 15)] {
        for nodes in [1_023, 16_383, 131_071, 1_048_575] {
            cases.push(Case::new(
                "joins",
                format!("{shape} tree, {nodes}"),
                move || {
                    let root = std::rc::Rc::new(tree(nodes, percent));
                    let mut all = race!(
                        root.clone(),
                        |root| sum!(in_turn, root),
                        sum!(lib::join, root)
                    );
                    all.push(Contender::new("chili", move || {
                        chili_sum(&mut chili::Scope::global(), &root)
                    }));
                    all
                },
            ));
        }
    }
    cases
}
