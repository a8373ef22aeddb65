//! MagicaVoxel. A voxel's value is its palette index, and 0 is air. As in the editor, z is up.

use crate::options::choose;
use crate::values::{Code, Values, checked_bounds};
use crate::{Contents, Error, Options, Value};
use dot_vox::{Dict, DotVoxData, Model, SceneNode};
use gridleap::{Cell, Point};
use std::array::from_fn;

/// A scene may place one model many times, so a small file can describe any number of voxels.
const MAX_VOXELS: usize = 1 << 26;

pub fn read(bytes: &[u8], options: &Options, contents: &mut Contents) -> Result<Values, Error> {
    let data = parse(bytes)?;
    let mut placed = if data.scenes.is_empty() {
        // Without a scene, several models are the frames of an animation.
        contents.levels = (0..data.models.len()).map(|frame| frame.to_string()).collect();
        let frame = choose("level", options.level.as_deref(), &contents.levels)?;
        vec![(&data.models[frame], Transform::IDENTITY)]
    } else if options.level.is_some() {
        return Err(Error::new("--level does not apply to a MagicaVoxel scene"));
    } else {
        place_models(&data, contents)?
    };
    match &mut placed[..] {
        [] => return Err(Error::new("the scene has no visible model")),
        // A lone model has the coordinates of the model editor, not of the world editor.
        [(model, transform)] => *transform = Transform { shift: pivot(model), ..Transform::IDENTITY },
        _ => {}
    }

    let (mut low, mut high) = ([i64::MAX; 3], [i64::MIN; 3]);
    for (model, transform) in &placed {
        for corner in [[0; 3], size(model).map(|n| n - 1)] {
            let corner = transform.place(model, corner);
            low = from_fn(|i| low[i].min(corner[i]));
            high = from_fn(|i| high[i].max(corner[i] + 1));
        }
    }
    let (origin, extent) = checked_bounds(low, high)?;
    if placed.iter().map(|(model, _)| model.voxels.len() as u64).sum::<u64>() > MAX_VOXELS as u64 {
        return Err(Error::new(format_args!("the scene has more than {MAX_VOXELS} solid voxels")));
    }
    let mut voxels = vec![];
    for (model, transform) in placed {
        for voxel in &model.voxels {
            let at = [voxel.x, voxel.y, voxel.z].map(i64::from);
            if (0..3).any(|i| at[i] >= size(model)[i]) {
                return Err(damaged("a voxel lies outside its model"));
            }
            let [x, y, z] = transform.place(model, at).map(|n| n as i32);
            voxels.push((Point { x, y, z }, Code::from(voxel.i) + 1));
        }
    }
    let mut palette = vec![Value::new(0, Some(Cell::FLOOR)).named("empty")];
    palette.extend((1..=255).map(|index| Value::new(index, Some(Cell::Wall))));
    Ok(Values { origin, ..Values::voxels(extent, palette, voxels) })
}

fn damaged(cause: &str) -> Error {
    Error::new(format_args!("the .vox file is damaged: {cause}"))
}

/// `dot_vox` drops the chunks it cannot parse, which would lose walls, so they are counted first.
fn parse(bytes: &[u8]) -> Result<DotVoxData, Error> {
    if !bytes.starts_with(b"VOX ") {
        return Err(Error::new("not a MagicaVoxel file: it does not begin with \"VOX \""));
    }
    let [_, mut chunks, _] = split_chunk(bytes.get(8..).unwrap_or_default())?;
    let (mut models, mut nodes) = (0, 0);
    while !chunks.is_empty() {
        let [id, children, rest] = split_chunk(chunks)?;
        if !children.is_empty() {
            return Err(damaged("its chunks are nested"));
        }
        models += usize::from(id == b"XYZI");
        nodes += usize::from(matches!(id, b"nTRN" | b"nGRP" | b"nSHP"));
        chunks = rest;
    }
    let data = dot_vox::load_bytes(bytes).map_err(damaged)?;
    if models == 0 || data.models.len() != models || data.scenes.len() != nodes {
        return Err(damaged("a model or a scene node is missing or unreadable"));
    }
    if data.models.iter().any(|model| size(model).contains(&0)) {
        return Err(damaged("a model has no size"));
    }
    Ok(data)
}

/// A chunk's id, its children, and the bytes after it.
fn split_chunk(bytes: &[u8]) -> Result<[&[u8]; 3], Error> {
    let length = |at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize);
    let split = || {
        let (children, rest) = bytes.get(12..)?.get(length(4)?..)?.split_at_checked(length(8)?)?;
        Some([&bytes[..4], children, rest])
    };
    split().ok_or_else(|| damaged("it is cut short"))
}

/// Each visible model of the scene, with its place in the world at the first frame.
fn place_models<'a>(data: &'a DotVoxData, contents: &mut Contents) -> Result<Vec<(&'a Model, Transform)>, Error> {
    let mut placed = vec![];
    let mut hidden = 0;
    let mut pending = vec![(0, Transform::IDENTITY)];
    // Objects share shapes but not groups, so a sound scene needs two visits for each node at most.
    let mut visits_left = 2 * data.scenes.len();
    while let Some((id, parent)) = pending.pop() {
        visits_left = visits_left.checked_sub(1).ok_or_else(|| damaged("its scene has a loop"))?;
        match data.scenes.get(id as usize).ok_or_else(|| damaged("a scene node is missing"))? {
            SceneNode::Transform { attributes, frames, child, layer_id } => {
                let layer = data.layers.get(*layer_id as usize);
                if attributes.get("_hidden").is_some_and(|flag| flag == "1")
                    || layer.is_some_and(|layer| layer.hidden())
                {
                    hidden += 1;
                    continue;
                }
                let own = frames.first().map_or(Some(Transform::IDENTITY), |frame| Transform::parse(&frame.attributes));
                pending.push((*child, parent.then(own.ok_or_else(|| damaged("a position is unreadable"))?)));
            }
            SceneNode::Group { children, .. } if pending.len() + children.len() > visits_left => {
                return Err(damaged("its scene has a loop"));
            }
            SceneNode::Group { children, .. } => pending.extend(children.iter().rev().map(|&child| (child, parent))),
            SceneNode::Shape { models, .. } => {
                let model = models.first().and_then(|first| data.models.get(first.model_id as usize));
                placed.push((model.ok_or_else(|| damaged("a model is missing"))?, parent));
            }
        }
    }
    if hidden > 0 {
        contents.notes.push(format!("left out hidden objects: {hidden}"));
    }
    Ok(placed)
}

fn size(model: &Model) -> [i64; 3] {
    [model.size.x, model.size.y, model.size.z].map(i64::from)
}

/// The corner of the grid that a model turns about.
fn pivot(model: &Model) -> [i64; 3] {
    size(model).map(|n| n / 2)
}

/// Output axis `i` is input axis `axes[i]` times `signs[i]`, plus `shift[i]`.
#[derive(Clone, Copy)]
struct Transform {
    axes: [usize; 3],
    signs: [i64; 3],
    shift: [i64; 3],
}

impl Transform {
    const IDENTITY: Self = Self { axes: [0, 1, 2], signs: [1; 3], shift: [0; 3] };

    /// `dot_vox`'s own accessors ignore a bad translation and panic on a bad rotation.
    fn parse(frame: &Dict) -> Option<Self> {
        let mut transform = Self::IDENTITY;
        if let Some(rotation) = frame.get("_r") {
            let bits: usize = rotation.trim().parse().ok()?;
            let (first, second) = (bits & 3, bits >> 2 & 3);
            if first == second || first == 3 || second == 3 {
                return None;
            }
            transform.axes = [first, second, 3 - first - second];
            transform.signs = from_fn(|i| if bits >> (4 + i) & 1 == 1 { -1 } else { 1 });
        }
        if let Some(translation) = frame.get("_t") {
            let numbers = translation.split_whitespace().map(|n| n.parse::<i32>().ok().map(i64::from));
            transform.shift = numbers.collect::<Option<Vec<_>>>()?.try_into().ok()?;
        }
        Some(transform)
    }

    fn apply(self, point: [i64; 3]) -> [i64; 3] {
        from_fn(|i| self.signs[i] * point[self.axes[i]] + self.shift[i])
    }

    fn then(self, child: Self) -> Self {
        Self {
            axes: self.axes.map(|axis| child.axes[axis]),
            signs: from_fn(|i| self.signs[i] * child.signs[self.axes[i]]),
            shift: self.apply(child.shift),
        }
    }

    /// The world cell of a model's voxel. A mirrored cell `[n, n + 1)` becomes `[-n - 1, -n)`.
    fn place(self, model: &Model, voxel: [i64; 3]) -> [i64; 3] {
        let corner = self.apply(from_fn(|i| voxel[i] - pivot(model)[i]));
        from_fn(|i| corner[i] + self.signs[i].min(0))
    }
}
