//! The one error type.

/// What went wrong, in one line that names the cause and what to try.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A file breaks the rules of its format.
    #[error("{0}")]
    Malformed(String),
    /// A file is in a form that turnscope does not read.
    #[error("{0}")]
    Unsupported(String),
    /// The input is past a stated limit.
    #[error("{0}")]
    OverLimit(String),
    /// The audio has one channel, or several that are all the same. Only `lpcc` can use it.
    #[error("{0}")]
    Mono(String),
    /// The audio can be read but cannot say who spoke: it is silent or too short, or too few channels work.
    #[error("{0}")]
    Unusable(String),
    /// A file could be meant in several ways, and only the user knows which.
    #[error("{0}")]
    Ambiguous(String),
    /// Files that came together may not be the channels of one recording, and only the user knows.
    #[error("{0}")]
    Arrangement(crate::audio::Doubt),
    /// A setting or an edit does not fit the recording.
    #[error("{0}")]
    Setting(String),
    /// A file could not be read or written.
    #[error("{name}: {source}")]
    Io {
        /// The file.
        name: String,
        /// What the system said.
        source: std::io::Error,
    },
}

/// A result with turnscope's [`Error`].
pub type Result<T> = std::result::Result<T, Error>;
