//! What a device is opened with.

/// Where the app's Rust code and its WebGL calls run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Thread {
    /// On the page.
    Page,
    /// In a worker, on an `OffscreenCanvas`. The worker runs `main` again, up to its call of [`run`](crate::run).
    Worker,
}

/// When the app draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Redraw {
    /// Every animation frame, while the page is visible.
    Continuous,
    /// At the start, after a resize or a loss, and after [`Device::request_redraw`](crate::Device::request_redraw).
    OnDemand,
}

/// The settings of a device and its loop. Start from [`Config::default`].
#[derive(Clone, Copy, Debug)]
pub struct Config {
    /// A CSS selector; `"#app"` by default. A `<canvas>` is drawn to. Any other element gets a canvas that fills it,
    /// which recovers sooner because rekindle may replace it. Give the element its size with CSS.
    pub element: &'static str,
    /// Where [`run`](crate::run) runs the app; the page by default.
    pub thread: Thread,
    /// When it draws; continuously by default.
    pub redraw: Redraw,
    /// Gives the canvas a depth buffer.
    pub depth: bool,
    /// Gives the canvas a stencil buffer.
    pub stencil: bool,
    /// Multisamples the canvas.
    pub antialias: bool,
    /// Lets the page show through the canvas, by its premultiplied alpha.
    pub transparent: bool,
    /// The most canvas pixels per CSS pixel; unlimited by default.
    pub max_pixel_ratio: f32,
    /// Shows the "Restoring graphics" notice; on by default.
    pub notice: bool,
    /// Keeps a recent picture to show during an outage; on by default.
    pub keep_picture: bool,
    /// Lets large textures show as small stand-ins in the first frames after a loss; on by default.
    pub stand_ins: bool,
    /// Milliseconds per frame for bringing back what the frame does not need yet; 4 by default.
    pub restore_budget_ms: f32,
    /// Visible milliseconds of outage after which the notice offers a reload; 10,000 by default.
    pub deadline_ms: f32,
    /// GPU bytes above which the kept textures used least recently are evicted; unlimited by default.
    pub gpu_budget: u64,
    /// The bound on the journal, past which drawn content may come back stale; 48 MiB by default.
    pub journal_bytes: u64,
    /// Vertices, over all instances, above which a draw is split so that it cannot trip the system's watchdog;
    /// 2²² by default.
    pub max_draw_vertices: u32,
    /// Asks WebGL for errors after each operation, which stalls; on in debug builds.
    pub validate: bool,
    /// Obeys `?lose-context`, `?chaos=SEED` and `?overlay` in the page's URL; on in debug builds.
    pub dev_tools: bool,
}

impl Default for Config {
    fn default() -> Self {
        Config {
            element: "#app",
            thread: Thread::Page,
            redraw: Redraw::Continuous,
            depth: false,
            stencil: false,
            antialias: false,
            transparent: false,
            max_pixel_ratio: f32::INFINITY,
            notice: true,
            keep_picture: true,
            stand_ins: true,
            restore_budget_ms: rekindle_core::lifecycle::FILL_BUDGET_MS as f32,
            deadline_ms: 10_000.0,
            gpu_budget: u64::MAX,
            journal_bytes: rekindle_core::Options::default().journal_bytes,
            max_draw_vertices: 1 << 22,
            validate: cfg!(debug_assertions),
            dev_tools: cfg!(debug_assertions),
        }
    }
}
