//! `plot`, `report` and `example`.
