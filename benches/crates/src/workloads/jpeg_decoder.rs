use jpeg_decoder::Decoder;
use jpeg_encoder::{ColorType, Encoder};

use crate::case::{Job, Size, Workload, job};
use crate::inputs;

pub const DECODE: Workload = Workload {
    name: "jpeg-decoder",
    sizes: &[Size::Small(160), Size::Large(1536)],
    prepare: decode,
    timed: true,
};

/// Decodes a baseline JPEG with that many pixels on a side.
fn decode(side: usize) -> Job {
    let (pixels, side) = (inputs::picture(side, 3), u16::try_from(side).unwrap());
    let mut file = Vec::new();
    Encoder::new(&mut file, 85)
        .encode(&pixels, side, side, ColorType::Rgb)
        .unwrap();
    job(
        move || Decoder::new(&file[..]).decode().unwrap(),
        |pixels| pixels,
    )
}
