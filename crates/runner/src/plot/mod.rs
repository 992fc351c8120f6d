//! Figures, drawn from a table and its columns' roles alone.
