//! What a page's canvases show, and how far two such pictures are apart.

use std::io::Cursor;

use serde::Deserialize;

use crate::error::{Error, Result};

/// Two colours are the same if no channel differs by more than this.
const CHANNEL_TOLERANCE: u8 = 3;
/// Two pictures are the same if no more than this share of their pixels differ.
pub const PIXEL_TOLERANCE: f64 = 0.001;
/// A picture is blank if less than this share of it differs from its background.
const BLANK_BELOW: f64 = 0.0002;
const MARK: Rgb = [255, 32, 96];

type Rgb = [u8; 3];

/// A rectangle of the window. `right` and `bottom` lie just outside it.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Area {
    pub left: usize,
    pub top: usize,
    pub right: usize,
    pub bottom: usize,
}

/// A screenshot of the whole window.
pub struct Picture {
    width: usize,
    pixels: Vec<Rgb>,
    /// Where the canvases are, as runs of pixels that do not overlap. The rest of the page is not compared.
    runs: Vec<std::ops::Range<usize>>,
    areas: Vec<Area>,
}

/// How far two pictures are apart, each from 0 to 1.
#[derive(Clone, Copy, Debug, Default)]
pub struct Distance {
    /// The share of pixels that differ.
    pub pixels: f64,
    /// The share that would still differ if the pixels could be moved about.
    pub colours: f64,
}

impl Distance {
    pub fn is_none(self) -> bool {
        self.pixels <= PIXEL_TOLERANCE
    }

    pub fn max(self, other: Self) -> Self {
        Self { pixels: self.pixels.max(other.pixels), colours: self.colours.max(other.colours) }
    }
}

fn differ(a: Rgb, b: Rgb) -> bool {
    a[0].abs_diff(b[0]) > CHANNEL_TOLERANCE
        || a[1].abs_diff(b[1]) > CHANNEL_TOLERANCE
        || a[2].abs_diff(b[2]) > CHANNEL_TOLERANCE
}

impl Picture {
    /// With no `areas`, the whole window counts.
    pub fn decode(png: &[u8], areas: &[Area]) -> Result<Self> {
        let unreadable = |error: png::DecodingError| Error::Browser(format!("its screenshot is unreadable: {error}"));
        let mut decoder = png::Decoder::new(Cursor::new(png));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        let mut reader = decoder.read_info().map_err(unreadable)?;
        let mut bytes = vec![0; reader.output_buffer_size().unwrap_or_default()];
        let frame = reader.next_frame(&mut bytes).map_err(unreadable)?;
        let pixels = match frame.color_type {
            png::ColorType::Rgb => bytes.as_chunks().0.to_vec(),
            _ => bytes.as_chunks().0.iter().map(|&[r, g, b, _]| [r, g, b]).collect(),
        };
        Ok(Self::new(frame.width as usize, pixels, areas))
    }

    pub fn new(width: usize, pixels: Vec<Rgb>, areas: &[Area]) -> Self {
        let height = pixels.len() / width.max(1);
        let clip = |area: &Area| Area { right: area.right.min(width), bottom: area.bottom.min(height), ..*area };
        let mut areas: Vec<_> =
            areas.iter().map(clip).filter(|area| area.left < area.right && area.top < area.bottom).collect();
        if areas.is_empty() {
            areas.push(Area { left: 0, top: 0, right: width, bottom: height });
        }
        areas.sort_by_key(|area| area.left);
        let mut runs = Vec::new();
        for y in 0..height {
            let mut covered = 0;
            for area in areas.iter().filter(|area| (area.top..area.bottom).contains(&y)) {
                if area.right > covered {
                    runs.push(y * width + area.left.max(covered)..y * width + area.right);
                    covered = area.right;
                }
            }
        }
        Self { width, pixels, runs, areas }
    }

    /// Whether every canvas is one flat colour.
    pub fn is_blank(&self) -> bool {
        self.areas.iter().all(|area| {
            // A border or a focus ring is no picture.
            let inset = ((area.right - area.left).min(area.bottom - area.top) / 4).min(4);
            let rows = area.top + inset..area.bottom - inset;
            let inside = rows
                .flat_map(|y| &self.pixels[y * self.width + area.left + inset..y * self.width + area.right - inset]);
            let background =
                self.pixels.get((area.top + inset) * self.width + area.left + inset).copied().unwrap_or_default();
            let allowed = ((area.right - area.left) * (area.bottom - area.top)) as f64 * BLANK_BELOW;
            inside.filter(|pixel| differ(**pixel, background)).nth(allowed as usize).is_none()
        })
    }

    /// How far `other` is from this picture, where this one has its canvases.
    pub fn distance_to(&self, other: &Self) -> Distance {
        let bin = |[r, g, b]: Rgb| usize::from(r >> 5) << 6 | usize::from(g >> 5) << 3 | usize::from(b >> 5);
        let (mut total, mut differing, mut surplus) = (0, 0, [0i64; 512]);
        for run in &self.runs {
            total += run.len();
            let (ours, theirs) = (&self.pixels[run.clone()], other.pixels.get(run.clone()).unwrap_or_default());
            if ours.as_flattened() == theirs.as_flattened() {
                continue;
            }
            differing += ours.len() - theirs.len();
            for (&a, &b) in ours.iter().zip(theirs) {
                if differ(a, b) {
                    differing += 1;
                    surplus[bin(a)] += 1;
                    surplus[bin(b)] -= 1;
                }
            }
        }
        let share = |count: f64| count / total.max(1) as f64;
        Distance {
            pixels: share(differing as f64),
            colours: share(surplus.iter().filter(|it| **it > 0).sum::<i64>() as f64),
        }
    }

    /// The canvases' part of `other`, as a PNG file.
    pub fn crop(&self, other: &Self) -> Vec<u8> {
        self.encode(&other.pixels)
    }

    /// This picture faded, with the pixels that differ in `other` marked, as a PNG file.
    pub fn mark_differences(&self, other: &Self) -> Vec<u8> {
        let mut marked = vec![[255; 3]; self.pixels.len()];
        for index in self.runs.iter().cloned().flatten() {
            let ours = self.pixels[index];
            let is_same = other.pixels.get(index).is_some_and(|theirs| !differ(ours, *theirs));
            marked[index] = if is_same { [190 + ours[1] / 4; 3] } else { MARK };
        }
        self.encode(&marked)
    }

    fn encode(&self, pixels: &[Rgb]) -> Vec<u8> {
        let join = |a: Area, b: Area| Area {
            left: a.left.min(b.left),
            top: a.top.min(b.top),
            right: a.right.max(b.right),
            bottom: a.bottom.max(b.bottom),
        };
        let Some(Area { left, top, right, bottom }) = self.areas.iter().copied().reduce(join) else {
            return Vec::new();
        };
        let rows: Vec<_> =
            (top..bottom).filter_map(|y| pixels.get(y * self.width + left..y * self.width + right)).collect();
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, (right - left) as u32, rows.len() as u32);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::Fast);
        // Writing to memory fails only for an empty picture, which then stays empty.
        let _ = encoder.write_header().and_then(|mut writer| writer.write_image_data(rows.concat().as_flattened()));
        file
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LEFT_HALF: Area = Area { left: 0, top: 0, right: 50, bottom: 100 };

    fn with_bar(at: usize, areas: &[Area]) -> Picture {
        let pixels =
            (0..100 * 100).map(|index| if (at..at + 10).contains(&(index % 100)) { [255, 0, 0] } else { [0; 3] });
        Picture::new(100, pixels.collect(), areas)
    }

    #[test]
    fn a_moved_shape_changes_pixels_but_not_colours() {
        let distance = with_bar(10, &[]).distance_to(&with_bar(30, &[]));
        assert_eq!((distance.pixels, distance.colours), (0.2, 0.0));
    }

    #[test]
    fn only_the_canvases_count_and_overlaps_count_once() {
        assert!(with_bar(60, &[LEFT_HALF]).is_blank());
        assert!(!with_bar(20, &[LEFT_HALF]).is_blank());
        assert!(with_bar(60, &[LEFT_HALF]).distance_to(&with_bar(80, &[])).is_none());
        let distance = with_bar(10, &[LEFT_HALF, Area { right: 20, ..LEFT_HALF }]).distance_to(&with_bar(80, &[]));
        assert_eq!((distance.pixels, distance.colours), (0.2, 0.2));
    }
}
