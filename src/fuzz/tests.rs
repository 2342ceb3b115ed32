use std::fs;

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::TestRunner;

use super::{TARGETS, run};
use crate::game::conformance::seeded;

const SEEDS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/seeds");

/// Replaces a stretch by one byte, or by a stretch from elsewhere.
type Edit = (Index, usize, Result<u8, (Index, usize)>);

fn garbled(seed: &[u8], edits: Vec<Edit>) -> Vec<u8> {
    let stretch = |bytes: &[u8], start: Index, length: usize| {
        let start = start.index(bytes.len() + 1);
        start..bytes.len().min(start + length)
    };
    edits.into_iter().fold(seed.to_vec(), |mut bytes, (start, length, new)| {
        let new =
            new.map_or_else(|(from, length)| seed[stretch(seed, from, length)].to_vec(), |byte| vec![byte]);
        bytes.splice(stretch(&bytes, start, length), new);
        bytes
    })
}

#[test]
fn no_garbled_seed_shows_a_fault() {
    for target in TARGETS {
        let mut paths =
            Vec::from_iter(fs::read_dir(format!("{SEEDS}/{target}")).unwrap().map(|it| it.unwrap().path()));
        paths.sort();
        assert!(!paths.is_empty());
        let seeds = Vec::from_iter(paths.iter().map(|path| fs::read(path).unwrap()));
        for (path, seed) in paths.iter().zip(&seeds) {
            assert!(run(target, seed), "{} is refused, so its garbled copies test little", path.display());
        }

        let new = prop::result::maybe_ok(any::<u8>(), (any::<Index>(), 0..12usize));
        let edits = prop::collection::vec((any::<Index>(), 0..3usize, new), 1..4);
        let check = |(seed, edits): (Vec<u8>, _)| {
            run(target, &garbled(&seed, edits));
            Ok(())
        };
        let cases = if ["network", "checkpoint"].contains(&target) { 100 } else { 1500 };
        TestRunner::new(seeded(cases)).run(&(prop::sample::select(seeds), edits), check).expect(target);
    }
}
