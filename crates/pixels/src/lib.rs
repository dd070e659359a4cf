//! Blends thousands of small chart marks into an opaque image. Coordinates are device pixels, with y downwards.
//!
//! A crate of its own only so that these loops are built for speed while the page is built for size.

mod regions;

pub use regions::Regions;

type Point = [f64; 2];
type Rgb = [u8; 3];

pub struct Image {
    pub width: usize,
    pub height: usize,
    pixels: Vec<[u8; 4]>,
}

/// A glyph's coverage of each pixel around its centre, from 0 to 256.
pub struct Stamp {
    side: usize,
    coverage: Vec<u16>,
}

impl Stamp {
    /// `corners` outlines the glyph at radius 1; none make a circle. Within `stroke` of its edge it has the first of
    /// the `opacities`, and further in the second.
    pub fn new(corners: &[Point], radius: f64, stroke: f64, opacities: [f64; 2]) -> Self {
        const SAMPLES: usize = 4;
        let reach = corners.as_flattened().iter().fold(1.0, |far: f64, value| far.max(value.abs()));
        let side = 2 * (radius * reach - 0.4).ceil() as usize + 1;
        let mut hits = vec![0.0; side * side];
        let offset = |sample: usize| ((sample as f64 + 0.5) / SAMPLES as f64 - side as f64 / 2.0) / radius;
        for row in 0..side * SAMPLES {
            for column in 0..side * SAMPLES {
                let at = [offset(column), offset(row)];
                if covers(corners, at) {
                    let is_inner =
                        radius > stroke && covers(corners, at.map(|value| value * radius / (radius - stroke)));
                    hits[row / SAMPLES * side + column / SAMPLES] += opacities[usize::from(is_inner)];
                }
            }
        }
        let scale = 256.0 / (SAMPLES * SAMPLES) as f64;
        Self { side, coverage: hits.into_iter().map(|hits| (hits * scale) as u16).collect() }
    }
}

fn covers(corners: &[Point], [x, y]: Point) -> bool {
    if corners.is_empty() {
        return x * x + y * y <= 1.0;
    }
    let edges = corners.iter().zip(corners.iter().cycle().skip(1));
    let crossed =
        edges.filter(|(a, b)| (a[1] > y) != (b[1] > y) && x < a[0] + (y - a[1]) / (b[1] - a[1]) * (b[0] - a[0]));
    crossed.count() % 2 == 1
}

/// Moves a pixel `coverage` 256ths of the way to `colour`, two channels to a multiplication.
#[inline]
fn blend(pixel: &mut [u8; 4], [red, green, blue]: Rgb, coverage: u32) {
    let (old, new) = (u32::from_le_bytes(*pixel), u32::from_le_bytes([red, green, blue, 0]));
    let mix =
        |mask: u32| (((old & mask) * (256 - coverage) + (new & mask) * coverage + (0x80_8080 & mask)) >> 8) & mask;
    *pixel = (mix(0xff_00ff) | mix(0xff00) | 0xff00_0000).to_le_bytes();
}

impl Image {
    pub fn new(width: usize, height: usize, [red, green, blue]: Rgb) -> Self {
        Self { width, height, pixels: vec![[red, green, blue, 255]; width * height] }
    }

    pub fn rgba(&self) -> &[u8] {
        self.pixels.as_flattened()
    }

    pub fn stamp(&mut self, stamp: &Stamp, [x, y]: Point, colour: Rgb) {
        let (left, top) = (x as isize - stamp.side as isize / 2, y as isize - stamp.side as isize / 2);
        let cut = ((-left).max(0) as usize).min(stamp.side);
        for (row, coverage) in (top..).zip(stamp.coverage.chunks_exact(stamp.side)) {
            if (0..self.height as isize).contains(&row) {
                let line = &mut self.pixels[row as usize * self.width..][..self.width];
                for (pixel, &coverage) in
                    line[(left.max(0) as usize).min(self.width)..].iter_mut().zip(&coverage[cut..])
                {
                    blend(pixel, colour, u32::from(coverage));
                }
            }
        }
    }

    /// Fills between two opposite corners, snapped to whole pixels, and at least one pixel each way.
    pub fn fill(&mut self, from: Point, to: Point, colour: Rgb, opacity: f64) {
        let span = |axis: usize, limit: usize| {
            let start = (from[axis].min(to[axis]) + 0.5) as usize;
            start.min(limit)..((from[axis].max(to[axis]) + 0.5) as usize).max(start + 1).min(limit)
        };
        let (columns, coverage) = (span(0, self.width), (256.0 * opacity) as u32);
        for row in span(1, self.height) {
            self.pixels[row * self.width..][columns.clone()]
                .iter_mut()
                .for_each(|pixel| blend(pixel, colour, coverage));
        }
    }

    /// A smooth line that runs from left to right, as a function's graph does.
    pub fn curve(&mut self, path: &[Point], width: f64, colour: Rgb, opacity: f64) {
        let Some(&[start, first]) = path.first() else { return };
        // Each column is inked once, over all the heights that the curve visits in it.
        let (mut column, mut top, mut bottom) = (start as usize, first, first);
        for pair in path.windows(2) {
            let (from, to) = (pair[0], pair[1]);
            let slope = (to[1] - from[1]) / (to[0] - from[0]);
            while column < to[0] as usize {
                let edge = from[1] + slope * ((column + 1) as f64 - from[0]);
                self.column(column, [top.min(edge), bottom.max(edge)], width, colour, opacity);
                (column, top, bottom) = (column + 1, edge, edge);
            }
            (top, bottom) = (top.min(to[1]), bottom.max(to[1]));
        }
        self.column(column, [top, bottom], width, colour, opacity);
    }

    fn column(&mut self, column: usize, [top, bottom]: [f64; 2], width: f64, colour: Rgb, opacity: f64) {
        if column >= self.width {
            return;
        }
        let (middle, rise) = ((top + bottom) / 2.0, bottom - top);
        let half = width * (1.0 + rise * rise).sqrt() / 2.0;
        let (top, bottom) = ((middle - half).max(top - width), (middle + half).min(bottom + width));
        for row in top as usize..(bottom as usize + 1).min(self.height) {
            let covered = bottom.min(row as f64 + 1.0) - top.max(row as f64);
            blend(&mut self.pixels[row * self.width + column], colour, (256.0 * opacity * covered) as u32);
        }
    }
}
