//! What stats are made of. Neither needs serde or a tree map, which the widget cannot afford.

use std::ops::Index;

use crate::order;

/// A count, or a group of named figures.
pub trait Figure {
    fn count(&self) -> Option<u64> {
        None
    }

    fn each(&self, _visit: &mut dyn FnMut(&str, &dyn Figure)) {}
}

impl Figure for u64 {
    fn count(&self) -> Option<u64> {
        Some(*self)
    }
}

/// In order of name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ByName<T>(Vec<(String, T)>);

impl<T> ByName<T> {
    pub(super) fn new(mut items: Vec<(String, T)>) -> Self {
        order::sort(&mut items, &|a, b| a.0.cmp(&b.0));
        Self(items)
    }

    pub fn get(&self, name: &str) -> Option<&T> {
        self.0.binary_search_by(|(other, _)| other.as_str().cmp(name)).ok().map(|index| &self.0[index].1)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&String, &T)> {
        self.0.iter().map(|(name, item)| (name, item))
    }

    pub fn keys(&self) -> impl Iterator<Item = &String> {
        self.iter().map(|(name, _)| name)
    }

    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.iter().map(|(_, item)| item)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<T> Index<&str> for ByName<T> {
    type Output = T;

    fn index(&self, name: &str) -> &T {
        self.get(name).unwrap_or_else(|| panic!("no stats for {name}"))
    }
}

impl<T: Figure> Figure for ByName<T> {
    fn each(&self, visit: &mut dyn FnMut(&str, &dyn Figure)) {
        self.iter().for_each(|(name, figure)| visit(name, figure));
    }
}

#[cfg(feature = "serde")]
impl<T: serde::Serialize> serde::Serialize for ByName<T> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}
