//! Reading a table of labelled rows from CSV, TSV or ARFF.
