//! Laying the finished labels out for lookups.

use super::corners::CornerGraph;
use super::routes::Routes;
use super::scanner::CornerScanner;
use super::{Corner, HubLabel, HubLabels};
use crate::Result;
use crate::index::Pace;
use crate::memory::with_capacity;

/// By corner: its hubs with their distances, and for each of those its route and the heading that begins it.
type Lists = (Vec<Vec<(u32, u32)>>, Vec<Vec<(u32, u8)>>);

pub(super) async fn lay_out(
    scanner: CornerScanner,
    CornerGraph { ranks, cells, .. }: CornerGraph,
    (hubs, ways): Lists,
    routes: Routes,
    pace: &Pace,
) -> Result<HubLabels> {
    // A corner's label for itself is left out.
    let count = hubs.iter().map(Vec::len).sum::<usize>() - cells.len();
    let (mut corners, mut labels, mut route_starts) =
        (with_capacity(cells.len())?, with_capacity(count)?, with_capacity(count)?);
    for ((cell, hubs), ways) in cells.into_iter().zip(hubs).zip(ways) {
        let (first, around) = (labels.len(), scanner.headings_around(cell));
        let mut onward = [[0; 2]; 8];
        for leaving in around.clone() {
            let from = (labels.len() - first) as u16;
            for (&(hub, distance), &(route, _)) in
                hubs.iter().zip(&ways).filter(|(hub, way)| way.1 == leaving && hub.1 > 0)
            {
                labels.push(HubLabel { hub, distance });
                route_starts.push(route);
            }
            let until = (labels.len() - first) as u16;
            for arrival in around.clone().filter(|&arrival| until > from && !scanner.is_detour(cell, arrival, leaving))
            {
                let [first, count] = &mut onward[usize::from(arrival)];
                *first = if *count == 0 { from } else { *first };
                *count = until - *first;
            }
        }
        let count = (labels.len() - first) as u16;
        corners.push(Corner { first: first as u32, count, onward });
        pace.after(300 + 20 * u64::from(count)).await;
    }
    Ok(HubLabels { scanner, ranks, corners, labels, route_starts, routes })
}
