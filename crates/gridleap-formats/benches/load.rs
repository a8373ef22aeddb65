//! Times each reader, from bytes in memory to a built map, on a small and a large generated map.
//!
//! `GRIDLEAP_SEED` repeats the maps of an earlier run.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::Compression;
use flate2::read::ZlibEncoder;
use gridleap_formats::{Options, no_companions, read};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use std::hash::{BuildHasher, RandomState};
use std::io::Read;
use std::time::Instant;

/// Scattered walls, a fifth of the cells: the worst case for runs and for compression.
struct Walls {
    side: usize,
    cells: Vec<bool>,
}

impl Walls {
    fn new(side: usize, seed: u64) -> Self {
        let states = std::iter::successors(Some(seed << 1 | 1), |n| Some(n.wrapping_mul(6_364_136_223_846_793_005)));
        Self { side, cells: states.map(|state| (state >> 40) % 5 == 0).take(side * side).collect() }
    }

    fn rows(&self, [floor, wall]: [&str; 2]) -> String {
        let symbols = |row: &[bool]| row.iter().map(|&is_wall| if is_wall { wall } else { floor }).collect::<String>();
        self.cells.chunks(self.side).map(|row| symbols(row) + "\n").collect()
    }

    fn numbers(&self) -> String {
        self.rows(["0,", "1,"]).trim_end_matches([',', '\n']).into()
    }

    fn tile_bytes(&self) -> Vec<u8> {
        self.cells.iter().flat_map(|&wall| u32::from(wall).to_le_bytes()).collect()
    }

    fn tmx(&self, attributes: &str, data: &str) -> String {
        let side = self.side;
        format!(r#"<map width="{side}" height="{side}"><layer name="A"><data {attributes}>{data}</data></layer></map>"#)
    }

    fn packed_tmx(&self, compression: &str, bytes: &[u8]) -> String {
        self.tmx(&format!(r#"encoding="base64" compression="{compression}""#), &BASE64_STANDARD.encode(bytes))
    }

    /// The same cells as layers of 256x256 voxels.
    fn voxels(&self) -> (usize, impl Iterator<Item = [usize; 3]>) {
        let walls = (0..self.cells.len()).filter(|&i| self.cells[i]);
        (self.cells.len() >> 16, walls.map(|i| [i & 255, i >> 8 & 255, i >> 16]))
    }

    /// As objects, the first cells are each a square of 8x8.
    fn count(&self, name: &str) -> usize {
        let area = if name == "objects.tmx" { 64 } else { 1 };
        area * self.cells[..self.cells.len() / area].iter().filter(|&&wall| wall).count()
    }

    fn file(&self, name: &str) -> Vec<u8> {
        let side = self.side;
        let text = match name {
            "text.txt" => self.rows([".", "#"]),
            "table.csv" => self.numbers(),
            "movingai.map" => format!("type octile\nheight {side}\nwidth {side}\nmap\n{}", self.rows([".", "@"])),
            "csv.tmx" => self.tmx(r#"encoding="csv""#, &self.numbers()),
            "xml.tmx" => self.tmx("", &self.rows(["<tile/>", r#"<tile gid="1"/>"#])),
            "zlib.tmx" => {
                let mut bytes = vec![];
                ZlibEncoder::new(&self.tile_bytes()[..], Compression::fast()).read_to_end(&mut bytes).unwrap();
                self.packed_tmx("zlib", &bytes)
            }
            "zstd.tmx" => self.packed_tmx("zstd", &compress_to_vec(&self.tile_bytes()[..], CompressionLevel::Fastest)),
            "objects.tmx" => {
                let object =
                    |i| format!(r#"<object x="{}" y="{}" width="8" height="8"/>"#, i * 8 % side, i * 8 / side * 8);
                let objects: String = (0..self.cells.len() / 64).filter(|&i| self.cells[i]).map(object).collect();
                let size = format!(r#"width="{side}" height="{side}" tilewidth="1" tileheight="1""#);
                format!(r#"<map {size}><objectgroup name="A">{objects}</objectgroup></map>"#)
            }
            "array.tmj" => {
                let (size, data) = (format!(r#""width":{side},"height":{side}"#), self.numbers());
                let layer = format!(r#"{{"type":"tilelayer","name":"A",{size},"data":[{data}]}}"#);
                format!(r#"{{"orientation":"orthogonal",{size},"layers":[{layer}]}}"#)
            }
            "level.ldtkl" => {
                let grid = format!(r#""__cWid":{side},"__cHei":{side},"intGridCsv":[{}]"#, self.numbers());
                format!(r#"{{"layerInstances":[{{"__identifier":"Walls","__type":"IntGrid",{grid}}}]}}"#)
            }
            "voxels.3dmap" => {
                let (depth, voxels) = self.voxels();
                format!("voxel 256 256 {depth}\n")
                    + &voxels.map(|[x, y, z]| format!("{x} {y} {z}\n")).collect::<String>()
            }
            "grey.png" => return self.png(),
            _ => return self.vox(),
        };
        text.into()
    }

    fn png(&self) -> Vec<u8> {
        let mut bytes = vec![];
        let pixels: Vec<u8> = self.cells.iter().map(|&wall| if wall { 0 } else { 255 }).collect();
        let encoder = png::Encoder::new(&mut bytes, self.side as u32, self.side as u32);
        encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
        bytes
    }

    fn vox(&self) -> Vec<u8> {
        let (depth, voxels) = self.voxels();
        let voxels: Vec<u8> = voxels.flat_map(|[x, y, z]| [x as u8, y as u8, z as u8, 1]).collect();
        let numbers = |numbers: &[usize]| numbers.iter().flat_map(|&n| (n as u32).to_le_bytes()).collect::<Vec<_>>();
        let (size, length) = (numbers(&[12, 0, 256, 256, depth]), voxels.len());
        let chunks = [b"SIZE", &size[..], b"XYZI", &numbers(&[length + 4, 0, length / 4]), &voxels].concat();
        [b"VOX ", &numbers(&[150])[..], b"MAIN", &numbers(&[0, chunks.len()]), &chunks].concat()
    }
}

fn main() {
    let fresh = || RandomState::new().hash_one(()) % 100_000;
    let seed = std::env::var("GRIDLEAP_SEED").map_or_else(|_| fresh(), |seed| seed.parse().expect("a whole number"));
    let maps = [512, 4096].map(|side| Walls::new(side, seed));
    println!("{:16}{:>12}{:>12}", format!("ms, seed {seed}"), "512x512", "4096x4096");
    let flat = ["text.txt", "table.csv", "movingai.map", "grey.png", "level.ldtkl"];
    let tiled = ["csv.tmx", "zlib.tmx", "zstd.tmx", "xml.tmx", "objects.tmx", "array.tmj"];
    for name in [&flat[..], &tiled, &["voxels.3dmap", "model.vox"]].concat() {
        let options = Options { layer: tiled.contains(&name).then(|| "A".into()), ..Options::default() };
        let [small, large] = maps.each_ref().map(|walls| {
            let bytes = walls.file(name);
            let time = |_| {
                let clock = Instant::now();
                let map = read(name, &bytes, &options, &mut no_companions).unwrap().to_map().unwrap();
                let elapsed = clock.elapsed();
                assert_eq!(map.wall_count(), walls.count(name));
                elapsed
            };
            (0..3).map(time).min().unwrap().as_secs_f64() * 1e3
        });
        println!("{name:16}{small:12.1}{large:12.0}");
    }
}
