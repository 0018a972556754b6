//! MP3, MP2 and ADTS files: bare packets, each with a header that gives its size, between ID3 tags.

use std::sync::Arc;

use super::Contents;
use super::itunes::Gapless;
use crate::Result;
use crate::audio::Source;
use crate::audio::codecs::{Codec, mpeg};
use crate::audio::fields::{Fault, Fields, Parsed};
use crate::audio::packets::Packets;
use crate::audio::source::ReadAhead;

/// These files have no magic, so their audio must start this near the front.
const LATEST_START_BYTES: u64 = 16 << 10;
/// A header has few fixed bits. This many in a row do not occur by chance.
const PROOF_PACKETS: usize = 4;
/// The frames by which an MP3 decoder lags, which LAME's count of its own delay leaves out.
const DECODER_DELAY: i64 = 529;

/// Where any ID3v2 tags at `offset` end.
pub fn after_tags(source: &Arc<dyn Source>, mut offset: u64) -> Result<u64> {
    while let [b'I', b'D', b'3', ..=4, _, flags, size @ ..] = source.bytes(offset, 10)?.as_slice() {
        let footer = if flags & 16 == 0 { 0 } else { 10 };
        offset += 10 + footer + size.iter().fold(0, |size, &byte| size << 7 | u64::from(byte & 127));
    }
    Ok(offset)
}

/// Where the file ends, without any ID3v1 tag.
pub fn before_tag(source: &Arc<dyn Source>) -> Result<u64> {
    let tag = source.size().saturating_sub(128);
    Ok(if source.bytes(tag, 3)? == b"TAG" { tag } else { source.size() })
}

/// What stays the same from packet to packet.
#[derive(Clone, Copy, PartialEq)]
enum Format {
    Mpeg { layer3: bool, rate: u32, channels: usize },
    Adts { config: [u8; 2] },
}

#[derive(Clone, Copy)]
struct Header {
    format: Format,
    /// The bytes that the decoder is not given.
    framing: u64,
    bytes: u64,
    frames: u32,
}

impl Header {
    fn parse(head: &[u8]) -> Option<Self> {
        if let Some(mpeg::Header { layer3, rate, channels, frames, bytes }) = mpeg::Header::parse(head) {
            return Some(Self {
                format: Format::Mpeg { layer3, rate, channels },
                framing: 0,
                bytes: bytes as u64,
                frames,
            });
        }
        let bits = Fields::big(head).number(7).ok()?;
        let field = |first: u32, count: u32| bits >> (56 - first - count) & ((1 << count) - 1);
        let config = ((field(16, 2) + 1) << 11 | field(18, 4) << 7 | field(23, 3) << 3) as u16;
        let (framing, bytes) = (if field(15, 1) == 1 { 7 } else { 9 }, field(30, 13));
        let header = Self { format: Format::Adts { config: config.to_be_bytes() }, framing, bytes, frames: 1024 };
        (field(0, 12) == 0xFFF && field(13, 2) == 0 && bytes > framing).then_some(header)
    }
}

struct Scan {
    bytes: ReadAhead,
    end: u64,
}

impl Scan {
    fn header(&mut self, offset: u64, format: Option<Format>) -> Result<Option<Header>> {
        Ok(Header::parse(self.bytes.get(offset, 7)?)
            .filter(|header| format.is_none_or(|format| format == header.format)))
    }

    /// The first of several packets in a row that starts in `from..until`.
    fn lock_on(&mut self, mut from: u64, until: u64) -> Result<Option<(u64, Header)>> {
        while let Some(offset) = self.bytes.find(&[0xFF], from..until)? {
            from = offset + 1;
            let Some(first) = self.header(offset, None)? else { continue };
            let (mut next, mut count) = (offset + first.bytes, 1);
            while count < PROOF_PACKETS
                && let Some(header) = self.header(next, Some(first.format))?
            {
                (next, count) = (next + header.bytes, count + 1);
            }
            if count == PROOF_PACKETS || count > 1 && next == self.end {
                return Ok(Some((offset, first)));
            }
        }
        Ok(None)
    }

    /// Every run of packets from `offset`, and where the next file starts.
    fn runs(&mut self, source: &Arc<dyn Source>, mut offset: u64, format: Format) -> Result<(Vec<Run>, Option<u64>)> {
        let (mut runs, mut lost_bytes) = (Vec::new(), 0);
        loop {
            let (mut run, mut last) = (Run { offset, lost_bytes, headers: Vec::new() }, offset);
            while let Some(header) = self.header(offset, Some(format))?
                && self.xing(offset, header)?.is_none()
            {
                run.headers.push((header.framing as u8, header.bytes as u16));
                (last, offset) = (offset, offset + header.bytes);
            }
            runs.push(run);
            // A packet that was cut short has taken the next file's first bytes for its own.
            if let Some((next, header)) = self.lock_on(last + 1, offset)?
                && self.xing(next, header)?.is_some()
            {
                return Ok((runs, Some(next)));
            }
            let from = after_tags(source, offset)?;
            let Some((next, header)) = self.lock_on(from, self.end)? else { return Ok((runs, None)) };
            if header.format != format || self.xing(next, header)?.is_some() {
                return Ok((runs, Some(if next == from { offset } else { next })));
            }
            (offset, lost_bytes) = (next, next - from);
        }
    }

    fn xing(&mut self, offset: u64, header: Header) -> Result<Option<Xing>> {
        Ok(Xing::parse(self.bytes.get(offset, header.bytes as usize)?).ok())
    }
}

/// Packets with nothing between them.
struct Run {
    offset: u64,
    /// The bytes before it that are neither packets nor tags.
    lost_bytes: u64,
    /// Each packet's framing and size.
    headers: Vec<(u8, u16)>,
}

/// What an encoder wrote into a silent first packet.
#[derive(Default)]
struct Xing {
    packets: Option<u64>,
    delay: i64,
    padding: i64,
}

impl Xing {
    fn parse(packet: &[u8]) -> Parsed<Self> {
        // After the header and any checksum, only zeros come before it.
        let tag = 6 + packet.iter().skip(6).take(34).take_while(|&&byte| byte == 0).count();
        if !matches!(packet.get(tag..tag + 4), Some(b"Xing" | b"Info")) {
            return Err(Fault::Broken);
        }
        let mut fields = Fields::big(&packet[tag + 4..]);
        let flags = fields.number(4)?;
        let mut xing = Self { packets: if flags & 1 == 1 { Some(fields.number(4)?) } else { None }, ..Self::default() };
        let others = [(2, 4), (4, 100), (8, 4)].iter().filter(|(flag, _)| flags & flag != 0).map(|(_, bytes)| bytes);
        if let Ok(lame @ [b'L' | b'G', ..]) = fields.skip(others.sum())?.take(24) {
            let both = Fields::big(&lame[21..]).number(3)? as i64;
            (xing.delay, xing.padding) = ((both >> 12) + DECODER_DELAY, ((both & 0xFFF) - DECODER_DELAY).max(0));
        }
        Ok(xing)
    }
}

pub fn open(source: &Arc<dyn Source>) -> Parsed<Contents> {
    let start = after_tags(source, 0)?;
    let mut scan = Scan { bytes: ReadAhead::new(source.clone()), end: before_tag(source)? };
    let (offset, first) = scan.lock_on(start, start + LATEST_START_BYTES)?.ok_or(Fault::NotAudio)?;
    let codec = match first.format {
        Format::Mpeg { layer3, rate, channels } => Codec::mpeg(layer3, rate, channels)?,
        Format::Adts { config } => Codec::aac(&config)?,
    };
    let xing = scan.xing(offset, first)?;
    let offset = offset + if xing.is_some() { first.bytes } else { 0 };
    let xing = xing.unwrap_or_default();
    let (runs, rest) = scan.runs(source, offset, first.format)?;
    let bytes_per_lost_packet = bytes_per_lost_packet(&runs, xing.packets);

    let mut packets = Packets::new(source, codec);
    let is_mp3 = matches!(first.format, Format::Mpeg { layer3: true, .. });
    let gapless = if xing.delay == 0 { Gapless::find(&source.header(0, start)?) } else { None };
    packets.lead = gapless.map_or(xing.delay, |tag| tag.delay as i64 + if is_mp3 { DECODER_DELAY } else { 0 });
    let (mut lost_bytes, mut listed) = (0, 0);
    let frames = i64::from(first.frames);
    for Run { mut offset, lost_bytes: lost, headers } in runs {
        if lost > 0 {
            lost_bytes += lost;
            packets.mark_damage();
            packets.jump_to((listed + (lost_bytes as f64 / bytes_per_lost_packet).round() as i64) * frames);
        }
        for (framing, bytes) in headers {
            let (framing, bytes) = (u64::from(framing), u64::from(bytes));
            if !packets.push(offset + framing, bytes - framing, first.frames) {
                return Ok(Contents::packets([packets], true));
            }
            (offset, listed) = (offset + bytes, listed + 1);
        }
    }
    let cut_off = xing.packets.is_some_and(|stated| packets.end() < stated as i64 * frames);
    packets.jump_to(packets.end() - if cut_off { 0 } else { xing.padding });
    Ok(Contents { rest, ..Contents::packets([packets], cut_off) })
}

/// Packets carry no time, so lost ones are counted by their bytes. Where packets vary in size, the encoder's count
/// is exact, unless it is so far off that the file must have been cut or joined as well.
fn bytes_per_lost_packet(runs: &[Run], stated: Option<u64>) -> f64 {
    let sizes = || runs.iter().flat_map(|run| &run.headers).map(|&(_, bytes)| f64::from(bytes));
    let found = sizes().count() as f64;
    let mean = sizes().sum::<f64>() / found;
    let lost_bytes = runs.iter().map(|run| run.lost_bytes as f64).sum::<f64>();
    let missing = stated
        .map(|stated| stated as f64 - found)
        .filter(|missing| (0.0..4.0 * lost_bytes / mean + 2.0).contains(missing));
    missing.map_or(mean, |missing| lost_bytes / missing)
}
