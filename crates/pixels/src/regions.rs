//! Shades a rectangle by class, from a grid and the boundary's way through its cells.

use crate::{Image, Point, Rgb};

pub struct Regions<'a> {
    /// The class at each node of the grid, line by line from the top.
    pub classes: &'a [u8],
    pub columns: usize,
    /// The cells that a straight line parts, by their first node. Its ends are in columns and lines.
    pub cuts: &'a [(usize, [Point; 2])],
    pub colours: &'a [Rgb],
}

impl Image {
    pub fn shade(&mut self, from: Point, to: Point, regions: &Regions) {
        let nodes = [regions.columns, regions.classes.len() / regions.columns];
        let cell = [0, 1].map(|axis| (to[axis] - from[axis]) / (nodes[axis] - 1) as f64);
        let limits = [self.width, self.height];
        let edge =
            |axis: usize, node: usize| ((from[axis] + node as f64 * cell[axis]).round() as usize).min(limits[axis]);
        let place = |axis: usize, pixel: usize| (pixel as f64 + 0.5 - from[axis]) / cell[axis];
        let nearest = |axis: usize, pixel: usize| ((place(axis, pixel) + 0.5) as usize).min(nodes[axis] - 1);
        let colour = |node: usize| {
            let [red, green, blue] = regions.colours[usize::from(regions.classes[node])];
            [red, green, blue, 255]
        };

        let across = edge(0, 0)..edge(0, nodes[0] - 1);
        let columns: Vec<usize> = across.clone().map(|pixel| nearest(0, pixel)).collect();
        for row in edge(1, 0)..edge(1, nodes[1] - 1) {
            let (line, pixels) = (nearest(1, row) * nodes[0], &mut self.pixels[row * self.width..][across.clone()]);
            pixels.iter_mut().zip(&columns).for_each(|(pixel, column)| *pixel = colour(line + column));
        }
        for &(node, [a, b]) in regions.cuts {
            let side = |x: f64, y: f64| usize::from((b[0] - a[0]) * (y - a[1]) > (b[1] - a[1]) * (x - a[0]));
            let (column, line, mut colours) = (node % nodes[0], node / nodes[0], [colour(node); 2]);
            for (x, y) in [(column + 1, line), (column, line + 1), (column + 1, line + 1)] {
                colours[side(x as f64, y as f64)] = colour(y * nodes[0] + x);
            }
            for row in edge(1, line)..edge(1, line + 1) {
                for pixel in edge(0, column)..edge(0, column + 1) {
                    self.pixels[row * self.width + pixel] = colours[side(place(0, pixel), place(1, row))];
                }
            }
        }
    }
}
