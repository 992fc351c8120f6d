//! One self-contained HTML page for a folder of results.
