//! Relabelling a hypergraph's vertices, so that most isomorphic ones become equal.

use crate::count::members;

/// The most vertices, whose sets index a table.
pub(super) const MAX_VERTICES: usize = 22;

/// For each vertex, a hash of how the hypergraph looks from it.
type Labels = [u32; MAX_VERTICES];

/// Orders the vertices of each colour by their labels. A hypergraph is a bit set of `edges`.
pub(super) struct Relabeller<'a> {
    /// For each vertex, the first of its colour.
    colours: &'a [usize],
    edges: &'a [u32],
    /// The place in `edges` of each bit set that is an edge.
    places: Vec<u8>,
}

impl<'a> Relabeller<'a> {
    pub fn new(colours: &'a [usize], edges: &'a [u32]) -> Self {
        let mut places = vec![0; 1 << colours.len()];
        (0..).zip(edges).for_each(|(place, &edge)| places[edge as usize] = place);
        Self { colours, edges, places }
    }

    /// Whether any two vertices share a colour.
    pub fn has_choice(&self) -> bool {
        self.colours.iter().enumerate().any(|(vertex, &first)| vertex != first)
    }

    /// Quick, but it leaves ties as they fall.
    pub fn roughly(&self, form: u64) -> u64 {
        if self.has_choice() {
            self.sorted(form, &self.refined(form, self.start(), 2))
        } else {
            form
        }
    }

    /// Breaks each tie by singling out one vertex, and lets the others feel that.
    pub fn thoroughly(&self, form: u64) -> u64 {
        let mut labels = self.refined(form, self.start(), 4);
        for _ in self.colours {
            let is_tied = |&vertex: &usize| labels[..vertex].contains(&labels[vertex]);
            let tied = (0..self.colours.len()).filter(is_tied).min_by_key(|&vertex| labels[vertex]);
            let Some(vertex) = tied else { break };
            labels[vertex] = scramble(labels[vertex]);
            labels = self.refined(form, labels, 3);
        }
        self.sorted(form, &labels)
    }

    fn start(&self) -> Labels {
        let mut labels = Labels::default();
        labels.iter_mut().zip(self.colours).for_each(|(label, &c)| *label = scramble(c as u32));
        labels
    }

    /// Colour refinement: in each round a vertex takes in the labels on its edges.
    fn refined(&self, form: u64, mut labels: Labels, rounds: usize) -> Labels {
        for _ in 0..rounds {
            let old = labels;
            for edge in self.edges_of(form) {
                let hash = scramble(members(edge).fold(0, |sum, v| old[v].wrapping_add(sum)));
                members(edge).for_each(|v| labels[v] = labels[v].wrapping_add(hash));
            }
            labels.iter_mut().for_each(|label| *label = scramble(*label));
        }
        labels
    }

    fn sorted(&self, form: u64, labels: &Labels) -> u64 {
        let mut moved = [0; MAX_VERTICES];
        for (v, &first) in self.colours.iter().enumerate() {
            moved[v] = v;
            for u in first..v {
                let overtakes = usize::from(labels[v] < labels[u]);
                moved[u] += overtakes;
                moved[v] -= overtakes;
            }
        }
        let image = |edge| members(edge).fold(0, |image, v| image | 1 << moved[v]);
        self.edges_of(form).fold(0, |form, edge| form | 1 << self.places[image(edge)])
    }

    fn edges_of(&self, form: u64) -> impl Iterator<Item = u64> {
        members(form).map(|place| self.edges[place].into())
    }
}

fn scramble(label: u32) -> u32 {
    let spread = label.wrapping_add(1).wrapping_mul(0x9E37_79B1);
    (spread ^ spread >> 15).wrapping_mul(0x85EB_CA6B).rotate_left(13)
}
