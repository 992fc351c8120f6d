//! Learners of monotone DNF that ask an oracle.
