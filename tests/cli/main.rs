//! Tests that drive the real binary, one module a subject.

mod csv;
mod puzzles;
mod report;
mod review;
mod shards;
mod stats;
mod support;
