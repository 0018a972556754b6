//! Sound for the page: playback, the waveform and a track for each speaker.

use std::sync::Arc;

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::{OpenRecording, Outcome};
use crate::audio::RATE;
use crate::labels::SpeakerId;
use crate::tracks::{self, Mix, Playback, SpeakerTrack, SpectrogramView};
use crate::{Labels, Plan, Recording};

/// The samples per second of all sound that the core gives.
#[wasm_bindgen(js_name = sampleRate)]
pub fn sample_rate() -> usize {
    RATE
}

/// A recording as it is heard.
#[wasm_bindgen]
pub struct OpenSound {
    recording: Arc<Recording>,
    plan: Plan,
    playback: Playback,
}

#[wasm_bindgen]
impl OpenRecording {
    /// Its sound, from the channels that `plan` found to work.
    pub fn sound(&self, plan: Ts<Plan>) -> Outcome<OpenSound> {
        Ok(OpenSound { recording: self.recording.clone(), plan: plan.to_rust()?, playback: Playback::new(0..0, 1.0) })
    }

    /// Starts one speaker's WAV.
    #[wasm_bindgen(js_name = speakerTrack)]
    pub fn speaker_track(&self, plan: Ts<Plan>, labels: Ts<Labels>, speaker: SpeakerId) -> Outcome<OpenSpeakerTrack> {
        let track = SpeakerTrack::new(&self.recording, &plan.to_rust()?, &labels.to_rust()?, speaker)?;
        Ok(OpenSpeakerTrack { recording: self.recording.clone(), track })
    }

    /// The damage that this worker has met in the files.
    pub fn damage(&self) -> Vec<u32> {
        self.recording.take().damage().into_flattened()
    }

    /// Takes over the damage that another worker met.
    #[wasm_bindgen(js_name = learnDamage)]
    pub fn learn_damage(&self, places: &[u32]) {
        self.recording.take().learn_damage(places.as_chunks().0);
    }
}

#[wasm_bindgen]
impl OpenSound {
    /// Gets ready to play between two times in seconds.
    pub fn cue(&mut self, start: f64, end: f64, speed: f64) {
        let sample = |seconds: f64| (seconds * RATE as f64).round() as u64;
        self.playback = Playback::new(sample(start)..sample(end), speed);
    }

    /// About `samples` more of what was cued, all of the left side and then the right. Empty at the end.
    pub fn next(&mut self, samples: usize, solo: Option<usize>) -> Outcome<Vec<f32>> {
        let mix = Mix::new(&self.recording, &self.plan, solo);
        Ok(self.playback.next(&self.recording, &mix, samples)?.concat())
    }

    /// The lowest and highest sample in each of `columns` columns of `width` samples, from sample `start`.
    pub fn peaks(&self, start: f64, width: f64, columns: usize, solo: Option<usize>) -> Outcome<Vec<f32>> {
        let mix = Mix::new(&self.recording, &self.plan, solo);
        Ok(tracks::peaks(&self.recording, &mix, start as u64, width as u64, columns)?.into_flattened())
    }

    /// Some channels' spectra over a stretch, column after column.
    pub fn spectrogram(&self, view: Ts<SpectrogramView>) -> Outcome<Vec<u8>> {
        Ok(tracks::spectrogram(&self.recording, &self.plan.selection, &view.to_rust()?)?)
    }
}

/// The file of one speaker's audio.
#[derive(Serialize, Tsify)]
pub struct SpeakerFile {
    speaker: SpeakerId,
    name: String,
}

/// A file for each speaker who has a turn.
#[wasm_bindgen(js_name = speakerFiles)]
pub fn speaker_files(labels: Ts<Labels>) -> Outcome<Vec<Ts<SpeakerFile>>> {
    let labels = labels.to_rust()?;
    let files = SpeakerTrack::file_names(&labels).into_iter();
    Ok(files.map(|(speaker, name)| SpeakerFile { speaker, name }.into_ts()).collect::<Result<_, _>>()?)
}

/// One speaker's WAV, as it is being made.
#[wasm_bindgen]
pub struct OpenSpeakerTrack {
    recording: Arc<Recording>,
    track: SpeakerTrack,
}

#[wasm_bindgen]
impl OpenSpeakerTrack {
    /// The file's next bytes, which may be empty, until there are no more.
    #[wasm_bindgen(js_name = nextBytes)]
    pub fn next_bytes(&mut self) -> Outcome<Option<Vec<u8>>> {
        Ok(self.track.next_bytes(&self.recording)?)
    }

    /// The share of the work that is done.
    pub fn progress(&self) -> f64 {
        self.track.progress()
    }
}
