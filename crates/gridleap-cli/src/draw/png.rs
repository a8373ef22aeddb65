use super::geometry::Spot;
use super::page::{Page, Stroke};
use super::palette::{PAPER, Rgb, WALL, average, mix};
use super::panel::Panel;
use anyhow::{Context, Result};
use tiny_skia::{Color, LineCap, LineJoin, Paint, PathBuilder, Pixmap, StrokeDash, Transform};

/// The page's cells, with `strokes` over them.
pub fn render(page: &Page, strokes: &[Stroke]) -> Result<Vec<u8>> {
    let mut pixmap = cells(page)?;
    for stroke in strokes {
        draw(&mut pixmap, stroke);
    }

    let mut bytes = vec![];
    let mut encoder = png::Encoder::new(&mut bytes, pixmap.width(), pixmap.height());
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header()?.write_image_data(pixmap.data())?;
    Ok(bytes)
}

/// The page without its strokes.
pub fn cells(page: &Page) -> Result<Pixmap> {
    let [width, height] = page.size;
    let mut pixmap = Pixmap::new(width, height).context("the picture has no size")?;
    pixmap.fill(Color::WHITE);
    for &(corner, panel) in &page.panels {
        let [left, top] = corner.map(|n| n as usize);
        let [columns, rows] = panel.geometry.size().map(|side| (side * page.scale).ceil() as usize);
        let pixels = pixmap.data_mut().as_chunks_mut::<4>().0.chunks_exact_mut(width as usize);
        for (y, row) in pixels.skip(top).take(rows).enumerate() {
            for (x, pixel) in row[left..].iter_mut().take(columns).enumerate() {
                pixel[..3].copy_from_slice(&colour(page, panel, [x as f64, y as f64]));
            }
        }
    }
    Ok(pixmap)
}

fn colour(page: &Page, panel: &Panel, [x, y]: Spot) -> Rgb {
    let cell_at = |dx: f64, dy: f64| panel.geometry.cell_at([(x + dx) / page.scale, (y + dy) / page.scale]);
    let sample = |[dx, dy]: Spot| {
        let Some(cell) = cell_at(dx, dy) else { return PAPER };
        let on_border = || [cell_at(dx + 1.0, dy), cell_at(dx, dy + 1.0)] != [Some(cell); 2];
        let colour = panel.tone(cell).colour();
        if page.is_detailed() && on_border() { mix(colour, mix(WALL, PAPER, 0.3), 0.22) } else { colour }
    };
    if panel.geometry.is_square() && page.scale >= 1.0 {
        sample([0.5, 0.5])
    } else {
        average([[0.125, 0.375], [0.375, 0.875], [0.625, 0.125], [0.875, 0.625]].map(sample).into_iter())
    }
}

pub fn draw(pixmap: &mut Pixmap, stroke: &Stroke) {
    let mut path = PathBuilder::new();
    for line in &stroke.lines {
        path.move_to(line[0][0] as f32, line[0][1] as f32);
        line.iter().for_each(|&[x, y]| path.line_to(x as f32, y as f32));
    }
    let (width, [red, green, blue]) = (stroke.width as f32, stroke.colour);
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, 255);
    let pen = tiny_skia::Stroke {
        width,
        line_cap: LineCap::Round,
        line_join: LineJoin::Round,
        dash: StrokeDash::new(vec![0.1, width * 2.5], 0.0).filter(|_| stroke.dotted),
        ..Default::default()
    };
    if let Some(path) = path.finish() {
        pixmap.stroke_path(&path, &paint, &pen, Transform::identity(), None);
    }
}
