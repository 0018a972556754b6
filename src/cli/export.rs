//! `turnscope export`, and the flags that say how turns are written.

use std::path::{Path, PathBuf};

use turnscope::audio::Layout;
use turnscope::labels::{Format, TextFile};
use turnscope::project::{Clock, Document};
use turnscope::transcript::Transcript;
use turnscope::{Error, Labels, Result};

use super::output::{Force, Outputs};
use super::{Failure, files, tell};

#[derive(clap::Args)]
pub struct ExportOptions {
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "OUT")]
    pub output: Option<PathBuf>,
    /// What to write [default: by OUT's extension if it has one, or else as the transcript came, or else rttm]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
    /// Write this SRT, WebVTT or Whisper JSON transcript with its speakers, instead of bare turns
    #[arg(long, value_name = "FILE")]
    transcript: Option<PathBuf>,
    /// Name the speakers as this transcript of Teams or Zoom, or any other that has names, does
    #[arg(long, value_name = "TRANSCRIPT")]
    names_from: Option<PathBuf>,
    /// With separate recorders, count time as this file does [default: the earliest, or the transcript's own]
    #[arg(long, value_name = "FILE")]
    clock: Option<String>,
    #[command(flatten)]
    pub force: Force,
}

/// Turns labels into the text that was asked for.
pub struct Exporter {
    pub format: Format,
    /// With its file's name.
    transcript: Option<(String, Transcript)>,
    /// The same for the one that has the speakers' names.
    names: Option<(String, Transcript)>,
    clock: Option<String>,
}

impl ExportOptions {
    /// Where the turns go.
    pub fn path(&self) -> &Path {
        self.output.as_deref().unwrap_or(Path::new("-"))
    }

    /// The files that are read.
    pub fn inputs(&self) -> impl Iterator<Item = &PathBuf> {
        self.transcript.iter().chain(&self.names_from)
    }

    /// Refuses an output file whose extension promises a format that we do not write.
    pub fn check_extension(&self) -> std::result::Result<(), Failure> {
        match self.path().extension().filter(|_| self.format.or(Format::of(self.path())).is_none()) {
            None => Ok(()),
            Some(extension) => Err(Failure::Usage(format!(
                "turnscope does not write .{} files: end OUT in .{}, or give --format",
                extension.display(),
                Format::ALL.map(Format::extension).join(", .")
            ))),
        }
    }

    /// Reads the transcript, so that a fault in it shows before any long work.
    pub fn exporter(&self) -> Result<Exporter> {
        let read =
            |path: &PathBuf| Result::Ok((path.display().to_string(), Transcript::read(&files::read_text(path)?)?));
        let transcript = self.transcript.as_ref().map(read).transpose()?;
        let own = transcript.as_ref().map_or(Format::Rttm, |(_, transcript)| transcript.format);
        let format = self.format.or(Format::of(self.path())).unwrap_or(own);
        let names = self.names_from.as_ref().map(read).transpose()?;
        if let Some((file, _)) = names.iter().find(|(_, own)| own.segments.iter().all(|segment| segment.name.is_none()))
        {
            return Err(Error::Setting(format!("{file} names no speakers, so there are none to take")));
        }
        Ok(Exporter { format, transcript, names, clock: self.clock.clone() })
    }
}

impl Exporter {
    /// The clock that was asked for, among those of `layout`.
    pub fn clock(&self, layout: &Layout) -> Result<Clock> {
        self.clock.as_ref().map_or(Ok(Clock::default()), |path| Clock::of_file(layout, path))
    }

    /// `labels` with the names that a transcript gives.
    pub fn named(&self, labels: &Labels, layout: &Layout) -> Labels {
        let mut named = labels.clone();
        if let Some((file, transcript)) = &self.names {
            for found in transcript.names(&Clock::of_transcript(layout, file, transcript, labels).labels(labels)) {
                named
                    .speakers
                    .iter_mut()
                    .filter(|own| own.id == found.id)
                    .for_each(|own| own.name.clone_from(&found.name));
            }
        }
        named
    }

    /// The text to write, and a note if a transcript turned out to go by one file's clock.
    pub fn text(&self, labels: &Labels, layout: &Layout) -> Result<(String, Option<String>)> {
        let labels = &self.named(labels, layout);
        let (text, found) = match &self.transcript {
            None => (self.clock(layout)?.labels(labels).write(self.format), None),
            Some((name, transcript)) => {
                let found = self.clock.is_none().then(|| Clock::of_transcript(layout, name, transcript, labels));
                let clock = found.clone().map_or_else(|| self.clock(layout), Ok)?;
                (transcript.write(&clock.labels(labels), self.format), found.and_then(|clock| clock.0))
            }
        };
        Ok((text, found.map(|file| format!("The transcript is taken to be of {}, and keeps its times.", file.name))))
    }
}

/// Turns that are in a file.
#[derive(clap::Args)]
pub struct SavedTurns {
    /// A project, or a label file in any format
    #[arg(value_name = "PROJECT_OR_LABELS")]
    path: PathBuf,
    /// The recording to take from a file of many [default: the one that the file is named for]
    #[arg(long, value_name = "NAME")]
    recording: Option<String>,
    #[command(flatten)]
    tiers: files::Tiers,
}

impl SavedTurns {
    pub fn read(&self) -> Result<(Labels, Layout)> {
        self.tiers.read(&self.path, |file| self.turns_in(file))
    }

    fn turns_in(&self, file: &TextFile) -> Result<(Labels, Layout)> {
        let recording = self.recording.as_deref().unwrap_or(file.stem());
        Ok(match Document::read(file, recording)? {
            Document::Project { project } => (project.work.labels(), project.work.setup.layout),
            Document::Labels { labels } => (labels, Layout::default()),
            Document::Transcript { .. } | Document::Uem { .. } => (Labels::read(file, recording)?, Layout::default()),
        })
    }
}

#[derive(clap::Args)]
pub struct Export {
    #[command(flatten)]
    turns: SavedTurns,
    #[command(flatten)]
    options: ExportOptions,
}

impl Export {
    pub fn run(self) -> std::result::Result<(), Failure> {
        let outputs = Outputs::sparing(self.options.inputs().chain([&self.turns.path]), self.options.force);
        outputs.check_text(self.options.path())?;
        self.options.check_extension()?;
        let (labels, layout) = self.turns.read()?;
        let (text, note) = self.options.exporter()?.text(&labels, &layout)?;
        outputs.write(self.options.path(), &text)?;
        note.iter().for_each(tell);
        Ok(())
    }
}
