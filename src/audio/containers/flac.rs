//! FLAC files, whose packets have no stated size and are found by their headers.

use std::sync::Arc;

use super::signature::FLAC;
use super::{Contents, mpeg};
use crate::audio::codecs::Codec;
use crate::audio::codecs::flac::Header;
use crate::audio::fields::{Fields, Parsed};
use crate::audio::packets::Packets;
use crate::audio::source::ReadAhead;
use crate::audio::stream::{Shape, Stream};
use crate::audio::{Source, limits};

/// A header in the file.
#[derive(Clone, Copy)]
struct Found {
    offset: u64,
    start: i64,
    frames: u32,
}

impl Found {
    fn end(&self) -> i64 {
        self.start + i64::from(self.frames)
    }
}

pub fn open(source: &Arc<dyn Source>) -> Parsed<Contents> {
    let metadata = source.bytes(4, 38)?;
    let mut packets = Packets::new(source, Codec::flac(&metadata)?);
    let mut fields = Fields::big(&metadata);
    let (packet_frames, stated_frames) = (fields.skip(6)?.number(2)?, fields.skip(9)?.number(5)? & ((1 << 36) - 1));
    limits::check(source.name(), &[Shape { frames: stated_frames, ..packets.shape() }])?;

    let mut bytes = ReadAhead::new(source.clone());
    let (mut first, mut is_last) = (4, false);
    while !is_last && first < source.size() {
        let block = Fields::big(bytes.get(first, 4)?).number(4)?;
        (first, is_last) = (first + 4 + (block & 0xFF_FFFF), block >> 31 == 1);
    }
    let sync = [0xFF, if bytes.get(first, 2)? == [0xFF, 0xF9] { 0xF9 } else { 0xF8 }];
    // Audio data can pass for a header, so one that does not follow the last must be borne out by the next.
    let (mut last, mut unconfirmed) = (None::<Found>, None::<Found>);
    // Another file can start only where a header does not follow the last, so none starts before `searched`.
    let (mut at, mut searched) = (first, first);
    while let Some(offset) = bytes.find(&sync, at..source.size())? {
        at = offset + 2;
        let Some(header) = Header::parse(bytes.get(offset, Header::BYTES)?) else { continue };
        let start = if header.counts_frames { header.number } else { header.number * packet_frames };
        let found = Found { offset, start: start as i64, frames: header.frames };
        if offset == first {
            packets.lead = found.start;
            packets.jump_to(found.start);
        } else if let Some(last) = last.filter(|last| last.end() == found.start) {
            packets.push(last.offset, offset - last.offset, last.frames);
        } else if FLAC.find(&mut bytes, searched..offset)?.is_some() {
            break;
        } else if let Some(resumed) =
            unconfirmed.filter(|other| other.end() == found.start && other.start > packets.end())
        {
            packets.mark_damage();
            packets.jump_to(resumed.start);
            packets.push(resumed.offset, offset - resumed.offset, resumed.frames);
        } else {
            (unconfirmed, searched) = (Some(found), offset);
            continue;
        }
        (last, unconfirmed, searched) = (Some(found), None, offset);
    }
    if let Some(last) = last {
        packets.push(last.offset, mpeg::before_tag(source)?.saturating_sub(last.offset), last.frames);
    }
    let cut_off = stated_frames == 0 || packets.shape().frames < stated_frames;
    Ok(Contents { rest: Some(searched), ..Contents::packets([packets], cut_off) })
}
