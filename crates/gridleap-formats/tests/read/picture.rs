use crate::*;
use png::{BitDepth, ColorType};

fn png(size: [u32; 2], color: ColorType, depth: BitDepth, samples: &[u8]) -> Vec<u8> {
    let mut bytes = vec![];
    let mut encoder = png::Encoder::new(&mut bytes, size[0], size[1]);
    encoder.set_color(color);
    encoder.set_depth(depth);
    if color == ColorType::Indexed {
        encoder.set_palette(&[255, 255, 255, 0, 0, 0]);
    }
    let mut writer = encoder.write_header().unwrap();
    if samples.is_empty() {
        writer.write_chunk(png::chunk::IDAT, &[0; 8]).unwrap();
    } else {
        writer.write_image_data(samples).unwrap();
    }
    drop(writer);
    bytes
}

#[test]
fn dark_is_wall_in_every_colour_type() {
    for (color, depth, samples) in [
        (ColorType::Grayscale, BitDepth::Eight, &[127, 128][..]),
        (ColorType::Grayscale, BitDepth::One, &[0b0100_0000]),
        (ColorType::Grayscale, BitDepth::Sixteen, &[0, 255, 255, 0]),
        (ColorType::GrayscaleAlpha, BitDepth::Eight, &[0, 255, 0, 0]),
        (ColorType::Indexed, BitDepth::Eight, &[1, 0]),
        (ColorType::Rgb, BitDepth::Eight, &[0, 0, 255, 0, 255, 0]),
        (ColorType::Rgba, BitDepth::Eight, &[9, 9, 9, 255, 0, 0, 0, 0]),
    ] {
        assert_eq!(cells("", png([2, 1], color, depth, samples), ""), "#.", "{color:?} {depth:?}");
    }
}

#[test]
fn grey_can_be_cost() {
    let bytes = png([2, 2], ColorType::Grayscale, BitDepth::Eight, &[0, 1, 128, 255]);
    assert_eq!(cells("", &bytes, "grey=9"), "#9/5.");
    assert_eq!(cells("", &bytes, "walkable=0-1"), "../##");
    assert_survives_damage("a.png", &bytes, "");
}

#[test]
fn among_costs_only_pure_black_is_a_wall() {
    for (color, depth, samples) in [
        (ColorType::Grayscale, BitDepth::Sixteen, &[0, 0, 0, 1][..]),
        (ColorType::Rgb, BitDepth::Eight, &[0, 0, 0, 0, 0, 1]),
        (ColorType::GrayscaleAlpha, BitDepth::Sixteen, &[0, 0, 255, 255, 0, 9, 255, 255]),
    ] {
        assert_eq!(cells("", png([2, 1], color, depth, samples), "grey=9"), "#9", "{color:?} {depth:?}");
    }
}

#[test]
fn vast_sizes_are_refused() {
    let header = |side| png([side, side], ColorType::Rgba, BitDepth::Eight, &[]);
    assert_refused(open("", header(100_000), ""), &["too large"]);
    assert_refused(open("", header(16_000), ""), &["too short"]);
}
