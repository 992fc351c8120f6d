//! A readable rule from all rows of a table.
