use super::Window;

/// What a search is asked about a position.
#[derive(Clone, Copy)]
pub struct Query<M> {
    pub ply: usize,
    pub depth: i32,
    pub window: Window,
    /// Whether the node is expected to fail high.
    pub expects_cut: bool,
    /// A move to leave out, to learn whether it is the only good one.
    pub excluded: Option<M>,
}

impl<M> Query<M> {
    #[inline(always)]
    pub fn new(ply: usize, depth: i32, window: Window) -> Self {
        Query { ply, depth, window, expects_cut: false, excluded: None }
    }
}
