//! The wins for each pair of start and finish.
