//! Recorders that were paused while the others ran on.

use std::ops::Range;

use super::talk::*;

const SECONDS: f64 = 240.0;

/// Checks that each file's times are put where they were in the room, but for those within a second of a pause.
#[track_caller]
fn assert_followed(seed: u64, pauses: [&[Range<f64>]; 3]) {
    let is_paused = |own: &[Range<f64>], seconds: f64| own.iter().any(|pause| pause.contains(&seconds));
    let file = |((channel, own), name): ((Vec<f32>, &[Range<f64>]), char)| {
        let kept = channel.into_iter().enumerate().filter(|(at, _)| !is_paused(own, *at as f64 / 16_000.0));
        (format!("{name}.wav"), wav(&kept.map(|(_, sample)| sample).collect::<Vec<_>>()))
    };
    let files: Vec<_> = room(seed, SECONDS).into_iter().zip(pauses).zip('a'..).map(file).collect();
    let recording = open(&files, None).unwrap();
    assert!((recording.seconds() - SECONDS).abs() < 0.02, "{pauses:?}: {:?}", recording.layout());
    for (recorder, own) in recording.layout().recorders.iter().zip(pauses) {
        let is_near =
            |seconds: f64| pauses.iter().any(|any| is_paused(any, seconds - 1.0) != is_paused(any, seconds + 1.0));
        for seconds in (0..SECONDS as u32).map(f64::from).filter(|&at| !is_paused(own, at) && !is_near(at)) {
            let missed: f64 =
                own.iter().filter(|pause| pause.end <= seconds).map(|pause| pause.end - pause.start).sum();
            let placed = recorder.recording_seconds(seconds - missed);
            assert!((placed - seconds).abs() < 0.01, "{pauses:?}: {seconds} is at {placed} by {recorder:?}");
        }
    }
}

#[test]
fn a_long_pause_is_followed_in_any_file() {
    let pause = std::slice::from_ref(&(30.0..205.0));
    assert_followed(1, [&[], pause, &[]]);
    assert_followed(2, [pause, &[], &[]]);
    assert_followed(3, [pause, pause, &[]]);
}

#[test]
fn files_of_one_length_may_have_been_paused_at_different_times() {
    let pauses = [40.0..60.0, 110.0..130.0, 180.0..200.0];
    assert_followed(4, [&pauses[..1], &pauses[1..2], &pauses[2..]]);
}

#[test]
fn any_number_of_pauses_is_followed() {
    for seed in 0..4 {
        let (mut random, mut pauses, mut at) = (fastrand::Rng::with_seed(seed), [const { Vec::new() }; 3], 0.0);
        loop {
            let start = at + f64::from(random.u32(120..200)) / 10.0;
            at = start + f64::from(random.u32(25..250)) / 10.0;
            if at > SECONDS - 12.0 {
                break;
            }
            pauses[random.usize(..=seed as usize % 3)].push(start..at);
        }
        assert_followed(seed, [&pauses[0], &pauses[1], &pauses[2]]);
    }
}
