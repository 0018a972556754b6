//! What a tier's name says: `Ada - words`, `phones@Ada`, `notes`.

/// What a tier holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// The names of those who speak.
    Names,
    /// What someone says.
    Speech,
    /// The same speech in smaller pieces.
    Sounds,
    /// Anything that is not speech.
    Notes,
    /// Its name does not say, so it is most likely a person's.
    Unknown,
}

/// The words that aligners, ELAN's templates and annotators use. Each may end in `s`.
const WORDS: [(Role, &str); 4] = [
    (Role::Names, "speaker spk talker turn diarization diarisation"),
    (Role::Speech, "word utterance utt sentence phrase speech ipu text tx transcript transcription orthography ortho"),
    (Role::Sounds, "phone phoneme phonetic syllable syll segment token morpheme vowel"),
    (
        Role::Notes,
        "note comment remark context topic situation activity event noise music background translation gloss gesture \
         gaze head hand tone prosody pos default",
    ),
];

pub(super) struct TierName<'a> {
    pub role: Role,
    /// What is left of the name without the word for the role, which may be nothing.
    pub person: &'a str,
}

impl<'a> TierName<'a> {
    pub fn of(name: &'a str) -> Self {
        let is_mark = |c: char| "-_@:./()[]–".contains(c);
        let trimmed = |text: &'a str| text.trim_matches(|c: char| is_mark(c) || c.is_whitespace());
        let name = name.trim();
        let ends = [
            name.trim_end_matches([')', ']']).rsplit_once(is_mark).map(|(person, word)| (word, person)),
            name.split_once(is_mark),
        ];
        // A space alone sets a word apart only if it is in lower case, unlike a surname.
        let spaced = name.rsplit_once(' ').filter(|(_, word)| word.starts_with(char::is_lowercase));
        let splits = [Some((name, ""))].into_iter().chain(ends).chain([spaced.map(|(person, word)| (word, person))]);
        let named = splits.flatten().find_map(|(word, person)| {
            let (role, person) = (role_of(trimmed(word))?, trimmed(person));
            // `Speaker_1` and `spk-A` are whole names.
            (role != Role::Names || person.is_empty()).then_some(Self { role, person })
        });
        named.unwrap_or(Self { role: Role::Unknown, person: name })
    }
}

fn role_of(word: &str) -> Option<Role> {
    let word = word.to_lowercase();
    let is_it = |known: &str| word.strip_prefix(known).is_some_and(|rest| matches!(rest, "" | "s"));
    WORDS.iter().find(|(_, words)| words.split(' ').any(is_it)).map(|(role, _)| *role)
}
