//! Moving, turning sprites in macroquad.

use bench_scenes::{TILE, movers, tile};
use macroquad::prelude::*;

#[link(wasm_import_module = "env")]
unsafe extern "C" {
    safe fn sprite_count() -> usize;
}

fn conf() -> macroquad::conf::Conf {
    // The largest batches that its 16-bit indices allow; the default would take twelve times the draws.
    macroquad::conf::Conf { draw_call_vertex_capacity: 40_000, draw_call_index_capacity: 60_000, ..Default::default() }
}

#[macroquad::main(conf)]
async fn main() {
    let texture = Texture2D::from_rgba8(TILE as u16, TILE as u16, &tile(0));
    let mut movers = movers(sprite_count());
    loop {
        clear_background(BLACK);
        for mover in &mut movers {
            mover.step();
            let [x, y] = mover.position.map(|centre| centre - TILE as f32 / 2.0);
            draw_texture_ex(
                &texture,
                x,
                y,
                WHITE,
                DrawTextureParams { rotation: mover.rotation, ..Default::default() },
            );
        }
        next_frame().await;
    }
}
