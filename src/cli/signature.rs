//! A WAV that the command writes ends in a `LIST` chunk that says so. A later run may replace it, and no other audio.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

/// Where RF64 keeps the size that does not fit in its first chunk.
const RF64_SIZE_AT: u64 = 20;

fn chunk(name: &[u8; 4], body: &[u8]) -> Vec<u8> {
    [name, &(body.len() as u32).to_le_bytes(), body, &[0][..body.len() % 2]].concat()
}

/// The software, and a comment that says what the file holds.
fn info(content: &str) -> Vec<u8> {
    let comment = chunk(b"ICMT", format!("{content}\0").as_bytes());
    chunk(b"LIST", &[&b"INFO"[..], &chunk(b"ISFT", b"turnscope\0"), &comment].concat())
}

/// Signs a WAV that has just been written to its end.
pub fn sign(file: &mut File, content: &str) -> io::Result<()> {
    file.write_all(&info(content))?;
    let (size, mut form) = (file.stream_position()? - 8, [0; 4]);
    file.rewind()?;
    file.read_exact(&mut form)?;
    if &form == b"RF64" {
        file.seek(SeekFrom::Start(RF64_SIZE_AT))?;
        return file.write_all(&size.to_le_bytes());
    }
    file.write_all(&u32::try_from(size).unwrap_or(u32::MAX).to_le_bytes())
}

/// Whether a file was signed with this `content`.
pub fn is_signed(path: &Path, content: &str) -> bool {
    let (info, mut end) = (info(content), Vec::new());
    let mut read = || {
        let mut file = File::open(path)?;
        file.seek(SeekFrom::End(-(info.len() as i64)))?;
        file.read_to_end(&mut end)
    };
    path.is_file() && read().is_ok() && end == info
}
