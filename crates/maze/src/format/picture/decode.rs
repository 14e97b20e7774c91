//! Rows of pixels from a picture file. PNG and PBM are streamed, so they can be vast.

use std::fmt::Display;
use std::io::Cursor;

use cellwright_base::{Budget, Error, Result};
use image::codecs::pnm::PnmDecoder;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbaImage};

use crate::format::label::KEYWORD;
use crate::grid::Grid;

pub(in crate::format) type Rgb = [u8; 3];

/// For the formats that are decoded whole.
pub(super) const MAX_PIXELS: u64 = 1 << 28;
/// No deflate stream expands by more than this.
const MAX_EXPANSION: u64 = 1032;

/// A row of a picture, laid over white.
pub(in crate::format) enum Row<'a> {
    /// One bit a pixel, leftmost in the highest bit, and the colours of 0 and 1.
    Bits(&'a [u8], [Rgb; 2]),
    Pixels(&'a [Rgb]),
}

impl Row<'_> {
    #[inline]
    pub fn pixel(&self, x: usize) -> Rgb {
        match self {
            Self::Bits(bytes, colours) => colours[usize::from(bytes[x / 8] >> (7 - x % 8) & 1)],
            Self::Pixels(pixels) => pixels[x],
        }
    }
}

enum Source<'a> {
    Pbm(&'a [u8]),
    Png(&'a [u8]),
    Whole(RgbaImage),
}

pub(in crate::format) struct Picture<'a> {
    pub width: u64,
    pub height: u64,
    /// The text that Cellwright leaves in its own pictures.
    pub label: Option<String>,
    source: Source<'a>,
}

pub(in crate::format) fn format_of(bytes: &[u8]) -> Option<ImageFormat> {
    use ImageFormat::*;
    // Block text can start with BM or P1 too.
    match image::guess_format(bytes).ok()? {
        Bmp => bytes.contains(&0).then_some(Bmp),
        Pnm => pnm_header(bytes).map(|_| Pnm),
        format @ (Png | Gif | Jpeg | WebP | Tiff | Avif) => Some(format),
        _ => None,
    }
}

fn damaged(cause: impl Display) -> Error {
    Error::input(
        format!("the picture is damaged or cut short ({cause})"),
        "get the whole file, or save it again as PNG",
    )
}

/// The width, the height, Cellwright's comment and the rest of the file.
fn pnm_header(bytes: &[u8]) -> Option<(u64, u64, Option<String>, &[u8])> {
    let (pixels, header) = PnmDecoder::new(bytes).ok()?.into_inner();
    // The decoder drops comments.
    let text = String::from_utf8_lossy(&bytes[..bytes.len() - pixels.len()]);
    let mut comments = text.split(['\r', '\n']).filter_map(|line| Some(line.split_once('#')?.1));
    let label = comments.find_map(|comment| comment.trim().strip_prefix(KEYWORD));
    Some((header.width().into(), header.height().into(), label.map(String::from), pixels))
}

fn png_reader(bytes: &[u8], how: png::Transformations) -> Result<png::Reader<Cursor<&[u8]>>> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(how);
    decoder.read_info().map_err(damaged)
}

fn over_white(colour: Rgb, alpha: u8) -> Rgb {
    colour.map(|level| 255 - ((255 - u16::from(level)) * u16::from(alpha) / 255) as u8)
}

impl<'a> Picture<'a> {
    /// For a file that can only be a picture.
    pub fn expect(bytes: &'a [u8], budget: &mut Budget) -> Result<Self> {
        let format = format_of(bytes).ok_or_else(|| {
            Error::input("this is not a picture", "give a PNG, GIF, BMP, JPEG, PBM or PGM")
        })?;
        Self::open(bytes, format, budget)
    }

    pub fn open(bytes: &'a [u8], format: ImageFormat, budget: &mut Budget) -> Result<Self> {
        let mut label = None;
        if format == ImageFormat::Png {
            let reader = png_reader(bytes, png::Transformations::IDENTITY)?;
            let info = reader.info();
            let width = u64::from(info.width);
            let height = u64::from(info.height);
            Grid::check_size(width, height)?;
            if info.raw_row_length() as u64 * height > MAX_EXPANSION * bytes.len() as u64 {
                return Err(damaged(format!(
                    "{} bytes cannot hold {width}x{height} pixels",
                    bytes.len()
                )));
            }
            let chunk = info.uncompressed_latin1_text.iter().find(|text| text.keyword == KEYWORD);
            label = chunk.map(|chunk| chunk.text.clone());
            if !info.interlaced {
                return Ok(Self { width, height, label, source: Source::Png(bytes) });
            }
        } else if let Some((width, height, comment, data)) =
            pnm_header(bytes).filter(|_| format == ImageFormat::Pnm)
        {
            Grid::check_size(width, height)?;
            let is_packed = bytes.starts_with(b"P4");
            if (data.len() as u64) < height * if is_packed { width.div_ceil(8) } else { width } {
                return Err(damaged(format!(
                    "{} bytes cannot hold {width}x{height} pixels",
                    data.len()
                )));
            }
            label = comment;
            if is_packed {
                return Ok(Self { width, height, label, source: Source::Pbm(data) });
            }
        }
        let image = decode_whole(bytes, format, budget)?;
        let width = image.width().into();
        let height = image.height().into();
        Ok(Self { width, height, label, source: Source::Whole(image) })
    }

    /// The colours of a picture that has one bit a pixel.
    pub fn two_colours(&self) -> Result<Option<[Rgb; 2]>> {
        let bytes = match self.source {
            Source::Pbm(_) => return Ok(Some([[255; 3], [0; 3]])),
            Source::Whole(_) => return Ok(None),
            Source::Png(bytes) => bytes,
        };
        let reader = png_reader(bytes, png::Transformations::IDENTITY)?;
        let info = reader.info();
        let alpha = |index: usize| info.trns.as_ref().and_then(|all| all.get(index).copied());
        Ok(match (info.bit_depth, info.color_type, info.palette.as_deref()) {
            (png::BitDepth::One, png::ColorType::Grayscale, _) if info.trns.is_none() => {
                Some([[0; 3], [255; 3]])
            }
            (png::BitDepth::One, png::ColorType::Indexed, Some(&[r, g, b, r1, g1, b1, ..])) => {
                Some([
                    over_white([r, g, b], alpha(0).unwrap_or(255)),
                    over_white([r1, g1, b1], alpha(1).unwrap_or(255)),
                ])
            }
            _ => None,
        })
    }

    /// Calls `visit` with each row, from the top.
    pub fn rows(&self, mut visit: impl FnMut(usize, Row<'_>) -> Result<()>) -> Result<()> {
        let two_colours = self.two_colours()?;
        let height = self.height as usize;
        let mut pixels = Vec::new();
        let mut deliver = |y: usize, data: &[u8], samples: usize| {
            if let Some(colours) = two_colours {
                return visit(y, Row::Bits(data, colours));
            }
            pixels.clear();
            pixels.extend(data.chunks_exact(samples).map(|pixel| match *pixel {
                [r, g, b, alpha] => over_white([r, g, b], alpha),
                [r, g, b] => [r, g, b],
                [grey, alpha] => over_white([grey; 3], alpha),
                _ => [pixel[0]; 3],
            }));
            visit(y, Row::Pixels(&pixels))
        };
        let mut in_memory = |data: &[u8], length: u64| {
            let mut rows = data.chunks_exact(length as usize).take(height).enumerate();
            rows.try_for_each(|(y, row)| deliver(y, row, 4))
        };
        match &self.source {
            Source::Pbm(data) => in_memory(data, self.width.div_ceil(8)),
            Source::Whole(image) => in_memory(image.as_raw(), 4 * self.width),
            Source::Png(bytes) => {
                let how = match two_colours {
                    Some(_) => png::Transformations::IDENTITY,
                    None => png::Transformations::normalize_to_color8(),
                };
                let mut reader = png_reader(bytes, how)?;
                let samples = reader.output_color_type().0.samples();
                (0..height).try_for_each(|y| {
                    let row = reader.next_row().map_err(damaged)?;
                    deliver(y, row.ok_or_else(|| damaged("rows are missing"))?.data(), samples)
                })
            }
        }
    }
}

fn decode_whole(bytes: &[u8], format: ImageFormat, budget: &mut Budget) -> Result<RgbaImage> {
    if !format.reading_enabled() {
        let problem = format!("this version does not read {} pictures", format.extensions_str()[0]);
        return Err(Error::input(problem, "save it as PNG"));
    }
    // The JPEG decoder would make up whatever is missing.
    if format == ImageFormat::Jpeg {
        let last = |marker: [u8; 2]| bytes.windows(2).rposition(|pair| pair == marker);
        if last([0xFF, 0xD9]) < last([0xFF, 0xDA]) {
            return Err(damaged("its end marker is missing"));
        }
    }
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut limits = image::Limits::default();
    limits.max_alloc = Some(budget.left());
    reader.limits(limits);
    let mut decoder = reader.into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    let pixels = u64::from(width) * u64::from(height);
    Grid::check_size(width.into(), height.into())?;
    if pixels > MAX_PIXELS {
        return Err(Error::input(
            format!("{width}x{height} is over the {MAX_PIXELS} pixels allowed in this format"),
            "save it as PBM, or as PNG without interlacing",
        ));
    }
    // The decoder's own buffers, what it returns, and that turned upright and as RGBA.
    budget.take(2 * decoder.total_bytes() + 4 * pixels, &format!("a {width}x{height} picture"))?;
    let orientation = decoder.orientation().map_err(damaged)?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    image.apply_orientation(orientation);
    Ok(image.into_rgba8())
}
