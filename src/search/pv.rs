use super::MAX_PLY;

/// For each ply, the best line found from the node that is being searched there.
pub struct PvTable<M>(Vec<Vec<M>>);

impl<M: Copy> PvTable<M> {
    pub fn new() -> Self {
        PvTable((0..=MAX_PLY).map(|ply| Vec::with_capacity(MAX_PLY - ply)).collect())
    }

    pub fn line(&self, ply: usize) -> &[M] {
        &self.0[ply]
    }

    #[inline(always)]
    pub fn clear(&mut self, ply: usize) {
        self.0[ply].clear();
    }

    #[cold]
    pub fn replace(&mut self, ply: usize, line: impl Iterator<Item = M>) {
        self.0[ply].splice(.., line);
    }

    /// The line at `ply` becomes `mv` and then the line of the next ply.
    pub fn extend(&mut self, ply: usize, mv: M) {
        if let [line, rest, ..] = &mut self.0[ply..] {
            line.clear();
            line.push(mv);
            line.extend_from_slice(rest);
        }
    }
}
