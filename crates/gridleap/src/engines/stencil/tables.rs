use crate::geometry::{Lattice, Line};
use crate::grid::PaddedIndex;
use crate::movement::{Choice, Corners, Move, MoveSet};
use crate::{Bounds, Point};

/// Tables that turn the walls around a cell into the moves worth trying from it.
///
/// Each row of the window around the cell looks up the moves that it has nothing against, and the
/// answers are intersected. A set of moves is a bit mask over the cell's list.
#[derive(Debug)]
pub(crate) struct Stencil {
    /// 3 or 5 on a flat map, 9 on voxels.
    pub rows: usize,
    /// Whether every move that may be legal surely is.
    pub exact: bool,
    /// The moves after which, on open ground, only the same move is worth trying.
    pub rays: u32,
    /// By row and its bits. Low half: moves that may be legal. High half: moves that surely are.
    legal: Vec<u64>,
    /// By the move that arrived, row and bits: moves to cells that another order of moves reaches
    /// as cheaply, provided that the window's terrain is all alike. Empty for custom moves.
    redundant: Vec<[u32; 8]>,
    /// For a 3 x 3 window, the moves worth trying by arrival (the last for none) and whole window.
    wanted: Vec<[u8; 512]>,
}

impl Stencil {
    /// One stencil for each list of moves, or none if the moves do not fit one.
    #[inline]
    pub fn of(move_set: &MoveSet) -> &[Self] {
        move_set.derived(Self::all).as_slice()
    }

    /// The cells in each row of a window of this many rows.
    pub const fn width(rows: usize) -> u32 {
        if rows == 5 { 5 } else { 3 }
    }

    /// From a cell to the first cell of each row of its window.
    #[inline(always)]
    pub fn rows<const ROWS: usize>() -> [Point; ROWS] {
        let (width, reach) = (Self::width(ROWS) as i32, Self::width(ROWS) as i32 / 2);
        std::array::from_fn(|row| Point::new(-reach, row as i32 % width - reach, row as i32 / width - ROWS as i32 / 9))
    }

    /// The moves worth trying after a move of this number (after any, for a greater number), and the
    /// moves that are surely legal.
    #[inline(always)]
    pub fn look_up<const ROWS: usize>(&self, arrival: u8, window: [usize; ROWS]) -> (u32, u32) {
        if ROWS == 3 {
            let wanted = &self.wanted[..9][usize::from(arrival).min(8)];
            return (wanted[(window[0] | window[1] << 3 | window[2] << 6) % 512].into(), !0);
        }
        self.intersect(arrival, window)
    }

    #[inline(always)]
    fn intersect<const ROWS: usize>(&self, arrival: u8, window: [usize; ROWS]) -> (u32, u32) {
        let legal = &self.legal[..ROWS << Self::width(ROWS)];
        let legal = (0..ROWS).fold(!0, |set, row| set & legal[row << Self::width(ROWS) | window[row]]);
        let redundant = self.redundant.as_chunks::<ROWS>().0.get(usize::from(arrival));
        let redundant = redundant.map_or(0, |rows| (0..ROWS).fold(!0, |set, row| set & rows[row][window[row] % 8]));
        (legal as u32 & !redundant, (legal >> 32) as u32)
    }

    fn all(move_set: &MoveSet) -> Vec<Self> {
        let most_moves = if (move_set.dimensions, move_set.reach) == (2, 1) { 8 } else { 32 };
        let fits = move_set.reach <= PaddedIndex::padding(move_set.dimensions)
            && move_set.lists.iter().all(|list| list.len() <= most_moves);
        if !fits
            || !move_set.moves().all(Move::is_small)
            || move_set.has_step_size()
            || move_set.gait.is_some()
            || move_set.choice == Choice::Callback
        {
            return Vec::new();
        }
        (0..move_set.lists.len() as i32)
            .map(|parity| Self::new(move_set, Point::splat(parity, move_set.dimensions)))
            .collect()
    }

    /// The stencil for cells that use the same list as `cell`.
    fn new(move_set: &MoveSet, cell: Point) -> Self {
        let reach = Point::splat(move_set.reach, move_set.dimensions);
        let window = Bounds::new(cell - reach, cell + reach);
        let (rows, width) = (window.rows().collect::<Vec<_>>(), window.size().x as u32);
        // For each row and its bits, which of these lists of cells has none that is a wall there.
        let table = |needs: Vec<Option<Vec<Point>>>| {
            let row_table = |&row: &Point| {
                let in_row = |cells: &Vec<Point>| {
                    let cells = cells.iter().filter(|cell| (cell.y, cell.z) == (row.y, row.z));
                    cells.fold(0u32, |mask, cell| mask | 1 << (cell.x - row.x))
                };
                let masks: Vec<_> = needs.iter().map(|cells| cells.as_ref().map(in_row)).collect();
                (0..1u32 << width).map(move |bits| {
                    let holds = |mask: &Option<u32>| mask.is_some_and(|mask| bits & mask == mask);
                    masks.iter().rev().fold(0u32, |set, mask| set << 1 | u32::from(holds(mask)))
                })
            };
            rows.iter().flat_map(row_table).collect::<Vec<u32>>()
        };
        let moves = &move_set.lists[move_set.list_at(cell)];
        let legal_if =
            |corners| table(moves.iter().map(|step| Some(cells_needed(move_set, corners, cell, step))).collect());
        // Cutting corners needs one of several cells, which rows taken one by one cannot say.
        let surely = if move_set.corners == Corners::Cut { Corners::Avoid } else { move_set.corners };
        let maybe = if move_set.corners == Corners::Cut { Corners::Tunnel } else { move_set.corners };
        let halves = legal_if(maybe).into_iter().zip(legal_if(surely));
        let legal: Vec<u64> = halves.map(|(maybe, surely)| u64::from(maybe) | u64::from(surely) << 32).collect();

        let redundant_after = |arrival| {
            table((0..moves.len()).map(|next| detour(move_set, surely, window, cell, [arrival, next])).collect())
        };
        let arrivals = if move_set.is_standard() { moves.len() } else { 0 };
        let redundant = (0..arrivals).flat_map(redundant_after).collect::<Vec<u32>>().as_chunks().0.to_vec();
        let exact = legal.iter().all(|&sets| sets as u32 == (sets >> 32) as u32);
        let all_moves = u32::MAX >> (32 - moves.len().max(1));
        let on_open_ground = |rows: &[[u32; 8]]| rows.iter().fold(!0, |set, row| set & row[7]);
        let is_ray =
            |(index, rows): (usize, &[[u32; 8]])| u32::from(all_moves & !on_open_ground(rows) == 1 << index) << index;
        let rays = redundant.chunks(rows.len()).enumerate().map(is_ray).sum();
        let stencil = Self { rows: rows.len(), exact, rays, legal, redundant, wanted: Vec::new() };
        if rows.len() != 3 {
            return stencil;
        }
        // A whole window fits one table, which can also say that either of two flanks will do.
        let uncut: [u8; 512] = std::array::from_fn(|window| {
            let open = |delta: Point| delta == Point::ZERO || window >> (4 + 3 * delta.y + delta.x) & 1 == 1;
            let flanks =
                |step: &Move| step.flanks.unwrap_or([Point { x: 0, ..step.delta }, Point { y: 0, ..step.delta }]);
            let passes = |step: &Move| {
                let [flank, other_flank] = flanks(step).map(|flank| u64::from(open(flank)));
                move_set.corners.allows_between(flank, other_flank) as u8 & 1
            };
            moves.iter().rev().fold(0, |set, step| set << 1 | passes(step))
        });
        let wanted = |arrival: u8, window: usize| {
            let (wanted, sure) = stencil.intersect(arrival, [window % 8, window / 8 % 8, window / 64]);
            wanted as u8 & (sure as u8 | uncut[window])
        };
        let wanted = (0..9).map(|arrival| std::array::from_fn(|window| wanted(arrival, window))).collect();
        Self { exact: true, wanted, ..stencil }
    }
}

/// The cells, other than `from`, that must be open for a move to avoid or to tunnel through corners.
fn cells_needed(move_set: &MoveSet, corners: Corners, from: Point, step: &Move) -> Vec<Point> {
    let to = from + step.delta;
    if step.leap || move_set.lattice != Lattice::Square {
        let flanks = step.flanks.filter(|_| corners.minds_walls()).into_iter().flatten();
        return flanks.map(|flank| from + flank).chain([to]).collect();
    }
    let mut cells = Vec::new();
    Line::new(move_set.lattice, from, to).fold(from, |previous, next| {
        corners.allows(previous, next, &mut |_, cell, must_be_open| {
            cells.extend((must_be_open || cell == next).then_some(cell).filter(|&cell| cell != from));
            true
        });
        next
    });
    cells
}

/// The cells needed by the best way to do without a pair of moves that meet at `cell`.
///
/// A way is better if it is cheaper, or as cheap and its last move comes earlier in the list. Every
/// cell keeps the shortest path whose last move comes earliest, so nothing is lost.
fn detour(move_set: &MoveSet, corners: Corners, window: Bounds, cell: Point, pair: [usize; 2]) -> Option<Vec<Point>> {
    let list = |cell| &move_set.lists[move_set.list_at(cell)];
    let move_between = |from, to| list(from).iter().enumerate().find(|(_, step)| from + step.delta == to);
    let from =
        list(cell).iter().map(|back| cell + back.delta).find(|&from| from + list(from)[pair[0]].delta == cell)?;
    let to = cell + list(cell)[pair[1]].delta;
    if to == from {
        return Some(Vec::new());
    }
    let standard = (list(from)[pair[0]].fixed_cost + list(cell)[pair[1]].fixed_cost, pair[1]);
    let direct = move_between(from, to).map(|(rank, step)| ((step.fixed_cost, rank), step, None));
    let indirect = list(from).iter().filter(|first| window.contains(from + first.delta)).filter_map(|first| {
        let (rank, second) = move_between(from + first.delta, to)?;
        Some(((first.fixed_cost + second.fixed_cost, rank), first, Some(second)))
    });
    let (merit, first, second) = direct.into_iter().chain(indirect).min_by_key(|way| way.0)?;
    (merit < standard).then(|| {
        let mut cells = cells_needed(move_set, corners, from, first);
        cells.extend(second.into_iter().flat_map(|second| cells_needed(move_set, corners, from + first.delta, second)));
        cells.retain(|&cell| cell != from);
        cells
    })
}
