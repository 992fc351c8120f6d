//! Teachers that answer membership and equivalence queries (Angluin and Slonim, §1.2).
