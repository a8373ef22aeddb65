use crate::wording::{listed, quoted};
use crate::{Error, Format};

/// Which part of a file to read, and what its values mean.
#[derive(Debug, Clone, Default)]
pub struct Options {
    /// The format, where the name and the bytes would suggest another.
    pub format: Option<Format>,
    /// The Tiled layer or group, or the LDtk IntGrid layer.
    pub layer: Option<String>,
    /// The LDtk level, or the frame of a MagicaVoxel animation.
    pub level: Option<String>,
    /// The path of the Tiled project that defines the map's classes, or of the LDtk project that a
    /// level file belongs to. [`load`](crate::load) looks for one beside the map and above it, and
    /// [`read`](crate::read()) asks its companions for this path.
    pub project: Option<String>,
    /// The values that are open, the rest being walls.
    pub walkable: Vec<String>,
    /// The values that are walls, the rest being open.
    pub walls: Vec<String>,
    /// Values that are open, each with the cost of entering it.
    pub costs: Vec<(String, f64)>,
    /// Values that are open unless `walls` names them, each with the kind that its cells get.
    pub kinds: Vec<(String, u8)>,
    /// Reads a picture's greys as costs: white is 1, the darkest grey is this, and black is a wall.
    pub grey_cost: Option<f64>,
}

impl Options {
    /// Refuses an option that would be ignored.
    pub(crate) fn check(&self, format: Format) -> Result<(), Error> {
        use Format::{Ldtk, Png, Tiled, Vox};
        for (option, given, applies) in [
            ("--layer", self.layer.is_some(), matches!(format, Tiled | Ldtk)),
            ("--level", self.level.is_some(), matches!(format, Ldtk | Vox)),
            ("--project", self.project.is_some(), matches!(format, Tiled | Ldtk)),
            ("--grey-cost", self.grey_cost.is_some(), format == Png),
        ] {
            if given && !applies {
                return Err(Error::new(format_args!("{option} does not apply to a {format} map")));
            }
        }
        if !self.walkable.is_empty() && !self.walls.is_empty() {
            return Err(Error::new("give --walkable or --walls, not both: each decides every cell"));
        }
        Ok(())
    }

    /// Whether the legend leaves nothing to the file.
    pub(crate) fn decides_every_value(&self) -> bool {
        !self.walkable.is_empty() || !self.walls.is_empty()
    }

    /// Every value that the legend names.
    pub(crate) fn named_values(&self) -> impl Iterator<Item = &str> {
        self.walkable.iter().chain(&self.walls).chain(self.terrain()).map(String::as_str)
    }

    /// The values that are given a cost or a kind.
    pub(crate) fn terrain(&self) -> impl Iterator<Item = &String> {
        self.costs.iter().map(|(value, _)| value).chain(self.kinds.iter().map(|(value, _)| value))
    }

    pub(crate) fn names(&self, value: &str) -> bool {
        self.named_values().any(|named| named == value)
    }
}

/// Picks from `paths` the one that `--{option}` names, in whole or by its last part, or the only
/// one there is.
pub(crate) fn choose(option: &str, wanted: Option<&str>, paths: &[String]) -> Result<usize, Error> {
    let list = |indices: &[usize]| listed(indices.iter().map(|&i| quoted(&paths[i])));
    let all: Vec<usize> = (0..paths.len()).collect();
    let Some(wanted) = wanted else {
        return match paths.len() {
            0 => Err(Error::new(format_args!("the file has no {option}s"))),
            1 => Ok(0),
            n => {
                Err(Error::choice(format_args!("there are {n} {option}s; choose one with --{option}: {}", list(&all))))
            }
        };
    };
    let last_part = |path: &str| path.rsplit('/').next().unwrap_or_default().to_lowercase();
    let tests: [&dyn Fn(&str) -> bool; 3] = [
        &|path| path == wanted,
        &|path| path.strip_suffix(wanted).is_some_and(|group| group.ends_with('/')),
        &|path| path.eq_ignore_ascii_case(wanted) || last_part(path) == wanted.to_lowercase(),
    ];
    for test in tests {
        let found: Vec<usize> = all.iter().copied().filter(|&i| test(&paths[i])).collect();
        match found[..] {
            [] => {}
            [only] => return Ok(only),
            _ => {
                return Err(Error::new(format_args!(
                    "several {option}s are called {}; give --{option} one of {}",
                    quoted(wanted),
                    list(&found)
                )));
            }
        }
    }
    Err(Error::new(format_args!(
        "no {option} with a grid is called {}; give --{option} one of {}",
        quoted(wanted),
        list(&all)
    )))
}
