//! How each container starts.

use std::ops::Range;
use std::sync::Arc;

use super::{Contents, aiff, caf, flac, matroska, mp4, mpeg, ogg, sphere, wav};
use crate::Result;
use crate::audio::Source;
use crate::audio::fields::{Fault, Parsed};
use crate::audio::source::ReadAhead;

/// Enough of a file's start for any test here.
const HEAD_BYTES: usize = 400;

/// A container that we read.
pub struct Container {
    /// Bytes to search for, and how far into a file they stand.
    marker: (&'static [u8], u64),
    /// Whether a file starts with these bytes. It is strict enough that audio data does not pass.
    starts: fn(&[u8]) -> bool,
    pub open: fn(&Arc<dyn Source>) -> Parsed<Contents>,
}

const WAV: Container = Container {
    marker: (b"WAVE", 8),
    starts: |head| wav::MAGICS.iter().any(|magic| head.starts_with(magic)),
    open: wav::open,
};
const WAVE64: Container = Container {
    marker: (b"riff\x2E\x91\xCF\x11", 0),
    starts: |head| head.starts_with(b"riff\x2E\x91"),
    open: wav::open,
};
const AIFF: Container = Container {
    marker: (b"AIF", 8),
    starts: |head| matches!(head, [b'F', b'O', b'R', b'M', _, _, _, _, b'A', b'I', b'F', ..]),
    open: aiff::open,
};
const CAF: Container =
    Container { marker: (b"caff\0\x01\0\0", 0), starts: |head| head.starts_with(b"caff\0"), open: caf::open };
const SPHERE: Container =
    Container { marker: (b"NIST_1A\n", 0), starts: |head| head.starts_with(b"NIST_1A"), open: sphere::open };
pub const FLAC: Container = Container {
    marker: (b"fLaC", 0),
    starts: |head| matches!(head, [b'f', b'L', b'a', b'C', 0 | 0x80, 0, 0, 34, ..]),
    open: flac::open,
};
const OGG: Container =
    Container { marker: (b"OggS\0\x02", 0), starts: |head| head.starts_with(b"OggS"), open: ogg::open };
pub const MATROSKA: Container = Container {
    marker: (b"\x1A\x45\xDF\xA3", 0),
    starts: |head| {
        let is_type = |name: &[u8]| matches!(name, b"webm" | b"matr");
        head.starts_with(b"\x1A\x45\xDF\xA3") && head.windows(4).any(is_type)
    },
    open: matroska::open,
};
pub const MP4: Container = Container {
    marker: (b"ftyp", 4),
    starts: |head| match head {
        [0, 0, _, _, b'f', b't', b'y', b'p', ..] => true,
        // Old QuickTime files have no `ftyp`.
        [0, _, _, _, rest @ ..] => [b"moov", b"mdat", b"wide", b"free"].iter().any(|&kind| rest.starts_with(kind)),
        _ => false,
    },
    open: mp4::open,
};
/// These have no magic, so their reader says exactly where the next file starts.
const MPEG: Container = Container { marker: (b"", 0), starts: |_| true, open: mpeg::open };

/// Formats that people have and we do not read, by their first bytes.
const LACKING: [(&[u8], &str); 11] = [
    (b"\x30\x26\xB2\x75", "Windows Media"),
    (b"#!AMR", "AMR"),
    (b"wvpk", "WavPack"),
    (b"MAC ", "Monkey's Audio"),
    (b"TTA1", "True Audio"),
    (b".snd", "Sun AU"),
    (b"DSD ", "DSD"),
    (b"\x0B\x77", "AC-3"),
    (b"FLV\x01", "Flash Video"),
    (b"\x06\x0E\x2B\x34", "MXF"),
    (b"\0\0\x01\xBA", "MPEG video"),
];

impl Container {
    /// The container that starts at `offset`.
    pub fn at(source: &Arc<dyn Source>, offset: u64) -> Parsed<&'static Self> {
        let head = source.bytes(offset, HEAD_BYTES)?;
        if head.starts_with(b"RIFF") && head.get(8..11) == Some(b"AVI") {
            return Err(Fault::Lacking("AVI".into()));
        }
        let known = [&WAV, &WAVE64, &AIFF, &CAF, &SPHERE, &FLAC, &OGG, &MATROSKA, &MP4];
        if let Some(container) = known.into_iter().find(|container| (container.starts)(&head)) {
            return Ok(container);
        }
        let lacking = LACKING.iter().find(|(magic, _)| head.starts_with(magic)).map(|(_, format)| *format);
        let lacking = is_transport_stream(&head).then_some("an MPEG transport stream").or(lacking);
        lacking.map_or(Ok(&MPEG), |format| Err(Fault::Lacking(format.into())))
    }

    /// Whether it is bare packets, with no header to search for and only ID3 tags to say what to play.
    pub fn is_bare(&self) -> bool {
        self.marker.0.is_empty()
    }

    /// The first place within `range` at which another file of this kind starts.
    pub fn find(&self, bytes: &mut ReadAhead, mut range: Range<u64>) -> Result<Option<u64>> {
        let (marker, depth) = self.marker;
        if self.is_bare() {
            return Ok(Some(range.start));
        }
        while let Some(found) =
            bytes.find(marker, range.start.saturating_add(depth)..range.end.saturating_add(depth))?
        {
            if (self.starts)(bytes.get(found - depth, HEAD_BYTES)?) {
                return Ok(Some(found - depth));
            }
            range.start = found - depth + 1;
        }
        Ok(None)
    }
}

/// Its packets start with `G`, every 188 bytes or, from a camcorder, every 192.
fn is_transport_stream(head: &[u8]) -> bool {
    [[0, 188, 376], [4, 196, 388]].iter().any(|places| places.iter().all(|&at| head.get(at) == Some(&b'G')))
}
