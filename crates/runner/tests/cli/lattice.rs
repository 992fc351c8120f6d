//! `kind = "lattice"`.
