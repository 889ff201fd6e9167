//! One sort for many callers. The standard one is compiled again for each closure, at several kB of wasm apiece.

use std::cmp::Ordering;

/// A stable sort that works each key out once. Keys may be floats, and NaN comes last.
pub fn by_key<T, K: PartialOrd>(items: &mut [T], key: impl FnMut(&T) -> K) {
    if items.len() < 2 {
        return;
    }
    let keys: Vec<K> = items.iter().map(key).collect();
    let is_nan = |index: usize| keys[index].partial_cmp(&keys[index]).is_none();
    let compare = |one: usize, other: usize| {
        keys[one].partial_cmp(&keys[other]).unwrap_or_else(|| is_nan(one).cmp(&is_nan(other)))
    };
    apply(swaps(keys.len(), &compare), items);
}

/// A stable sort that keeps no keys in memory.
pub fn by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    if items.len() > 1 {
        apply(swaps(items.len(), &|one, other| compare(&items[one], &items[other])), items);
    }
}

fn apply<T>(swaps: Vec<usize>, items: &mut [T]) {
    for (index, other) in swaps.into_iter().enumerate() {
        items.swap(index, other);
    }
}

/// For each place in turn, the place to swap it with.
#[inline(never)]
fn swaps(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources: Vec<usize> = (0..count).collect();
    sources.sort_by(|&one, &other| compare(one, other));
    for index in 0..count {
        // An item that stood earlier has been swapped away since.
        while sources[index] < index {
            sources[index] = sources[sources[index]];
        }
    }
    sources
}

#[cfg(test)]
mod tests {
    use rand_pcg::Pcg32;
    use rand_pcg::rand_core::Rng;

    #[test]
    fn it_agrees_with_the_standard_stable_sort() {
        let mut random = Pcg32::new(1, 1);
        for count in 0..100 {
            let mut items = Vec::from_iter((0..count).map(|index| (random.next_u32() % 9, index)));
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0);
            let mut compared = items.clone();
            super::by_key(&mut items, |item| f64::from(item.0));
            super::by(&mut compared, |one, other| one.0.cmp(&other.0));
            assert_eq!([&items, &compared], [&expected; 2]);
        }
    }

    #[test]
    fn nan_comes_last() {
        let mut items = [2.0, f64::NAN, f64::INFINITY, 1.0];
        super::by_key(&mut items, |&item| item);
        assert_eq!(items[..3], [1.0, 2.0, f64::INFINITY]);
    }
}
