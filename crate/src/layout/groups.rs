//! Places the groups: one that feeds another stands to its left.

use super::pack::{corners, extent};
use super::{Edge, Graph, Node, Point, Size, point, rank, size};

/// What a group keeps free for its border, its name and the labels of the edges that leave it.
const MARGIN: Size = size(130.0, 90.0);

/// Where each group's top left corner goes.
pub fn arrange(graph: &Graph, sizes: &[Size]) -> Vec<Point> {
    let mut groups =
        Graph { nodes: sizes.iter().map(|&size| Node { size, group: 0 }).collect(), edges: Vec::new() };
    for edge in &graph.edges {
        let [from, to] = [edge.from, edge.to].map(|node| graph.nodes[node].group);
        groups.edges.extend((from != to).then_some(Edge { from, to, label: None, aside: false }));
    }
    let ranks = rank::ranks(&groups);
    let (mut places, mut left, mut middle) = (vec![Point::default(); sizes.len()], 0.0, None);
    for rank in 0..=ranks.iter().copied().max().unwrap_or(0) {
        let members = (0..sizes.len()).filter(|&group| ranks[group] == rank);
        let padded = members
            .clone()
            .map(|group| size(sizes[group].width + MARGIN.width, sizes[group].height + MARGIN.height));
        let padded: Vec<Size> = padded.collect();
        let corners = corners(&padded, padded.len());
        let Size { width, height } = extent(&corners, &padded);
        let by = point(left, *middle.get_or_insert(height / 2.0) - height / 2.0);
        members.zip(corners).for_each(|(group, corner)| places[group] = corner + by);
        left += width + MARGIN.width;
    }
    places
}
