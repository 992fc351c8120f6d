//! `kind = "lattice"`: a drawing of the lattice of vectors.
