use super::{Board, Node};
use gridleap::{Point, Survey};

/// The cells that a unit covers.
#[derive(Debug)]
pub struct Body {
    /// Each cell's offset, as a point and between nodes. On hexes there is a list for each mix of odd and
    /// even column and row.
    lists: Vec<Vec<(Point, i32)>>,
}

impl Body {
    pub fn new(board: &Board, survey: &Survey) -> Self {
        let list = |at: Point| survey.body(at).map(|cell| (cell - at, board.offset(cell - at))).collect::<Vec<_>>();
        let mut lists = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|at| list(at.into())).to_vec();
        if lists.iter().all(|list| *list == lists[0]) {
            lists.truncate(1);
        }
        Self { lists }
    }

    /// Whether the unit covers its position and nothing else.
    pub fn is_one_cell(&self) -> bool {
        self.lists == [[(Point::default(), 0)]]
    }

    /// The nodes under the unit at a position where it fits, or once did.
    #[inline]
    pub fn cover<'a>(&'a self, board: &'a Board, at: Node) -> impl Iterator<Item = Node> + Clone + use<'a> {
        (0..self.lists[0].len()).filter_map(move |place| self.nth(board, at, place))
    }

    #[inline(always)]
    pub fn nth(&self, board: &Board, at: Node, place: usize) -> Option<Node> {
        if let ([list], false) = (&self.lists[..], board.wraps) {
            return list.get(place).map(|&(_, offset)| at.wrapping_add_signed(offset));
        }
        let cell = board.cell(at);
        let list = &self.lists[(cell.x & 1 | (cell.y & 1) << 1) as usize % self.lists.len()];
        list.get(place).map(|&(delta, _)| board.across_seams(cell + delta))
    }
}
