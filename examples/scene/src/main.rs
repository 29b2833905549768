//! The scene, on the page.

fn main() {
    example_scene::start(rekindle::Thread::Page);
}
