//! The scene, in a worker.

fn main() {
    example_scene::start(rekindle::Thread::Worker);
}
