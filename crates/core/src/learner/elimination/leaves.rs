//! The last two levels of the tree of clauses, which hold nearly all of them.
//!
//! Most die by the same checkpoint as their parent, and so add nothing to it. A processor cannot
//! guess which, and a wrong guess costs more than filing a clause. So the others are sifted into
//! masks and filed from a queue, by loops that have no such branch.

use super::filing::{Falsifiers, Filing};

/// How many parents are sifted side by side.
const PARENTS: usize = 8;

/// In a sift this bit stands for an example that falsifies every literal, so nothing survives it.
const DEADLY: u64 = 1 << 63;

/// Survivors that differ only in their last literal.
#[derive(Clone, Copy, Default)]
struct Siblings {
    /// The place of the literal before the last. A parent is the clause that has it twice.
    shared: u32,
    from: u32,
    /// The last literals: bit `b` stands for the one at `from + b`.
    last: u64,
}

/// The literals of one block of test examples, and the survivors that wait to be filed.
pub(super) struct Leaves {
    literals: Vec<Falsifiers>,
    /// The first word of each literal's `early`, with [`DEADLY`].
    first_words: Vec<u64>,
    /// A ring, which a `u8` indexes.
    queue: [Siblings; 256],
}

impl Leaves {
    /// Room for this many literals.
    #[inline(always)]
    pub fn new(literals: usize) -> Self {
        Self {
            literals: Vec::with_capacity(literals),
            first_words: Vec::with_capacity(literals),
            queue: [Siblings::default(); 256],
        }
    }

    pub fn literals(&self) -> &[Falsifiers] {
        &self.literals
    }

    pub fn clear(&mut self) {
        self.literals.clear();
        self.first_words.clear();
    }

    #[inline(always)]
    pub fn push(&mut self, literal: Falsifiers) {
        self.literals.push(literal);
        self.first_words.push(literal.early[0] | DEADLY);
    }

    /// Files what `prefix`, which has `lifetime`, becomes with one or two literals from `next` on.
    #[inline(always)]
    pub fn file(&mut self, prefix: &Falsifiers, lifetime: usize, next: usize, filing: &mut Filing) {
        let fatal_to_parents = filing.lifetimes.to_outlive(lifetime);
        let (count, mut queued) = (self.literals.len(), 0u8);
        for first in (next..count).step_by(PARENTS) {
            // What the children of each parent must survive, and the parents that outlive `prefix`.
            let (mut fatal, mut parents) = ([DEADLY; PARENTS], 0);
            for (lane, literal) in self.literals[first..].iter().take(PARENTS).enumerate() {
                let early = prefix.early[0] & literal.early[0];
                if early != 0 {
                    fatal[lane] = filing.lifetimes.before_next_checkpoint(early) & !DEADLY;
                    parents |= u64::from(early & fatal_to_parents == 0) << lane;
                } else if filing.file_apart(prefix, &[literal]) {
                    fatal[lane] = 0;
                }
            }
            for from in (first..count).step_by(64) {
                let mut masks = sift(&fatal, &self.first_words[from..count.min(from + 64)]);
                if from == first {
                    // A child's last literal comes after its parent's.
                    for (lane, mask) in masks.iter_mut().enumerate() {
                        *mask = (*mask & (!1 << lane)) | (parents & (1 << lane));
                    }
                }
                for (lane, last) in masks.into_iter().enumerate() {
                    let (shared, from) = ((first + lane) as u32, from as u32);
                    self.queue[usize::from(queued)] = Siblings { shared, from, last };
                    queued += u8::from(last != 0);
                }
                if usize::from(queued) + PARENTS >= self.queue.len() || first + PARENTS >= count {
                    self.file_queue(prefix, std::mem::take(&mut queued), filing);
                }
            }
        }
    }

    /// Files one survivor from the front of the queue, sends its siblings to the back, and so on.
    #[inline(always)]
    fn file_queue(&mut self, prefix: &Falsifiers, mut back: u8, filing: &mut Filing) {
        let (literals, rejected, early) = (&self.literals[..], prefix.test, prefix.early[0]);
        let mut front = 0u8;
        while front != back {
            let Siblings { shared, from, last } = self.queue[usize::from(front)];
            let rest = last & (last - 1);
            self.queue[usize::from(back)] = Siblings { shared, from, last: rest };
            (front, back) = (front.wrapping_add(1), back.wrapping_add(u8::from(rest != 0)));

            let a = &literals[shared as usize];
            let b = &literals[from as usize + last.trailing_zeros() as usize];
            match early & a.early[0] & b.early[0] {
                0 => _ = filing.file_apart(prefix, &[a, b]),
                early => filing.add(filing.lifetimes.by_first(early), rejected & a.test & b.test),
            }
        }
    }
}

/// For each of `fatal`, a mask of the `words` that have none of those examples.
#[inline(always)]
fn sift(fatal: &[u64; PARENTS], words: &[u64]) -> [u64; PARENTS] {
    let mut masks = [0; PARENTS];
    for word in words.iter().rev() {
        for (mask, fatal) in masks.iter_mut().zip(fatal) {
            *mask = 2 * *mask + u64::from(word & fatal == 0);
        }
    }
    masks
}
