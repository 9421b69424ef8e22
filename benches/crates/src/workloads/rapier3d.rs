use rapier3d::prelude::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder, Vector};

use crate::case::{Job, Size, Workload, job};
use crate::inputs;

// Even the small scene has over 64 pairs in contact, from which the crate uses `broadcast`.
pub const BOXES: Workload = Workload {
    name: "rapier3d",
    sizes: &[Size::Small(5), Size::Large(20)],
    prepare: boxes,
    timed: true,
};

const LAYERS: usize = 4;
const STEPS: usize = 20;

/// Simulates crooked stacks of boxes, with that many stacks on a side.
fn boxes(side: usize) -> Job {
    let places: Vec<Vector> = (0..side * side * LAYERS)
        .zip(inputs::fractions(7))
        .map(|(i, shift)| {
            let [x, z, y] = [i % side, i / side % side, i / (side * side)].map(|n| n as f32);
            Vector::new(1.5 * x + 0.45 * shift, y + 1.0, 1.5 * z - 0.45 * shift)
        })
        .collect();
    job(move || simulate(&places), |poses| poses)
}

/// The bits of each body's final position and rotation.
fn simulate(places: &[Vector]) -> Vec<u32> {
    let mut world = PhysicsWorld::new();
    world.insert(
        RigidBodyBuilder::fixed(),
        ColliderBuilder::cuboid(100.0, 0.5, 100.0),
    );
    for &place in places {
        let body = RigidBodyBuilder::dynamic().translation(place);
        world.insert(body, ColliderBuilder::cuboid(0.5, 0.5, 0.5));
    }
    for _ in 0..STEPS {
        world.step();
    }
    let poses = world.bodies.iter().flat_map(|(_, body)| {
        let position = body.translation().to_array();
        position.into_iter().chain(body.rotation().to_array())
    });
    poses.map(f32::to_bits).collect()
}
