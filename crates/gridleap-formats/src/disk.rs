use crate::{Error, Format, MapFile, Options};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{self, Path, PathBuf};

/// The largest file that is read, in bytes.
pub const MAX_FILE_BYTES: u64 = 1 << 30;

/// Reads the map at `path`, with its project and the tilesets, templates and level files it refers to.
pub fn load(path: impl AsRef<Path>, options: &Options) -> Result<MapFile, Error> {
    let path = path.as_ref();
    let folder = path.parent().unwrap_or(Path::new(""));
    let (name, bytes) = (path.to_string_lossy(), read_file(path)?);
    let project = match (&options.project, options.format.unwrap_or_else(|| Format::detect(&name, &bytes))) {
        // Companions are found from the map's folder, and the caller's path starts at the working one.
        (Some(project), _) => Some(path::absolute(project).unwrap_or_else(|_| project.into())),
        (None, Format::Tiled) => find_project(path, "tiled-project"),
        (None, Format::Ldtk) => find_project(path, "ldtk"),
        _ => None,
    };
    let options = Options { project: project.map(|path| path.to_string_lossy().into()), ..options.clone() };
    crate::read(&name, &bytes, &options, &mut |companion| {
        let path = folder.join(companion);
        // A map must not make us wait on a pipe or read from a device.
        if !path.metadata()?.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        }
        read_limited(&path)
    })
}

/// The project in the nearest folder that has any. Of several, it is the one named after the map or its folder.
fn find_project(map: &Path, extension: &str) -> Option<PathBuf> {
    let map = map.canonicalize().ok()?;
    let projects_in = |folder| {
        let paths = fs::read_dir(folder).ok()?.flatten().map(|entry| entry.path());
        let projects: Vec<_> =
            paths.filter(|path| path.extension() == Some(extension.as_ref()) && path.is_file()).collect();
        (!projects.is_empty()).then_some(projects)
    };
    let mut projects = map.ancestors().skip(1).find_map(projects_in)?;
    if projects.len() > 1 {
        projects
            .retain(|project| [map.file_stem(), map.parent().and_then(Path::file_name)].contains(&project.file_stem()));
    }
    projects.pop().filter(|only| projects.is_empty() && only.to_str().is_some())
}

/// The bytes of a file of at most [`MAX_FILE_BYTES`].
pub fn read_file(path: impl AsRef<Path>) -> Result<Vec<u8>, Error> {
    let path = path.as_ref();
    read_limited(path).map_err(|error| Error::new(format_args!("cannot read {}: {error}", path.display())))
}

fn read_limited(path: &Path) -> io::Result<Vec<u8>> {
    let too_large = || io::Error::other("it is larger than the limit of 1 GiB");
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    if length > MAX_FILE_BYTES {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(length as usize);
    if file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_FILE_BYTES {
        return Err(too_large());
    }
    Ok(bytes)
}
