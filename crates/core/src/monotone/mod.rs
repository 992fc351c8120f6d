//! Monotone DNF and the lattice of vectors (Angluin and Slonim, §2).
