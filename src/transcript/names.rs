//! Which of our speakers a transcript's own names stand for.

use std::collections::{BTreeMap, HashSet};

use super::Transcript;
use crate::dsp::sort_by_number;
use crate::labels::lanes::{lanes, within};
use crate::labels::{Labels, Speaker, SpeakerId};

/// A speaker and a name must share this much of the time of each. A listener who speaks mostly during others' lines
/// still does, and those who share a meeting room's account do not.
const LEAST_SHARE: f64 = 0.4;

/// Whether a name only numbers someone, as `Speaker 2` and `SPEAKER_01` do, or stands for nobody.
pub(super) fn is_stand_in(name: &str) -> bool {
    let name = name.to_lowercase();
    let number = ["speaker", "spk"]
        .iter()
        .find_map(|word| name.strip_prefix(word))
        .unwrap_or(&name)
        .trim_start_matches([' ', '_']);
    name == "unknown" || number.bytes().all(|byte| byte.is_ascii_digit()) && number.len() < 4
}

impl Transcript {
    /// The speakers of `labels` for whom it has a name, under that name. The pairs that share most time come first.
    pub fn names(&self, labels: &Labels) -> Vec<Speaker> {
        let lanes = lanes(labels.turns.clone());
        let mut shared = BTreeMap::<(SpeakerId, &str), f64>::new();
        for (segment, name) in self.segments.iter().filter_map(|segment| Some((segment, segment.name.as_deref()?))) {
            for turn in lanes.values().flat_map(|lane| &lane[within(lane, &(segment.start..segment.end))]) {
                *shared.entry((turn.speaker, name)).or_default() +=
                    turn.end.min(segment.end) - turn.start.max(segment.start);
            }
        }
        let (mut of_speaker, mut of_name) = (BTreeMap::<_, f64>::new(), BTreeMap::<_, f64>::new());
        for (&(speaker, name), seconds) in &shared {
            *of_speaker.entry(speaker).or_default() += seconds;
            *of_name.entry(name).or_default() += seconds;
        }
        let mut pairs: Vec<_> = shared.into_iter().collect();
        sort_by_number(&mut pairs, |(_, seconds)| -seconds);
        let (mut named, mut taken) = (BTreeMap::new(), HashSet::new());
        for &((id, name), seconds) in &pairs {
            let is_open = !named.contains_key(&id) && !taken.contains(name);
            if is_open && seconds >= LEAST_SHARE * of_speaker[&id].max(of_name[name]) {
                named.insert(id, name);
                taken.insert(name);
            }
        }
        named.into_iter().map(|(id, name)| Speaker { id, name: name.to_owned() }).collect()
    }
}
