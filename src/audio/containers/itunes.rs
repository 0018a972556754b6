//! `iTunSMPB`, the tag in which Apple's encoders say which of their frames are the recording.

const NAME: &[u8] = b"iTunSMPB";

/// The frames that the encoder put first, and those that follow them if it counted.
pub struct Gapless {
    pub delay: u64,
    pub frames: Option<u64>,
}

impl Gapless {
    /// From metadata that holds the tag's name and, a little after it, its text: a zero, the delay, the padding and
    /// the frames, in hexadecimal.
    pub fn find(metadata: &[u8]) -> Option<Self> {
        /// Several times any encoder's.
        const LONGEST_DELAY: u64 = 1 << 14;
        let after = &metadata[memchr::memmem::find(metadata, NAME)?..];
        let text = &after[memchr::memmem::find(&after[..after.len().min(64)], b"00000000 ")?..];
        let number = |word: &[u8]| u64::from_str_radix(str::from_utf8(word).ok()?, 16).ok();
        let mut numbers = text.split(|&byte| byte <= b' ').map(number);
        let delay = numbers.nth(1)?.filter(|&delay| delay < LONGEST_DELAY)?;
        Some(Self { delay, frames: numbers.nth(1).flatten().filter(|frames| (1..1 << 48).contains(frames)) })
    }
}
