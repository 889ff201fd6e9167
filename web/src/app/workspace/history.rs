//! Undo and redo.

const DEPTH: usize = 200;

#[derive(Clone, Default)]
pub struct History<T> {
    past: Vec<T>,
    pub present: T,
    future: Vec<T>,
}

impl<T> History<T> {
    pub fn push(&mut self, next: T) {
        if self.past.len() == DEPTH {
            self.past.remove(0);
        }
        self.past.push(std::mem::replace(&mut self.present, next));
        self.future.clear();
    }

    pub fn undo(&mut self) {
        if let Some(earlier) = self.past.pop() {
            self.future.push(std::mem::replace(&mut self.present, earlier));
        }
    }

    pub fn redo(&mut self) {
        if let Some(later) = self.future.pop() {
            self.past.push(std::mem::replace(&mut self.present, later));
        }
    }

    pub fn first(&self) -> &T {
        self.past.first().unwrap_or(&self.present)
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }
}
