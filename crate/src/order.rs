//! The one sort that the page downloads: each instantiation of the standard one adds kilobytes.

use std::cmp::Ordering;

/// The indices below `count`, in `order`. Ties keep their places.
pub fn indices(count: usize, order: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut indices: Vec<_> = (0..count).collect();
    indices.sort_unstable_by(|a, b| order(*a, *b).then(a.cmp(b)));
    indices
}

/// As the standard `sort_by`.
pub fn sort<T>(items: &mut [T], order: &dyn Fn(&T, &T) -> Ordering) {
    let mut sources = indices(items.len(), &|a, b| order(&items[a], &items[b]));
    for start in 0..items.len() {
        let mut place = start;
        while sources[place] != start {
            items.swap(place, sources[place]);
            place = std::mem::replace(&mut sources[place], place);
        }
        sources[place] = place;
    }
}

#[cfg(test)]
mod tests {
    proptest::proptest! {
        #![proptest_config(proptest::prelude::ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            ..Default::default()
        })]

        #[test]
        fn it_sorts_as_the_standard_sort_does(mut items: Vec<u8>) {
            let mut expected = items.clone();
            expected.sort_by_key(|item| item / 16);
            super::sort(&mut items, &|a, b| (a / 16).cmp(&(b / 16)));
            assert_eq!(items, expected);
        }
    }
}
