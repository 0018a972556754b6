//! The turns of a transcript that names its speakers.

use super::gather::Gather;
use crate::Result;
use crate::labels::{Labels, TextFile};
use crate::transcript::Transcript;

pub(super) fn read(file: &TextFile) -> Result<Vec<Labels>> {
    let segments = Transcript::read_whole(file)?.segments;
    if segments.is_empty() && file.is_json() {
        return Err(file.error("it holds no turns: JSON should list them, each with a start, an end and a speaker"));
    } else if !segments.is_empty() && segments.iter().all(|segment| segment.name.is_none()) {
        return Err(file.error("it is a transcript that names no speakers, not a label file"));
    }
    let mut gather = Gather::new(file);
    for (segment, name) in segments.iter().filter_map(|segment| Some((segment, segment.name.as_ref()?))) {
        gather.turn(1, "", name, [segment.start, segment.end])?;
    }
    Ok(gather.finish())
}
