//! NIST's Un-partitioned Evaluation Map: the stretches to score.

use super::gather::Gather;
use crate::Result;
use crate::labels::Labels;
use crate::labels::text::{Row, TextFile};

/// The stretches of each recording in a UEM file, as the turns of one speaker.
pub fn read_uem(file: &TextFile) -> Result<Vec<Labels>> {
    let mut gather = Gather::new(file);
    let too_short =
        |row: &Row| file.error_at(row.line, "a UEM line has four fields: recording, channel, onset and offset");
    for row in file.words() {
        let [recording @ .., _channel, onset, offset] = &row.fields[..] else { return Err(too_short(&row)) };
        if recording.is_empty() {
            return Err(too_short(&row));
        }
        let times = [file.time(row.line, "onset", onset)?, file.time(row.line, "offset", offset)?];
        gather.turn(row.line, &recording.join(" "), "", times)?;
    }
    let recordings = super::named(gather.finish(), file);
    if recordings.iter().all(|labels| labels.turns.is_empty()) {
        return Err(file.error("it lists no stretch to score"));
    }
    Ok(recordings)
}
