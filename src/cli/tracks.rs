//! The flag that writes a track for each speaker.

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use rayon::prelude::*;
use turnscope::tracks::SpeakerTrack;
use turnscope::{Labels, Result, Session};

use super::files::about;
use super::output::{Outputs, resolved};
use super::signature;

#[derive(clap::Args)]
pub struct TrackOptions {
    /// Also write a full-length WAV for each speaker into this folder, silent while they do not speak
    #[arg(long, value_name = "FOLDER")]
    speaker_audio: Option<PathBuf>,
}

impl TrackOptions {
    /// Writes the tracks, if they were asked for, and removes those that an earlier run wrote for other speakers.
    pub fn write(&self, session: &Session, labels: &Labels, outputs: &Outputs) -> Result<()> {
        let Some(folder) = &self.speaker_audio else { return Ok(()) };
        fs::create_dir_all(folder).map_err(about(folder))?;
        let recording = session.recording();
        let content = format!("One speaker of {}", labels.recording);
        let tracks = SpeakerTrack::file_names(labels);
        tracks.iter().try_for_each(|(_, file_name)| outputs.check(&folder.join(file_name)))?;
        tracks.par_iter().try_for_each(|&(speaker, ref file_name)| {
            let path = folder.join(file_name);
            let mut output = outputs.create(&path)?;
            let mut track = SpeakerTrack::new(recording, session.plan(), labels, speaker)?;
            while let Some(bytes) = track.next_bytes(recording)? {
                output.file().write_all(&bytes).map_err(about(&path))?;
            }
            signature::sign(output.file(), &content).map_err(about(&path))?;
            output.finish()
        })?;

        let written: Vec<PathBuf> = tracks.iter().map(|(_, file_name)| resolved(&folder.join(file_name))).collect();
        let prefix = SpeakerTrack::file_prefix(labels);
        for entry in fs::read_dir(folder).map_err(about(folder))? {
            let entry = entry.map_err(about(folder))?;
            // A track that the user has renamed is theirs.
            let (path, is_named_so) = (entry.path(), entry.file_name().to_string_lossy().starts_with(&prefix));
            let is_stale = is_named_so && !written.contains(&resolved(&path)) && signature::is_signed(&path, &content);
            if is_stale && outputs.check(&path).is_ok() {
                fs::remove_file(&path).map_err(about(&path))?;
            }
        }
        Ok(())
    }
}
