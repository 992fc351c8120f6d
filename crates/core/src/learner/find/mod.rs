//! The search for the minimal sets of items that make a test fail.
