//! The keys that two topic patterns both match.

use crate::broker::{limits, topic};

/// Two patterns with several `#` can overlap in very many ways. The shortest few stand for the rest.
const MOST_OVERLAPS: usize = 8;

fn words(pattern: &str) -> Vec<&str> {
    topic::words(pattern).collect()
}

/// Whether `wide` matches every key that `narrow` does, as far as their words show.
fn covers(wide: &[&str], narrow: &[&str]) -> bool {
    // `matched[n]` says whether the words of `wide` so far cover the first `n` of `narrow`.
    let mut matched = vec![false; narrow.len() + 1];
    matched[0] = true;
    for &word in wide {
        if word == "#" {
            (1..matched.len()).for_each(|n| matched[n] |= matched[n - 1]);
            continue;
        }
        for n in (1..matched.len()).rev() {
            matched[n] = matched[n - 1] && (word == narrow[n - 1] || (word == "*" && narrow[n - 1] != "#"));
        }
        matched[0] = false;
    }
    matched[narrow.len()]
}

/// Patterns whose keys match both `first` and `second`.
pub fn intersect(first: &str, second: &str) -> Vec<String> {
    let (a, b) = (words(first), words(second));
    if covers(&b, &a) {
        return vec![first.to_owned()];
    }
    if covers(&a, &b) {
        return vec![second.to_owned()];
    }
    // `tails[i][j]` holds the overlaps of `a[i..]` and `b[j..]`, each with its words in reverse.
    let mut tails = vec![vec![Vec::<Vec<&str>>::new(); b.len() + 1]; a.len() + 1];
    tails[a.len()][b.len()].push(Vec::new());
    for (i, j) in (0..=a.len()).rev().flat_map(|i| (0..=b.len()).rev().map(move |j| (i, j))).skip(1) {
        // Each move takes an optional word, and goes on from another cell.
        let moves = match (a.get(i).copied(), b.get(j).copied()) {
            (Some("#"), Some("#")) => vec![(Some("#"), i + 1, j), (Some("#"), i, j + 1)],
            (Some("#"), word) => {
                [(None, i + 1, j)].into_iter().chain(word.map(|_| (word, i, j + 1))).collect()
            }
            (word, Some("#")) => {
                [(None, i, j + 1)].into_iter().chain(word.map(|_| (word, i + 1, j))).collect()
            }
            (Some("*"), Some(word)) | (Some(word), Some("*")) => vec![(Some(word), i + 1, j + 1)],
            (Some(word), Some(other)) if word == other => vec![(Some(word), i + 1, j + 1)],
            _ => Vec::new(),
        };
        let extended = moves.into_iter().flat_map(|(word, i, j)| {
            tails[i][j].iter().map(move |tail| {
                let is_redundant = word == Some("#") && tail.last() == Some(&"#");
                tail.iter().copied().chain(word.filter(|_| !is_redundant)).collect::<Vec<_>>()
            })
        });
        let mut overlaps: Vec<_> = extended.collect();
        overlaps.sort_by(|one, other| (one.len(), one).cmp(&(other.len(), other)));
        overlaps.dedup();
        overlaps.truncate(MOST_OVERLAPS);
        tails[i][j] = overlaps;
    }
    let spelled =
        tails[0][0].iter().map(|reversed| reversed.iter().rev().copied().collect::<Vec<_>>().join("."));
    spelled.filter(|pattern| pattern.len() <= limits::NAME_BYTES).collect()
}
