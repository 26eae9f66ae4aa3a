//! Tests that drive the real binary, one module a subject.

mod report;
mod csv;
mod puzzles;
mod review;
mod shards;
mod stats;
mod support;
