//! Cuts a very long draw into pieces that draw the same, so that none can trip the system's watchdog.

use std::ops::Range;

use crate::state::Topology;

/// The vertices that a piece must advance by a multiple of, and those that it shares with the next.
fn seam(topology: Topology, indexed: bool) -> Option<(u32, u32)> {
    match topology {
        Topology::Points => Some((1, 0)),
        // A restart index can shift where primitives begin, though only strips have a use for one.
        Topology::Lines => Some((2, 0)),
        Topology::Triangles => Some((3, 0)),
        Topology::LineStrip => Some((1, 1)),
        Topology::TriangleStrip => (!indexed).then_some((2, 2)),
    }
}

pub(super) struct Splitter {
    pub topology: Topology,
    pub indexed: bool,
    /// The shader reads `gl_InstanceID`, which starts again in each piece.
    pub counts_instances: bool,
    pub max_vertices: u32,
}

impl Splitter {
    /// Calls `draw` with the vertices and the instances of each piece, in drawing order.
    pub fn split(&self, vertices: Range<u32>, instances: Range<u32>, draw: &mut dyn FnMut(Range<u32>, Range<u32>)) {
        let (count, all) = (vertices.len() as u32, instances.len() as u32);
        let at_once = if self.counts_instances { all } else { (self.max_vertices / count).clamp(1, all) };
        let (step, shared) = match seam(self.topology, self.indexed) {
            Some((unit, shared)) if at_once == 1 && count > self.max_vertices => {
                ((self.max_vertices.saturating_sub(shared) / unit).max(1) * unit, shared)
            }
            _ => (count, 0),
        };
        for instance in instances.clone().step_by(at_once as usize) {
            for first in (vertices.start..vertices.end.saturating_sub(shared)).step_by(step as usize) {
                draw(
                    first..(first + step + shared).min(vertices.end),
                    instance..(instance + at_once).min(instances.end),
                );
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pieces(topology: Topology, counts_instances: bool, vertices: u32, instances: u32) -> Vec<[u32; 4]> {
        let mut pieces = Vec::new();
        let splitter = Splitter { topology, indexed: false, counts_instances, max_vertices: 10 };
        splitter.split(0..vertices, 0..instances, &mut |v, i| pieces.push([v.start, v.end, i.start, i.end]));
        pieces
    }

    #[test]
    fn instances_are_split_first() {
        assert_eq!(pieces(Topology::Triangles, false, 3, 7), [[0, 3, 0, 3], [0, 3, 3, 6], [0, 3, 6, 7]]);
        assert_eq!(pieces(Topology::Triangles, true, 3, 7), [[0, 3, 0, 7]]);
    }

    #[test]
    fn a_long_instance_is_split_between_primitives() {
        assert_eq!(
            pieces(Topology::Triangles, false, 12, 2),
            [[0, 9, 0, 1], [9, 12, 0, 1], [0, 9, 1, 2], [9, 12, 1, 2]]
        );
    }

    #[test]
    fn a_strip_keeps_its_winding_and_its_seam() {
        assert_eq!(pieces(Topology::TriangleStrip, false, 18, 1), [[0, 10, 0, 1], [8, 18, 0, 1]]);
    }
}
